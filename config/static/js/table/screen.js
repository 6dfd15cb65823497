// The shared screen keeps the display awake, keeps up with the room, and goes on to the rematch.

import { byId, on } from "./page.js";
import { keepWithin } from "./show.js";
import { redraw } from "./updates.js";

// Long enough to see who won, if a rematch is asked for while the end is being shown.
const BEFORE_THE_REMATCH = 4000;
const SECONDS_BEHIND = 10;
// Nothing happens at the table when the link ends, so the screen asks now and then whether it has.
const BETWEEN_CHECKS = 5 * 60_000;

// Only a secure page has this, and the browser takes it back whenever the tab is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}

function followRematch() {
  const address = byId("live").dataset.nextScreen;
  if (address) setTimeout(() => location.assign(address), BEFORE_THE_REMATCH);
}

if ("nextScreen" in byId("live").dataset) {
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-full-screen]")) document.documentElement.requestFullscreen?.();
  });
  on("show:current", followRematch);
  keepWithin(SECONDS_BEHIND);
  setInterval(redraw, BETWEEN_CHECKS);
  stayAwake();
  followRematch();
}
