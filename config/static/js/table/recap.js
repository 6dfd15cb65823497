// Shows the recap, and tells the site how far I have seen, which is where the next one begins.

import { byId, on } from "./page.js";
import { shownMoves } from "./show.js";
import { speak } from "./speech.js";
import { watchFrom } from "./updates.js";

const REPORT_EVERY = 3000;

const isDrawnAhead = () => "rewindTo" in byId("live").dataset;
let reported = isDrawnAhead() || !byId("stage") ? -1 : shownMoves();

// While a recap is open its moves count as unseen, so that it is still there after Back.
function report() {
  const address = byId("live").dataset.seen;
  const moves = shownMoves();
  if (!address || !byId("stage") || byId("recap") || isDrawnAhead() || moves <= reported) return;
  reported = moves;
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ moves, csrfmiddlewaretoken });
  const request = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true };
  fetch(address, request).catch(() => (reported = -1));
}

on("table:answer", ({ answer }) => {
  const recap = answer.getElementById("recap");
  if (!recap) return;
  byId("recap")?.remove();
  byId("live").before(recap);
  speak(byId("recap-news"));
});

on("answer:came", ({ request, status }) => {
  if (status === 200 && request.formData.has("prompt")) byId("recap")?.remove();
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-watch-all]")) return;
  event.preventDefault();
  watchFrom(byId("recap").dataset.since);
});

document.addEventListener("submit", (event) => {
  if (event.target.dataset.dismiss !== "recap") return;
  event.preventDefault();
  byId("recap").remove();
  byId("move").focus();
  report();
});

document.querySelector(".recap.no-news")?.remove();
setInterval(report, REPORT_EVERY);
document.addEventListener("visibilitychange", report);
addEventListener("pagehide", report);
