// Opens and closes the sheets. On a wide screen one stays open beside the table, to chat and play at once.
//
// It tells the other scripts with `sheet:opened` {sheet, link}.

import { wasReloaded } from "../drafts.js";
import { announce, byId } from "./page.js";

const hasRoom = matchMedia("(min-width: 76rem)");
let opener = null;
let backButton = null;

export const openSheet = () => document.querySelector(".sheet[open]");

function open(link) {
  const sheet = byId(link.dataset.sheet);
  openSheet()?.removeAttribute("open");
  sheet.setAttribute("open", "");
  opener = link;
  remember(link.id);
  closeOnBack();
  const field = sheet.id === "chat" && hasRoom.matches && byId("say-text");
  (field || sheet.querySelector(".sheet-body[tabindex]") || sheet).focus();
  announce("sheet:opened", { sheet, link });
}

export function close() {
  const sheet = openSheet();
  if (!sheet) return;
  const hadFocus = sheet.contains(document.activeElement);
  sheet.removeAttribute("open");
  remember(null);
  backButton?.destroy();
  if (hadFocus) (opener.offsetParent ? opener : (byId("open-more") ?? byId("move")))?.focus();
}

// Android's Back would otherwise leave the table.
function closeOnBack() {
  backButton?.destroy();
  backButton = window.CloseWatcher && new CloseWatcher();
  backButton?.addEventListener("close", close);
}

// A page that renews itself opens the same sheet again.
function remember(linkId) {
  history.replaceState({ opener: linkId }, "");
}

function reopen() {
  // One may also have been opened before this script had started.
  const named = document.querySelector(".sheet:target");
  const remembered = wasReloaded() && byId(history.state?.opener);
  const link = named ? document.querySelector(`[data-sheet="${named.id}"]`) : remembered;
  if (named) history.replaceState(null, "", location.pathname + location.search);
  if (link) open(link);
}

function closeIfLeft({ target }) {
  if (!hasRoom.matches && !target.closest(".sheet, [data-sheet]")) close();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-sheet], [data-closes]");
  if (!link) return;
  event.preventDefault();
  if ("closes" in link.dataset || (openSheet() && link === opener)) close();
  else open(link);
});
document.addEventListener("pointerdown", closeIfLeft);
document.addEventListener("focusin", closeIfLeft);
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
document.documentElement.classList.add("opens-sheets");
addEventListener("load", reopen);
