// Starts the page's script in a browser that is recent enough. An older one gets the page as it is without.

const isRecentEnough =
  "timeout" in AbortSignal && CSS.supports("container-type: size") && CSS.supports("selector(:has(*))");

if (isRecentEnough) {
  const src = document.getElementById("script").href;
  document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
} else {
  document.body.setAttribute("hx-disable", "");
  for (const part of document.querySelectorAll("noscript")) part.outerHTML = part.textContent;
}
