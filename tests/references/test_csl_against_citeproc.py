"""References and citations agree with Zotero's engine, citeproc-js, given our publications.json."""

import json
import re
import subprocess
import unicodedata
from pathlib import Path

import pytest
from support import corpus, node_file

from scholarfolio.bibliography.library import read_library
from scholarfolio.i18n.labels import Labels
from scholarfolio.references.citing import citation_text, told_apart
from scholarfolio.references.csl.item import csl_item
from scholarfolio.references.style import citation
from scholarfolio.references.styles import SHORT_NAMES, load_style, style_file
from scholarfolio.storage.cache import NoCache

#: Of the 675 real entries, how many have citeproc-js's words, and how many its exact text.
AGREEING = {
    "apa": (669, 656),
    "ieee": (669, 650),
    "vancouver": (671, 665),
    "chicago": (673, 639),
    "nature": (672, 654),
}
BY = "author = {Okafor, Ada}, publisher = {Example Press}"
HUMANITIES = f"""
@inbook{{a, {BY}, title = {{Introduction}}, bookauthor = {{Marsh, Edith}},
  booktitle = {{The Salt Diaries}}, pages = {{1--20}}, year = 2001}}
@book{{b, {BY}, title = {{The Northern Ports}}, maintitle = {{Harbours}}, volume = 2, year = 2002}}
@mvbook{{c, {BY}, title = {{Tide Tables}}, volumes = 4, year = 2003}}
@article{{d, author = {{Okafor, Ada}}, title = {{Dues}}, journal = {{Coastal Notes}}, year = 2004,
  series = 3, volume = 12, number = 2, issuetitle = {{Ports and Power}}, pages = {{45--67}}}}
@book{{e, author = {{Marsh, Edith}}, translator = {{Okafor, Ada}}, title = {{Letters}},
  origdate = 1887, origtitle = {{Briefe}}, origpublisher = {{Alt}}, date = 2005, pages = 300}}
@book{{f, author = {{Marsh, Edith}}, editor = {{Okafor, Ada}}, translator = {{Okafor, Ada}},
  title = {{Harbour Songs}}, year = 2006}}
@book{{g, editor = {{Okafor, Ada}}, translator = {{Park, Jo}}, title = {{River Songs}}, year = 2007}}
@patent{{h, author = {{Okafor, Ada}}, title = {{A Gauge}}, type = {{patentde}}, number = 102, date = 2008}}
@incollection{{i, {BY}, title = {{Nets}}, booktitle = {{Ports}}, editor = {{Park, Jo}},
  translator = {{Wen, Li}}, series = {{Sea Studies}}, number = 7, year = 2009}}
@article{{j, author = {{Okafor, Ada}}, title = {{Winter}}, journal = {{Coastal Notes}}, year = 2010}}
@article{{k, author = {{Okafor, Ada}}, title = {{Spring}}, journal = {{Coastal Notes}}, year = 2010}}
"""


def from_citeproc(name, lists):
    """For each list of items, the reference and the citation of each item, by its id."""
    node_file("citeproc")
    given = {"style": style_file(name).read_text("utf-8"), "lists": lists}
    done = subprocess.run(
        ["node", Path(__file__).parent / "citeproc.js"],
        input=json.dumps(given),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    number = r"^\[?\d+[].]\s*" if name in ("ieee", "vancouver", "nature") else "^"
    return [
        {each["id"]: (re.sub(number, "", each["reference"]), each["citation"]) for each in found}
        for found in json.loads(done.stdout)
    ]


def words(text):
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


@pytest.fixture(scope="module")
def libraries():
    root = corpus("bib-real")
    return [read_library(root, [file.name]).papers for file in sorted(root.glob("*.bib"))]


def compared(name, lists, folder):
    """Our reference and citeproc-js's, for each paper of these lists."""
    style = load_style(name, folder, Labels(), NoCache())
    theirs = from_citeproc(name, [[csl_item(p, "", []) for p in papers] for papers in lists])
    cited = [told_apart(papers, style.manner) for papers in lists]
    style.prepare(cite.paper for cites in cited for cite in cites)
    return [
        (citation(style, cite.paper).plain, found[cite.paper.key][0])
        for cites, found in zip(cited, theirs, strict=True)
        for cite in cites
    ]


@pytest.mark.parametrize("name", SHORT_NAMES)
def test_real_references(libraries, name, tmp_path):
    pairs = compared(name, [[paper] for papers in libraries for paper in papers], tmp_path)
    different = [pair for pair in pairs if words(pair[0]) != words(pair[1])]
    counts = len(pairs) - len(different), sum(our == their for our, their in pairs)
    assert len(pairs) == 675
    assert counts[0] >= 0.99 * len(pairs), different
    assert counts == AGREEING[name], different


@pytest.mark.parametrize(("name", "agreeing"), [("apa", 663), ("chicago", 646)])
def test_real_lists_with_their_letters_after_years(libraries, name, agreeing, tmp_path):
    pairs = compared(name, libraries, tmp_path)
    assert sum(words(our) == words(their) for our, their in pairs) == agreeing


@pytest.mark.parametrize("name", ["apa", "chicago"])
def test_citations_are_told_apart_in_the_same_way(read, name, tmp_path):
    authors = (
        "Okafor, Ada", "Okafor, Ada", "Okafor, Ada and Wen, Li", "{Tide Office}", "",
        "Okafor, Ada and Wen, Li and Park, Jo and Moss, Al",
        "Okafor, Ada and Marsh, Edith and Park, Jo and Moss, Al",
        "van der Berg, Jan and Wen, Li and Park, Jo", "Reed, Tom", "Reed, Una",
    )  # fmt: skip
    entries = (
        f"@book{{k{n}, author = {{{names}}}, title = {{Tides {n}}}, year = 2020}}"
        for n, names in enumerate(authors)
    )
    papers = read("\n".join(entries)).papers
    style = load_style(name, tmp_path, Labels(), NoCache())
    (theirs,) = from_citeproc(name, [[csl_item(paper, "", []) for paper in papers]])
    ours = {
        cite.paper.key: citation_text("p", [cite], style, Labels()).plain
        for cite in told_apart(papers, style.manner)
    }
    assert ours == {key: cited for key, (_, cited) in theirs.items()}


@pytest.mark.parametrize("name", SHORT_NAMES)
def test_a_sites_list_has_the_words_of_its_publications_json(make_site, name):
    site = make_site(
        {"index.md": "---\nname: Ada Okafor\n---\n", "refs.bib": HUMANITIES},
        scholarfolio_style=name,
    )
    items = json.loads((site.out / "publications.json").read_text("utf-8"))
    (theirs,) = from_citeproc(name, [items])
    ours = [each.get_text() for each in site.page("index.html").select(".sf-reference")]
    assert len(ours) == 11
    assert sorted(map(words, ours)) == sorted(words(text) for text, _ in theirs.values())
