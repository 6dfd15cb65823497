// Shows who is here now, and each new message for a moment.

import { byId, on } from "./page.js";
import { speak } from "./speech.js";

const MESSAGE_LASTS = 4500;
const SPOKEN_AT_ONCE = 3;

const messagesIn = (page) => Array.from(page.querySelectorAll("#messages [data-speaker]"));
const announcementsIn = (page) => Array.from(page.querySelectorAll("#log .announcement"));
const told = new Set([...messagesIn(document), ...announcementsIn(document)].map(({ id }) => id));
let seatsHere = [];
let hiding = null;

function markWhoIsHere() {
  for (const seat of document.querySelectorAll(".seat")) {
    seat.toggleAttribute("data-here", seatsHere.includes(seat.id));
  }
}

on("stream:here", ({ seats }) => {
  seatsHere = seats.map((number) => `seat-${number}`);
  markWhoIsHere();
});
on("show:frame", markWhoIsHere); // a lobby has no seats to mark

on("table:answer", ({ answer }) => {
  const news = [...messagesIn(answer), ...announcementsIn(answer)].filter(({ id }) => !told.has(id));
  news.forEach(({ id }) => told.add(id));
  for (const item of news.slice(0, SPOKEN_AT_ONCE).reverse()) {
    speak(item);
    const seat = byId(`seat-${item.dataset.speaker}`);
    if (seat) showMessage(seat, item.lastElementChild.textContent);
  }
});

function showMessage(seat, text) {
  const place = byId("said");
  const words = Object.assign(document.createElement("bdi"), { textContent: text });
  place.replaceChildren(seat.querySelector("bdi").cloneNode(true), words);
  place.style.setProperty("--player", getComputedStyle(seat.querySelector(".plate")).getPropertyValue("--player"));
  place.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (place.hidden = true), MESSAGE_LASTS);
}

// My message leaves the field once it is said, unless I have typed on.
on("answer:came", ({ request, status }) => {
  const field = byId("say-text");
  if (status === 200 && field?.value === request.formData.get("text")) field.value = "";
});
