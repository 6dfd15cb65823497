// Saves the switches and notes of a form with `{% autosave %}` as they change, one at a time.
// See accounts/common/edits.py. A control gets these events:
//
//   autosave:saved    the site has stored it
//   autosave:settled  it is as the site has it: stored, or else put back

import { credentials } from "./sign-in.js";

const TYPING_PAUSE = 1200;
const RETRY_AFTER = 5000;
const MESSAGE_LASTS = 5000;
const LARGEST_KEPT_ALIVE = 60_000;
const REFUSALS = [400, 409];
const TICKS = "[type=checkbox], [type=radio]";

const unsaved = new Set(); // controls
const underWay = []; // controls, in the order of their saves
const problems = new Map(); // why a control is not saved
let saving = Promise.resolve();
let timer = null;

const shownBy = (form) => JSON.parse(form.elements.shown.value);
const statusOf = (form) => form.querySelector(".save-status");
const savesItself = ({ form, name }) => form?.elements.shown && name in shownBy(form);

export function hasUnsaved(part) {
  return [...unsaved, ...underWay].some((control) => part.contains(control));
}

function saveAll() {
  clearTimeout(timer);
  for (const control of unsaved) {
    underWay.push(control);
    // One at a time, since each quotes what the one before has stored.
    saving = saving.then(() => save(control)).finally(() => underWay.shift());
  }
}

function saveLater(delay) {
  clearTimeout(timer);
  timer = setTimeout(saveAll, delay);
}

async function save(control) {
  if (!unsaved.delete(control)) return;
  const { form, name } = control;
  const values = new FormData(form).getAll(name);
  const outcome = await post(form, name, values).catch(() => ({ message: statusOf(form).dataset.failed }));
  tell(control, outcome);
  if (outcome.isRefused && control.matches(TICKS)) return putBack(control);
  if (!outcome.isSaved && !outcome.isRefused) saveLater(RETRY_AFTER);
  if (!outcome.isSaved) return unsaved.add(control);
  const stored = { ...shownBy(form), [name]: values };
  for (const [other, value] of Object.entries(outcome.fields)) {
    const field = form.elements[other];
    // What has been typed since is not written over, and goes with the next save.
    if (!field || unsaved.has(field)) continue;
    field.value = value;
    if (other in stored) stored[other] = [value];
  }
  form.elements.shown.value = JSON.stringify(stored);
  if (!unsaved.has(control)) raise(control, "settled", "saved");
  if (outcome.reloads && !unsaved.size) location.reload();
}

// A tick that the site has refused would only be refused again.
function putBack(control) {
  const { form, name } = control;
  for (const tick of form.querySelectorAll(TICKS)) {
    if (tick.name === name) tick.checked = shownBy(form)[name].includes(tick.value);
  }
  raise(control, "settled");
}

function raise(control, ...events) {
  for (const event of events) control.dispatchEvent(new Event(`autosave:${event}`, { bubbles: true }));
}

async function post(form, name, values) {
  const body = new URLSearchParams();
  for (const hidden of form.querySelectorAll("[type=hidden]")) body.set(hidden.name, hidden.value);
  for (const credential of Object.entries(credentials())) body.set(...credential);
  body.set("shown", JSON.stringify({ [name]: shownBy(form)[name] }));
  for (const value of values) body.append(name, value);
  // With `keepalive` it outlives the page, but a browser allows that only for a small request.
  const keepalive = String(body).length < LARGEST_KEPT_ALIVE;
  const request = { method: "POST", body, headers: { Autosave: "1" }, keepalive };
  const response = await fetch(form.action, request);
  return { ...(await response.json()), isSaved: response.ok, isRefused: REFUSALS.includes(response.status) };
}

// One control's "Saved." never hides why another is not.
function tell(control, { message, isSaved }) {
  if (isSaved) problems.delete(control);
  else problems.set(control, message);
  const [, problem] = [...problems].find(([{ form }]) => form === control.form) ?? [];
  const note = statusOf(control.form);
  const text = new Text(problem ?? message);
  note.replaceChildren(text);
  note.classList.toggle("error", Boolean(problem));
  if (!problem) setTimeout(() => text.remove(), MESSAGE_LASTS);
}

document.addEventListener("input", ({ target }) => {
  if (!savesItself(target) || !target.matches("textarea")) return;
  unsaved.add(target);
  saveLater(TYPING_PAUSE);
});

document.addEventListener("change", ({ target }) => {
  if (!savesItself(target)) return;
  unsaved.add(target);
  saveAll();
});

// A button sends the whole form, once the controls that are on their way have arrived.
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

// Warn before leaving the page if something could not be saved.
addEventListener("beforeunload", (event) => {
  if ([...unsaved].some((control) => problems.has(control))) event.preventDefault();
  saveAll();
});
