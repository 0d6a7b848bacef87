"""What was typed is on some page, under the right person, or else draws a message."""

import json

import pytest
from samples import ADA
from support import CONF, build, write_files

FULL = ":::{publications}\n:::\n"
LIMITED = ":::{publications}\n:limit: 1\n:::\n"
HIDDEN = "---\nnav: false\n---\n"
#: By member: the profile's text, another page, and the heading of the list that is added.
LISTS = {
    "limit": (LIMITED, "", "All publications"),
    "since": ("", ":::{publications}\n:since: 2024\n:::", "Publications"),
    "others": ("", ":::{publications}\n:people: full\n:::", "Publications"),
    "hidden": ("", HIDDEN + FULL, "Publications"),
    "cv": ("", f"::::{{only}} cv\n{FULL}::::", "Publications"),
    "full": (LIMITED, FULL, None),
    "linked": ("[All](more.md)", HIDDEN + FULL, None),
    "role": ("{doc}`more`", HIDDEN + FULL, None),
    "halves": (LIMITED, ":::{publications}\n:type: book\n:::", None),
}
ENTRIES = "".join(
    f":::{{{kind}}} The {kind}\n:people: li\n:::\n" for kind in ("mentoring", "education", "grant")
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "conf.py": f"{CONF}bibtex_bibfiles = ['cited.bib']\nexclude_patterns = ['old.bib']\n",
        "index.md": "# Lab\n\n[Take](offered.bib)\n\n:::{mentoring} Stray\n:people: li\n:::\n",
        "people/ada/index.md": ADA + ENTRIES,
        "people/li/index.md": "---\nname: Li Wen\nfax: 555\nhide-toc: true\n---\n",
        "people/li/Refs.bib": "",
        "people/li/refs.bib.txt": "",
        "refs.bib": "@misc{stray, title={Stray}, author={Adaeze Okafor}}",
        **dict.fromkeys(("cited.bib", "old.bib", "offered.bib", "papers.bib", "posts/a.bib"), ""),
        "posts/arrival.md": "---\ndate: 2025-03-06 8:00\n---\n# Morning",
        "posts/lunch.md": "---\ndate: 2025-03-06T12:30:00Z\n---\n# Noon",
        "posts/supper.md": "---\ndate: 2025-03-06 18:00:00\n---\n# Evening",
        "last-code.md": "---\ndata: x\n---\n# T\n\n```python\nx = 1\n",
        "closed.md": "# T\n\n````md\n```python\n````\n\nTerm\n: ```\n  x\n  ```\n\n> ```\n> ```",
    }
    for id, (text, more, _) in LISTS.items():
        files[f"people/{id}/index.md"] = f"---\nname: Member {id}\ncv: false\n---\n{text}"
        files[f"people/{id}/more.md"] = more
        files[f"people/{id}/refs.bib"] = (
            f"@misc{{{id}1, title={{New {id}}}, year=2025}}@book{{{id}2, title={{Old {id}}}, year=2001}}"
        )
    root = tmp_path_factory.mktemp("site")
    write_files(root, files)
    (root / "people/ada/refs.bib").symlink_to("gone.bib")
    return build(root)


def notes(site):
    return [line.partition("note: ")[2] for line in site.log.splitlines() if "note: " in line]


@pytest.mark.parametrize("id", LISTS)
def test_a_profile_has_the_full_list_unless_a_visitor_finds_it_elsewhere(site, id):
    page, heading = f"people/{id}/index.html", LISTS[id][2]
    added = [text for text in site.texts(page, "article h2") if "ublications" in text]
    assert added == ([f"{heading}#"] if heading else [])
    assert (f"Old {id}" in site.text(page)) == bool(heading)


def test_a_student_is_linked_from_mentoring_and_shares_a_grant(site):
    his, hers = (
        json.dumps(json.loads(site.read(f"people/{id}/resume.json"))) for id in ("li", "ada")
    )
    words = "The mentoring", "The education", "The grant", "Stray"
    assert [each in his for each in words] == [False, False, True, False]
    assert [each in hers for each in words] == [True, True, True, False]
    assert site.texts("people/ada/index.html", ".sf-kind-mentoring a") == ["Li Wen"]


def test_a_refs_bib_that_cannot_be_read_is_a_problem(site):
    dangling, wrong_case = site.problems
    assert (
        dangling.startswith("people/ada/refs.bib:1:") and '"gone.bib", which is missing' in dangling
    )
    assert wrong_case.startswith("people/li/Refs.bib:1:") and "rename" in wrong_case


def test_the_log_has_each_note(site):
    expected = [
        '"stray" (refs.bib:1) belongs to nobody',
        "index.md:5: this {mentoring} is in nobody's CV",
        'last-code.md:2: unknown key "data"; did you mean "date"?',
        "last-code.md:6: this block is not closed",
        "papers.bib:1: this file is not read; put publications in refs.bib",
        "people/ada/index.md:2: Adaeze Okafor is on 1 paper",
        'people/li/index.md:3: "fax" is not shown',
        "people/li/refs.bib.txt:1: this file is not read; put publications in people/li/refs.bib",
    ]
    assert [
        note[: len(start)] for note, start in zip(notes(site), expected, strict=True)
    ] == expected


def test_posts_of_one_day_go_by_their_time(site):
    assert site.texts("posts/index.html", ".sf-card-title") == ["Evening", "Noon", "Morning"]


@pytest.mark.parametrize(("typed", "problems"), [("German", 1), ("Deutsch", 1), ("de-DE", 0)])
def test_a_language_by_another_name(make_site, typed, problems):
    conf = f'{CONF}# language = "de"\nlanguage = "{typed}"\n'
    site = make_site({"conf.py": conf, "index.md": "# Lab"})
    message = f'conf.py:3: WARNING: language "{typed}" is not a language code; write "de"'
    assert [problem[: len(message)] for problem in site.problems] == [message] * problems
    assert site.page("index.html").html["lang"].startswith("de")
