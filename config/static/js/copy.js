// Copies the link beside a `data-copy` button, and then shows its `data-copied`.

// Answers whether the field's text was copied. If not, it is left selected.
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard, and chat apps' browsers refuse it. Both copy what is selected.
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target: button }) => {
  if (!button.dataset?.copy) return;
  const field = button.closest(".copy").querySelector("input");
  if (await copy(field)) button.textContent = button.dataset.copied;
});
