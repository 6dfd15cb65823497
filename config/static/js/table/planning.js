// Sends my taps on my plan one at a time, since each needs the key from the last one's answer.

import { byId, on } from "./page.js";

const DOUBLE_TAP = 600;
const ACTIONS = ["plan", "first", "whole_hand", "clear", "cancel", "guard_all"];

let taps = []; // the first is on its way
let latest = null;

function send(seen) {
  const form = byId("planning");
  // A tap that is lost is reported like any other action, by answers.js.
  htmx.ajax("post", form.action, { source: form, values: { seen } }).catch(() => {});
}

function add({ id, name, value, form }) {
  const isRepeated = latest?.id === id && latest.value === value;
  if (isRepeated && (taps.length || performance.now() < latest.at + DOUBLE_TAP)) return;
  // A card that is on its way into the plan will be there by the time that this tap is sent.
  if (name === "plan" && taps.some((tap) => tap.id === id)) name = "first";
  latest = { id, name, value, at: performance.now() };
  taps.push(latest);
  if (taps.length === 1) send(form.elements.seen.value);
}

// A card that waits for its answer is lifted already, also when the hand is drawn again.
function markWaitingCards() {
  for (const card of document.querySelectorAll("#planning .hand button")) {
    card.toggleAttribute("data-waiting", taps.some(({ id }) => id === card.id));
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#planning button");
  if (!button) return;
  event.preventDefault();
  add(button);
  markWaitingCards();
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("#planning select")) return;
  add(target);
  // Whatever comes of it, the next update says what the site has.
  target.dispatchEvent(new Event("autosave:settled", { bubbles: true }));
});

// htmx adds whichever button was pressed last, which may be waiting further back.
document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.id !== "planning" || !taps.length) return;
  for (const name of ACTIONS) detail.formData.delete(name);
  detail.formData.set(taps[0].name, taps[0].value);
});

on("answer:came", ({ request, status, answer }) => {
  if (!request.formData.has("seen")) return;
  const seen = answer?.querySelector("#planning [name=seen]")?.value;
  const goesOn = status === 200 && seen && taps.length > 1;
  taps = goesOn ? taps.slice(1) : [];
  // After a failure, the same tap is a new try.
  if (status !== 200) latest = null;
  // Once this answer has been drawn.
  setTimeout(() => {
    if (!byId("planning")) taps = [];
    else if (goesOn) send(seen);
    markWaitingCards();
  });
});
