// Asking the site for the table.

import { reader } from "../sign-in.js";
import { byId, parse } from "./page.js";

const TIMEOUT = 15_000;

// No table has this version, so the answer is never "nothing new".
export const WHOLE_TABLE = { v: "" };

// Gives the answer as a document, or null if nothing is new.
export async function askForTable(query) {
  const address = new URL(byId("live").dataset.poll, location);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  const response = await fetch(address, {
    headers: { "HX-Request": "true", Reader: reader },
    signal: AbortSignal.timeout(TIMEOUT),
  });
  if (response.status === 204) return null;
  if (response.headers.has("Table-Version")) return parse(await response.text());
  // The seat, the link or the sign-in has changed, and the page itself says which.
  const isSentAway = ["HX-Redirect", "HX-Refresh"].some((name) => response.headers.has(name));
  if (response.status === 404 || isSentAway) location.reload();
  throw new Error(`The site answered ${response.status}.`);
}
