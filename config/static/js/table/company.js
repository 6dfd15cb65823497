// Shows who is here now, and what is said, at each speaker's seat.

import { byId, on } from "./page.js";
import { speak } from "./speech.js";

const BUBBLE_LASTS = 4500;
const BUBBLES_AT_ONCE = 3;
const MARGIN = 4;

const messagesIn = (page) => Array.from(page.querySelectorAll("#messages [data-text]"));
const announcementsIn = (page) => Array.from(page.querySelectorAll("#log .announcement"));
const told = new Set([...messagesIn(document), ...announcementsIn(document)].map(({ id }) => id));
let seatsHere = [];

function markWhoIsHere() {
  for (const seat of document.querySelectorAll("#seats > li")) {
    seat.toggleAttribute("data-here", seatsHere.includes(seat.id));
  }
}

on("stream:here", ({ seats }) => {
  seatsHere = seats.map((number) => `seat-${number}`);
  markWhoIsHere();
});
on("show:frame", markWhoIsHere);

on("table:answer", ({ answer }) => {
  const news = [...messagesIn(answer), ...announcementsIn(answer)].filter(({ id }) => !told.has(id));
  news.forEach(({ id }) => told.add(id));
  for (const item of news.slice(0, BUBBLES_AT_ONCE).reverse()) {
    speak(item);
    const seat = byId(`seat-${item.dataset.speaker}`);
    if (seat) showBubble(seat, item.dataset.text);
  }
});

function showBubble(seat, text) {
  byId(`bubble-${seat.id}`)?.remove();
  const bubble = document.createElement("p");
  Object.assign(bubble, { id: `bubble-${seat.id}`, className: "bubble", dir: "auto", ariaHidden: true });
  bubble.textContent = text;
  bubble.style.setProperty("--player", getComputedStyle(seat).getPropertyValue("--player"));
  document.body.append(bubble);
  // It lies over the name, so that it covers no card.
  const name = seat.querySelector("bdi").getBoundingClientRect();
  const centred = name.left + (name.width - bubble.offsetWidth) / 2;
  const rightmost = innerWidth - bubble.offsetWidth - MARGIN;
  bubble.style.inset = `${name.top - MARGIN}px auto auto ${Math.max(MARGIN, Math.min(centred, rightmost))}px`;
  setTimeout(() => bubble.remove(), BUBBLE_LASTS);
}

// My message leaves the field once it is said, unless I have typed on.
on("answer:came", ({ request, status }) => {
  const field = byId("say-text");
  if (status === 200 && field?.value === request.formData.get("text")) field.value = "";
});
