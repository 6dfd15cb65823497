// Copies the link in a button's `data-copy`, and then shows its `data-copied`.

document.addEventListener("click", async ({ target: button }) => {
  if (!button.dataset?.copy) return;
  button.closest(".copy").querySelector("input").select();
  // A site on plain HTTP has no clipboard, but can still copy what is selected.
  if (navigator.clipboard) await navigator.clipboard.writeText(button.dataset.copy);
  else document.execCommand("copy");
  button.textContent = button.dataset.copied;
});
