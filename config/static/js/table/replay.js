// Arrow keys, playing by itself, and an address that always links to the moment shown.

const byId = (id) => document.getElementById(id);

document.addEventListener("keydown", (event) => {
  const side = { ArrowLeft: "earlier", ArrowRight: "later" }[event.key];
  const busy = event.target.matches("select, [type=range]");
  if (!side || busy || event.altKey || event.ctrlKey || event.metaKey) return;
  byId(event.shiftKey ? `${side}-trick` : side).click();
});

Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => node.id !== "auto";

document.addEventListener("htmx:afterSettle", () => {
  history.replaceState(null, "", byId("replay").dataset.link);
  if (byId("at").value === byId("at").max) setPlaying(false);
});

let timer;

function setPlaying(on) {
  byId("auto").ariaPressed = on;
  clearInterval(timer);
  if (on) timer = setInterval(() => byId("later").click(), 1300);
}

byId("auto").hidden = false;
byId("auto").addEventListener("click", () => setPlaying(byId("auto").ariaPressed !== "true"));
setPlaying(new URLSearchParams(location.search).has("auto"));
