// Sends a form once on a double click, which would otherwise open two tables.

const PAUSE_MS = 3000;
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (Date.now() - sentAt.get(form) < PAUSE_MS) event.preventDefault();
  else sentAt.set(form, Date.now());
});
