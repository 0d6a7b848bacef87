"""Real entries give the same words as pandoc's citeproc, from the same data and style files."""

import json
import re
import shutil
import subprocess
import unicodedata

import pytest
from bs4 import BeautifulSoup
from support import corpus

from scholarfolio.bibliography.library import read_library
from scholarfolio.i18n.labels import Labels
from scholarfolio.references.csl.entry import printed_variables, spaced
from scholarfolio.references.csl.item import csl_item
from scholarfolio.references.styles import SHORT_NAMES, load_style, style_file
from scholarfolio.storage.cache import Cache


def real_papers():
    root = corpus("bib-real")
    files = sorted(path.name for path in root.glob("*.bib"))
    return [paper for name in files for paper in read_library(root, [name]).papers]


def item(number, paper):
    """Names and dates are those of publications.json, so pandoc reads them in its own way."""
    exported = csl_item(paper, "", [])
    kept = ("type", "author", "editor", "translator", "issued")
    made = {name: exported[name] for name in kept if name in exported}
    for person in (*made.get("author", []), *made.get("editor", [])):
        if "given" in person:
            person["given"] = spaced(person["given"])  # "JC" is two initials
    if paper.more_authors and paper.authors:
        made["author"].append({"literal": "others"})
    words = {name: value.plain for name, value in printed_variables(paper, Labels()).items()}
    return made | words | {"id": f"e{number}"}


def from_pandoc(papers, name, folder):
    # Each reference stands alone: no 2020a, no dash for a repeated author.
    style = re.sub(
        r' (disambiguate-[\w-]+|subsequent-author-substitute)="[^"]*"',
        "",
        style_file(name).read_text("utf-8"),
    )
    (folder / "style.csl").write_text(style, "utf-8")
    (folder / "items.json").write_text(json.dumps([item(*each) for each in enumerate(papers)]))
    page = subprocess.run(
        ["pandoc", "--citeproc", "--csl=style.csl", "--bibliography=items.json", "--wrap=none"],
        input='---\nnocite: "@*"\n---\n',
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    soup = BeautifulSoup(page, "html.parser")
    for number in soup.select(".csl-left-margin"):
        number.decompose()
    found = {entry["id"]: entry.get_text().strip() for entry in soup.select(".csl-entry")}
    return [found[f"ref-e{number}"] for number in range(len(papers))]


def words(text):
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


@pytest.fixture(scope="module")
def papers():
    if not shutil.which("pandoc"):
        pytest.skip("pandoc is not on PATH")
    return real_papers()


@pytest.mark.parametrize("name", SHORT_NAMES)
def test_real_entries_have_pandocs_words(papers, name, tmp_path):
    style = load_style(name, tmp_path, Labels(), Cache(tmp_path / "cache"))
    style.prepare(papers)
    made = (style.reference(paper, {}) for paper in papers)
    ours = [each.authors.plain + each.title.plain + each.details.plain for each in made]
    different = [
        (our, their)
        for paper, our, their in zip(papers, ours, from_pandoc(papers, name, tmp_path), strict=True)
        # We add a stage, such as "Submitted", that the style would leave out.
        if words(our) not in (words(their), words(f"{their} {paper.status}"))
    ]
    assert len(papers) == 675
    assert len(different) <= 0.05 * len(papers), different[:5]
