// Shows each lesson with the first frame that calls for it, and tells the site that I have had it.

import { credentials } from "../sign-in.js";
import { byId, on } from "./page.js";
import { linger } from "./show.js";
import { speak } from "./speech.js";

const TIME_TO_READ = 4000;
const STAYS_AT_LEAST = 10_000;

let shown = null;
let shownAt = 0;

const lessons = () => Array.from(document.querySelectorAll("#lessons [data-lesson]"));

function tellSite(fields) {
  const body = new URLSearchParams({ ...fields, ...credentials() });
  const request = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true };
  // If it is lost, a lesson only comes once more.
  fetch(byId("no-lessons").action, request).catch(() => {});
}

// Gives whether there was a lesson to show.
function teach(stage) {
  const ideas = stage.dataset.ideas.split(" ");
  const isCalledFor = ({ dataset }) => dataset.calledForBy.split(" ").some((idea) => ideas.includes(idea));
  const due = stage.querySelector("#deal") ? null : lessons().find((one) => one !== shown && isCalledFor(one));
  const isOfAnEarlierTrick = ideas.includes("trick") && shown?.dataset.lesson !== "trick";
  if (due || isOfAnEarlierTrick || Date.now() > shownAt + STAYS_AT_LEAST) shown?.remove();
  for (const lesson of lessons()) lesson.hidden = lesson !== due && lesson !== shown;
  if (!due) return false;
  [shown, shownAt] = [due, Date.now()];
  speak(due);
  tellSite({ learned: due.dataset.lesson });
  setTimeout(() => document.querySelector("#move .hint") && due.remove(), STAYS_AT_LEAST);
  return true;
}

on("show:frame", ({ stage }) => teach(stage) && linger(TIME_TO_READ));

document.addEventListener("submit", (event) => {
  if (event.target.id !== "no-lessons") return;
  event.preventDefault();
  tellSite({ off: 1 });
  byId("lessons").replaceChildren();
  byId("move").focus();
});

if (byId("stage") && !("rewindTo" in byId("live").dataset)) teach(byId("stage"));
