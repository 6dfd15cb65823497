// Tells the site this browser's time zone, so that times are shown in it.
// It tells the other scripts with `zone:changed` if the page was drawn for another.

const YEAR = 365 * 24 * 3600;

const currentZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

function tellSite() {
  document.cookie = `zone=${encodeURIComponent(currentZone())}; path=/; max-age=${YEAR}; samesite=lax`;
}

function check() {
  if (document.hidden || currentZone() === document.body.dataset.zone) return;
  tellSite();
  document.body.dataset.zone = currentZone();
  document.dispatchEvent(new Event("zone:changed"));
}

tellSite();
addEventListener("load", check); // by then every script listens
document.addEventListener("visibilitychange", check);
