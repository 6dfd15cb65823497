// Keeps my marks on the seats current. Frames leave them alone, since those may be older than a mark.

import { byId, on } from "./page.js";

on("table:answer", ({ answer }) => {
  for (const mark of answer.querySelectorAll("#live .suspicion")) {
    byId(mark.id)?.replaceChildren(...document.importNode(mark, true).childNodes);
  }
});
