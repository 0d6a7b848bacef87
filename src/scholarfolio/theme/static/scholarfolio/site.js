// Copying BibTeX or a reference, and keyboard access to anything that scrolls sideways.

// A reference keeps its italics when it is pasted into a word processor.
function formatted(element) {
  const forms = { "text/plain": element.textContent, "text/html": element.innerHTML };
  const blobs = Object.entries(forms).map(([type, text]) => [type, new Blob([text], { type })]);
  return new ClipboardItem(Object.fromEntries(blobs));
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest?.(".sf-copy");
  if (!button) return;
  const text = button.parentElement.querySelector("pre, p");
  try {
    if (text.matches("pre")) await navigator.clipboard.writeText(text.textContent + "\n");
    else await navigator.clipboard.write([formatted(text)]);
  } catch {
    // Plain HTTP has no clipboard API.
    getSelection().selectAllChildren(text);
    if (!document.execCommand("copy")) return;
  }
  button.dataset.label ??= button.textContent;
  button.setAttribute("aria-live", "polite");
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

const boxes = new ResizeObserver((changes) => {
  for (const { target } of changes) if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
});
for (const box of document.querySelectorAll(".highlight pre, .table-wrapper, .math-wrapper")) {
  boxes.observe(box);
}
