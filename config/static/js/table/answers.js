// Hands the answers to the page's forms to the show, and says so when none comes.

import { parse } from "../ask.js";
import { announce, byId } from "./page.js";
import { queuedMoves } from "./show.js";

let hasLostAction = false;

// Word of a lost action stays until the player acts again, though updates may get through.
export function showConnection(works, { isAction = false } = {}) {
  const note = byId("offline");
  if (isAction) hasLostAction = !works;
  note.hidden = works && !hasLostAction;
  const text = hasLostAction ? note.dataset.action : note.dataset.poll;
  if (note.textContent !== text) note.textContent = text;
}

const isForTheShow = ({ detail }) => detail.target.id === "live";

document.addEventListener("htmx:configRequest", (event) => {
  if (isForTheShow(event)) event.detail.parameters.since = queuedMoves();
});

// The request's own events are used, since its form may have left the page by the time it ends.
document.addEventListener("htmx:beforeSend", (event) => {
  const { xhr, requestConfig: request } = event.detail;
  const isShown = isForTheShow(event);
  if (isShown) announce("answer:awaited", { request });
  xhr.addEventListener("loadend", () => {
    // The sign-in has changed, and htmx is already leaving the page.
    if (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh")) return;
    // The seat or the link is gone, and the page itself says which.
    if (xhr.status === 404) return location.reload();
    const answer = isShown ? parse(xhr.responseText) : null;
    const isPage = Boolean(answer?.getElementById("live"));
    showConnection(isShown ? isPage : xhr.status > 0 && xhr.status < 500, { isAction: true });
    if (!isShown) return;
    if (isPage) byId("problem").replaceChildren(...(answer.getElementById("problem")?.childNodes ?? []));
    announce("answer:came", { request, status: xhr.status, answer: isPage ? answer : null });
  });
});

document.addEventListener("htmx:beforeSwap", (event) => {
  if (isForTheShow(event)) event.detail.shouldSwap = false;
});

// A form is not sent again while it is on its way.
document.addEventListener("htmx:confirm", (event) => {
  if (event.target.matches("form.htmx-request")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#problem")) byId("problem").replaceChildren();
  if (target.closest("#offline")) showConnection(true, { isAction: true });
  target.closest(".flash")?.remove();
});
