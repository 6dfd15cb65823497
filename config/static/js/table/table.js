// Keeps an open table current, without taking anything away from whoever is using it.

const byId = (id) => document.getElementById(id);
const isPoll = (event) => event.detail.requestConfig?.elt.id === "poll";
const refresh = () => htmx.trigger("#poll", "refresh");

// What the player has opened, picked or typed survives an update.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
  !["open", "checked", "selected"].includes(name) && !(name === "value" && element.tagName === "SELECT");

document.addEventListener("click", (event) => {
  if (event.target.closest("#problem")) byId("problem").replaceChildren();
  event.target.closest(".flash")?.remove();
  if (event.target.closest("[data-skip]")) {
    event.preventDefault();
    byId("recap").replaceChildren();
    byId("move").focus();
  }
});

// A hidden tab stays current for the sake of its title, but has not seen what happened.
let missedSomething = false;
document.addEventListener("htmx:configRequest", (event) => {
  if (document.hidden) event.detail.parameters.hidden = 1;
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (missedSomething) htmx.trigger("#recap", "returned");
  missedSomething = false;
  refresh();
  checkOtherTables();
});

// This table's version says nothing of the others, so their count is asked for now and then.
async function checkOtherTables() {
  if (!byId("count")) return;
  const answer = await fetch("/games/waiting/").catch(() => null);
  if (answer?.ok && (await answer.text()) !== byId("live").dataset.badge) byId("version").value = "";
}
setInterval(checkOtherTables, 45000);

let before = {};

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, target, requestConfig } = event.detail;
  if (target.id !== "live") return;
  if (xhr.getResponseHeader("Table-Version") === null) {
    // The seat or the spectator link has been taken away.
    if (xhr.status === 404) location.reload();
    return;
  }
  // A refused move comes with the table too. A poll that a move has overtaken is dropped.
  event.detail.isError = false;
  const overtaken = isPoll(event) && requestConfig.formData.get("v") !== byId("version").value;
  event.detail.shouldSwap = !overtaken;
  // htmx loses the answer to a form that has left the page, and that answer brings the table anyway.
  const sending = Array.from(target.querySelectorAll("form.htmx-request"));
  if (sending.some((form) => form !== requestConfig.elt)) event.detail.swapOverride = "none";
  before = {
    lines: new Set(Array.from(newsItems(), (item) => item.id)),
    announcement: announcement(),
    trick: document.querySelector(".score > span")?.textContent,
    inLobby: !byId("move"),
    focusInMove: byId("move")?.contains(document.activeElement),
  };
});

const announcement = () => byId("announce")?.innerText.replace(/\d+:\d\d\s*$/, "").trim();
const newsItems = () => document.querySelectorAll("#log li, #messages li[id]");

document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "live") return;
  const live = byId("live");
  missedSomething ||= document.hidden;
  document.title = live.dataset.title;
  const { badge } = live.dataset;
  Object.assign(byId("count") ?? {}, { textContent: badge, hidden: badge === "0" });
  navigator.setAppBadge?.(Number(badge)).catch(() => {});
  if (before.focusInMove && document.activeElement === document.body) {
    byId("move").focus({ preventScroll: true });
  }
  if (before.inLobby && byId("move")) scrollTo(0, 0);
  if (before.trick !== document.querySelector(".score > span")?.textContent) glanceBack();
  speak();
  settle();
});

// Bots and plans can end a trick and start the next between two polls, so it is held up a moment.
function glanceBack() {
  const trick = document.querySelector(".last-trick");
  if (!trick || document.hidden) return;
  trick.open = true;
  const done = new AbortController();
  const close = (event) => {
    done.abort();
    const beingRead = event ? trick.contains(event.target) : trick.matches(":hover, :focus-within");
    if (!beingRead) trick.open = false;
  };
  const timer = setTimeout(close, 4000);
  done.signal.onabort = () => clearTimeout(timer);
  for (const kind of ["pointerdown", "keydown"]) document.addEventListener(kind, close, { signal: done.signal });
}

function speak() {
  const fresh = Array.from(newsItems()).filter((item) => !before.lines.has(item.id));
  const news = fresh.slice(0, 12).reverse().map((item) => item.textContent);
  if (announcement() !== before.announcement) news.push(announcement());
  if (news.length) byId("spoken").textContent = news.join(" ");
}

// The last ten minutes of my turn tick down.
let deadline = NaN;
function tick() {
  const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  byId("countdown")?.replaceChildren(left <= 600 ? clock : "");
}
setInterval(tick, 1000);

function settle() {
  deadline = Date.now() + 1000 * parseInt(byId("countdown")?.dataset.seconds);
  tick();
  if ("botsThinking" in byId("live").dataset) setTimeout(refresh, 500);
}

document.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, requestConfig } = event.detail;
  const answered = xhr.status === 204 || xhr.status === 200 || xhr.getResponseHeader("Table-Version");
  const offline = byId("offline");
  if (!answered && !offline.lostMove) {
    offline.lostMove = requestConfig.verb === "post";
    offline.textContent = offline.lostMove ? offline.dataset.action : offline.dataset.poll;
  }
  // Word of a lost move stays until the player acts again, though polls may get through.
  if (answered && requestConfig.verb === "post") offline.lostMove = false;
  offline.hidden = Boolean(answered) && !offline.lostMove;
  if (xhr.status !== 200 || requestConfig.verb !== "post") return;
  if (requestConfig.elt.id === "say") {
    const field = byId("say-text");
    if (field.value === requestConfig.formData.get("text")) field.value = "";
  } else if (requestConfig.elt.id.startsWith("answer")) {
    byId("recap").replaceChildren();
  }
});

settle();
