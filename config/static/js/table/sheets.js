// Opens my plans and my suspects as sheets, filled from the pages that their links lead to.

import { hasUnsaved } from "../autosave.js";
import { byId, on } from "./page.js";
import { hidesTheEnd } from "./show.js";
import { redraw } from "./updates.js";

const bodyOf = (sheet) => sheet.querySelector(".sheet-body");
let opener = null;

function fill(link) {
  const body = bodyOf(byId(link.dataset.sheet));
  return htmx.ajax("get", link.href, { source: body, target: body });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-sheet]");
  if (!link) return;
  event.preventDefault();
  const sheet = byId(link.dataset.sheet);
  // All seats share one sheet, where a quick tap must not mark the last suspect. It names no team.
  const isOfASeat = sheet.id === "suspect";
  if (isOfASeat) bodyOf(sheet).replaceChildren();
  // What I have typed and is not saved yet is still there when I come back.
  if (isOfASeat || !(hasUnsaved(sheet) || hidesTheEnd())) fill(link).catch(() => {});
  opener = link;
  sheet.showPopover();
  bodyOf(sheet).focus();
});

// The site has the teams as soon as the game is over, so a sheet waits for the unmasking.
on("show:current", () => {
  if (!("isUnmasked" in byId("live").dataset)) return;
  if (!byId("open-plans")) byId("plans")?.hidePopover();
  byId("suspect")?.hidePopover();
  const suspects = document.querySelector("#suspects:popover-open");
  if (suspects && !hasUnsaved(suspects)) fill(byId("open-suspects")).catch(() => {});
});

// My plans may have made a move or changed my hand, and my guesses show on the seats.
document.addEventListener("autosave:saved", ({ target }) => target.closest("#plans, .suspect") && redraw());

document.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr, requestConfig } }) => {
  const sheet = target.closest(".sheet:has([hx-target=this])");
  if (!sheet || requestConfig.verb !== "post") return;
  if (xhr.status === 204) {
    sheet.hidePopover();
    opener?.focus();
  }
  redraw();
});
