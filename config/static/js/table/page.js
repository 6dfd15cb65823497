// What the table's scripts share: finding things, telling each other, and changing the page.

export const byId = (id) => document.getElementById(id);

export function announce(name, detail = {}) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function on(name, handle) {
  document.addEventListener(name, (event) => handle(event.detail));
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// What the player has opened, picked or typed survives an update.
const THE_PLAYERS_OWN = ["open", "checked", "popover", "data-here"];

const callbacks = {
  beforeNodeMorphed: (node) => !node.dataset || !("keep" in node.dataset),
  beforeAttributeUpdated: (name) => !THE_PLAYERS_OWN.includes(name),
};

// Makes the page's element of the same id like this one, and keeps what can be kept.
export function morph(element) {
  const current = byId(element.id);
  if (!current) return;
  const hadFocus = byId("move")?.contains(document.activeElement);
  Idiomorph.morph(current, document.importNode(element, true), { callbacks });
  htmx.process(byId(element.id));
  if (hadFocus && document.activeElement === document.body) byId("move").focus({ preventScroll: true });
}
