// Asks the site for a page, or a part of one, as it is now.

import { identity } from "./sign-in.js";

const TIMEOUT = 15_000;
const NOTHING_NEW = [204, 304];
const SHUT_OUT = [403, 404, 410];

// Gives the answer as a document, or null if nothing is new.
export async function ask(path, query = {}, headers = {}) {
  const address = new URL(path, location);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  const response = await fetch(address, {
    headers: { "HX-Request": "true", ...identity, ...headers },
    signal: AbortSignal.timeout(TIMEOUT),
  });
  // The release, the seat, the link or the sign-in has changed, and the page itself says which.
  const isSentAway = ["HX-Redirect", "HX-Refresh"].some((name) => response.headers.has(name));
  if (isSentAway || SHUT_OUT.includes(response.status)) location.reload();
  if (NOTHING_NEW.includes(response.status)) return null;
  if (isSentAway || !response.ok) throw new Error(`The site answered ${response.status}.`);
  return parse(await response.text());
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
