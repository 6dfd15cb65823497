// Keeps `#live` current on a page that has no show to wait for, such as My games or a group's page.

import { ask } from "./ask.js";
import { morph } from "./morph.js";

const RETRY_AFTER = 2000;

const shownVersion = () => document.getElementById("live").dataset.version;
let renewing = Promise.resolve();
let retry = null;

// One at a time, so that no answer overtakes a newer one.
function renew(unlessAt) {
  renewing = renewing.then(async () => {
    clearTimeout(retry);
    try {
      const page = await ask(location.href, {}, { "If-None-Match": `"${unlessAt()}"` });
      if (!page) return;
      morph(page.getElementById("live"));
      document.title = page.title;
    } catch {
      retry = setTimeout(renew, RETRY_AFTER, unlessAt);
    }
  });
}

document.addEventListener("stream:changed", ({ detail: { version } }) => {
  if (shownVersion() && version !== shownVersion()) renew(shownVersion);
});

// The version covers games and groups, but not what I may have done to my own settings elsewhere.
const renewAnyway = () => document.hidden || renew(() => "");
document.addEventListener("visibilitychange", renewAnyway);
document.addEventListener("zone:changed", renewAnyway);
