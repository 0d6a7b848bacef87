"""What a rebuild keeps of the last build, and each single change that must make it draw again."""

import json
import logging
import os
import shutil
import subprocess
import sys

import pytest
from samples import ADA, LI, many_papers, picture
from support import CONF, build, differences, write_files

from scholarfolio.preview.builds import Build
from scholarfolio.references.ahead import CitationsAhead

PLAIN = "papers/plain/index.html"
STYLE = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title>Own</title><id>own</id><updated>2020-01-01T00:00:00+00:00</updated></info>
<citation><layout><text variable="title"/></layout></citation>
<bibliography><layout><text variable="title" suffix=" FIRST"/></layout></bibliography></style>"""
COUNTS = {
    "source": "OpenAlex",
    "date": "2026-01-31",
    "papers": {"10.5555/plain": {"citations": 11, "openalex": "W1"}},
}
SITE = {
    "conf.py": f'{CONF}html_baseurl = "https://example.org/"\n',
    "index.md": "# Lab\n\nWe watch tides.\n\n:::{publications}\n:mark: alumni\n:::\n",
    "people/ada/index.md": f"{ADA}:::{{position}} Lecturer\n:when: 2020\n:::\n",
    "people/li/index.md": LI,
    "notes.md": "# Notes\n\nFirst words.\n",
    "refs.bib": """
        @article{plain, author = {Ada Okafor and Li Wen and D. Pellow}, title = {Tides},
          journal = {Notes}, year = 2020, doi = {10.5555/plain}, keywords = {sea}, website = {notes.md},
          preview = {wave.png}, author+an = {1=funded}}
        """,
    "wave.png": picture("teal"),
    "own.csl": STYLE,
}
#: Each is made alone: a file, the text in it or None for all of it, and what takes its place.
EDITS = [
    ("refs.bib", "Tides", "Currents"),
    ("refs.bib", "D. Pellow", "Dana Pellow"),
    ("refs.bib", "1=funded", "2=funded"),
    ("refs.bib", "@article", "@misc{new, title={New}, author={Li Wen}, author+an={1=x}}\n@article"),
    ("refs.bib", "year = 2020", "year = 2020, people = {-li}"),
    ("refs.bib", "people = {-li}", "pages = {1--2}"),
    ("wave.png", None, picture("red")),
    ("people/li/index.md", "name: Li Wen", "name: Li Wen\nrole: Student"),
    ("people/li/index.md", "role: Student", "role: Student\ngroup: alumni"),
    ("people/li/index.md", "role: Student", "role: Student\nphoto: /wave.png"),
    ("people/li/index.md", "photo: /wave.png", "photo: /wave.png\nfocus: left"),
    ("people/dana.md", None, "---\nname: Dana Pellow\n---\n"),
    ("people/dana.md", "Pellow", "Pellow\nurl: https://example.org/dana"),
    ("notes.md", "# Notes", "# Jottings"),
    ("sea.md", None, "# Sea\n\nBałtyk"),
    ("sea.md", "Bałtyk", "Bałtyk $\\xi$"),
    ("index.md", "We watch tides.", "We count waves."),
    ("posts/one.md", None, "---\ndate: 2021-02-03\ntags: sea\n---\n# One\n"),
    ("tags/sea.md", None, "# The sea\n"),
    ("sync-citations.json", None, json.dumps(COUNTS)),
    ("sync-citations.json", "11", "12"),
    ("conf.py", "html_baseurl", 'scholarfolio_labels = {"Copied": "Got it"}\nhtml_baseurl'),
    ("conf.py", "example.org/", "example.org/lab/"),
    ("conf.py", "html_baseurl", 'scholarfolio_style = "own.csl"\nhtml_baseurl'),
    ("own.csl", "FIRST", "SECOND"),
    ("conf.py", "html_baseurl", 'scholarfolio_repository = "https://github.com/a/b"\nhtml_baseurl'),
    ("refs.bib", "@misc", "\n\n@misc"),
    ("conf.py", "html_baseurl", 'copyright = "The lab"\nhtml_baseurl'),
    ("_static/custom.css", None, "p { margin: 0 }"),
    ("notes.md", "First words.", ":::{talk} A talk\n:papers: plain\n\nOne.\n:::"),
    ("notes.md", "One.", "Two."),
    ("notes.md", ":papers: plain", ":when: 2020"),
    ("papers/plain.md", None, "---\nsummary: In short.\n---\nMore."),
    ("papers/plain.md", "summary: In short.", "draft: true"),
]


TALKS, PROFILE = "people/ada/talks.html", "people/ada/index.html"
LAB = SITE | {
    "conf.py": f'{CONF}scholarfolio_look = "sidebar"\n',
    "index.md": "# Lab\n\n:::{publications}\n:mark: mentees\n:::\n\n:::{projects}\n:::\n",
    "people/ada/index.md": ADA,
    "people/ada/talks.md": "# Talks\n\n:::{news} Hello\n:people: li\n:::\n\n```\nx = 1\n```\n",
    "people/ada/more.md": "# More\n\n:::{news} Read it\n:papers: plain\n:::\n",
    "people/ada/about.md": "# About\n\nSee {paper}`plain`.\n",
    "projects/tea.md": "# Tea\n\nFirst words.\n",
}
#: Likewise, each with a typed page that it changes, though that page's own file stays the same.
EDITS_ELSEWHERE = [
    (TALKS, "notes.md", "# Notes", "# Jottings"),
    (TALKS, "people/li/index.md", "Li Wen", "Li J. Wen"),
    (TALKS, "people/ada/more.md", "# More", "# More\n:::{award} Prize\n:::"),
    (TALKS, "conf.py", "scholarfolio_look", 'highlight_language = "python"\nscholarfolio_look'),
    (TALKS, "conf.py", "scholarfolio_look", 'html_permalinks_icon = "§"\nscholarfolio_look'),
    (TALKS, "_static/custom.css", None, "p { margin: 0 }"),
    ("people/ada/more.html", "refs.bib", "Tides", "Currents"),
    ("people/ada/about.html", "refs.bib", "Currents", "Eddies"),
    ("index.html", "projects/tea.md", "First words.", "Second words."),
    ("index.html", "people/ada/cv.md", None, ":::{mentoring} Li J. Wen\n:::\n"),
    ("projects/tea.html", "notes.md", "First words.", ":::{talk} On tea\n:projects: tea\n\n*One*\n:::"),
    ("projects/tea.html", "notes.md", "*One*", "**One**"),
    (f"{PROFILE} index.html", "refs.bib", "@article", "@misc{new, title={New}, author={Ada Okafor}}\n@article"),
    (f"{PROFILE} index.html", "refs.bib", "{New}", "{Newer}"),
    ("index.html", "index.md", ":mark: mentees", ":mark: mentees\n:since: 2020"),
    ("index.html", "projects/tea.md", "Second words.", "On {paper}`new`."),
    ("index.html", "refs.bib", "{Newer}", "{Newest}"),
    (PROFILE, "people/ada/papers.md", None, ":::{publications}\n:::\n"),
    (PROFILE, "people/ada/papers.md", "{publications}", "{publications}\n:since: 2021"),
    (PROFILE, "refs.bib", "year = 2020", "year = 2020, people = {-ada}"),
    (TALKS, "refs.bib", "{Newest}", "{Newest}, people = {-ada}"),
    (TALKS, "people/ada/team.md", None, "# Team\n\n:::{people}\n:people: li\n:layout: bios\n:::\n"),
    ("people/ada/team.html", "people/li/index.md", None, "---\nname: Li J. Wen\n---\nOne.\n\nTwo.\n"),
    ("people/ada/team.html", "people/li/index.md", "Two.", "*Two*."),
    (TALKS, "notes.md", "# Jottings", "# Jottings\n```{toctree}\n:numbered:\npeople/ada/talks\n```"),
]  # fmt: skip

CV = "people/ada/cv.pdf"
LINKED = {
    "conf.py": f'{CONF}html_baseurl = "https://example.org/"\nnumfig = True\n',
    "index.md": "# Lab\n",
    "notes.md": "# Notes\n\n(part)=\n## Part\n\n$$x$$ (sum)\n\n:::{figure} wave.png\n:name: fig\nA wave\n:::\n",
    "by-label.md": "# A\n\n{ref}`part`, {eq}`sum` and {numref}`fig`.\n",
    "by-anchor.md": "# B\n\n[](notes.md#later) and ![A wave](wave.png)\n",
    "by-address.md": "# C\n\n{doc}`papers/plain/index`\n",
    "citing.md": "# D\n\n{cite}`plain` and {cite:t}`old`.\n",
    "people/ada/index.md": ADA,
    "people/ada/cv.md": "# CV\n\nSee {ref}`part`.\n\n## Members\n\n:::{people}\n:people: li\n:layout: bios\n:::\n",
    "people/li/index.md": "---\nname: Li Wen\n---\nLi counts waves.\n",
    "news.md": "# News\n\n## Abroad\n\n:::{talk} On tides\n:people: ada\n:when: 2020\n\nIn *short*, {cite}`other`.\n:::\n",
    "wave.png": picture("teal"),
    "refs.bib": """
        @article{plain, author = {Ada Okafor}, title = {Tides}, journal = {Notes}, year = 2020}
        @article{other, ids = {old}, author = {Dana Pellow}, title = {Waves}, year = 2019}
        """,
}  # fmt: skip
LINKED["notes.md"] += "\n## Later\n"
#: Likewise, for pages with links, pictures and citations, and for documents.
EDITS_LOOKED_UP = [
    (f"by-label.html {CV}", "notes.md", "## Part", "## Piece"),
    ("by-label.html", "notes.md", "$$x$$", "$$y$$ (first)\n\n$$x$$"),
    ("by-label.html", "notes.md", ":::{figure}", ":::{figure} wave.png\nFirst\n:::\n\n:::{figure}"),
    ("by-anchor.html", "notes.md", "## Later", "## LATER"),
    ("by-anchor.html", "wave.png", None, picture("red", size=(300, 300))),
    (f"by-address.html citing.html {CV}", "refs.bib", "Tides", "Currents"),
    (f"citing.html {CV}", "refs.bib", "Dana Pellow", "Dana Quill"),
    ("citing.html", "refs.bib", "ids = {old}, author = {Dana Quill}, title = {Waves}, year = 2019}", "author = {Dana Quill}, title = {Waves}, year = 2019}\n@misc{old, author = {Eve Marsh}, title = {Foam}, year = 2001}"),
    ("citing.html", "list.md", None, "# List\n\n:::{bibliography}\n:style: ieee\n:::\n"),
    ("citing.html", "list.md", "# List\n", "# List\n\nFirst {cite}`old`.\n"),
    ("list.html", "list.md", ":style: ieee", ":style: unsrt\n:filter: key != 'other'"),
    ("list.html", "refs.bib", "Foam", "Spray"),
    (CV, "news.md", "*short*", "**short**"),
    (CV, "news.md", "## Abroad", "## At home"),
    (CV, "people/li/index.md", "Li counts waves.", "Li counts waves.\n\nAnd tides."),
    (CV, "refs.bib", "@article", "@misc{new, title={New}, author={Ada Okafor}}\n@article"),
    (CV, "by-label.md", "# A\n", "# A\n\n::::{only} cv\n:::{award} Prize\n:people: ada\n:papers: old\n:::\n::::\n"),
    (CV, "by-label.md", "Prize", "Medal"),
    (CV, "refs.bib", "Spray", "Mist"),
    (CV, "conf.py", "numfig", 'scholarfolio_cv_paper = "letter"\nnumfig'),
]  # fmt: skip


@pytest.mark.parametrize(
    ("files", "edits"),
    [
        (SITE, [(f"{PLAIN} index.html", *edit) for edit in EDITS]),
        (LAB, EDITS_ELSEWHERE),
        (LINKED, EDITS_LOOKED_UP),
    ],
    ids=["papers", "typed pages", "links and documents"],
)
def test_each_single_change_gives_what_a_cold_build_gives(make_site, tmp_path, files, edits):
    site = make_site(files)
    for changing, file, old, new in edits:
        before = [(site.out / name).read_bytes() for name in changing.split()]
        text = old and (site.root / file).read_text("utf-8")
        write_files(site.root, {file: text.replace(old, new, 1).encode() if old else new})
        site = build(site.root)
        shutil.rmtree(cold := tmp_path / "cold", ignore_errors=True)
        assert site.problems == build(site.root, out=cold).problems == [], (file, new)
        assert differences(site.out, cold) == [], (file, new)
        assert before != [(site.out / name).read_bytes() for name in changing.split()], (file, new)


SECTIONS = "# Notes\n\n## One\n\n## Two\n\n## Three\n"
OWN_CV = {"index.md": "---\nname: Ada Okafor\n---\n", "cv.md": "# CV\n\nWords.\n"}
#: A site, then the files that change before it is built again. None deletes one.
REBUILDS = {
    "front matter that is Sphinx's": (
        {"notes.md": f"---\nnosearch: true\n---\n{SECTIONS}"},
        {"notes.md": f"---\nhide-toc: true\n---\n{SECTIONS}"},
    ),
    "a CV's PDF fails, beside a link to another CV": (
        OWN_CV | {
            "conf.py": f'{CONF}scholarfolio_cv_template = "own.typ"',
            "index.md": "---\nname: Ada Okafor\nlinks:\n  cv: https://example.org/cv\n---\n",
            "own.typ": "Fine",
        },
        {"own.typ": "#panic()"},
    ),
    "a CV's embedded form is lost": (
        OWN_CV | {"index.md": "---\nname: Ada Okafor\ndownloads: embed\n---\n"},
        {"_build/dirhtml/cv.embed.html": None},
    ),
    "two pages have one address": (
        {f"{name}{end}.md": f"# Page{end}\n" for name in "abcdef" for end in ("", "/index")},
        {},
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", REBUILDS)
def test_a_page_is_written_again_though_its_doctree_is_the_same(make_site, tmp_path, case):
    files, changes = REBUILDS[case]
    root = make_site({"index.md": "# Home\n", **files}, "dirhtml").root
    for name, text in changes.items():
        write_files(root, {name: text}) if text else (root / name).unlink()
    cold = build(root, "dirhtml", out=tmp_path / "cold")
    for _ in range(2):
        site = build(root, "dirhtml")
        assert (site.problems, differences(site.out, cold.out)) == (cold.problems, [])


def test_the_preview_loads_the_site_again_when_a_folder_stops_being_a_draft(tmp_path):
    root, out, profile = tmp_path / "site", tmp_path / "preview" / "html", "people/li/index.md"
    conf = f'{CONF}scholarfolio_languages = ["en", "de"]'
    write_files(root, {"conf.py": conf, "index.md": "# Lab\n\n:::{people}\n:::\n"})
    write_files(root, {profile: LI.replace("name:", "draft: true\nname:")})
    out.parent.mkdir()
    # Sphinx makes its folders once it has read the settings, and ours is made after those.
    loaded, preview = out.parent / "doctrees" / "scholarfolio", Build(root, out)
    try:
        preview.load()
        while not (loaded.exists() or preview.has_answer(0.02)):
            continue
        write_files(root, {profile: LI})
        preview.start({"index", "de/index"}, [str(root / profile)])
        assert preview.answer().problems == []
        assert "Li Wen" in (out / "index.html").read_text("utf-8")
    finally:
        preview.stop()


def test_documents_are_made_on_a_system_with_no_semaphores(make_site, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(38, "Function not implemented")

    monkeypatch.setattr("multiprocessing.synchronize.SemLock.__init__", refuse)
    site = make_site({"index.md": SITE["people/ada/index.md"]})
    assert (site.out / "cv.pdf").read_bytes().startswith(b"%PDF")


def test_a_site_own_macro_may_show_what_no_stamp_covers(make_site):
    macro = "{% macro badge(paper) %}{% endmacro %}{% macro actions(v, paper) %}{{ v.catalog.summary(v.catalog.pages.notes) }}{% endmacro %}"
    site = make_site({**SITE, "_templates/components/papers.html": macro}, templates_path=["_templates"])  # fmt: skip
    assert "First words." in site.texts("index.html", ".sf-paper")[0]
    write_files(site.root, {"notes.md": "# Notes\n\nSecond words.\n"})
    site = build(site.root, templates_path=["_templates"])
    assert "Second words." in site.texts("index.html", ".sf-paper")[0]


def scribble(file, *, unnoticed):
    """Change a file's bytes but not its size, and if ``unnoticed`` not its time either."""
    before = file.stat()
    file.write_bytes(b"x" * before.st_size)
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns + (0 if unnoticed else 10**10)))


