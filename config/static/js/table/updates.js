// Keeps the table current: takes the moves that the stream brings, asks for the rest, and gives both to the show.
//
// It tells the other scripts with `table:answer` {answer} just before the show gets an answer of my own.

import { ask, parse } from "../ask.js";
import { noticeSuspension } from "./absence.js";
import { showConnection } from "./answers.js";
import { announce, byId, on } from "./page.js";
import { openSheet } from "./sheets.js";
import { hold, present, queuedMoves, shownMoves } from "./show.js";

const RETRY_AFTER = 2000;
const OWN_CHANGE_COMES_WITHIN = 2000;
// No table has this version or backdrop, so the answer is neither "nothing new" nor brief.
const WHOLE_TABLE = { v: "", backdrop: "" };
// A brief update leaves these out, though moves change them.
const SHEETS_LEFT_OUT = "#history, #more";

// The data of the latest answer or update, which may not be on the page yet.
const known = { ...byId("live").dataset };
// What is to be done next: updates from the stream, a version that it has named, and a query.
const wanted = { updates: [], version: 0, query: null };
// One request at a time, so that no answer overtakes a newer one.
const traffic = { isPolling: false, retry: null, formsSent: 0, formsAnswered: 0 };
let wasAway = false;
let wasBrief = false;

export const redraw = () => refresh(WHOLE_TABLE);

export function watchFrom(move, { withRecap = false } = {}) {
  refresh({ ...WHOLE_TABLE, since: move, rewinds: 1, away_since: withRecap ? move : "" });
}

function refresh(query = {}) {
  wanted.query = { ...wanted.query, ...query };
  catchUp();
}

async function catchUp() {
  noticeSuspension();
  if (traffic.isPolling || traffic.formsSent > traffic.formsAnswered || document.hidden) return;
  for (const update of wanted.updates.splice(0)) if (followsOn(update)) accept(update);
  if (!wanted.query && wanted.version <= Number(known.version)) return;
  const query = wanted.query;
  Object.assign(wanted, { version: 0, query: null });
  clearTimeout(traffic.retry);
  traffic.isPolling = true;
  const outcome = await poll(query).catch(() => "failed");
  traffic.isPolling = false;
  showConnection(outcome !== "failed");
  if (outcome !== "used") wanted.query = { ...query, ...wanted.query };
  if (outcome !== "failed") return catchUp();
  // Anything may have happened to the site meanwhile, even a return to a backup.
  Object.assign(wanted.query, WHOLE_TABLE);
  traffic.retry = setTimeout(catchUp, RETRY_AFTER);
}

// Whether an update is all that this page needs: it leaves no gap, and changes nothing of mine.
function followsOn(update) {
  const { version, backdrop, turns } = update.getElementById("live").dataset;
  const myTurn = (all) => all.split(" ")[known.seat];
  return (
    !wasAway &&
    Number(version) > Number(known.version) &&
    Number(update.getElementById("reel").dataset.since) <= queuedMoves() &&
    backdrop === known.backdrop &&
    myTurn(turns) === myTurn(known.turns)
  );
}

async function poll(query) {
  const before = { formsSent: traffic.formsSent, wasAway };
  const answer = await ask(known.poll, { v: known.version, ...reader(), ...progress(), ...query });
  noticeSuspension();
  if (traffic.formsSent > before.formsSent || wasAway > before.wasAway || document.hidden) return "overtaken";
  wasAway = false;
  if (answer) acceptOwn(answer);
  return "used";
}

// What the page knows of me already, which the site then need not look up for each update.
function reader() {
  const waiting = document.body.dataset.badge;
  return "isReachable" in known ? { waiting, reachable: 1 } : { waiting };
}

function progress() {
  if (!byId("stage")) return { since: 0, rewinds: 1 };
  if (!wasAway) return { since: queuedMoves(), backdrop: known.backdrop };
  return { since: shownMoves(), away_since: byId("recap")?.dataset.since ?? shownMoves() };
}

function accept(answer, options) {
  const { parts, ...data } = answer.getElementById("live").dataset;
  Object.assign(known, data);
  wasBrief = parts !== undefined;
  present(answer, options);
}

function acceptOwn(answer, options) {
  // A watcher's page lacks the sheets and forms of a seat.
  const isSeated = (data) => "seat" in data;
  if (isSeated(answer.getElementById("live").dataset) !== isSeated(known)) return location.reload();
  announce("table:answer", { answer });
  accept(answer, options);
}

function renewOpenSheet() {
  if (wasBrief && openSheet()?.matches(SHEETS_LEFT_OUT)) redraw();
}

on("stream:moves", ({ html }) => {
  wanted.updates.push(parse(html));
  catchUp();
});

on("stream:changed", ({ version }) => {
  if (version === undefined) return refresh();
  wanted.version = version;
  catchUp();
});

// While I am not asked here, the offer of another game depends on the count.
on("stream:waiting", () => {
  const isCounted = () => document.body.dataset.badge === known.badge;
  setTimeout(() => known.prompt || isCounted() || redraw(), OWN_CHANGE_COMES_WITHIN);
});

on("page:left", () => {
  wasAway = true;
  hold();
});
on("page:returned", redraw);
on("zone:changed", redraw);
on("stream:lost", redraw);
// What I do in private in another window has no version to tell of it.
addEventListener("focus", redraw);
on("show:hungry", redraw);
on("show:current", () => queueMicrotask(renewOpenSheet));
on("sheet:opened", renewOpenSheet);
on("answer:awaited", () => traffic.formsSent++);

on("answer:came", ({ answer, request, status }) => {
  traffic.formsAnswered++;
  const isNewest = Number(answer?.getElementById("live").dataset.version) >= Number(known.version);
  if (isNewest) acceptOwn(answer, { atOnce: request.formData.has("prompt") });
  // A form's answer has the count afresh.
  if (isNewest) announce("stream:waiting", { count: Number(known.badge) });
  // A lost answer may have left a card marked as planned, or a move made.
  if (answer) catchUp();
  else redraw();
});

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  // A form in a lobby may start the game, which is shown from the deal.
  if (!byId("stage")) detail.parameters.rewinds = 1;
  else if (target.closest("#move")) detail.parameters.backdrop = known.backdrop;
});
