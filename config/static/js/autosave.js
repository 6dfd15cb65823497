// Saves each field of a form with `{% autosave %}` as it changes. See accounts/common/edits.py.
//
// Fields inside one `data-together` are saved as one, when the focus has left them all. After a save,
// the field gets `autosave:saved`.

import { credentials } from "./sign-in.js";

const TYPING_PAUSE = 1200;
const PAUSE_BETWEEN_FIELDS = 4000; // a phone has no focus between two of its pickers
const MESSAGE_LASTS = 5000;
const LARGEST_KEPT_ALIVE = 60_000;

const unsaved = new Set(); // controls
const underWay = []; // controls, in the order of their saves
let saving = Promise.resolve();
let typingTimer = null;
let messageTimer = null;

const shownBy = (form) => JSON.parse(form.elements.shown.value);
const statusOf = (form) => form.querySelector(".save-status");
const isSavedByItself = ({ form, name }) => form?.elements.shown && name in shownBy(form);

export function hasUnsaved(part) {
  return [...unsaved, ...underWay].some((control) => part.contains(control));
}

function saveAll() {
  clearTimeout(typingTimer);
  for (const control of unsaved) {
    underWay.push(control);
    // One at a time, since each quotes what the one before has stored.
    saving = saving.then(() => save(control)).finally(() => underWay.shift());
  }
}

async function save(control) {
  if (!unsaved.delete(control)) return;
  const { form } = control;
  const sent = valuesToSave(control);
  const outcome = await post(form, sent).catch(() => ({ message: statusOf(form).dataset.failed }));
  tell(form, outcome);
  if (!outcome.isSaved) return unsaved.add(control);
  const stored = { ...shownBy(form), ...sent };
  for (const [name, value] of Object.entries(outcome.fields)) {
    const field = form.elements[name];
    // What has been typed since is not written over, and goes with the next save.
    if (!field || unsaved.has(field)) continue;
    field.value = value;
    if (name in stored) stored[name] = [value];
  }
  form.elements.shown.value = JSON.stringify(stored);
  if (!unsaved.has(control)) control.dispatchEvent(new Event("autosave:saved", { bubbles: true }));
  if (outcome.reloads && !unsaved.size) location.reload();
}

function valuesToSave(control) {
  const controls = control.closest("[data-together]")?.querySelectorAll("[name]") ?? [control];
  const typed = new FormData(control.form);
  return Object.fromEntries(Array.from(controls, ({ name }) => [name, typed.getAll(name)]));
}

async function post(form, values) {
  const shown = shownBy(form);
  const body = new URLSearchParams();
  for (const { name, value } of form.querySelectorAll("[type=hidden]")) body.set(name, value);
  for (const [name, value] of Object.entries(credentials())) body.set(name, value);
  const names = Object.keys(values);
  body.set("shown", JSON.stringify(Object.fromEntries(names.map((name) => [name, shown[name]]))));
  for (const name of names) values[name].forEach((value) => body.append(name, value));
  // With `keepalive` it outlives the page, but a browser allows that only for a small request.
  const keepalive = String(body).length < LARGEST_KEPT_ALIVE;
  const request = { method: "POST", body, headers: { Autosave: "1" }, keepalive };
  const response = await fetch(form.action, request);
  return { ...(await response.json()), isSaved: response.ok };
}

function tell(form, { message, isSaved }) {
  const note = statusOf(form);
  note.textContent = message;
  note.classList.toggle("error", !isSaved);
  clearTimeout(messageTimer);
  if (isSaved) messageTimer = setTimeout(() => note.replaceChildren(), MESSAGE_LASTS);
}

document.addEventListener("input", ({ target }) => {
  if (!isSavedByItself(target)) return;
  unsaved.add(target);
  // Half a name or address is worth saving only if the page is left.
  if (!target.matches("textarea")) return;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(saveAll, TYPING_PAUSE);
});

document.addEventListener("change", ({ target }) => {
  if (!isSavedByItself(target)) return;
  unsaved.add(target);
  if (!target.closest("[data-together]")) saveAll();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.closest("[data-together]")) clearTimeout(typingTimer);
});

document.addEventListener("focusout", ({ target }) => {
  if (target.closest("[data-together]")) typingTimer = setTimeout(saveAll, PAUSE_BETWEEN_FIELDS);
});

// A button sends the whole form, once the fields that are on their way have arrived.
function submitAfterSaving(event) {
  const form = event.target;
  if (!form.elements.shown) return;
  if (!underWay.length) return unsaved.forEach((control) => control.form === form && unsaved.delete(control));
  event.preventDefault();
  event.stopPropagation();
  saving.then(() => form.requestSubmit(event.submitter));
}

document.addEventListener("submit", submitAfterSaving, { capture: true });
document.addEventListener("visibilitychange", saveAll);
addEventListener("online", saveAll);

// What could not be saved is worth a question.
addEventListener("beforeunload", (event) => {
  if (document.querySelector(".save-status.error") && unsaved.size) event.preventDefault();
  saveAll();
});
