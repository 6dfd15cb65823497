// Coming back to the table: shows the recap, and has what I missed played.

import { report, seenInThisTab } from "./bookmark.js";
import { byId, on } from "./page.js";
import { shownMoves } from "./show.js";
import { speak } from "./speech.js";
import { watchFrom } from "./updates.js";

function arrive() {
  const { rewindTo } = byId("live").dataset;
  if (rewindTo === undefined) return;
  const seen = Math.min(seenInThisTab(), shownMoves());
  const isStale = seen >= Number(byId("recap")?.dataset.since ?? rewindTo);
  if (isStale || byId("recap")?.matches(".no-news")) byId("recap")?.remove();
  if (isStale) watchFrom(seen, { withRecap: true });
  else watchFrom(rewindTo);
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

arrive();
