// Plays the frames that the server draws, in order, and ends on the page as it is now.
//
// It tells the other scripts with these events on `document`:
//
//   show:drawing  the page is about to change
//   show:frame    {stage, pace} a frame is on the page, for `pace` times its pause, or 0 after a jump
//   show:current  all of the latest answer is on the page
//   show:hungry   it is running out of frames, and the server has more
//   show:over     the last frame has had its time

import { announce, byId, morph } from "./page.js";
import { pace } from "./preferences.js";

const LOW_ON_FRAMES = 15;
const USUAL_PAUSE = 900; // of a move whose frames have not come yet
const WORTH_SKIPPING = 1500;
const QUICKEST_PACE = 0.2;

const stageOf = (part) => part.querySelector("#stage");
const movesOf = (part) => Number(stageOf(part)?.dataset.move ?? 0);
const pauseOf = (frame) => Number(stageOf(frame).dataset.pause);

let queue = [];
// The live parts of the answers that are yet to be drawn: at most one whole, and then brief ones.
let endings = [];
let timer = null; // runs while a frame has its time
let extraPause = 0;
let finishBy = Infinity;
let longestLag = Infinity;
let queued = movesOf(document);

// How many moves the page has frames for, and how many it has shown.
export const queuedMoves = () => queued;
export const shownMoves = () => movesOf(document);

// Whether the teams are known, and the show has yet to come to that.
export const hidesTheEnd = () => endings.some((ending) => "isUnmasked" in ending.dataset);

const movesAtTheEnd = () => (endings.length ? movesOf(endings.at(-1)) : queued);
const latestDock = () => endings.map((ending) => ending.querySelector("#move")).findLast(Boolean);

// Takes an answer from the server. `atOnce` is for my own move, which waits for no pause.
export function present(answer, { atOnce = false } = {}) {
  const reel = answer.getElementById("reel");
  const wasIdle = queue.length === 0;
  const ending = answer.getElementById("live");
  endings = "parts" in ending.dataset ? [...endings, ending] : [ending];
  answer.querySelectorAll("#warning").forEach(morph);
  if (reel) enqueue(reel);
  else stopAt(movesOf(ending));
  if (!isBehind()) return drawEnding();
  ending.querySelectorAll("[data-at-once]").forEach(morph);
  const planning = ending.querySelector("#planning");
  // I can plan my next card while my move plays out.
  if (planning && atOnce) morph(ending.querySelector("#move"));
  else if (!keepsDock()) retireDock();
  else if (planning) morph(planning);
  if (!timer || (atOnce && wasIdle)) advance();
  offerToSkip();
}

export function skip() {
  if (!endings.length) return stopAt(queued);
  stopAt(movesAtTheEnd());
  drawEnding();
  announce("show:frame", { stage: byId("stage"), pace: 0 });
}

// Stops where it is, for a tab that nobody is looking at.
export function hold() {
  stopAt(shownMoves());
  endings = [];
}

// Gives the frame that is being drawn this many milliseconds more, unless my clock is running out.
export function linger(milliseconds) {
  if (Date.now() + timeLeft() + milliseconds < finishBy) extraPause = milliseconds;
}

// Hurries the show, if need be, to be over within this many seconds. NaN lifts the limit.
export function finishWithin(seconds) {
  finishBy = Number.isNaN(seconds) ? Infinity : Date.now() + 1000 * seconds;
}

// Hurries the show whenever it is more than this many seconds behind, but skips nothing.
export function keepWithin(seconds) {
  longestLag = 1000 * seconds;
}

const isBehind = () => queue.length > 0 || queued < movesAtTheEnd();

function enqueue(reel) {
  reel.content.querySelector("[data-now]")?.append(stageOf(endings.at(-1)).cloneNode(true));
  const frames = Array.from(reel.content.children);
  const since = Number(reel.dataset.since);
  if ("rewinds" in reel.dataset) {
    stopAt(since);
    queue = frames;
    // Whoever comes back to play a card need not watch first, unless the game has only begun.
    if (since > 0 && endings.at(-1).dataset.asked === "play") morph(latestDock().cloneNode(true));
    else retireDock();
  } else if (since <= queued) {
    queue.push(...frames.filter((frame) => movesOf(frame) > queued));
  }
  if (queue.length) queued = movesOf(queue.at(-1));
}

function stopAt(moves) {
  clearTimeout(timer);
  timer = null;
  queue = [];
  queued = moves;
  offerToSkip();
}

function advance() {
  clearTimeout(timer);
  timer = null;
  if (isBehind() && Date.now() >= finishBy) return skip();
  const keepingUp = Math.max(longestLag / timeLeft(), QUICKEST_PACE);
  const allowedPace = Math.min(pace(), keepingUp, (finishBy - Date.now()) / timeLeft());
  const frame = queue.shift();
  if (frame) {
    extraPause = 0;
    draw(frame, allowedPace);
    timer = setTimeout(advance, (pauseOf(frame) + extraPause) * allowedPace);
  }
  const isLow = queue.length === LOW_ON_FRAMES || !queue.length;
  if (isLow && queued < movesAtTheEnd()) announce("show:hungry");
  else if (!frame) announce("show:over");
  offerToSkip();
}

function draw(frame, pace) {
  // A game's first frames come to a lobby, which has no stage to draw them on.
  if (!byId("stage")) {
    morph(endings[0]);
    retireDock();
  }
  announce("show:drawing");
  delete byId("live").dataset.rewindTo;
  if (isBehind()) {
    morph(stageOf(frame));
    const dock = frame.querySelector("#move");
    if (dock && !keepsDock()) morph(dock);
  } else {
    drawEnding();
  }
  announce("show:frame", { stage: byId("stage"), pace: "rewound" in frame.dataset ? 0 : pace });
}

// While I am asked the same as before, the show goes on without taking my controls away.
function keepsDock() {
  const key = byId("move")?.dataset.key;
  return !latestDock() || (Boolean(key) && key === latestDock().dataset.key);
}

// Disables the dock's forms when the game has moved on, though the show has yet to catch up.
function retireDock() {
  for (const form of document.querySelectorAll("#move > form")) {
    if (form.contains(document.activeElement)) byId("move").focus();
    form.inert = true;
  }
  byId("move")?.removeAttribute("data-key");
}

function drawEnding() {
  endings.splice(0).forEach(morph);
  offerToSkip();
  announce("show:current");
}

// In milliseconds, at the usual pace.
function timeLeft() {
  const yetToCome = Math.max(movesAtTheEnd() - queued, 0);
  return queue.reduce((sum, frame) => sum + pauseOf(frame), yetToCome * USUAL_PAUSE);
}

function offerToSkip() {
  const button = byId("skip");
  if (!button) return;
  const isOffered = isBehind() && (!button.hidden || timeLeft() > WORTH_SKIPPING);
  if (!isOffered && document.activeElement === button) byId("move").focus();
  button.hidden = !isOffered;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#skip")) skip();
});

// A card is chosen against the table as it is now.
document.addEventListener("input", ({ target }) => {
  if (target.name === "play" && isBehind()) skip();
});
