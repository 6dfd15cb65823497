// Asking the site for the table.

import { byId, parse } from "./page.js";

const TIMEOUT = 15_000;

// No table has this version, so the answer is never "nothing new".
export const WHOLE_TABLE = { v: "" };

// Gives the answer as a document, or null if nothing is new.
export async function askForTable(query) {
  const address = new URL(byId("live").dataset.poll, location);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  const response = await fetch(address, {
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(TIMEOUT),
  });
  if (response.status === 204) return null;
  if (response.headers.has("Table-Version")) return parse(await response.text());
  // The seat, the link or the sign-in has been taken away, and the page itself says which.
  if (response.status === 404 || response.headers.has("HX-Redirect")) location.reload();
  throw new Error(`The site answered ${response.status}.`);
}
