// Keeps the list of my games current, when the number that wait for me changes.

let latest;

document.addEventListener("stream:waiting", async () => {
  latest?.abort();
  latest = new AbortController();
  try {
    const answer = await fetch(location.href, { redirect: "manual", signal: latest.signal });
    if (answer.ok) show(new DOMParser().parseFromString(await answer.text(), "text/html"));
  } catch {
    // A newer request has taken over, or the site is out of reach.
  }
});

// What the reader has opened stays open, and the focus stays where it was.
function show(page) {
  const list = document.getElementById("my-games");
  const nameOf = (control) => control.href ?? control.tagName;
  const focused = list.contains(document.activeElement) && nameOf(document.activeElement);
  const isOpen = list.querySelector("details")?.open;
  list.replaceChildren(...page.getElementById("my-games").childNodes);
  if (isOpen) list.querySelector("details")?.setAttribute("open", "");
  const controls = Array.from(list.querySelectorAll("a, summary"));
  controls.find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
}
