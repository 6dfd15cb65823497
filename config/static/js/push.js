// Offers push in each `data-push` box, subscribes this browser when the offer is taken, and
// subscribes it anew when its subscription has stopped working. It also closes pushes that are stale.

import { waitingTables } from "./badge.js";
import { credentials, reader } from "./sign-in.js";

const workerPath = document.querySelector("[data-service-worker]").dataset.serviceWorker;
const worker = navigator.serviceWorker?.register(workerPath).catch(() => null);

async function offerPush(box) {
  const registration = await worker;
  if (!registration?.pushManager) {
    // Mail is less trouble than the Home Screen.
    if (homeScreenHelps() && !otherWay(box)?.matches("form")) show(box, "[data-push-ios]");
    return;
  }
  const subscription = await registration.pushManager.getSubscription();
  const device = subscription ? await fingerprint(subscription) : "";
  const answer = await fetch(`${box.dataset.push}?${new URLSearchParams({ device })}`);
  const site = await answer.json();
  if (site.known) return;
  if (site.renew && Notification.permission === "granted") {
    const problem = await subscribe(box, site).catch(() => box.dataset.failed);
    if (!problem) return;
  }
  const isHopeless = Notification.permission === "denied";
  if (otherWay(box) && (isHopeless || otherWay(box).contains(document.activeElement))) return;
  show(box, "[data-push-offer]");
  box.querySelector("[data-mail-instead]")?.addEventListener("click", () => {
    box.hidden = true;
    otherWay(box).hidden = false;
    otherWay(box).elements.email.focus();
  });
  box.querySelector("button").addEventListener("click", async () => {
    const problem = await askAndSubscribe(box, site).catch(() => box.dataset.failed);
    if (!problem) return location.reload();
    box.querySelector("[data-push-result]").textContent = problem;
    otherWay(box)?.removeAttribute("hidden");
  });
}

// Only iOS has `standalone`. It has push from 16.4, as it has `userActivation`, and only over https.
function homeScreenHelps() {
  return navigator.standalone === false && isSecureContext && "userActivation" in navigator;
}

// Once I am here, a push is of use only for a table that still waits for me.
async function closeStale() {
  const pushes = document.hidden || !reader ? [] : await (await worker).getNotifications();
  if (!pushes.length) return;
  const waiting = await waitingTables();
  for (const push of pushes) {
    if (!waiting.includes(push.data.table)) push.close();
  }
}

function show(box, part) {
  box.hidden = false;
  box.querySelector(part).hidden = false;
  otherWay(box)?.setAttribute("hidden", "");
}

// A table asks in one way alone, so there the box takes the place of mail.
const otherWay = (box) => box.closest("[data-ways]")?.querySelector("[data-by-mail]");

async function fingerprint({ endpoint }) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// These two answer with the reason if it does not work.
async function askAndSubscribe(box, site) {
  if ((await Notification.requestPermission()) !== "granted") return box.dataset.blocked;
  return subscribe(box, site);
}

async function subscribe(box, { key }) {
  const { pushManager } = await navigator.serviceWorker.ready;
  // A subscription that the site does not know may be dead, or somebody else's.
  const former = await pushManager.getSubscription();
  await former?.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: key,
  });
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, ...credentials() });
  const answer = await fetch(box.dataset.push, { method: "POST", body });
  return (await answer.json()).error;
}

for (const box of document.querySelectorAll("[data-push]")) {
  offerPush(box).catch(() => {});
}

const tidy = () => closeStale().catch(() => {});
document.addEventListener("visibilitychange", tidy);
document.addEventListener("stream:waiting", tidy);
tidy();
