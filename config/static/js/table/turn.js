// Calls me to my turn: in the title, with `table:my-turn`, and by hurrying the show under a clock.

import { ask } from "../ask.js";
import { announce, byId, on } from "./page.js";
import { finishWithin } from "./show.js";

let calledFor = byId("live").dataset.call;
let timedFor = null;
let versionInTitle = byId("live").dataset.version;

function showTitle({ title, version }) {
  const waiting = Number(document.body.dataset.badge);
  document.title = waiting ? `(${waiting}) ${title}` : title;
  versionInTitle = version;
}

function callOnce({ call }) {
  if (call && call !== calledFor) announce("table:my-turn");
  calledFor = call;
}

on("table:answer", ({ answer }) => {
  const live = answer.getElementById("live").dataset;
  showTitle(live);
  if (live.prompt !== timedFor || !live.secondsToWatch) finishWithin(parseInt(live.secondsToWatch));
  timedFor = live.prompt;
});

on("show:current", () => callOnce(byId("live").dataset));

// A tab that nobody looks at shows nothing, but keeps its title true, and calls.
on("stream:changed", async () => {
  const answer = document.hidden && (await ask(byId("live").dataset.poll, { v: versionInTitle }).catch(() => null));
  const live = answer && answer.getElementById("live")?.dataset;
  if (!live) return;
  showTitle(live);
  callOnce(live);
});
