// Keeps "hide my secrets" in a cookie, so that the next page is hidden before it is first drawn.

const YEAR = 365 * 24 * 3600;

document.addEventListener("change", ({ target }) => {
  if (target.id !== "veil") return;
  document.cookie = `veil=1; path=/; max-age=${target.checked ? YEAR : 0}`;
});
