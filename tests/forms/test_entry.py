import pytest
from filled_forms import ATTACHED, apply
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from loopback import TITLE, csl
from support import CONF, build, write_files

from scholarfolio.forms.prose import as_prose
from scholarfolio.starter.entries import draft_from_text

LATEST = "# Example Lab\n\n:::{entries} news\n:limit: 3\n:::\n"


def test_one_form_brings_news_a_photo_and_a_new_paper(site, server):
    site.write({"index.md": LATEST})
    result = apply(
        site,
        "entry",
        kind="News",
        title="Our paper is out",
        people="li wen and Ada Okafor",
        papers=f"https://doi.org/{server.doi(csl())}",
        picture=ATTACHED,
        text="Read **all** of [the code](https://example.org/a_(b)).\n\n- one\n- two",
    )
    assert result.status == 0, result
    built = build(site.root)
    assert not built.problems
    for words in ("Our paper is out", "Nov 2026", "Li Wen", TITLE):
        assert words in built.text("index.html").replace("Nov 3, 2026", "Nov 2026")
    news = built.page("news.html").select_one("main, article")
    assert news.select_one("a[href^='https://example.org/a_']").text == "the code"
    assert [each.text for each in news.select("strong") if each.text == "all"]
    assert (built.out / news.select_one("img")["src"]).is_file()


def test_an_event_reaches_the_calendar(site):
    when = "19 Jan 2099, 3pm - 4pm"
    result = apply(
        site, "entry", kind="Event", title="Tides", when=when, with_="Jo Moss", where="B2"
    )
    assert "goes into events.md" in result.out
    built = build(site.root)
    assert "Speaker" in built.text("events.html") and "Jo Moss" in built.text("events.html")
    assert "20990119T150000" in built.read("calendar.ics")


@pytest.mark.parametrize(
    ("files", "file"),
    [
        ({}, "people/li-wen/cv.md"),
        ({"talks.md": "# Talks\n\n:::{talk} Old\n:when: 2020\n:people: ada-okafor\n:::\n"}, "talks.md"),
        ({"index.md": "---\nname: Jo Moss\n---\n\n:::{talk} Old\n:when: 2020\n:::\n"}, "people/li-wen/cv.md"),
    ],
)  # fmt: skip
def test_a_talk_joins_the_cv_of_its_speaker(site, files, file):
    site.write(files)
    result = apply(site, "entry", kind="Talk", title="Rows", when="Mar 2026", people="Li Wen")
    assert f"goes into {file}. It joins the CV of Li Wen." in result.out
    site.ok("export", "cv", "../li.md", "--person", "li-wen")
    assert "Rows" in (site.root.parent / "li.md").read_text()


def test_known_papers_are_named_by_key_title_or_id(site, server):
    apply(site, "paper", paper=server.doi(csl()))
    key, before = site.papers[0].key, site.bib
    for number, typed in enumerate((key, TITLE.upper() + ".", "10.5555/LATE")):
        assert apply(site, "entry", title=f"News {number}", papers=typed).status == 0
    assert (site.root / "news.md").read_text().count(f":papers: {key}\n") == 3
    assert site.bib == before


def test_a_form_that_is_sent_twice_adds_one_entry(site):
    seminar = {"kind": "Event", "title": "Seminar", "when": "19 Jan 2099, 3pm - 4pm"}
    apply(site, "entry", **seminar)
    assert "The site already has" in apply(site, "entry", **seminar).out
    apply(site, "entry", **seminar | {"when": "19 Jan 2099, 3pm - 5pm"})
    apply(site, "entry", **seminar, with_="Jo Moss")
    assert (site.root / "events.md").read_text().count("{event}") == 3


def test_every_mistake_is_named_at_once_by_its_label(site, server):
    before = site.snapshot()
    result = apply(
        site, "entry", kind="Party", when="soonish", people="Li Wenn", papers="10.5555/x"
    )
    labels = [line.partition(":")[0] for line in result.out.splitlines()[1:]]
    assert labels == [
        *("Kind of entry", "Headline or title", "When"),
        *("People on this site", "Papers that it is about"),
    ]
    assert 'did you mean "Li Wen"?' in result.out
    assert (result.status, site.snapshot()) == (1, before)


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"kind": "Event"}, "When: an event needs a date"),
        ({"title": "x" * 501}, "longer than 500 characters"),
        ({"text": "x" * 8001}, "longer than 8,000 characters"),
        ({"where": "Room <!-- 3"}, "Town or room: this holds HTML or a comment's marks"),
        ({"where": "<script> 3"}, "Town or room: this holds HTML"),
        ({"with_": "Jo \\iffalse Moss"}, "Other people: this holds HTML"),
        ({"with_": "[Jo](https://example.org)"}, "Other people: this cannot hold a link"),
        ({"people": "../../etc"}, "nobody on this site is called"),
    ],
)
def test_what_the_site_would_not_show_as_typed_is_a_mistake(site, answers, said):
    assert said in apply(site, "entry", **{"title": "Hello", **answers}).out
    assert not (site.root / "news.md").exists()


