// Small comforts for every page. Each page works without them.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

navigator.setAppBadge?.(Number(document.body.dataset.badge)).catch(() => {});

document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  if (form.dataset.confirm) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "sure", value: 1 }));
  }
  // This browser's share in the deal and the dice.
  if (form.elements.randomness) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
    form.elements.randomness.value = digits.join("");
  }
  // A second click would open a second table.
  if (!form.hasAttribute("hx-post") && form.method === "post") {
    if (Date.now() - form.sentAt < 3000) event.preventDefault();
    else form.sentAt = Date.now();
  }
});

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  const field = target.previousElementSibling;
  field.select();
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  target.textContent = target.dataset.copy;
});

// Hiding one's secrets is kept in a cookie, so that a page is hidden before it is first drawn.
document.addEventListener("change", ({ target }) => {
  if (target.id === "veil") document.cookie = `veil=1; path=/; max-age=${target.checked ? 31536000 : 0}`;
});

// Push

const worker = navigator.serviceWorker?.register("/service-worker.js").catch(() => null);

async function offerPush(box) {
  const show = (part) => (box.hidden = box.querySelector(part).hidden = false);
  const registration = await worker;
  if (!registration?.pushManager) {
    if (navigator.standalone === false) show("[data-push-ios]");
    return;
  }
  const subscription = await registration.pushManager.getSubscription();
  const query = new URLSearchParams({ device: subscription ? await fingerprint(subscription) : "" });
  const site = await (await fetch(`${box.dataset.push}?${query}`)).json();
  if (site.known) return;
  show("[data-push-offer]");
  box.querySelector("button").addEventListener("click", async () => {
    const problem = await subscribe(box, site.key).catch(() => box.dataset.failed);
    if (problem) box.querySelector("[data-push-result]").textContent = problem;
    else location.reload();
  });
}

async function fingerprint({ endpoint }) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function subscribe(box, key) {
  if ((await Notification.requestPermission()) !== "granted") return box.dataset.blocked;
  const { pushManager } = await navigator.serviceWorker.ready;
  // A subscription that the site does not know may be dead, or somebody else's.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken });
  return (await (await fetch(box.dataset.push, { method: "POST", body })).json()).error;
}

document.querySelectorAll("[data-push]").forEach((box) => offerPush(box).catch(() => {}));
