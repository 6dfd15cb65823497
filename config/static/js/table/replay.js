// The replay's arrow keys, and its playing by itself.

import "./stepping.js";
import { byId, on } from "./page.js";

const isPlaying = () => byId("auto").ariaPressed === "true";

function setPlaying(playing) {
  byId("auto").ariaPressed = playing && byId("at").value !== byId("at").max;
  if (isPlaying()) byId("later").click();
}

document.addEventListener("keydown", (event) => {
  const side = { ArrowLeft: "earlier", ArrowRight: "later" }[event.key];
  const busy = event.target.matches("select, input");
  if (!side || busy || event.altKey || event.ctrlKey || event.metaKey) return;
  byId(event.shiftKey ? `${side}-trick` : side).click();
});

// Any step of my own stops it.
document.addEventListener("htmx:beforeSend", ({ target }) => target.id === "later" || setPlaying(false));
on("show:over", () => setPlaying(isPlaying()));

byId("auto").hidden = false;
byId("auto").addEventListener("click", () => setPlaying(!isPlaying()));
// htmx has its links ready by then.
addEventListener("load", () => setPlaying(new URLSearchParams(location.search).has("auto")));
