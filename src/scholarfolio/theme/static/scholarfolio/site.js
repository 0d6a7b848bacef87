// Copying BibTeX, and keyboard access to anything that scrolls sideways.

document.addEventListener("click", async (event) => {
  const button = event.target.closest?.(".sf-copy");
  if (!button) return;
  const text = button.parentElement.querySelector("pre");
  try {
    await navigator.clipboard.writeText(text.textContent + "\n");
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

for (const box of document.querySelectorAll(".highlight pre, .table-wrapper, .math-wrapper")) {
  if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
}