@pytest.mark.parametrize("languages", [[], ["en", "de"]])
def test_an_edit_or_a_new_paper_leaves_other_files_unwritten(tmp_path, languages):
    def sphinx(*flags):  # each process orders sets differently, which no stamp may show
        subprocess.run([sys.executable, "-m", "sphinx", "-qW", *flags, root, out], check=True)

    root, out = tmp_path / "site", tmp_path / "out"
    conf = f"{SITE['conf.py']}scholarfolio_languages = {languages}"
    write_files(root, SITE | {"conf.py": conf, "other.md": "# Other\n:::{news} Hello\n:::\n"})
    sphinx()
    pages = [f"{folder}{name}" for folder in ("", "de/")[: len(languages) or 1] for name in (PLAIN, "other.html")]  # fmt: skip
    kept = ["people/ada/publications.bib", *pages, "people/ada/index.html"]
    for name in kept:
        scribble(out / name, unnoticed=True)
    new = "@misc{new, title={New}, author={Li Wen}}\n" + (root / "refs.bib").read_text("utf-8")
    write_files(root, {"notes.md": "# Notes\n\nFirst words.\n\nMore.\n", "refs.bib": new})
    sphinx()
    assert [name for name in kept if (out / name).read_bytes().strip(b"x")] == []
    assert "New" in (out / "people/li/publications.bib").read_text("utf-8")
    scribble(out / "index.html", unnoticed=True)
    write_files(root, {"notes.md": "# Notes\n\nFirst words.\n\nYet more.\n"})
    sphinx()
    assert not (out / "index.html").read_bytes().strip(b"x")  # a list, after a change of prose
    scribble(out / PLAIN, unnoticed=False)
    (out / "people/ada/publications.bib").unlink()
    sphinx()
    assert all("Tides" in (out / name).read_text("utf-8") for name in kept[:2])
    sphinx("-E")
    assert all((out / name).read_bytes().strip(b"x") for name in kept)


