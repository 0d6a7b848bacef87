import json
import os
import re
import runpy
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support import REPO, build, not_on_windows, run_cli

from scholarfolio import starter
from scholarfolio.content.reading.frontmatter import read_front_matter
from scholarfolio.i18n.labels import load_labels
from scholarfolio.model.problems import UserError
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.researcher import researcher_pages

BIB = (
    "\ufeff% Kept as it is\r\n@article{okafor2024late,\r\n  title = {Late Interaction},\r\n"
    "  author = {Okafor, Ada and Müller, Li},\r\n  journal = {Examples}, year = 2024}"
).encode()
SPACER = ("html_inline", "<!---->")
AWKWARD = 'Zoë "Z" O\'Neil: *R&D* <b>\\n #1 $x$ [a](b) `c` 林'
KINDS = pytest.mark.parametrize("flags", [[], ["--lab"]], ids=["personal", "lab"])


def init(tmp_path, *args):
    result = run_cli("init", "site", *args, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    return tmp_path / "site"


def refusal(tmp_path, *args):
    before = sorted(tmp_path.rglob("*"))
    result = run_cli("init", *args, cwd=tmp_path)
    assert result.returncode == 1
    assert sorted(tmp_path.rglob("*")) == before
    (message,) = result.stderr.splitlines()
    return message


@KINDS
def test_a_site_with_papers(tmp_path, flags):
    (tmp_path / "mine.bib").write_bytes(BIB)
    site = init(tmp_path, "--name", "Ada Okafor", "--bib", "mine.bib", *flags)
    assert (site / "refs.bib").read_bytes() == BIB
    built = build(site)
    assert built.problems == []
    assert "Late Interaction" in built.text("index.html")
    (paper,) = json.loads(built.read("publications.json"))
    assert paper["custom"]["people"] == ([] if flags else ["ada-okafor"])


def test_a_spelling_that_could_be_an_alias_is_pointed_out(tmp_path):
    (tmp_path / "mine.bib").write_bytes(BIB)
    result = run_cli("init", "site", "--name", "Adaeze Okafor", "--bib", "mine.bib", cwd=tmp_path)
    assert "Ada Okafor is on 1 paper: add it to Adaeze Okafor's aliases?" in result.stdout


@KINDS
def test_a_bare_site_publishes_its_name_and_no_hint(tmp_path, flags):
    built = build(init(tmp_path, "--name", "Ada Okafor", *flags))
    assert built.problems == []
    assert {path.stem for path in built.out.rglob("*.html")} <= {"index", "404", "search"}
    assert built.texts("index.html", "article h2") == []
    assert "Ada Okafor" in built.texts("index.html", "h1")[0]
    for path in built.out.rglob("*"):
        if path.suffix in (".html", ".txt", ".md", ".json", ".bib", ".xml"):
            text = path.read_text("utf-8")
            for hint in (
                "Example University",
                "never published",
                "goes here",
                "run.py new",
                "run.py add",
            ):
                assert hint not in text, path


@KINDS
def test_an_awkward_name_stays_text(tmp_path, flags):
    site = init(tmp_path, "--name", AWKWARD, *flags)
    assert runpy.run_path(site / "conf.py")["project"] == AWKWARD
    built = build(site, smartquotes=False)
    assert built.problems == []
    assert built.texts("index.html", "h1")[0].startswith(AWKWARD)
    assert AWKWARD in built.page("index.html").title.text


@given(
    st.text(st.sampled_from("ab1 é林😀\"'\\:#&;*_`$<>[](){}|~!%@-,"), min_size=1).filter(str.strip)
)
def test_any_name_reads_back_from_every_file(typed):
    name = " ".join(typed.split())
    made = starter.site_files(typed, lab=False)
    files = {
        path: data.decode() for path, data in made.items() if not path.endswith((".whl", ".zip"))
    }
    conf = {}
    exec(files["conf.py"], conf)
    assert conf["project"] == name
    assert read_front_matter(files["index.md"], "index.md").values["name"].data == name
    heading = MarkdownIt().parse(files["README.md"])[1]
    shown = [token for token in heading.children if (token.type, token.content) != SPACER]
    assert {token.type for token in shown} <= {"text", "code_inline"}
    assert "".join(token.content for token in shown) == name


def test_the_settings_are_right_once_switched_on(tmp_path):
    site = init(tmp_path, "--name", "Ada Okafor")
    conf = re.sub(r"(?m)^# (?=\w+ = )", "", (site / "conf.py").read_text("utf-8"))
    (site / "conf.py").write_text(conf, "utf-8")
    assert runpy.run_path(site / "conf.py")["scholarfolio_preset"] == "editorial"
    assert build(site).problems == []


@pytest.mark.parametrize("flags", [["--language", "ja"], ["--lab"]], ids=["personal", "lab"])
def test_hints_that_lose_their_marks_are_reported_and_not_published(tmp_path, flags):
    site = init(tmp_path, "--name", "Ada Okafor", *flags)
    for arguments in (["person", "Li Wen"], ["post", "Hello"], ["project", "Tides"]):
        assert run_cli("new", *arguments, cwd=site).returncode == 0
    hints, hinting = set(), set()
    for page in site.rglob("*.md"):
        text = page.read_text("utf-8")
        if found := re.findall(r"(?m)^% (?::+\S+ ?)?(.*)", text):
            hints |= {" ".join(re.findall(r"\w+", hint)[:4]) for hint in found}
            hinting.add(page.relative_to(site).as_posix())
        page.write_text(re.sub(r"(?m)^% ?", "", text), "utf-8")
    built = build(site)
    assert {problem.partition(":")[0] for problem in built.problems} == hinting
    assert all("is a hint that came with the page" in problem for problem in built.problems)
    assert not (built.out / "cv.pdf").exists()
    for path in built.out.rglob("*"):
        if path.suffix in (".html", ".json", ".xml"):
            words = " ".join(re.findall(r"\w+", path.read_text("utf-8")))
            assert [hint for hint in hints if hint and hint in words] == [], path


@pytest.mark.parametrize(
    ("words", "is_published"),
    [
        ('I study ice. Lines that start with "%" are never published.', False),
        ('I study ice\nLines that start with "%" are\nnever published. I ski.', False),
        ("Write your biography here, in Markdown. I study ice.", False),
        ("I study ice. I write the post here, in Markdown. Some are never published.", True),
    ],
)
def test_one_sentence_of_a_hint_is_noticed(make_site, words, is_published):
    site = make_site({"index.md": f"---\nname: Ada Okafor\n---\n{words}\n"})
    assert ("I study ice" in site.read("index.html")) == is_published
    reports = ["index.md:4" in each and "whole paragraph" in each for each in site.problems]
    assert reports == ([] if is_published else [True])


def test_each_hint_is_one_sentence_on_one_line():
    for template in (REPO / "src/scholarfolio/starter/files").glob("*.md.in"):
        for hint in re.findall(r"(?m)^% ([^:].*)", template.read_text("utf-8")):
            assert ". " not in hint and hint.endswith((".", '"')), hint


def test_no_key_of_a_template_has_a_sample_value():
    for template in (REPO / "src/scholarfolio/starter/files").glob("*.md.in"):
        assert not re.search(r"(?m)^# +(- |\w+:)", template.read_text("utf-8")), template


def test_a_bare_site_grows_with_no_edit_of_its_home_page(tmp_path):
    site = init(tmp_path, "--name", "Ada Okafor")

    def grown(name, more):
        (site / name).write_text((site / name).read_text("utf-8") + more, "utf-8")
        built = build(site)
        assert (built.problems, built.dead_links()) == ([], [])
        headings = [text.rstrip("#") for text in built.texts("index.html", "article h2")]
        return built, headings, set(built.texts("index.html", ".sf-top a"))

    def paper(year, more=""):
        return f"@article{{k{year}, title={{Tides {year}}}, author={{Ada Okafor}}, year={year}{more}}}\n"

    built, headings, menu = grown("refs.bib", "".join(map(paper, range(2010, 2018))))
    assert (headings, menu) == (["Recent publications"], {"Publications"})
    assert "Tides 2013" in built.text("index.html") and "Tides 2012" not in built.text("index.html")
    assert built.texts("index.html", "article a[href='publications.html']") == ["All publications"]

    grants = (f":::{{grant}} Running {n}\n:when: 201{n} - 2999\n:::\n" for n in range(5))
    entries = ":::{talk} On teacups\n:when: 2020\n:::\n:::{grant} Hoped for\n:when: 2021\n"
    built, headings, menu = grown("cv.md", f"\n{''.join(grants)}{entries}:status: pending\n:::\n")
    assert (headings, menu) == (["Recent activity", "Recent publications"], {"Publications", "CV"})
    assert re.findall(r"On teacups|Running \d|Hoped", built.text("index.html")) == [
        *("On teacups", "Running 4", "Running 3", "Running 2", "Running 1")
    ]

    built, headings, _ = grown("refs.bib", paper(2001, ", selected={true}"))
    assert headings == ["Recent activity", "Selected publications"]
    assert re.findall(r"Tides \d+", built.texts("index.html", "article")[0])[0] == "Tides 2001"


def test_talks_and_courses_get_pages_that_list_them(tmp_path):
    talk = EntryDraft("talk", "On teacups", {"when": "2020"})
    pages = researcher_pages("Ada Okafor", load_labels("de", {}), entries=[talk])
    assert set(pages) == {"index.md", "publications.md", "talks.md", "cv.md"}
    starter.create_site(tmp_path, starter.site_files("Ada", lab=False, language="de") | pages)
    built = build(tmp_path)
    assert built.problems == []
    assert all("On teacups" in built.text(f"{name}.html") for name in ("index", "talks", "cv"))
    assert built.texts("talks.html", "h1") == ["Vorträge#"]


def test_a_faulty_bib_is_reported_and_still_copied(tmp_path):
    (tmp_path / "mine.bib").write_text("\n@article{broken, title = {Unclosed\n")
    result = run_cli("init", "site", "--name", "Ada", "--bib", "mine.bib", cwd=tmp_path)
    assert result.returncode == 0
    assert result.stderr.startswith("refs.bib:2: ")


def test_missing_files_of_a_bib_are_summed_up(tmp_path):
    entries = (f"@misc{{{key}, title={{{key}}}, pdf={{{key}.pdf}}}}\n" for key in "abc")
    (tmp_path / "mine.bib").write_text("".join(entries))
    result = run_cli("init", "site", "--name", "Ada", "--bib", "mine.bib", cwd=tmp_path)
    first, rest = result.stderr.splitlines()
    assert first.startswith('refs.bib:1: the file "a.pdf" is missing') and rest.startswith("2 more")


def test_refusals_write_nothing(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert 'is not empty (it holds "notes.txt")' in refusal(tmp_path, ".", "--name", "Ada")
    assert "notes.txt is a file" in refusal(tmp_path, "notes.txt", "--name", "Ada")
    assert "no.bib is not a file" in refusal(tmp_path, "x", "--name", "Ada", "--bib", "no.bib")
    assert "--name" in refusal(tmp_path, "x")
    assert "name is empty" in refusal(tmp_path, "x", "--name", " ")
    assert "not text" in refusal(tmp_path, "x", "--name", "Ad\udce9")


def test_a_fresh_clone_counts_as_empty(tmp_path):
    (tmp_path / ".git").mkdir()
    result = run_cli("init", ".", "--name", "Ada Okafor", cwd=tmp_path)
    assert result.returncode == 0
    assert "cd " not in result.stdout
    assert (tmp_path / "conf.py").is_file()


@not_on_windows("pseudo-terminals")
def test_a_terminal_is_asked_for_the_name(tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"Li Wen\n")
    command = [sys.executable, "-m", "scholarfolio", "init", tmp_path]
    subprocess.run(command, stdin=terminal, check=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert "name: Li Wen\n" in (tmp_path / "index.md").read_text()


@pytest.mark.parametrize(("last", "error"), [("a/b.md/c", OSError), ("../out.md", UserError)])
def test_a_failed_write_leaves_nothing(tmp_path, last, error):
    with pytest.raises(error):
        starter.create_site(tmp_path / "new" / "site", {"a/b.md": b"", last: b""})
    assert list(tmp_path.iterdir()) == []


def test_a_site_starts_in_its_own_language(tmp_path):
    (tmp_path / "papers.bib").write_bytes(BIB)
    flags = ["--name", "Labor", "--lab", "--bib", "papers.bib", "--language"]
    assert "write a code such as de" in refusal(tmp_path, "site", *flags, "nonsense")
    site = build(init(tmp_path, *flags, "Deutsch"))
    assert site.problems == []
    assert site.page("index.html").html["lang"] == "de"
    assert "Unsere Publikationen Neueste Publikationen" in site.text("index.html")
    assert "{band} Forschung" in (site.root / "index.md").read_text("utf-8")
    assert site.texts("publications.html", "h1") == ["Publikationen#"]
