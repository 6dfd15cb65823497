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
const THE_PLAYERS_OWN = ["open", "checked", "data-here"];
// A sheet keeps the kind that suits this screen. The lobby's chat has none, and becomes a sheet at the deal.
const isKindOfSheet = (name, node) => name === "popover" && node.hasAttribute("popover");

const callbacks = {
  beforeNodeMorphed: (node) => !node.dataset || !("keep" in node.dataset),
  beforeAttributeUpdated: (name, node) => !THE_PLAYERS_OWN.includes(name) && !isKindOfSheet(name, node),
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
