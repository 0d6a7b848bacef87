"""Real CVs, held to their model-labelled samples of titles, entries and private facts."""

import hashlib
import json
import re
import unicodedata

import pytest
from imported_cv import Imported
from support import corpus

from scholarfolio.cli.from_cv import create_own_site
from scholarfolio.content.reading.when import read_when
from scholarfolio.importers.markup import myst

#: A label uses the broader kind.
BROADER = {"membership": "service", "outreach": "service", "media": "talk"}


def letters(text):
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    found = []
    for file in sorted(corpus("cvs").rglob("expect.json")):
        labels, root = json.loads(file.read_text("utf-8")), tmp_path_factory.mktemp("cv") / "site"
        name = None if labels.get("name_in_file", True) else labels["name"]
        create_own_site(file.parent / labels["file"], root, name, offline=True)
        found.append((labels, Imported(root)))
    assert len(found) == 17
    return found


def share(results):
    results = list(results)
    return sum(results) / len(results)


def test_papers_have_their_whole_titles_and_their_number(imported):
    titles = [({letters(p.title.plain) for p in site.papers}, labels) for labels, site in imported]
    assert (
        share(letters(t) in own for own, labels in titles for t in labels["paper_titles"]) >= 0.95
    )
    ranges = [(len(site.papers), *labels["papers_range"]) for labels, site in imported]
    assert share(0.9 * low <= count <= 1.1 * high for count, low, high in ranges) >= 0.9


def test_entries_have_their_kind_and_their_year(imported):
    def is_found(label, entries):
        return any(
            {entry["kind"], BROADER.get(entry["kind"])} & {label["kind"], *label.get("also", [])}
            and read_when(entry["when"])[0].start.year == label["year"]
            and letters(label["words"]) in letters(myst.plain(" ".join(entry.values())))
            for entry in entries
        )

    own = [(labels["entries"], site.entries()) for labels, site in imported]
    assert share(is_found(label, entries) for labels, entries in own for label in labels) >= 0.9


def test_the_name_is_found_and_nothing_hidden_or_private_is_published(imported):
    for labels, site in imported:
        assert letters(labels["name"].split()[-1]) in letters(site.front()["name"])
        assert [words for words in labels.get("hidden", []) if words in site.public] == []
        run = re.sub(r"\W+", "", unicodedata.normalize("NFKC", site.public).casefold())
        for length, digest in labels["private"]:
            parts = {run[n : n + length].encode() for n in range(len(run))}
            assert not any(hashlib.sha256(part).hexdigest().startswith(digest) for part in parts)