def test_links_pictures_citations_and_a_broken_link_leave_other_files_unwritten(
    make_site, tmp_path
):
    site = make_site(LINKED | {"z-broken.md": "# Z\n\n[Gone](gone.md)\n"})
    kept = ["by-label.html", "by-anchor.html", "citing.html", CV]
    for name in kept:
        scribble(site.out / name, unnoticed=True)
    (site.out / "_images" / "wave.png").unlink()
    new = "@misc{new, title={New}, author={Eve Marsh}}\n" + LINKED["refs.bib"]
    write_files(site.root, {"index.md": "# Lab\n", "refs.bib": new})
    again = build(site.root)
    assert [name for name in kept if (site.out / name).read_bytes().strip(b"x")] == []
    assert again.problems == site.problems and "gone" in again.problems[0]
    assert sorted(differences(site.out, build(site.root, out=tmp_path / "cold").out)) == sorted(
        kept
    )


def test_an_edit_to_an_included_file_or_a_linked_page_leaves_other_pages_unwritten(make_site):
    files = {"a.md": "# A\n\n```{include} part.txt\n```\n", "index.md": "# Home\n\n[](a.md)\n"}
    site = make_site(files | {"part.txt": "One.\n\nTwo.\n"})
    for changed in ({"part.txt": "One.\n\nThree.\n"}, {"a.md": files["a.md"] + "\nFour.\n"}):
        scribble(site.out / "index.html", unnoticed=True)
        write_files(site.root, changed)
        assert "Three." in build(site.root).read("a.html")
        assert not (site.out / "index.html").read_bytes().strip(b"x")


