// Sends my taps on the hand while I wait. If several come while one is on its way, the last counts.

import { byId, on } from "./page.js";

let sent = null; // the id of the button whose tap is on its way
let waiting = null;

// A card that waits for its answer is lifted already, also when the hand is drawn again.
function markWaitingCard() {
  for (const card of document.querySelectorAll("#planning .hand button")) {
    card.toggleAttribute("data-waiting", card.id === (waiting ?? sent));
  }
}

function tap(event) {
  const button = event.target.closest("#planning button");
  if (!button) return;
  if (sent || button.ariaPressed === "true") event.preventDefault();
  if (sent) waiting = button.id === sent ? null : button.id;
  else if (!event.defaultPrevented) sent = button.id;
  markWaitingCard();
}

function sendTheWaiting() {
  const next = byId(waiting);
  sent = waiting = null;
  markWaitingCard();
  next?.click();
}

document.addEventListener("click", tap, { capture: true });
// Once the answer has been drawn.
on("answer:came", ({ request }) => request.elt.id === "planning" && setTimeout(sendTheWaiting));
