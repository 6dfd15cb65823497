// Opens my plans and my suspects as sheets, filled from the pages that their links lead to.

import { byId, on } from "./page.js";
import { hidesTheEnd } from "./show.js";
import { redraw } from "./updates.js";

const bodyOf = (sheet) => sheet.querySelector(".sheet-body");
const unsaved = new Set();

function fill(name) {
  const body = bodyOf(byId(name));
  const link = document.querySelector(`[data-sheet="${name}"]`);
  return htmx.ajax("get", link.href, { source: body, target: body });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-sheet]");
  if (!link) return;
  event.preventDefault();
  const sheet = byId(link.dataset.sheet);
  // What I have typed and not saved is still there when I come back.
  if (!unsaved.has(sheet) && !hidesTheEnd()) fill(sheet.id).catch(() => {});
  sheet.showPopover();
  bodyOf(sheet).focus();
});

// The site has the teams as soon as the game is over, so a sheet waits for the unmasking.
on("show:current", () => {
  if (!("isUnmasked" in byId("live").dataset)) return;
  if (!byId("open-plans")) byId("plans")?.hidePopover();
  const suspects = document.querySelector("#suspects:popover-open");
  if (suspects && !unsaved.has(suspects)) fill(suspects.id).catch(() => {});
});

document.addEventListener("input", ({ target }) => unsaved.add(target.closest(".sheet")));

document.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr, requestConfig } }) => {
  const sheet = target.closest(".sheet");
  if (!sheet || requestConfig.verb !== "post" || xhr.status >= 300) return;
  unsaved.delete(sheet);
  // The plans are saved, and may have made a move or changed my hand.
  if (xhr.status === 204) {
    sheet.hidePopover();
    redraw();
  }
});

// A card that is cancelled in the sheet is answered with the table.
on("answer:came", ({ request }) => request.elt.closest("#plans") && fill("plans"));
