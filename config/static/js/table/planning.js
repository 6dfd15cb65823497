// Plans every card that I tap, however fast. Each change must quote the last, so they go in turn.

import { byId, on } from "./page.js";

let waitingCards = [];

document.addEventListener("click", (event) => {
  const card = event.target.closest("#planning [name=plan]");
  if (!card) return;
  const isPlanned = card.ariaDisabled;
  const mustWait = card.form.matches(".htmx-request");
  if (isPlanned || mustWait) event.preventDefault();
  if (!isPlanned && mustWait) waitingCards.push(card.value);
  card.ariaDisabled = true;
});

on("answer:came", ({ request, status, answer }) => {
  if (!request.formData.has("plan")) return;
  const form = byId("planning");
  const seen = answer?.querySelector("#planning [name=seen]")?.value;
  if (status !== 200 || !form || !seen) waitingCards = [];
  const plan = waitingCards.shift();
  // Once this answer has been drawn.
  if (plan) setTimeout(() => htmx.ajax("post", form.action, { source: form, values: { plan, seen } }));
});
