// Keeps what was typed on a page that is sent to sign in, and puts it back on the reader's return.
//
// It is kept in the tab alone, for that reader alone, and never holds a password.

import { reader } from "./sign-in.js";

const KEY = "draft";
const touched = new Set(); // controls

const isTick = ({ type }) => type === "checkbox" || type === "radio";
const stateOf = (control) => (isTick(control) ? control.checked : control.value);
const nameOf = (control) =>
  [control.form.getAttribute("action"), control.name, isTick(control) && control.value].join(" ");
const isKept = ({ form, name, type }) => form && name && !["password", "file", "hidden"].includes(type);

function keep() {
  const typed = Array.from(touched, (control) => control.form && [nameOf(control), stateOf(control)]);
  const draft = { reader, page: location.pathname, typed: Object.fromEntries(typed.filter(Boolean)) };
  if (reader && touched.size) sessionStorage.setItem(KEY, JSON.stringify(draft));
}

function putBack({ typed }) {
  for (const control of document.querySelectorAll("input, select, textarea")) {
    const state = isKept(control) ? typed[nameOf(control)] : undefined;
    if (state === undefined || state === stateOf(control)) continue;
    control[isTick(control) ? "checked" : "value"] = state;
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
  }
}

function arrive() {
  const draft = JSON.parse(sessionStorage.getItem(KEY));
  if (!draft) return;
  if (!reader && (draft.waits || document.querySelector("[data-sign-in-page]"))) {
    sessionStorage.setItem(KEY, JSON.stringify({ ...draft, waits: true }));
    return;
  }
  sessionStorage.removeItem(KEY);
  if (draft.waits && draft.reader === reader && draft.page === location.pathname) putBack(draft);
}

document.addEventListener("input", ({ target }) => isKept(target) && touched.add(target));
document.addEventListener("autosave:saved", ({ target }) => touched.delete(target));
addEventListener("pagehide", keep);
addEventListener("load", arrive); // by then every script listens
