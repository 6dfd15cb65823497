// This device's speed and sound, kept from one visit to the next.

const PACES = { slow: 1.7, normal: 1, fast: 0.35 };

// A browser that keeps no data for sites throws, and then the choices last for this page.
const chosen = {};
try {
  Object.assign(chosen, JSON.parse(localStorage.getItem("show")));
} catch {}

export const pace = () => PACES[chosen.speed] ?? PACES.normal;
export const hasSound = () => chosen.sound ?? true;

function showChoices() {
  for (const input of document.querySelectorAll("#preferences input")) {
    if (input.name === "sound") input.checked = hasSound();
    else if (input.value === chosen.speed) input.checked = true;
  }
}

document.addEventListener("change", ({ target: input }) => {
  if (!input.closest("#preferences")) return;
  chosen[input.name] = input.name === "sound" ? input.checked : input.value;
  try {
    localStorage.setItem("show", JSON.stringify(chosen));
  } catch {}
});

document.addEventListener("sheet:opened", showChoices);
