// Shows how many games are waiting: in the top bar, in the title, and on the installed app's icon.

// Gives the paths of the tables that wait for me. It fails if I am signed out, or the site is out of reach.
export async function waitingTables() {
  const answer = await fetch(document.body.dataset.badgeSource, { redirect: "manual" });
  return (await answer.json()).tables;
}

function showOnIcon(count) {
  navigator.setAppBadge?.(count).catch(() => {});
}

document.addEventListener("stream:waiting", ({ detail: { count } }) => {
  document.body.dataset.badge = count;
  const prefix = count ? `(${count}) ` : "";
  document.title = prefix + document.title.replace(/^\(\d+\) /, "");
  const badge = document.getElementById("count");
  if (badge) {
    badge.textContent = count;
    badge.hidden = !count;
  }
  showOnIcon(count);
});

showOnIcon(Number(document.body.dataset.badge));
