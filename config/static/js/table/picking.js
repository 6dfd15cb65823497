// Picks a card or a seat in the dock: the one that I tap in a war, or that the advice names.

import { byId, on } from "./page.js";
import { speak } from "./speech.js";

document.addEventListener("click", ({ target }) => {
  const seat = target.closest("#stage .piece")?.dataset.seat;
  if (seat) document.querySelector(`.candidates input[value="${seat}"]`)?.click();
});

on("show:current", () => {
  const advice = byId("advice");
  speak(advice);
  if (advice) document.querySelector(`#move [type=radio][value="${advice.dataset.option}"]`)?.click();
});
