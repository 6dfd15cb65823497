// Asks for an older game's analysis, and renews the part that waits for one until it is ready.

import { credentials } from "./sign-in.js";

const SECONDS_BETWEEN_LOOKS = 1.5;

const waitingPart = () => document.querySelector("[data-source]:has([data-asks], [data-under-way])");
const pause = () => new Promise((resume) => setTimeout(resume, 1000 * SECONDS_BETWEEN_LOOKS));

async function renew(part) {
  const answer = await fetch(part.dataset.source, { headers: { "HX-Request": "true" } });
  if (answer.status >= 500) return; // the site is restarting
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const newer = page.getElementById(part.id);
  if (newer) part.replaceWith(newer);
  else delete part.dataset.source; // it is no longer mine to see
}

async function follow() {
  const form = document.querySelector("[data-asks]");
  if (form) {
    const body = new URLSearchParams(credentials());
    const answer = await fetch(form.action, { method: "POST", body, redirect: "manual" });
    if (answer.status >= 400) return; // the button stays, and leads to the reason
    await renew(waitingPart());
  }
  while (waitingPart()) {
    await pause();
    // While the site restarts, the next look may get through.
    if (!document.hidden) await renew(waitingPart()).catch(() => {});
  }
}

follow().catch(() => {});
