// Keeps a double tap from pressing a control that has just appeared under the finger.

import { byId, on } from "./page.js";

const SETTLE = 600;

let tappedAt = -Infinity;
let pickedIn = null; // the dock, if the tap only picked something in it

const dock = () => byId("move")?.dataset.key ?? "";

function settle() {
  const wait = tappedAt + SETTLE - performance.now();
  if (wait <= 0 || dock() === pickedIn) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), wait);
}

function noteTap({ target, detail: clicks }) {
  // A key press counts no clicks, and has no finger.
  if (!clicks || !target.closest("#move, #skip, .room, .close")) return;
  tappedAt = performance.now();
  pickedIn = target.closest(".hand, .candidates") ? dock() : null;
  // What a sheet or the recap uncovers is there at once.
  if (target.closest(".sheet .close, .recap .close")) settle();
}

document.addEventListener("click", noteTap, { capture: true });
on("show:frame", settle);
on("show:current", settle);
