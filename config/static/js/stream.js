// Keeps a page in touch with the site: by the stream at <body data-stream>, or else by polling.
// It tells the other scripts with these events on `document`:
//
//   stream:moves    {html} with a table's newest frames
//   stream:changed  {version} of what the page shows, or {} if the page should just ask
//   stream:lost     the stream has ended, or I am signed out, so I may no longer be let in
//   stream:here     {seats} that have the table open, and none while that is not known
//   stream:waiting  {count} of games that wait for me, when it has changed

import { waitingTables } from "./badge.js";

const SECOND = 1000;
const POLL = 2 * SECOND;
const COUNT_POLL = 15 * SECOND;
const GREETING = 5 * SECOND; // a proxy that buffers holds it back
const SILENCE = 40 * SECOND; // two heartbeats have been missed
const RETRY = { first: 1 * SECOND, longest: 30 * SECOND };
const HIDDEN_POLL = { first: 5 * SECOND, longest: 60 * SECOND };

const address = document.body.dataset.stream;
const timers = {};
let source = null;
let isPushed = false;
let retryDelay = RETRY.first;
let seatsHere = [];
let countedAt = Date.now();
let hiddenAt = Date.now();

function dispatch(name, detail = {}) {
  document.dispatchEvent(new CustomEvent(`stream:${name}`, { detail }));
}

function startTimer(name, delay, action) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(action, delay);
}

function showWaiting(count) {
  if (count !== Number(document.body.dataset.badge)) dispatch("waiting", { count });
}

function showHere(seats) {
  if (String(seats) === String(seatsHere)) return;
  seatsHere = seats;
  dispatch("here", { seats });
}

// The stream

function connect() {
  disconnect();
  source = new EventSource(address);
  source.onerror = retryLater;
  startTimer("silence", GREETING, retryLater);

  on("status", () => {
    retryDelay = RETRY.first;
    clearTimeout(timers.poll);
    isPushed = true;
  });
  // Something may have happened before the stream began, such as a new release.
  source.addEventListener("status", () => dispatch("changed"), { once: true });
  on("here", ({ seats }) => showHere(seats));
  on("moves", (detail) => dispatch("moves", detail));
  on("changed", (detail) => dispatch("changed", detail));
  on("waiting", ({ count }) => showWaiting(count));
  on("renew", connect);
}

function on(event, handle) {
  source.addEventListener(event, ({ data }) => {
    startTimer("silence", SILENCE, retryLater);
    handle(JSON.parse(data));
  });
}

function disconnect() {
  source?.close();
  clearTimeout(timers.silence);
  clearTimeout(timers.retry);
}

function retryLater() {
  disconnect();
  fallBack();
  // The delay is random, so that a restarted site does not get all its tabs back at once.
  startTimer("retry", retryDelay * (0.5 + Math.random()), connect);
  retryDelay = Math.min(2 * retryDelay, RETRY.longest);
}

// Polling

function fallBack() {
  showHere([]);
  if (!isPushed) return;
  isPushed = false;
  dispatch("lost");
  poll();
}

function poll() {
  dispatch("changed");
  if (document.hidden || Date.now() - countedAt >= COUNT_POLL) askForCount();
  pollLater();
}

function pollLater() {
  startTimer("poll", document.hidden ? hiddenDelay() : POLL, poll);
}

// The longer a tab has been out of sight, the less often it asks.
function hiddenDelay() {
  const delay = (Date.now() - hiddenAt) / 5;
  return Math.min(Math.max(delay, HIDDEN_POLL.first), HIDDEN_POLL.longest);
}

async function askForCount() {
  if (!document.body.dataset.badgeSource) return;
  countedAt = Date.now();
  try {
    showWaiting((await waitingTables()).length);
  } catch (error) {
    // A sign-in page is no JSON. Otherwise the site is out of reach, and a later poll will ask again.
    if (error instanceof SyntaxError) dispatch("lost");
  }
}

// The page's life

// A hidden tab has no stream, since a browser allows only six connections to a site.
function start() {
  isPushed = false;
  pollLater();
  if (document.hidden) disconnect();
  else connect();
}

function wake() {
  retryDelay = RETRY.first;
  start();
  dispatch("changed");
  askForCount();
}

function hide() {
  hiddenAt = Date.now();
  showHere([]);
  start();
}

if (address) {
  document.addEventListener("visibilitychange", () => (document.hidden ? hide() : wake()));
  document.addEventListener("resume", wake);
  // The table notices scripts that were stopped without a word, and the stream may have died then.
  document.addEventListener("page:returned", () => isPushed && wake());
  addEventListener("online", wake);
  addEventListener("offline", () => document.hidden || retryLater());
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("pagehide", disconnect);
  // By then every other script is listening.
  addEventListener("load", start);
}
