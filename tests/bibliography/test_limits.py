"""Each limit, in a process that is capped in memory and CPU time."""

import subprocess
import sys

import pytest
from support import only_on_linux

pytestmark = only_on_linux("a limit on memory that holds")

CAPPED = """
import pathlib, resource
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from scholarfolio.bibliography.library import read_library
library = read_library(pathlib.Path(), ["refs.bib", "more.bib"])
print(*library.problems[:20], *(paper.key for paper in library.papers[-2:]), sep="\\n")
"""
LONG = "x" * 400_000


def entry(fields, key="k"):
    return f"@misc{{{key}, title = {{T}}, {fields}}}\n"


def read_capped(folder, text):
    (folder / "refs.bib").write_text(text, "utf-8")
    (folder / "more.bib").write_text(entry("", "survivor"))
    command = [sys.executable, "-c", CAPPED]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8")


OVER = {
    "file": (lambda: "%" * 50_000_001, "limit of 50 MB"),
    "entries": (lambda: "@xdata{k, a={b}}\n" * 50_001, "limit of 50,000"),
    "fields": (lambda: entry("a = {b}, " * 501), "over 500 fields"),
    "length": (lambda: entry(f"note = {{{LONG * 2}}}"), "limit of 500,000"),
    "braces": (lambda: entry("note = " + "{" * 100_000 + "}" * 100_000), "limit of 50;"),
    "doubling macros": (
        lambda: "@string{m0 = {x}}"
        + "".join(f"@string{{m{n + 1} = m{n} # m{n}}}" for n in range(60)),
        "limit of 500,000",
    ),
    "repeated macro": (
        lambda: f"@string{{m = {{{LONG}}}}}" + "".join(entry("x = m", n) for n in range(5000)),
        "limit of 20,000,000",
    ),
    "recursive command": (
        lambda: r'@preamble{"\def\a{\a\a}"}' + entry(r"note = {\a}"),
        "limit of 10 commands",
    ),
    "multiplying command": (
        lambda: r'@preamble{"\def\a#1{' + "#1" * 9999 + '}"}' + entry(r"note = {\a{\a{\a{x}}}}"),
        "limit of 500,000",
    ),
    "crossref loop": (lambda: entry("crossref = {k}"), "limit of 10;"),
    "crossref growth": (
        lambda: entry(f"isbn={{{LONG}}}") + "".join(entry("crossref={k}", n) for n in range(5000)),
        "limit of 20,000,000",
    ),
    "xdata fan-out": (
        lambda: "".join(f"@xdata{{x{n}, xdata = {{{f'x{n + 1},' * 50}}}}}" for n in range(8))
        + "@xdata{x8, a={b}}" + entry("xdata = {x0}"),
        "limit of 20,000,000",
    ),
}  # fmt: skip
#: Each would take minutes if any step were quadratic.
UNDER = {
    "bare heads": lambda: "@xdata{}\n" * 40_000 + "%" * 20_000_000,
    "unclosed entries": lambda: "@xdata{k, title = {{T,\n" * 10_000,
    "unclosed comments": lambda: "@comment{{{\n" * 40_000,
    "backslashes": lambda: entry("url = {" + "\\" * 400_000 + "}"),
    "dollars and tags": lambda: entry("abstract = {" + "$5 <i <math> [a " * 25_000 + "}"),
    "names": lambda: entry("author = {" + "Li W$^*$, " * 40_000 + "}"),
}


@pytest.mark.parametrize("name", OVER)
def test_past_a_limit_comes_a_clear_refusal(tmp_path, name):
    make, words = OVER[name]
    output = read_capped(tmp_path, make())
    assert words in output
    assert name == "entries" or output.endswith("survivor\n")


@pytest.mark.parametrize("name", UNDER)
def test_awkward_input_below_the_limits_is_read(tmp_path, name):
    assert read_capped(tmp_path, UNDER[name]()).endswith("survivor\n")
