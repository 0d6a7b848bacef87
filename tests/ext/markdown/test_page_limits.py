"""Each limit on a page, just under it and far over it, in a process capped in memory and time."""

import subprocess
import sys
import zipfile

import pytest
from pypdf import PdfReader
from support import CONF, Built, only_on_linux, write_files

pytestmark = only_on_linux("a limit on memory that holds")

CAPPED = """
import pathlib, resource
resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30, 2 * 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
from scholarfolio.ext.commands.runner import run_build
root = pathlib.Path.cwd()
print(*run_build(root, root / "_build/out", root / "_build/doctrees").problems, sep="\\n")
"""


def nested_list(n, mark="- "):
    return "".join(
        f"{' ' * len(mark) * i}{mark}{'Core' if i == n - 1 else 'x'}\n" for i in range(n)
    )


def directives(n, name="{note}"):
    fences = [":" * (3 + i) for i in range(n)]
    return "".join(f"{fence}{name}\n\n" for fence in fences[::-1]) + "\n".join(["Core", *fences])


def table(rows, columns):
    return (
        "|h" * columns
        + "|\n"
        + "|-" * columns
        + "|\n"
        + ("|Core" + "|1" * (columns - 1) + "|\n") * rows
    )


#: For each kind: its text at a size, the limit, and a size far over the limit.
KINDS = {
    "list": (nested_list, 20, 1000),
    "numbers": (lambda n: nested_list(n, "1. "), 20, 500),
    "quotes": (lambda n: "> " * n + "Core", 20, 50_000),
    "mixed": (lambda n: "> - " * (n // 2) + "> " * (n % 2) + "Core", 20, 50_000),
    "notes": (directives, 20, 500),
    "boxes": (lambda n: directives(n, "box"), 20, 500),
    "emphasis": (lambda n: "**" * n + "Core" + "**" * n, 8, 20_000),
    "html": (lambda n: "<div><b>" * (n // 2) + "<i>" * (n % 2) + "Core" + "</b></div>" * (n // 2), 200, 20_000),
    "html-inline": (lambda n: "A " + "<b>" * n + "Core" + "</b>" * n, 200, 20_000),
    "html-apart": (lambda n: "<div>\n\n" * n + "Core\n\n" + "</div>\n\n" * n, 200, 5_000),
    "html-quotes": (lambda n: "<blockquote>" * n + "Core" + "</blockquote>" * n, 200, 5_000),
    "together": (lambda n: "> - " * 10 + "**" * n + "Core" + "**" * n, 8, 100),
    "fractions": (lambda n: "Core\n\n$$" + r"\frac{1}{" * n + "x" + "}" * n + "$$", 30, 900),
    "powers": (lambda n: "Core $" + "x^{" * n + "x" + "}" * n + "$", 30, 2000),
    "rows": (lambda n: table(n, 4), 5_000, 100_000),
    "columns": (lambda n: table(2, n), 60, 20_000),
    "cells": (lambda n: table(n, 10), 2_000, 5_000),
    "csv": (lambda n: "```{csv-table}\n" + "Core,1\n" * n + "```", 5_000, 200_000),
}  # fmt: skip


def page(text):
    return f"---\ndownloads: pdf, docx\n---\n# Title\n\n{text}\n\nAfterwards.\n"


def build_capped(root, files):
    write_files(root, {"conf.py": CONF, "index.md": "---\nname: Ada Okafor\n---\n", **files})
    said = subprocess.check_output([sys.executable, "-c", CAPPED], cwd=root, encoding="utf-8")
    return Built(root, root / "_build/out", said.strip().splitlines(), "")


def shown(site, name):
    """The text of the page, of its PDF and of its Word file."""
    pages = PdfReader(site.out / f"{name}.pdf").pages
    with zipfile.ZipFile(site.out / f"{name}.docx") as word:
        xml = word.read("word/document.xml").decode()
    ends = "".join(each.extract_text() for each in (pages[0], pages[-1]))
    return site.read(f"{name}.html"), "".join(ends.split()), xml


def test_just_under_each_limit_the_page_and_its_documents_are_whole(tmp_path):
    # The table of "rows" has the most cells too.
    kinds = {name: kind for name, kind in KINDS.items() if name not in ("csv", "cells")}
    site = build_capped(tmp_path, {f"{n}.md": page(make(at)) for n, (make, at, _) in kinds.items()})
    assert site.problems == []
    for name in kinds:
        assert all("Core" in text and "Afterwards" in text for text in shown(site, name)), name


@pytest.mark.parametrize("how_far", ["just", "far"])
def test_over_a_limit_only_that_item_is_refused(tmp_path, how_far):
    sizes = {name: at + 1 if how_far == "just" else far for name, (_, at, far) in KINDS.items()}
    site = build_capped(tmp_path, {f"{n}.md": page(KINDS[n][0](size)) for n, size in sizes.items()})
    assert [line.partition(".md:")[0] for line in site.problems] == sorted(KINDS, key="{}.".format)
    assert all("limit" in line for line in site.problems)
    for name in KINDS:
        assert all("Afterwards" in text for text in shown(site, name)), name


def test_the_limits_on_front_matter_includes_and_restructuredtext(tmp_path):
    def post(count):
        return f"---\ntags: {', '.join(f't{count}x{n}' for n in range(count))}\n---\nAfterwards."

    def rst(depth):
        return "T\n=\n\n" + nested_list(depth).replace("\n", "\n\n") + "Afterwards.\n"

    doubling = {
        f"_parts/{n}.txt": f"```{{include}} _parts/{n + 1}.txt\n```\n" * 2 for n in range(18)
    }
    files = {
        "posts/many.md": post(100),
        "posts/more.md": post(10_000),
        "yaml.md": "---\nlinks: " + "[" * 5000 + "]" * 5000 + "\n---\nAfterwards.",
        "stars.md": "---\ntitle: a " + "*_" * 9000 + "x" + "_*" * 9000 + "\n---\nAfterwards.",
        "roots.md": "$" + r"\sqrt" * 1500 + " x$\n\nAfterwards.",
        "brackets.md": "![" * 3000 + "x" + "](a)" * 3 + "\n\nAfterwards.",
        "includes.md": "```{include} _parts/0.txt\n```\n\nAfterwards.",
        "under.rst": rst(20),
        "over.rst": rst(21),
        "far.rst": rst(400),
        **doubling,
        "_parts/18.txt": "Leaf.",
    }
    site = build_capped(tmp_path, files)
    refused = {line.partition(":")[0] for line in site.problems if "limit" in line}
    assert {name for name in refused if not name.startswith("_parts")} == {
        *("posts/more.md", "yaml.md", "roots.md", "over.rst", "far.rst")
    }
    assert any("limit of 1,000 includes" in line for line in site.problems)
    assert len(list(site.out.glob("tags/t*"))) == 100
    assert "Core" in site.text("under.html")
    for name in (name for name in files if not name.startswith("_")):
        assert "Afterwards" in site.read(name.rpartition(".")[0] + ".html")
