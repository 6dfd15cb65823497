// Plays a game's highlights one after another, until the reader pauses.

import "./stepping.js";
import { byId, on } from "./page.js";
import { present } from "./show.js";

const TIME_TO_READ = 3000;

let timer = null;
let isOver = false;

const isPlaying = () => byId("auto").ariaPressed === "true";

function goOnAfter(delay) {
  clearTimeout(timer);
  if (!isOver || !isPlaying()) return;
  if (byId("later")) timer = setTimeout(() => byId("later").click(), delay);
  else byId("auto").ariaPressed = false;
}

on("show:over", () => {
  isOver = true;
  goOnAfter(TIME_TO_READ);
});
on("answer:awaited", () => {
  isOver = false;
  clearTimeout(timer);
});

byId("auto").hidden = false;
byId("auto").addEventListener("click", () => {
  byId("auto").ariaPressed = !isPlaying();
  if (isPlaying() && isOver && !byId("later")) location.assign(byId("auto").dataset.again);
  else goOnAfter(0);
});
// The page comes with the first highlight's frames, and is drawn as that one ends.
addEventListener("load", () => present(document.cloneNode(true)));
