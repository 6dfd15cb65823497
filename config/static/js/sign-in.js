// Lets an open page go on after a sign-in in another tab, which gives the browser a new CSRF token.
//
// A form is sent with the token that is current, and with whom its page was drawn for. The site
// refuses it if somebody else is signed in by then.

export const reader = document.querySelector("[data-reader]").dataset.reader;

// The headers of a script's request for a page. They let the site say that this page is out of date.
export const identity = { Reader: reader, Release: document.body.dataset.release };

const currentToken = () => document.cookie.match(/(?:^|; )partners_csrf=(\w+)/)?.[1] ?? "";
const firstToken = currentToken();

// The fields that every POST needs.
export const credentials = () => ({ csrfmiddlewaretoken: currentToken(), reader });

function renew(formData) {
  if (!formData.has("csrfmiddlewaretoken")) return;
  for (const [name, value] of Object.entries(credentials())) formData.set(name, value);
}

// A tab that was sent to sign in goes back to where it was, once that is done in another.
function leaveSignInPage() {
  const next = new URLSearchParams(location.search).get("next");
  if (!next || document.hidden || currentToken() === firstToken) return;
  const address = new URL(next, location);
  if (address.origin === location.origin) location.replace(address);
}

document.addEventListener("formdata", ({ formData }) => renew(formData));
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "get") Object.assign(detail.headers, identity);
  else renew(detail.formData);
});

if (document.querySelector("[data-sign-in-page]")) {
  document.addEventListener("visibilitychange", leaveSignInPage);
  addEventListener("focus", leaveSignInPage);
}
