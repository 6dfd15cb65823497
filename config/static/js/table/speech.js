// Tells a screen reader each step of the show, what I am asked, and what else is new.

import { byId, on } from "./page.js";

const LINES_KEPT = 20;

let request = byId("request")?.textContent;

export function speak(element) {
  if (!element) return;
  const line = document.createElement("p");
  line.textContent = element.textContent.replace(/\s+/g, " ").trim();
  byId("spoken").append(line);
  if (byId("spoken").childElementCount > LINES_KEPT) byId("spoken").firstElementChild.remove();
}

function speakRequest() {
  if (byId("request")?.textContent !== request) speak(byId("request"));
  request = byId("request")?.textContent;
}

on("show:frame", () => {
  speak(byId("line"));
});

// After the step that led to it, which is announced just after this event.
on("show:current", () => queueMicrotask(speakRequest));
