"""Grants, trainees and proposals, and the lists that pick, lay out and add up entries."""

import json
import re

import pytest
from docx import Document
from paperwork import TODAY
from support import CONF, build, differences, run_cli, write_files

CAREER = """
# Career

## Grants

::::{grant} Harbours
:when: 2024 - 2028
:amount: $1.2M
:share: $300k
:effort: 2 months
:people: li
:with: Jo Moss and Dana Pellow
:projects: tides

:::{grant} Subaward
:when: 2025 - 2027
:amount: $100k
:::
:::{grant} Supplement
:status: pending
:amount: $40k
:::
::::
:::{grant} Sediment
:type: Travel grant
:when: 2019 - 2022
:amount: £250k
:::
:::{grant} Futures
:when: 2026 - 2030
:status: Pending
:amount: $2M
:projects: tides
:::
:::{grant} Lost
:status: unfunded
:::
:::{grant} Dateless
:::

## Talks

:::{talk} Later
:when: 2029
:::
:::{talk} Sooner
:type: invited
:when: 15 Jun 2026
:::
:::{talk} Earlier
:type: Invited
:when: 2020
:with: Li Wen
:::

## Outreach

:::{service} School day
:::

## Students

:::{mentoring}
:people: kit
:degree: PhD
:when: 2020 - present
:::
:::{mentoring} Dana Pellow
:when: 2018 - 2019
:now: [Example Bank](https://example.org)
:::
:::{course} Tides
:students: 120 students
:::
"""
#: Each list's page, with what follows "{entries}".
LISTS = {
    "funded": "grant\n:total:",
    "current": "grant\n:status: current\n:brief:\n:total:",
    "pending": "grant\n:status: pending\n:total:",
    "mixed": "grant\n:status: past, pending, unfunded\n:group-by: type\n:total:",
    "cut": "grant\n:limit: 1\n:total:",
    "lis": "grant\n:people: li\n:total:",
    "soon": "talk\n:status: upcoming",
    "from-today": "talk\n:since: today\n:limit: 1",
    "recent": "grant\n:since: 2 years ago\n:until: today",
    "oldest": "talk\n:sort: oldest\n:group-by: year",
    "invited": "talk\n:type: INVITED",
    "types": "talk, service\n:group-by: type",
    "compact": "grant, mentoring\n:layout: compact\n:until: 2022",
    "table": "mentoring\n:layout: table\n:columns: when, title, degree, now",
    "titles": "grant\n:status: past, pending\n:columns: title, amount",
}
SITE = {
    "conf.py": CONF,
    "index.md": "---\nname: Ada Okafor\n---\n",
    "career.md": CAREER,
    "projects/tides.md": "# Tides\n",
    "people/li/index.md": "---\nname: Li Wen\n---\n",
    "people/kit.md": "---\nname: Kit Orrin\nuntil: Jun 2024\nnow: Example Labs\n---\n",
    **{f"{name}.md": f"# List\n\n:::{{entries}} {text}\n:::\n" for name, text in LISTS.items()},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    write_files(root := tmp_path_factory.mktemp("records"), SITE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOURCE_DATE_EPOCH", TODAY)
        built = build(root)
    assert built.problems == []
    return built


def titles(site, page):
    return site.texts(f"{page}.html", ".sf-entry-title strong")


def exported(site, what, name, *flags):
    env = {"SOURCE_DATE_EPOCH": TODAY}
    result = run_cli("export", what, f"_build/{name}", *flags, cwd=site.root, env=env, apart=False)
    assert result.returncode == 0, result.stderr
    return site.root / "_build" / name, result.stdout + result.stderr


def outline(file):
    """A Markdown document's headings and its entries' titles, after the owner's name."""
    return [
        "".join(each) for each in re.findall(r"(?m)^#+ (.*)|\*\*(.*?)\*\*", file.read_text("utf-8"))
    ][1:]


@pytest.mark.parametrize(
    ("page", "shown", "total"),
    [
        ("funded", "Harbours Subaward Sediment Dateless",
         "Total (2 of 3 entries): $1,200,000 + £250,000; "
         "share: $300,000 + £250,000 (in full where none is stated)"),
        ("current", "Harbours Subaward", "Total: $1,200,000; share: $300,000"),
        ("pending", "Futures Supplement", "Total requested: $2,040,000"),
        ("mixed", "Sediment Futures Supplement Lost",
         "Total: £250,000 · Total requested (2 of 3 entries): $2,040,000"),
        ("cut", "Harbours Subaward", "Total (1 of 3 entries): $1,200,000; share: $300,000"),
        ("lis", "Harbours Subaward", "Total: $1,200,000"),
        ("soon", "Sooner Later", ""),
        ("from-today", "Sooner", ""),
        ("recent", "Harbours Subaward", ""),
        ("oldest", "Earlier Sooner Later", ""),
        ("invited", "Sooner Earlier", ""),
        ("projects/tides", "Harbours Subaward", ""),
    ],
)  # fmt: skip
def test_a_list_holds_and_adds_up_what_it_asks_for(site, page, shown, total):
    assert titles(site, page) == shown.split()
    assert "".join(site.texts(f"{page}.html", ".sf-total")) == total


def test_facts_are_labelled_once(site):
    text = site.text("career.html")
    assert (
        "$1.2M · share: $300k · effort: 2 months With Li Wen Co-investigators Jo Moss, Dana" in text
    )
    assert "2020 – Jun 2024 Kit Orrin PhD · now Example Labs" in text
    assert site.texts("career.html", ".sf-kind-course") == ["Tides 120 students"]
    assert site.texts("career.html", "#earlier a[href*='people/li']") == ["Li Wen"]


def test_a_share_and_effort_are_not_a_partners(site):
    for text in (site.text("lis.html"), site.read("people/li/resume.json")):
        assert "$1.2M" in text and "300k" not in text and "2 months" not in text


def test_types_and_proposals_have_headings_beside_the_typed_ones(site):
    def headings(page):
        return [each.rstrip("¶#") for each in site.texts(page, "article :is(h2, .rubric)")]

    assert headings("types.html") == ["Talks", "Invited", "Service", "Outreach"]
    assert headings("mixed.html") == [
        "Grants",
        "Travel grant",
        "Pending grants",
        "Unfunded proposals",
    ]


def test_a_proposal_is_never_shown_as_funding(site):
    assert site.texts("career.html", ".sf-kind-grant .sf-badge") == [
        "Pending",
        "Pending",
        "Unfunded",
    ]
    names = [each["name"] for each in json.loads(site.read("resume.json"))["projects"]]
    assert "Harbours" in names and {"Futures", "Supplement", "Lost"}.isdisjoint(names)
    search = "".join(path.read_text("utf-8") for path in site.out.glob("_search/**/*.json"))
    assert "Pending grant" in search and "Unfunded proposal" in search


def test_a_cv_gives_proposals_their_own_headings(site):
    assert " ".join(outline(exported(site, "cv", "cv.md")[0])).startswith(
        "Grants Harbours Subaward Sediment Dateless Pending grants Futures Supplement "
        "Unfunded proposals Lost Talks"
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("## Support\n{funded}{pending}", ["Support", "Funded", "Pending grants", "Asked"]),
        (
            "## Support\n{funded}### In review\n{pending}",
            ["Support", "Funded", "In review", "Asked"],
        ),
        ("## Grants\n{pending}", ["Pending grants", "Asked"]),
    ],
)
def test_a_proposal_typed_in_the_cv_stays_only_under_a_heading_of_its_own(
    tmp_path, typed, expected
):
    entries = {
        "funded": ":::{grant} Funded\n:::\n",
        "pending": ":::{grant} Asked\n:status: pending\n:::\n",
    }
    cv = "# CV\n" + typed.format(**entries)
    write_files(tmp_path, {"conf.py": CONF, "index.md": SITE["index.md"], "cv.md": cv})
    assert run_cli("export", "cv", "_build/cv.md", cwd=tmp_path).returncode == 0
    assert outline(tmp_path / "_build/cv.md") == expected


def test_a_compact_list_has_one_line_for_each_entry(site):
    assert site.texts("compact.html", ".sf-entry-main > *") == [
        "Mentoring Kit Orrin · PhD · now Example Labs",
        "Grant Sediment · Travel grant · £250k",
        "Mentoring Dana Pellow · now Example Bank",
    ]
    text = exported(site, "compact.md", "compact.md")[0].read_text("utf-8")
    assert "- 2019 – 2022 **Sediment**, Travel grant, £250k\n" in text


def test_a_table_is_the_same_on_the_page_and_in_word(site):
    cells = [
        *("Years", "Name", "Degree", "Now"),
        *("2020 – Jun 2024", "Kit Orrin", "PhD", "Example Labs"),
        *("2018 – 2019", "Dana Pellow", "", "Example Bank"),
    ]
    assert site.texts("table.html", "article :is(th, td)") == cells
    table = Document(exported(site, "table.md", "table.docx")[0]).tables[0]
    assert [cell.text for row in table.rows for cell in row.cells] == cells
    assert site.dead_links() == []


def test_a_table_with_no_dates_still_marks_a_proposal(site):
    assert site.texts("titles.html", "tbody tr")[:2] == [
        "Futures $2M Pending",
        "Sediment £250k Past",
    ]


def test_an_export_has_the_total_and_names_what_has_no_status(site):
    file, said = exported(site, "current.md", "current.md")
    assert r"Total: \$1,200,000; share: \$300,000" in file.read_text("utf-8")
    assert '"Dateless" has no date' in said and "Lost" not in said
    assert said.count("is not added again") == 1
    _, said = exported(site, "oldest.md", "oldest.md", "--since", "1 year ago")
    assert "since Jun 1, 2025, 0 papers, 2 entries" in said


def test_a_rebuild_on_a_later_day_equals_a_cold_build(tmp_path, monkeypatch):
    talk = "# Talks\n\n:::{talk} Sooner\n:when: 15 Jun 2026\n:::\n"
    post = "---\ndate: 2026-06-15\n---\n# Notice\n"
    files = {name: SITE[name] for name in ("index.md", "soon.md", "from-today.md")}
    files |= {"conf.py": f'{CONF}scholarfolio_languages = ["en", "de"]\n', "talks.md": talk}
    files |= {"from-today.de.md": "# Liste\n", "posts/notice.md": post}
    write_files(tmp_path, files | {"next.md": "# Next\n\n:::{posts}\n:since: today\n:::\n"})
    monkeypatch.setenv("SOURCE_DATE_EPOCH", TODAY)
    assert titles(build(tmp_path), "de/from-today") == ["Sooner"]
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(TODAY) + 15 * 86400))
    later = build(tmp_path)
    assert [titles(later, page) for page in ("soon", "from-today", "de/from-today")] == [[], [], []]
    assert "Notice" not in later.text("next.html")
    assert differences(later.out, build(tmp_path, out=tmp_path / "_build/cold").out) == []


