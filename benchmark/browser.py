"""Times the list filter and search in Chromium, for this checkout and for another."""

import functools
import os
import shutil
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmark.lab import Lab
from benchmark.sites import Ours

#: Types a query, and gives the milliseconds until the frame that shows its answer. The answer is
#: known by what a reader sees, since the two checkouts share nothing else: a row that has `wanted`.
_TIME = """async ([field, rows, query, wanted]) => {
  const input = document.querySelector(field);
  const frame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const isShown = () =>
    [...document.querySelectorAll(rows)].some((row) => row.textContent.includes(wanted));
  await frame();
  const start = performance.now();
  input.value = query;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  do {
    await frame();
    if (performance.now() - start > 60000) throw new Error(`no answer to ${query}`);
  } while (!isShown());
  return performance.now() - start;
}"""
#: Each control's page, field and answers.
_CONTROLS = {
    "filter": ("publications.html", ".sf-filter input", ".sf-paper:not([hidden]) .sf-paper-title"),
    "search": ("search.html", ".sf-search input", ".sf-results li a"),
}


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def _served(root: Path, lab: Lab, source: Path) -> Iterator[str]:
    """The address of the lab's site, as the package in this source folder builds it."""
    print(f"building with {source}", file=sys.stderr)
    command = Ours(root, lab).command
    subprocess.run(command, cwd=root, env={**os.environ, "PYTHONPATH": str(source)}, check=True)
    handler = functools.partial(_Quiet, directory=str(root / "_build/html"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def _queries(lab: Lab, number: int) -> Iterator[tuple[str, str, str]]:
    """Each step's name, what is typed, and text that shows in its answer and not in the last."""
    works = sorted(lab.works, key=lambda work: work.year)  # the oldest are in the list's last part
    for n, work in enumerate(works[number * 5 :][:5]):
        title = " ".join(work.title.split()[:9])
        yield "a title" if n else "first query, with loading", title, title
        yield "a word that every paper has", "journal", ""


def _visit(
    browser: Browser, address: str, lab: Lab, control: str, number: int
) -> Iterator[tuple[str, float]]:
    path, field, rows = _CONTROLS[control]
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address + path)
        for step, query, wanted in _queries(lab, number):
            if not wanted:  # any row will do, once the last answer's rows have gone
                page.evaluate(_TIME, [field, f"body:not(:has({rows}))", "qqq", ""])
            yield f"{control}: {step}", page.evaluate(_TIME, [field, rows, query, wanted])
    with browser.new_context() as context:
        page, (_, query, wanted) = context.new_page(), next(_queries(lab, number))
        page.goto(address + path)
        page.focus(field)
        time.sleep(0.5)
        taken = page.evaluate(_TIME, [field, rows, query, wanted])
        yield f"{control}: first query, half a second after entering the field", taken


def compare(scratch: Path, other: Path, people: int, papers: int, rounds: int) -> None:
    """Print a table. The two take turns, so that a slow minute on the machine falls on both."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        sys.exit("put chromium on PATH")
    if not (other / "scholarfolio").is_dir():
        sys.exit(f"{other} holds no scholarfolio package; name a checkout's src folder")
    lab, sources = Lab(people, papers), [Path(__file__).parent.parent / "src", other.resolve()]
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    with ExitStack() as stack:
        sites = [
            stack.enter_context(_served(scratch / str(n), lab, s)) for n, s in enumerate(sources)
        ]
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=program)
        for number in range(rounds):
            print(f"round {number + 1} of {rounds}", file=sys.stderr)
            for control in _CONTROLS:
                for side in (0, 1) if number % 2 else (1, 0):
                    for step, taken in _visit(browser, sites[side], lab, control, number):
                        times[step][side].append(taken)
    print(f"{papers} papers, medians\n")
    print("| | This checkout | The other | Ratio | Samples |\n" + "|---" * 5 + "|")
    for step, (ours, theirs) in times.items():
        a, b = median(ours), median(theirs)
        print(f"| {step} | {a:.0f} ms | {b:.0f} ms | {a / b:.2f} | {len(ours)} |")
