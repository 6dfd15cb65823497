// Keeps the table current: asks when the stream says so, and gives each answer to the show.
//
// It tells the other scripts with these events on `document`:
//
//   table:answer   {answer} is about to be shown
//   table:my-turn  I have been asked for a move

import { showConnection } from "./answers.js";
import { announce, byId, on, parse } from "./page.js";
import { finishWithin, hold, present, queuedMoves, shownMoves } from "./show.js";

const SECOND = 1000;
const SUSPENDED_AFTER = 3 * SECOND;
const ANSWER_TIMEOUT = 15 * SECOND;
const RETRY_AFTER = 2 * SECOND;
const WHOLE_TABLE = { v: "" }; // no table has this version, so the answer is never "nothing new"

let known = { ...byId("live").dataset }; // of the latest answer, which may not be on the page yet
let announcedVersion = 0;
let wish = null; // the query of the next poll, if one is wanted
let isPolling = false;
let formsSent = 0;
let formsAnswered = 0;
let wasAway = false;
let tickedAt = Date.now();
let timedPrompt = null;
let ringingPrompt = known.prompt;

export function watchFrom(move, { withRecap = false } = {}) {
  refresh({ ...WHOLE_TABLE, since: move, rewinds: 1, away_since: withRecap ? move : "" });
}

export const redraw = () => refresh(WHOLE_TABLE);

function refresh(query = {}) {
  wish = { ...wish, ...query };
  pollIfWanted();
}

// One request at a time, so that no answer overtakes a newer one.
async function pollIfWanted() {
  const isWanted = wish || announcedVersion > Number(known.version);
  if (!isWanted || isPolling || formsSent > formsAnswered || document.hidden) return;
  const asked = wish ?? {};
  wish = null;
  announcedVersion = 0;
  isPolling = true;
  const isDone = await poll(asked).catch(() => lostConnection(asked));
  isPolling = false;
  if (isDone) pollIfWanted();
}

async function poll(asked) {
  const formsBefore = formsSent;
  const answer = await ask({ v: known.version, ...progress(), ...asked });
  showConnection(true);
  if (formsSent > formsBefore || document.hidden) {
    wish = { ...asked, ...wish };
  } else {
    wasAway = false;
    if (answer) accept(answer);
  }
  return true;
}

function lostConnection(asked) {
  showConnection(false);
  wasAway = true;
  wish = { ...asked, ...wish };
  setTimeout(pollIfWanted, RETRY_AFTER);
  return false;
}

function progress() {
  noticeSuspension();
  if (!byId("stage")) return { since: 0, rewinds: 1 };
  if (!wasAway) return { since: queuedMoves() };
  return { since: queuedMoves(), away_since: byId("recap")?.dataset.since ?? shownMoves() };
}

// Gives the table, or null if nothing is new.
async function ask(query) {
  const address = new URL(known.poll, location);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  const response = await fetch(address, {
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(ANSWER_TIMEOUT),
  });
  if (response.status === 204) return null;
  if (response.headers.has("Table-Version")) return parse(await response.text());
  // The seat, the link or the sign-in has been taken away, and the page itself says which.
  if (response.status === 404 || response.headers.has("HX-Redirect")) location.reload();
  throw new Error(`The site answered ${response.status}.`);
}

function accept(answer, options) {
  known = { ...answer.getElementById("live").dataset };
  document.title = known.title;
  if (known.prompt !== timedPrompt || !known.secondsToWatch) {
    finishWithin(parseInt(known.secondsToWatch));
    timedPrompt = known.prompt;
  }
  announce("table:answer", { answer });
  present(answer, options);
}

function ringOnce(prompt) {
  if (prompt && prompt !== ringingPrompt) announce("table:my-turn");
  ringingPrompt = prompt;
}

// A tab that nobody looks at only keeps its title true.
async function updateTitle() {
  const answer = await ask(WHOLE_TABLE).catch(() => null);
  if (!answer) return;
  const { title, prompt } = answer.getElementById("live").dataset;
  document.title = title;
  ringOnce(prompt);
}

// A phone can stop the scripts without a word, and then only the clock shows it.
function noticeSuspension() {
  wasAway ||= Date.now() - tickedAt > SUSPENDED_AFTER;
  tickedAt = Date.now();
}

on("stream:changed", ({ version }) => {
  if (version === undefined) return refresh();
  announcedVersion = version;
  pollIfWanted();
});

on("stream:waiting", ({ count }) => {
  if (document.hidden) updateTitle();
  // This table's own change brings the count with it, so it is given time to come.
  else setTimeout(() => count === Number(known.badge) || redraw(), SECOND);
});

on("show:hungry", () => isPolling || redraw());
on("show:current", () => ringOnce(known.prompt));
on("answer:awaited", () => formsSent++);

on("answer:came", ({ answer, request, status }) => {
  formsAnswered++;
  if (status === 404) location.reload();
  const isNewest = Number(answer?.getElementById("live").dataset.version) >= Number(known.version);
  if (isNewest) accept(answer, { atOnce: request.formData.has("prompt") });
  pollIfWanted();
});

// A form in a lobby may start the game, which is shown from the deal.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (!byId("stage")) detail.parameters.rewinds = 1;
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return redraw();
  wasAway = true;
  hold();
});

setInterval(noticeSuspension, SECOND);
