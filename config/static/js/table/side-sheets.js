// On a wide screen a sheet stays open beside the table, so that I can chat and play at once.

const hasRoom = matchMedia("(width >= 76rem)");
const openSheets = () => document.querySelectorAll(".sheet:popover-open");
let opener = null;

// An ordinary popover closes at any tap outside it.
function chooseKind() {
  for (const sheet of document.querySelectorAll(".sheet:not(:popover-open)")) {
    sheet.popover = hasRoom.matches ? "manual" : "auto";
  }
}

function focusChat({ target, newState }) {
  if (target.id === "chat" && newState === "open" && hasRoom.matches) {
    document.getElementById("say-text")?.focus();
  }
}

function closeOthers({ target, newState }) {
  if (newState !== "open" || target.popover !== "manual") return;
  for (const sheet of openSheets()) sheet.hidePopover();
}

function noteOpener({ target }) {
  const control = target.closest("[popovertarget], [data-sheet]");
  if (control && !control.closest(".sheet")) opener = control;
}

document.addEventListener("click", chooseKind, { capture: true });
document.addEventListener("click", noteOpener, { capture: true });
document.addEventListener("beforetoggle", closeOthers, { capture: true });
document.addEventListener("toggle", focusChat, { capture: true });
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const sheet of openSheets()) {
    sheet.hidePopover();
    opener?.focus();
  }
});
