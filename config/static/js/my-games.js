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

// The focus stays on the link that had it.
function show(page) {
  const list = document.getElementById("my-games");
  const focused = list.contains(document.activeElement) && document.activeElement.href;
  list.replaceChildren(...page.getElementById("my-games").childNodes);
  const links = Array.from(list.querySelectorAll("a"));
  links.find((link) => link.href === focused)?.focus({ preventScroll: true });
}