def test_mistakes_are_reported_at_their_lines(make_site):
    cv = """
        # CV
        :::{grant} Asked
        :status: submitted
        :amount: $9M
        :::
        :::{grant} Running
        :status: active
        :amount: $5k a year
        :with: [Li](https://example.org)
        :::
        :::{entries} grant
        :status: curent
        :sort: citations
        :layout: compact
        :columns: funder
        :::
        :::{entries} grant
        :total:
        :::
        """
    built = make_site({"index.md": "# Home\n:::{entries} grant\n:total:\n:::\n", "cv.md": cv})
    expected = {
        3: "shown as pending", 7: "remove this line", 8: '"$5k a year"', 9: "cannot hold a link",
        12: 'mean "current"', 13: '"citations"', 15: 'mean "at"', 17: "typed on this page",
    }  # fmt: skip
    assert len(built.problems) == len(expected) + 1
    for line, words in expected.items():
        assert any(p.startswith(f"cv.md:{line}:") and words in p for p in built.problems), line
    assert titles(built, "index") == ["Running"] and "Total" not in built.text("index.html")


def test_a_grant_that_two_members_typed_is_not_counted_twice(make_site):
    grant = ":::{grant} Waves\n:number: T-1\n:amount: $5k\n:::\n"
    files = {f"people/{name}/index.md": f"---\nname: {name}\n---\n{grant}" for name in ("Li", "Jo")}
    home = "# Lab\n:::{talk} Seminar\n:with: Kit Orrin\n:::\n:::{entries} grant\n:total:\n:::\n"
    built = make_site({"index.md": home, **files})
    assert ["repeats the grant" in each for each in built.problems] == [True]
    assert "Total" not in built.text("index.html")
    assert "Speaker Kit Orrin" in built.text("index.html")


