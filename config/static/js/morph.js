// Changes the page to be like a newer one, without undoing what the reader has typed, chosen or opened.

const CONTROLS = "input, select, textarea";
const THE_READERS_OWN = ["open", "data-here"];

const edited = new Set(); // controls with a change that the site has not had

function isInEditedForm(node) {
  if (!node.form || !node.matches(CONTROLS)) return false;
  // A note that has saved itself is still being written for as long as it has the focus.
  const written = document.querySelectorAll("textarea:focus");
  return [...edited, ...written].some((control) => control.form === node.form);
}

const callbacks = {
  beforeNodeMorphed: (node) => !(node.dataset && "keep" in node.dataset) && !isInEditedForm(node),
  beforeAttributeUpdated: (name) => !THE_READERS_OWN.includes(name),
};

// Makes the page's element of the same id like this one.
// An element with `data-parts` brings only its data, and some children that each have an id.
export function morph(element) {
  const current = document.getElementById(element.id);
  if (!current) return;
  const { parts, ...data } = element.dataset;
  if (parts !== undefined) {
    Object.assign(current.dataset, data);
    Array.from(element.children).forEach(morph);
  } else if (!current.isEqualNode(element)) {
    Idiomorph.morph(current, document.importNode(element, true), { callbacks });
    window.htmx?.process(document.getElementById(element.id));
  }
}

// Makes what is inside `current` like what is inside `element`.
export function morphInside(current, element) {
  Idiomorph.morph(current, element.innerHTML, { callbacks, morphStyle: "innerHTML" });
  window.htmx?.process(current);
}

function forgetEdits(form) {
  for (const control of edited) {
    if (control.form === form || !control.isConnected) edited.delete(control);
  }
}

document.addEventListener("input", ({ target }) => edited.add(target));
document.addEventListener("autosave:settled", ({ target }) => edited.delete(target));
document.addEventListener("htmx:afterRequest", ({ target, detail }) => detail.successful && forgetEdits(target));
