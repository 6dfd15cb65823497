// Sees that a tap does what it was meant to: a second tap on the same spot finds no new control,
// quick taps on the hand are all planned, and a tap on a card in a war picks its seat.

import { byId, on } from "./page.js";

const SETTLE = 600;

let tappedAt = -Infinity;
let dockAtTap = null;
let tapsToPlan = [];

const dock = () => byId("move")?.dataset.key;

document.addEventListener("click", (event) => {
  // A key press has no detail, and no finger.
  if (!event.detail || !event.target.closest("#move, #skip, .room")) return;
  tappedAt = performance.now();
  dockAtTap = event.target.closest("#planning .hand") ? dock() : null;
}, { capture: true });

function guard() {
  const wait = tappedAt + SETTLE - performance.now();
  if (wait <= 0 || dock() === dockAtTap) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), wait);
}

on("show:frame", guard);
on("show:current", guard);

// A plan is changed one card at a time, each quoting the last, so a tap waits for the one before.
document.addEventListener("click", (event) => {
  const card = event.target.closest("#planning [name=plan]");
  if (!card) return;
  const isPlanned = card.ariaDisabled;
  const mustWait = card.form.matches(".htmx-request");
  if (isPlanned || mustWait) event.preventDefault();
  if (!isPlanned && mustWait) tapsToPlan.push(card.value);
  card.ariaDisabled = true;
});

on("answer:came", ({ request, status, answer }) => {
  if (!request.formData.has("plan")) return;
  const form = byId("planning");
  const seen = answer?.querySelector("#planning [name=seen]")?.value;
  if (status !== 200 || !form || !seen) tapsToPlan = [];
  const plan = tapsToPlan.shift();
  // Once the answer has been drawn.
  if (plan) setTimeout(() => htmx.ajax("post", form.action, { source: form, values: { plan, seen } }));
});

document.addEventListener("click", ({ target }) => {
  const seat = target.closest("#stage .piece")?.dataset.seat;
  if (seat) document.querySelector(`.candidates input[value="${seat}"]`)?.click();
});
