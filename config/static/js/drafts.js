// Keeps what was typed on a page that is reloaded or sent to sign in, and puts it back afterwards.
//
// It is kept in the tab alone, for that reader alone, and never holds a password.

import { reader } from "./sign-in.js";

const KEY = "draft";
const touched = new Set(); // controls

const isTick = ({ type }) => type === "checkbox" || type === "radio";
const stateOf = (control) => (isTick(control) ? control.checked : control.value);
const nameOf = (control) =>
  [control.form.getAttribute("action"), control.name, isTick(control) && control.value].join(" ");
const wasReloaded = () => performance.getEntriesByType("navigation")[0]?.type === "reload";
const isKept = ({ form, name, type }) => form && name && !["password", "file", "hidden"].includes(type);

function keep() {
  const typed = Array.from(touched, (control) => control.form && [nameOf(control), stateOf(control)]);
  const draft = { reader, page: location.pathname, typed: Object.fromEntries(typed.filter(Boolean)) };
  if (reader && touched.size) sessionStorage.setItem(KEY, JSON.stringify(draft));
}

function putBack({ typed }, controls) {
  for (const control of document.querySelectorAll(controls)) {
    const state = isKept(control) ? typed[nameOf(control)] : undefined;
    if (state === undefined || state === stateOf(control)) continue;
    control[isTick(control) ? "checked" : "value"] = state;
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
  }
}

function arrive() {
  const draft = JSON.parse(sessionStorage.getItem(KEY));
  if (!draft) return;
  if (!reader) return sessionStorage.setItem(KEY, JSON.stringify({ ...draft, waits: true }));
  const isMine = draft.reader === reader;
  const isItsPage = draft.page === location.pathname;
  if (draft.waits && isMine && !isItsPage) return;
  sessionStorage.removeItem(KEY);
  if (!isMine || !isItsPage) return;
  if (draft.waits) putBack(draft, "input, select, textarea");
  else if (wasReloaded()) putBack(draft, "input:not([type]), textarea");
}

document.addEventListener("input", ({ target }) => isKept(target) && touched.add(target));
document.addEventListener("autosave:saved", ({ target }) => touched.delete(target));
addEventListener("pagehide", keep);
addEventListener("load", arrive); // by then every script listens
