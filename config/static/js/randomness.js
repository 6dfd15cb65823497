// Fills in a form's `randomness`, which is this browser's share in the deal and the dice.

document.addEventListener("submit", ({ target: form }) => {
  if (!form.elements.randomness) return;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
  form.elements.randomness.value = digits.join("");
});
