// Shows pushes, and nothing else: pages hold secrets, so none is cached.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  let notice = {};
  try {
    notice = event.data.json();
  } catch {
    // iOS ends a subscription whose push shows nothing, so an unreadable one is shown too.
  }
  if (notice.badge != null) self.navigator.setAppBadge?.(notice.badge).catch(() => {});
  event.waitUntil(
    self.registration.showNotification(notice.title || "Secret Partners", {
      body: notice.body,
      tag: notice.tag,
      renotify: Boolean(notice.tag),
      icon: "{% static 'icons/icon-192.png' %}",
      data: { url: notice.url || "/" },
    }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(new URL(event.notification.data.url, self.location.origin)));
});

async function openTable(link) {
  const table = link.pathname.replace(/^\/p\/[^/]+/, "");
  const tabs = await self.clients.matchAll({ type: "window" });
  const open = tabs.find((tab) => new URL(tab.url).pathname === table);
  if (open) return open.focus();
  // A device that is still signed in can skip the personal link's button.
  const answer = await fetch(table, { method: "HEAD", redirect: "manual" }).catch(() => null);
  return self.clients.openWindow(answer?.ok ? table : link.href);
}
