// Tells the site how far I have seen, which is where my next recap begins.

import { credentials } from "../sign-in.js";
import { byId, on } from "./page.js";
import { shownMoves } from "./show.js";

const STORED_AS = `seen ${location.pathname}`;

const isDrawnAhead = () => "rewindTo" in byId("live").dataset;
let reported = isDrawnAhead() || !byId("stage") ? -1 : shownMoves();

// On a reload the site draws the page before it has heard from the last one, so the tab remembers.
export function seenInThisTab() {
  try {
    return Number(sessionStorage.getItem(STORED_AS) ?? -1);
  } catch {
    return -1; // this browser keeps no data for sites
  }
}

// While a recap is open its moves count as unseen, so that it is still there after Back.
export function report() {
  const address = byId("live").dataset.seen;
  const moves = shownMoves();
  if (!address || !byId("stage") || byId("recap") || isDrawnAhead() || moves <= reported) return;
  reported = moves;
  const body = new URLSearchParams({ moves, ...credentials() });
  const request = { method: "POST", body, headers: { "HX-Request": "true" }, keepalive: true };
  fetch(address, request).catch(() => (reported = -1));
  try {
    sessionStorage.setItem(STORED_AS, moves);
  } catch {}
}

// Reporting after each move would double the requests. A lost report only lengthens the recap.
on("show:current", () => byId("victory") && report());
document.addEventListener("visibilitychange", report);
addEventListener("pagehide", report);
