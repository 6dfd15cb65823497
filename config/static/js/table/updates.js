// Keeps the table current: asks when the stream says so, and gives each answer to the show.
//
// It tells the other scripts with `table:answer` {answer} just before that.

import { noticeSuspension } from "./absence.js";
import { showConnection } from "./answers.js";
import { announce, byId, on } from "./page.js";
import { askForTable, WHOLE_TABLE } from "./polls.js";
import { hold, present, queuedMoves, shownMoves } from "./show.js";

const RETRY_AFTER = 2000;
const OWN_CHANGE_COMES_WITHIN = 1000;

// The data of the latest answer, which may not be on the page yet.
const known = { ...byId("live").dataset };
// What the next poll is for: a version that the stream has named, or a query.
const wanted = { version: 0, query: null };
// One request at a time, so that no answer overtakes a newer one.
const traffic = { isPolling: false, retry: null, formsSent: 0, formsAnswered: 0 };
let wasAway = false;

export const redraw = () => refresh(WHOLE_TABLE);

export function watchFrom(move, { withRecap = false } = {}) {
  refresh({ ...WHOLE_TABLE, since: move, rewinds: 1, away_since: withRecap ? move : "" });
}

function refresh(query = {}) {
  wanted.query = { ...wanted.query, ...query };
  pollIfWanted();
}

async function pollIfWanted() {
  noticeSuspension();
  const hasChanged = wanted.version > Number(known.version);
  const isBusy = traffic.isPolling || traffic.formsSent > traffic.formsAnswered;
  if (!(hasChanged || wanted.query) || isBusy || document.hidden) return;
  const query = { ...(hasChanged && WHOLE_TABLE), ...wanted.query };
  Object.assign(wanted, { version: 0, query: null });
  clearTimeout(traffic.retry);
  traffic.isPolling = true;
  const outcome = await poll(query).catch(() => "failed");
  traffic.isPolling = false;
  showConnection(outcome !== "failed");
  if (outcome !== "used") wanted.query = { ...query, ...wanted.query };
  if (outcome === "failed") traffic.retry = setTimeout(pollIfWanted, RETRY_AFTER);
  else pollIfWanted();
}

async function poll(query) {
  const before = { formsSent: traffic.formsSent, wasAway };
  const answer = await askForTable({ v: known.version, ...reader(), ...progress(), ...query });
  noticeSuspension();
  if (traffic.formsSent > before.formsSent || wasAway > before.wasAway || document.hidden) return "overtaken";
  wasAway = false;
  if (answer) accept(answer);
  return "used";
}

// What the page knows of me already, which the site then need not look up for each update.
function reader() {
  const waiting = document.body.dataset.badge;
  return "isReachable" in known ? { waiting, reachable: 1 } : { waiting };
}

function progress() {
  if (!byId("stage")) return { since: 0, rewinds: 1 };
  if (!wasAway) return { since: queuedMoves() };
  return { since: shownMoves(), away_since: byId("recap")?.dataset.since ?? shownMoves() };
}

function accept(answer, options) {
  Object.assign(known, answer.getElementById("live").dataset);
  announce("table:answer", { answer });
  present(answer, options);
}

on("stream:changed", ({ version }) => {
  if (version === undefined) return refresh();
  wanted.version = version;
  pollIfWanted();
});

// While I am not asked here, the offer of another game depends on the count.
on("stream:waiting", ({ count }) => {
  setTimeout(() => known.prompt || count === Number(known.badge) || redraw(), OWN_CHANGE_COMES_WITHIN);
});

on("page:left", () => {
  wasAway = true;
  hold();
});
on("page:returned", redraw);
on("show:hungry", redraw);
on("answer:awaited", () => traffic.formsSent++);

on("answer:came", ({ answer, request, status }) => {
  traffic.formsAnswered++;
  if (status === 404) location.reload();
  const isNewest = Number(answer?.getElementById("live").dataset.version) >= Number(known.version);
  if (isNewest) accept(answer, { atOnce: request.formData.has("prompt") });
  // A form's answer has the count afresh.
  if (isNewest) announce("stream:waiting", { count: Number(known.badge) });
  // A lost answer may have left a card marked as planned, or a move made.
  if (answer) pollIfWanted();
  else redraw();
});

// A form in a lobby may start the game, which is shown from the deal.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!byId("stage")) detail.parameters.rewinds = 1;
});
