// What the table's scripts share: finding things, telling each other, and changing the page.

import { morph as morphPage } from "../morph.js";

export const byId = (id) => document.getElementById(id);

export function announce(name, detail = {}) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function on(name, handle) {
  document.addEventListener(name, (event) => handle(event.detail));
}

// If the control that had the focus leaves the dock, the dock takes it.
export function morph(element) {
  const hadFocus = byId("move")?.contains(document.activeElement);
  morphPage(element);
  if (hadFocus && document.activeElement === document.body) byId("move").focus({ preventScroll: true });
}