def test_a_kept_document_is_not_set_again_when_it_comes_out_the_same(make_site, monkeypatch):
    site = build(make_site(LINKED).root)
    monkeypatch.setattr("scholarfolio.documents.pdf.compiler.Compiler.run", None)
    write_files(site.root, {"more.md": "# More\n"})
    assert build(site.root).problems == []


@pytest.mark.parametrize("file", ["index.md", "index.de.md"])
def test_a_page_that_warns_as_it_is_written_warns_again(make_site, monkeypatch, file):
    def warn(self, node):
        logging.getLogger("sphinx.test").warning("odd", extra={"location": None})
        self.body.append("<hr>")

    monkeypatch.setattr("sphinx.writers.html5.HTML5Translator.visit_transition", warn)
    conf = f'{CONF}scholarfolio_languages = ["en", "de"]'
    site = make_site({"conf.py": conf, "index.md": "# Home", file: "# Home\n\nOne.\n\n---\n\nTwo.\n"})  # fmt: skip
    assert site.problems == build(site.root).problems == ["WARNING: odd"]


@pytest.mark.parametrize("python", [sys.executable, "no-such-python"])
def test_references_from_the_second_process_are_the_same(make_site, tmp_path, monkeypatch, python):
    bib = many_papers(3) + SITE["refs.bib"].replace("Tides", r"Tides in $\alpha$ \emph{cups}")
    files = {"index.md": ADA, "refs.bib": bib, "notes.md": "# Notes", "wave.png": picture()}
    site = make_site(files, language="de")
    made, result = [], CitationsAhead.result
    monkeypatch.setattr(
        CitationsAhead, "result", lambda self: made.append(result(self)) or made[-1]
    )
    monkeypatch.setattr("scholarfolio.ext.features.papers.styles._AHEAD_FROM", 1)
    monkeypatch.setattr("sys.executable", python)
    ahead = build(site.root, out=tmp_path / "ahead", language="de")
    assert len(made[0]) == (0 if python == "no-such-python" else 4)
    assert (ahead.problems, differences(site.out, ahead.out)) == ([], [])
