"""Importing a small invented CV, and reading the site that it becomes."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import yaml

from scholarfolio.bibliography.library import read_library
from scholarfolio.cli.from_cv import create_own_site

ENTRY = re.compile(r"(?ms)^:::+\{(?!publications|entries)(\w+)\} (.*?)\n(.*?)^:::+$")


@dataclass
class Imported:
    root: Path

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def front(self, name="index.md"):
        values = yaml.load(self.read(name).split("---\n")[1], yaml.BaseLoader) or {}
        return {key: value for key, value in values.items() if value and value != [""]}

    def entries(self, name="cv.md"):
        found = []
        for kind, title, rest in ENTRY.findall(self.read(name)):
            options = dict(re.findall(r"(?m)^:([\w-]+): (.*)", rest))
            text = re.sub(r"(?m)^:[\w-]+: .*\n", "", rest).strip()
            found.append(
                {"kind": kind, "title": title, **options, **({"text": text} if text else {})}
            )
        return found

    @property
    def headings(self):
        return re.findall(r"(?m)^##+ .*", self.read("cv.md"))

    @property
    def papers(self):
        papers = read_library(self.root, ["refs.bib"]).papers
        return sorted(papers, key=lambda paper: paper.location.line)

    @property
    def public(self):
        """All that the site's pages and refs.bib say."""
        return "\n".join(
            self.read(p.name) for p in sorted(self.root.iterdir()) if p.suffix in (".md", ".bib")
        )

    @property
    def private(self):
        return self.read("_private/index.md")


def import_cv(folder, text, ending=".md", name=None):
    file = folder / f"cv{ending}"
    file.write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
    create_own_site(file, folder / "site", name, offline=True)
    return Imported(folder / "site")


def import_section(folder, heading, text):
    """Import a CV that has one section, typed in Markdown."""
    return import_cv(folder, f"# Ada Okafor\n\n## {heading}\n\n{textwrap.dedent(text)}\n")
