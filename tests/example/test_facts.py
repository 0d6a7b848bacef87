"""The example site against the facts that it was written from."""

import json
import re

import pytest
import yaml
from support import EXAMPLE_URL, corpus

COUNTS = {"weizhe-lin": 46, "huawei-lin": 8, "leijie-wu": 13}
#: Facts under these keys are names, shown word for word. Most others became prose.
VERBATIM = {
    *("name", "name_native", "name_display", "affiliation", "interests", "title", "card_title"),
    *("role", "organization", "institution", "unit", "place", "event", "venues", "code", "level"),
    *("supervisor", "supervisors", "advisors", "partners", "honors", "context", "group", "skills"),
    *("paper", "papers_by_subject"),
}
KINDS = {
    "journal": "Journal article",
    "conference": "Conference paper",
    "workshop": "Workshop paper",
    "symposium": "Symposium paper",
    "preprint": "Preprint",
    "report": "Report",
    "thesis": "Thes",
}
everyone = pytest.mark.parametrize("person", COUNTS)


@pytest.fixture(scope="module")
def items(example):
    return {item["title"]: item for item in json.loads(example.read("publications.json"))}


def facts_of(person):
    return yaml.safe_load((corpus("researchers") / f"{person}.yaml").read_text("utf-8"))


def papers_of(person):
    papers = json.loads((corpus("researchers") / "publications.json").read_text("utf-8"))
    return [paper for paper in papers if paper["person"] == person]


def pages_of(example, person):
    return [
        path.relative_to(example.out) for path in (example.out / "people" / person).rglob("*.html")
    ]


def page_of(item):
    return (
        item["custom"]["page"].removeprefix(EXAMPLE_URL).removesuffix("index.html") + "index.html"
    )


def urls_on(example, pages):
    links = (a for page in pages for a in example.page(page).select("main a[href]"))
    return {as_linked(a["href"]) for a in links}


def as_linked(url):
    """The ACM's page for a DOI is where the DOI's button leads, so it has no button of its own."""
    return url.rstrip("/").replace("https://dl.acm.org/doi/10.", "https://doi.org/10.")


def plain(text):
    return text.replace("’", "'").casefold()


def leaves(facts, keys=()):
    """Each string in the facts, with the keys that lead to it."""
    if isinstance(facts, dict):
        for key, value in facts.items():
            yield from leaves(value, (*keys, key))
    elif isinstance(facts, list):
        for value in facts:
            yield from leaves(value, keys)
    elif isinstance(facts, str):
        yield keys, facts


def test_the_portfolios_have_no_problem(example):
    assert [line for line in example.problems if line.startswith(("people/", "refs.bib"))] == []


def test_each_paper_has_one_owner(items):
    owners = [[p for p in item["custom"]["people"] if p in COUNTS] for item in items.values()]
    assert sorted(owners) == sorted([p] for p, count in COUNTS.items() for _ in range(count))


@everyone
def test_the_list_keeps_its_owners_order(example, person):
    text = example.text(f"people/{person}/publications.html")
    places = [text.index(paper["title"]) for paper in papers_of(person)]
    assert len(set(places)) == COUNTS[person]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("person", "headings"),
    [
        ("weizhe-lin", []),
        ("huawei-lin", ["2025", "2024", "2023"]),
        ("leijie-wu", ["Journal articles", "Conference papers", "Preprints"]),
    ],
)
def test_each_list_is_grouped_its_own_way(example, person, headings):
    found = example.texts(f"people/{person}/publications.html", "main h2")
    assert [heading.rstrip("¶# ") for heading in found] == headings


@everyone
def test_each_paper_is_as_given(example, items, person):
    for paper in papers_of(person):
        item = items[paper["title"]]
        assert person in item["custom"]["people"]
        assert item["issued"]["date-parts"] == [[paper["year"]]]
        is_preprint = paper["venue"].startswith("arXiv") and "arxiv" in item["custom"]
        of_preprint = f"10.48550/arXiv.{item['custom']['arxiv']}" if is_preprint else None
        assert item.get("DOI") == paper.get("doi", of_preprint)
        parts = ("literal", "given", "dropping-particle", "non-dropping-particle", "family")
        names = [" ".join(a[part] for part in parts if part in a) for a in item["author"]]
        assert names == paper["authors"]

        text = example.texts(page_of(item), "main")[0].split("@")[0]  # not the BibTeX below it
        venue = paper["venue"].removesuffix(" preprint")  # shown as arXiv:<id>
        shown = [paper["title"], venue, paper.get("distinction", "")]
        assert KINDS[paper["kind"]] in text
        assert [fact for fact in [*shown, *paper["authors"]] if fact not in text] == []
        assert paper.get("pages", "").replace("-", "–") in text
        assert all(mark in text.lower() for mark in paper.get("marks", {}).values())
        given = {as_linked(url) for url in paper.get("links", {}).values()}
        # Any spelling of an arXiv abstract's address becomes its one arXiv link.
        arxiv = f"https://arxiv.org/abs/{paper.get('arxiv')}"
        given = {arxiv if "arxiv.org/abs/" in url else url for url in given}
        assert given <= urls_on(example, [page_of(item)])


@everyone
def test_every_name_and_figure_is_shown(example, person):
    text = plain(" ".join(example.text(page) for page in pages_of(example, person)))
    expected = []
    for keys, fact in leaves(facts_of(person)):
        if fact.startswith("http") or keys[0] == "publication_list":
            continue
        if VERBATIM.intersection((keys[0], keys[-1])):
            expected.append(fact)
        elif not re.fullmatch(r"[\d-]+", fact):
            expected += re.findall(r"\d+(?:[.,]\d+)*", fact)
    assert len(expected) > 80
    assert [fact for fact in expected if plain(fact) not in text] == []


@everyone
def test_every_url_is_linked(example, items, person):
    papers = [page_of(item) for item in items.values() if person in item["custom"]["people"]]
    facts = facts_of(person)
    given = {as_linked(fact) for _, fact in leaves(facts) if fact.startswith("http")}
    assert given - urls_on(example, pages_of(example, person) + papers) == set()
    assert facts["links"]["homepage"].rstrip("/") in urls_on(
        example, [f"people/{person}/index.html"]
    )


@everyone
def test_a_paper_names_its_talks_and_projects(example, items, person):
    facts = facts_of(person)
    agenda = facts.get("research_agenda", {}).get("items", [])
    for source in [*facts.get("talks", []), *facts.get("projects", []), *agenda]:
        for title in source.get("papers_by_subject", [source.get("paper")]):
            if title:
                text = example.text(page_of(items[title])).split("@")[0]
                assert source["title"] in text[text.index(title) + len(title) :]


def test_no_heading_has_nothing_under_it(example):
    pages = (example.page(file) for file in (example.out / "people").rglob("*.html"))
    sections = [section for page in pages for section in page.select("main section")]
    assert len(sections) > 50
    assert [each["id"] for each in sections if len(each.find_all(recursive=False)) < 2] == []
