// Copying BibTeX or a reference, keyboard access to anything that scrolls sideways, the theme
// button, and comforts for menus that work without them.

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
for (const box of document.querySelectorAll(".highlight pre, .table-wrapper, .math-wrapper, .sf-wide-formula")) {
  boxes.observe(box);
}

// Every click changes what is seen. Choosing the system's own theme goes back to following it.
document.querySelector(".sf-theme")?.addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  document.body.dataset.theme = document.body.dataset.theme === other ? "auto" : other;
  localStorage.setItem("theme", document.body.dataset.theme);
});

for (const name of ["pointerdown", "focusin", "keydown"]) {
  document.addEventListener(name, (event) => {
    const menu = document.querySelector(".sf-row details[open], .sf-languages[open]");
    if (!menu || (name === "keydown" ? event.key !== "Escape" : menu.contains(event.target))) return;
    menu.open = false;
    if (name === "keydown") menu.firstElementChild.focus();
  });
}

// The switcher keeps the reader's search, filter and place. Every language knows the anchor of a
// heading's original.
const switcher = document.querySelector(".sf-languages");
function keepPlace() {
  const section = document.querySelector("section:target");
  const original = section?.className.match(/(?:^| )sf-original-(\S+)/)?.[1];
  for (const link of switcher.querySelectorAll("a")) {
    link.search = location.search;
    link.hash = original ?? location.hash;
  }
}
for (const name of ["toggle", "click"]) switcher?.addEventListener(name, keepPlace);

const drawer = document.querySelector(".sf-drawer");
function showCurrentPage() {
  const below = drawer.querySelector('[aria-current="page"]')?.getBoundingClientRect().bottom - innerHeight;
  if (below > 0) drawer.scrollTop += below + drawer.clientHeight / 3;
}
if (drawer) {
  showCurrentPage();
  drawer.addEventListener("toggle", showCurrentPage);
  // An open drawer covers the page, so it closes when the keyboard moves on to the page.
  drawer.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next && !drawer.contains(next) && !next.popoverTargetElement) drawer.togglePopover?.(false);
  });
}
