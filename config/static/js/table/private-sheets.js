// Fills the sheets of my suspects and of how much I am asked from the pages that their links lead to, and keeps them current.

import { ask } from "../ask.js";
import { hasUnsaved } from "../autosave.js";
import { morphInside } from "../morph.js";
import { byId, on } from "./page.js";
import { close, openSheet } from "./sheets.js";
import { hidesTheEnd } from "./show.js";
import { redraw } from "./updates.js";

const bodyOf = (sheet) => sheet?.querySelector(".sheet-body[hx-target=this]");
let address = "";
let acts = 0; // an answer that was asked for before my latest act is out of date

// The site has the teams as soon as the game is over, so a sheet waits for the unmasking.
async function fill() {
  const sheet = openSheet();
  if (!bodyOf(sheet) || hasUnsaved(sheet) || (hidesTheEnd() && sheet.id !== "suspect")) return;
  const asked = ++acts;
  const page = await ask(address).catch(() => null);
  if (!page || asked !== acts || hasUnsaved(sheet)) return;
  // A refusal stays until I act again.
  const refusal = bodyOf(sheet).querySelector(":scope > [role=alert]");
  if (refusal) page.body.prepend(refusal.cloneNode(true));
  morphInside(bodyOf(sheet), page.body);
}

on("sheet:opened", ({ sheet, link }) => {
  // All seats share one sheet, where a quick tap must not mark the last suspect.
  if (sheet.id === "suspect") bodyOf(sheet).replaceChildren();
  bodyOf(sheet)?.querySelector(":scope > [role=alert]")?.remove();
  address = link.href;
  fill();
});

on("show:current", () => {
  const name = openSheet()?.id;
  const isUnmasked = "isUnmasked" in byId("live").dataset;
  if ((name === "suspect" && isUnmasked) || (name === "asking" && !byId("open-asking"))) close();
  else fill();
});

for (const kind of ["input", "submit"]) {
  document.addEventListener(kind, ({ target }) => bodyOf(target.closest(".sheet")) && acts++);
}

// A sheet is not filled while it has something unsaved, so it catches up afterwards.
document.addEventListener("autosave:settled", () => setTimeout(fill));

// My guesses show on the seats.
document.addEventListener("autosave:saved", ({ target }) => target.closest(".suspect") && redraw());

document.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr } }) => {
  if (!bodyOf(target.closest(".sheet"))) return;
  if (xhr.status === 204) close();
  redraw();
});
