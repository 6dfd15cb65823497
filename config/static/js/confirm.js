// Asks a form's `data-confirm` question before it is sent. Without this, the site asks on a page.

function askFirst(event) {
  const form = event.target;
  if (!form.dataset.confirm) return;
  if (!confirm(form.dataset.confirm)) {
    event.preventDefault();
    return;
  }
  const answer = document.createElement("input");
  answer.type = "hidden";
  answer.name = "sure";
  answer.value = "1";
  form.append(answer);
}

// In the capture phase, so that the other listeners see whether it was called off.
document.addEventListener("submit", askFirst, { capture: true });
