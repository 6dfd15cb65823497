// Keeps what was typed on a page and not sent, and puts it back when the reader returns.
//
// It is kept in the tab alone, for that reader alone, and never holds a password.

import { reader } from "./sign-in.js";

const KEY = "drafts";
const ALL = "input, select, textarea";
const LINES = "input:not([type=checkbox], [type=radio])";
const touched = new Set(); // controls
let sentForm = null;

const isTick = ({ type }) => type === "checkbox" || type === "radio";
const stateOf = (control) => (isTick(control) ? control.checked : control.value);
const nameOf = (control) =>
  [control.form.getAttribute("action"), control.name, isTick(control) && control.value].join(" ");
export const wasReloaded = () => performance.getEntriesByType("navigation")[0]?.type === "reload";
const isKept = ({ form, name, type }) =>
  form?.method === "post" && name && !["password", "file", "hidden"].includes(type);

// For each page: what was `typed`, what was `sent`, which folds were `opened`, and whether it `waits` for a sign-in.
function load() {
  const stored = JSON.parse(sessionStorage.getItem(KEY));
  return stored && (!reader || stored.reader === reader) ? stored : { reader, pages: {} };
}

const store = (drafts) => sessionStorage.setItem(KEY, JSON.stringify(drafts));

function keep() {
  if (!reader) return;
  const opened = Array.from(document.querySelectorAll("details[id][open]"), ({ id }) => id);
  const draft = { typed: {}, sent: {}, opened };
  for (const control of touched) {
    if (!control.isConnected || (!isTick(control) && control.value === control.defaultValue)) continue;
    draft[control.form === sentForm ? "sent" : "typed"][nameOf(control)] = stateOf(control);
  }
  const drafts = load();
  store({ ...drafts, pages: { ...drafts.pages, [location.pathname]: draft }, last: location.pathname });
}

function putBack(states, controls) {
  for (const control of document.querySelectorAll(controls)) {
    const state = isKept(control) ? states[nameOf(control)] : undefined;
    if (state === undefined || state === stateOf(control)) continue;
    control[isTick(control) ? "checked" : "value"] = state;
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
  }
}

function arrive() {
  const drafts = load();
  if (!reader && drafts.last) drafts.pages[drafts.last].waits = true;
  store(drafts);
  const draft = reader && drafts.pages[location.pathname];
  if (!draft) return;
  if (wasReloaded()) draft.opened?.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
  // Switches and notes have saved themselves, and a form has arrived, unless the sign-in had ended.
  if (draft.waits) putBack({ ...draft.typed, ...draft.sent }, ALL);
  else putBack(draft.typed, wasReloaded() ? ALL : LINES);
}

document.addEventListener("input", ({ target }) => {
  if (!isKept(target)) return;
  touched.add(target);
  target.form.querySelector("[data-unsaved]")?.removeAttribute("hidden");
});
// A form that a script has taken over does not leave the page.
addEventListener("submit", (event) => (sentForm = event.defaultPrevented ? null : event.target));
document.addEventListener("autosave:settled", ({ target }) => touched.delete(target));
addEventListener("pagehide", keep);
addEventListener("load", arrive); // by then every script listens
