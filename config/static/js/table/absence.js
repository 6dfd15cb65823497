// Notices when nobody is watching, because the tab is hidden or its scripts have been stopped.
//
// It tells the other scripts with these events on `document`:
//
//   page:left      nobody is watching from here on
//   page:returned  somebody is again

import { announce } from "./page.js";

const TICK = 1000;
const SUSPENDED_AFTER = 5000;

let tickedAt = Date.now();

// A phone can stop the scripts without a word, and then only the clock shows it.
export function noticeSuspension() {
  const wasSuspended = Date.now() - tickedAt > SUSPENDED_AFTER;
  tickedAt = Date.now();
  if (!wasSuspended || document.hidden) return;
  announce("page:left");
  announce("page:returned");
}

document.addEventListener("visibilitychange", () => {
  tickedAt = Date.now();
  announce(document.hidden ? "page:left" : "page:returned");
});

setInterval(noticeSuspension, TICK);