def test_the_reply_mentions_nobody_and_closes_no_issue(site):
    apply(site, "entry", title="Fixes #3 and GH-4 @ada [skip ci] ``` <b>" + " word" * 40)
    reply = (site.root.parent / "result/reply.md").read_text()
    assert [line for line in reply.splitlines() if line and not line.startswith("    ")] == [
        "Thank you. This is the change:"
    ]
    title = (site.root.parent / "result/title.txt").read_text()
    assert title.startswith("News: Fixes 3 and GH 4 ada skip ci b word") and len(title) <= 72


def test_dates_are_read_in_the_sites_language_and_a_translated_cv_keeps_its_headings(site):
    cv = "# CV\n\n## Stellen\n\n:::{position} A\n:::\n\n## Preise\n\n:::{award} B\n:::\n"
    site.write({"conf.py": CONF + 'scholarfolio_languages = ["de", "en"]\n'})
    site.write(
        {"people/li-wen/cv.md": cv, "people/li-wen/cv.en.md": "# CV\n\n## Jobs\n\n## Honours"}
    )
    apply(site, "entry", kind="Talk", title="Zeilen", when="19. März 2020", people="Li Wen")
    assert ":when: 19. März 2020" in (site.root / "people/li-wen/cv.md").read_text("utf-8")
    built = build(site.root)
    assert not built.problems
    assert built.texts("en/people/li-wen/cv.html", "article h2") == ["Jobs#", "Honours#", "Talks#"]


def test_a_private_entry_is_neither_published_nor_located(site):
    site.write({"_private/index.md": ":::{news} Prize\n:when: 2026\n:::\n"})
    said = apply(site, "entry", title="Prize", when="2026").out
    assert 'keeps "Prize" private' in said and "_private" not in said


def test_the_award_of_a_member_with_no_page_joins_no_other_cv(site):
    site.write(
        {"index.md": "---\nname: Jo Moss\n---\n", "people/kit.md": "---\nname: Kit Orrin\n---\n"}
    )
    said = apply(site, "entry", kind="Award", title="Poster", people="Kit Orrin").out
    assert "Kit Orrin has no page, and so no CV" in said


ADDRESSES = [
    *("https://example.org/S0140-6736(20)30183-5", "https://example.org/Tide_(sea)"),
    *("https://example.org/abc_", "https://example.org/j?p=a==", "https://example.org/__init__.py"),
]
HOSTILE = [
    *(":::", ":::{raw} html", "```{include} ../conf.py", "```", "{include}`conf.py`", "---"),
    *("<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "<!--", "-->", "<b>", "&lt;"),
    *("{{ env.config }}", "{% raw %}", "{# a #}", "%% a %%", "% b", "\\iffalse", "$x$", "$$"),
    *(":url: https://example.org", "(label)=", "# Title", "| a |", "> [!NOTE]", "[^1]", "[a]: b"),
    *("![x](conf.py)", "[x](javascript:alert(1))", "[x](/conf.py)", "{download}`conf.py`"),
    *("<project:index.md>", "<path:conf.py>", ":tada:", "$(touch x)", "+++", "[x]{.sd-d-none}"),
]


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=4), min_size=30, max_size=30)
)
def test_any_answer_stays_text(tmp_path_factory, mixes):
    mixes = [*([each] for each in HOSTILE), *mixes]
    drafts = [draft_from_text("news", " ".join(mix), {"at": " ".join(mix)}) for mix in mixes]
    for draft, mix in zip(drafts, mixes, strict=True):
        draft.body = as_prose("\n\n".join(mix))
    page = "\n\n".join(["# Home", *(draft.markdown() for draft in drafts), "<!-- kept -->End"])
    write_files(
        root := tmp_path_factory.mktemp("site"), {"conf.py": CONF, "index.md": page.encode()}
    )
    built = build(root, smartquotes=False)
    assert not built.problems
    entries = built.page("index.html").select(".sf-entry")
    for entry, mix in zip(entries, mixes, strict=True):
        assert "".join(entry.get_text().split()) == "".join("".join(mix).split()) * 3
        assert not entry.select("img, script, b, table, h1, math, [class*=sd-]")
        assert {a["href"] for a in entry.select("a:not([href^='#'])")} <= {"https://example.org"}
    assert built.text("index.html").count("End") == 1


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("![a](https://example.org/t.png)", '!<a href="https://example.org/t.png">a</a>'),
        ("[a](https://example.org){.x onclick=y}", '<a href="https://example.org">a</a>{.x onclick=y}'),
        ("[](https://example.org/x)", '<a href="https://example.org/x">https://example.org/x</a>'),
        ("<https://example.org/a_b_c>", '<a href="https://example.org/a_b_c">https://example.org/a_b_c</a>'),
        ("_Escherichia coli_ in snake_case", "<em>Escherichia coli</em> in snake_case"),
        ("\\*star\\*", "*star*"),
        *((f"(See {a}.)", f'(See <a href="{a}">{a}</a>.)') for a in ADDRESSES),
        ("2 * 3 * 4 costs $5 or $6", "2 * 3 * 4 costs $5 or $6"),
    ],
)  # fmt: skip
def test_prose_keeps_links_and_emphasis_alone(make_site, typed, html):
    paragraph = make_site({"index.md": f"# Home\n\n{as_prose(typed)}"}).page("index.html").article.p
    for link in paragraph.select("a"):
        link.attrs = {"href": link["href"]}
    assert paragraph.decode_contents().replace("<!-- -->", "") == html
