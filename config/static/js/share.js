// Passes the text beside a `data-share` button to the device's share sheet, or else copies it.
// A button that submits has no text yet, and gets it by sending its form.
// No picture goes along, since a chat app would drop one of the two. The link has it as its preview.

import { copy } from "./copy.js";

const COPIED_MS = 4000;

async function fetchText(form) {
  const body = form.method === "post" ? new FormData(form) : null;
  const headers = { Accept: "application/json" };
  const answer = await fetch(form.action, { method: form.method, body, headers });
  return (await answer.json()).message;
}

// Sending the form may have made a link, which the page must not go on denying.
async function renewWhatFollows() {
  const part = document.querySelector("[data-follows-share]");
  if (!part) return;
  const page = new DOMParser().parseFromString(await (await fetch(location)).text(), "text/html");
  part.replaceWith(page.getElementById(part.id) ?? part);
}

// Whether the share sheet opened. To close it without choosing is an answer too.
export async function offer(content) {
  try {
    await navigator.share(content);
    return true;
  } catch (error) {
    return error.name === "AbortError";
  }
}

function sayCopied(button) {
  const label = button.querySelector("span");
  const usual = label.textContent;
  if (usual === button.dataset.copied) return;
  label.textContent = button.dataset.copied;
  setTimeout(() => (label.textContent = usual), COPIED_MS);
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-share]");
  if (!button) return;
  event.preventDefault();
  const field = button.parentElement.querySelector("textarea");
  // A browser may refuse to share after a slow answer. The next tap then uses the text as shown.
  if (button.type === "submit" && !field.classList.contains("shown")) {
    field.value = await fetchText(button.form).catch(() => "");
    // The form's own page says what is wrong.
    if (!field.value) return button.form.submit();
    renewWhatFollows().catch(() => {});
  }
  const isShared = await offer({ text: field.value });
  // Only what is shown can be selected and copied.
  field.classList.toggle("shown", !isShared);
  if (isShared || !(await copy(field))) return;
  field.classList.remove("shown");
  button.focus();
  sayCopied(button);
});