def test_a_translation_has_its_own_words_and_the_originals_facts(make_site):
    original = """
        # CV
        :::{grant} Harbours
        :when: 2024 - 2028
        :type: seed grant
        :type-de: Anschub
        :number: T-1
        :amount: $1.125M
        :share: $300k
        :with: Li Wen
        :::
        :::{grant} Futures
        :when: 2030
        :status: pending
        :::
        """
    retyped = """
        # Lebenslauf
        :::{grant} Häfen
        :when: 2024 - 2028
        :amount: 1,125 Mio. $
        :share: 400.000 $
        :number: T-2
        :::
        :::{grant} Zukünfte
        :when: 2030
        :::
        """
    home = "---\nname: Ada Okafor\n---\n:::{entries} grant\n:type: seed grant\n:total:\n:::\n"
    files = {"index.md": home, "cv.md": original, "cv.de.md": retyped}
    built = make_site(files, scholarfolio_languages=["en", "de"])
    assert sorted(each.split('"')[1] for each in built.problems) == [":number:", ":share:"]
    assert (
        "Häfen Anschub · Nr. T-1 · 1,125 Mio. $ · Anteil: $300k Mitantragstellung Li Wen "
        "Summe: 1.125.000 $; Anteil: 300.000 $"
    ) in built.text("de/index.html")
    assert "2030 Beantragt Zukünfte" in built.text("de/cv.html")


def test_papers_can_be_listed_from_the_earliest(make_site):
    years = {"Undated": "", "Soon": "in press", "New": "2024", "Old": "2001"}
    bib = "".join(f"@article{{{t}, title={{{t}}}, author={{A. B}}, journal={{J}}, year={{{y}}}}}\n"
                  for t, y in years.items())  # fmt: skip
    built = make_site(
        {"index.md": "# Lab\n:::{publications}\n:sort: oldest\n:::\n", "refs.bib": bib}
    )
    assert built.texts("index.html", ".sf-paper-title") == ["Old", "New", "Undated", "Soon"]
