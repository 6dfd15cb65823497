// Ticks down the last ten minutes of my turn.

import { on } from "./page.js";

const SHOWN_FROM = 600;

let deadline = NaN;

function read(page) {
  deadline = Date.now() + 1000 * parseInt(page.getElementById("countdown")?.dataset.seconds);
}

function tick() {
  const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  for (const place of document.querySelectorAll(".countdown")) place.replaceChildren(left <= SHOWN_FROM ? clock : "");
}

on("table:answer", ({ answer }) => read(answer));
on("show:current", tick);
setInterval(tick, 1000);
read(document);
tick();
