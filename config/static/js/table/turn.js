// Calls me to my turn: in the title, with `table:my-turn`, and by hurrying the show under a clock.

import { announce, byId, on } from "./page.js";
import { askForTable, WHOLE_TABLE } from "./polls.js";
import { finishWithin } from "./show.js";

let calledFor = byId("live").dataset.prompt;
let timedFor = null;

function showTitle(title) {
  const waiting = Number(document.body.dataset.badge);
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

function callOnce(prompt) {
  if (prompt && prompt !== calledFor) announce("table:my-turn");
  calledFor = prompt;
}

on("table:answer", ({ answer }) => {
  const { title, prompt, secondsToWatch } = answer.getElementById("live").dataset;
  showTitle(title);
  if (prompt !== timedFor || !secondsToWatch) finishWithin(parseInt(secondsToWatch));
  timedFor = prompt;
});

on("show:current", () => callOnce(byId("live").dataset.prompt));

// A tab that nobody looks at shows nothing, but keeps its title true.
on("stream:waiting", async () => {
  const answer = document.hidden && (await askForTable(WHOLE_TABLE).catch(() => null));
  if (!answer) return;
  const { title, prompt } = answer.getElementById("live").dataset;
  showTitle(title);
  callOnce(prompt);
});
