// Shows pushes, and nothing else: pages hold secrets, so none is cached.

// A notice's link signs in on its way to the table.
const tableOf = (link) => link.pathname.replace(/^\/p\/[^/]+/, "");

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  let notice = {};
  try {
    notice = event.data.json();
  } catch {
    // iOS ends a subscription whose push shows nothing, so an unreadable one is shown too.
  }
  const link = new URL(notice.url || "/", self.location.origin);
  if (notice.badge != null) self.navigator.setAppBadge?.(notice.badge).catch(() => {});
  event.waitUntil(
    self.registration.showNotification(notice.title || "Secret Partners", {
      body: notice.body,
      tag: notice.tag,
      renotify: Boolean(notice.tag),
      icon: "{% static 'icons/icon-192.png' %}",
      data: { url: link.href, table: tableOf(link) },
    }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(new URL(event.notification.data.url, self.location.origin)));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAnew()));

// Nothing here may wait for the network: a tap gives the right to open a window for a second or two.
async function openTable(link) {
  const tabs = await self.clients.matchAll({ type: "window" });
  const open = tabs.find((tab) => new URL(tab.url).pathname === tableOf(link));
  const openAnew = () => self.clients.openWindow(link.href);
  // An iPhone still lists the window of an app that has been closed, and then can't focus it.
  return open ? open.focus().catch(openAnew) : openAnew();
}

async function subscribeAnew() {
  const devices = "{% url 'devices' %}";
  const site = await (await fetch(devices)).json();
  if (!site.renew) return;
  const subscription = await self.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: site.key,
  });
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: site.token });
  await fetch(devices, { method: "POST", body });
}
