// Gives a download to the share sheet in an iPhone's Home Screen app, which has no way back from a file.

import { offer } from "./share.js";

const files = new Map(); // by address

async function fetchFile({ href, download }) {
  const answer = await fetch(href);
  if (!answer.ok) throw new Error(answer.statusText);
  const name = download || answer.headers.get("Content-Disposition").match(/filename="(.+)"/)[1];
  const content = await answer.blob();
  return new File([content], name, { type: content.type });
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!link || !navigator.standalone || !navigator.canShare) return;
  event.preventDefault();
  // A browser shares only just after a tap, so a file that is slow to come is kept for the next.
  const file = files.get(link.href) ?? (await fetchFile(link).catch(() => null));
  if (!file) return location.assign(link.href); // whose page says what is wrong
  files.set(link.href, file);
  if (await offer({ files: [file] })) files.delete(link.href);
});
