"""_private: in exports and in check, and never in a build."""

import json
import os
import re
import subprocess
import sys

import pytest
from marked_words import marked, text_in
from paperwork import TODAY
from PIL import Image
from support import CONF, build, differences, not_on_windows, run_cli, write_files

from scholarfolio.ext.commands.export_request import ENDINGS
from scholarfolio.model.problems import UserError

MARK = "zqhush"
PUBLIC = {
    "conf.py": f'{CONF}html_baseurl = "https://example.org/"\nscholarfolio_languages = ["en", "de"]\n',
    "index.md": "---\nname: Ada Okafor\nrole: Professor\nemail: ada@example.org\n---\n",
    "cv.md": "---\ndownloads: pdf, docx\n---\n# CV\n\n## Funding\n\n:::{entries} grant\n:::\n",
    "work.md": "# Work\n\n:::{grant} Open wave\n:when: 2024 - 2028\n:amount: $100\n:::\n",
    "refs.bib": "@article{open, author={Okafor, Ada}, title={Open}, journal={J}, year=2025, abstract={A}}",
}
#: Each kind of private file, with marked words.
PRIVATE = {
    "index.md": f"""
        ---
        phone: +1 555 0100 {MARK}phone
        email: {MARK}mail@example.org
        ---

        :::{{award}} {MARK}award
        :when: 2025
        :::
        """,
    "refs.bib": f"@article{{{MARK}key, author={{Okafor, Ada and Pellow, {MARK}given}}, "
    f"title={{{MARK}paper}}, journal={{J}}, year=2025}}",
    "plans.md": f"""
        # Plans {MARK}heading

        Prose {MARK}prose. ![A chart](chart.png) ![The logo](../logo.png)

        ```{{include}} part.txt
        ```

        :::{{grant}} {MARK}grant
        :title-de: {MARK}antrag
        :when: 2027 - 2030
        :amount: $5k
        :status: pending
        :with: Kit {MARK}with
        :papers: {MARK}key
        :::

        :::{{mentoring}} {MARK}given Pellow
        :degree: PhD
        :when: 2025 - present
        :::
        """,
    "part.txt": f"Included {MARK}included.",
    "deeper/talks.rst": f"Talks\n=====\n\n.. talk:: {MARK}rst\n   :when: 2025\n",
}


def write_private(folder):
    write_files(folder, PRIVATE)
    Image.new("RGB", (8, 8), "red").save(folder / "chart.png")


@pytest.fixture
def root(tmp_path, monkeypatch):
    write_files(root := tmp_path / "site", PUBLIC)
    Image.new("RGB", (8, 8), "blue").save(root / "logo.png")
    write_private(root / "_private")
    monkeypatch.chdir(root)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", TODAY)
    return root


def words_in(file):
    return marked(file.parent, MARK).get(file.name, set())


def link_private(root, target):
    (root / "_private").rename(target)
    (root / "_private").symlink_to(target, target_is_directory=True)


def test_an_export_holds_each_kind_of_private_fact_and_counts_them(root, export):
    file, said = export("cv", "out/cv.docx")
    facts = ("phone", "mail", "award", "paper", "grant", "rst")
    assert words_in(file) >= {MARK + fact for fact in facts}
    assert said == f"Wrote {file}: Ada Okafor, 2 papers, 5 entries, 7 private facts\n"
    assert "ada@example.org" in text_in(file)
    # What is private has no address on the site.
    assert "_private" not in text_in(file) and f"papers/{MARK}" not in text_in(file)
    assert f"{MARK}antrag" in words_in(export("cv", "out/de.md", "--language", "de")[0])


@pytest.mark.parametrize("what", [*ENDINGS, "work.md"])
def test_no_marked_word_is_in_an_export_with_public(root, export, what):
    endings = ENDINGS.get(what, (".pdf", ".docx"))
    for ending in endings:
        file, said = export(what, f"public/file{ending}", "--public")
        assert MARK not in said and "private" not in said.replace(str(file), "")
    assert marked(file.parent, MARK) == {}
    # The search finds the words when they are there.
    file, said = export(what, f"whole/file{endings[-1]}")
    assert words_in(file) and "private fact" in said


@pytest.mark.parametrize("place", ["", pytest.param("backup", marks=not_on_windows("links"))])
def test_a_private_page_is_exported_with_its_pictures_and_includes(root, export, tmp_path, place):
    if place:
        link_private(root, tmp_path / place)
    file, said = export("_private/plans.md", "out/plans.html")
    assert words_in(file) >= {f"{MARK}prose", f"{MARK}included", f"{MARK}grant"}
    assert file.read_text("utf-8").count("<img") == 2
    assert len(said.splitlines()) == 1
    assert run_cli("check", cwd=root).stdout.endswith("No problems.\n")
    with pytest.raises(UserError, match="is private, so --public would leave all of it out"):
        export("_private/plans.md", "out/plans.html", "--public")


#: Builds a site twice, and prints each file or folder that Python opens or lists.
WATCHED_BUILD = """
import json, os, sys
from sphinx.cmd.build import main
seen = set()
def watch(event, arguments):
    if event in ("open", "os.listdir", "os.scandir") and isinstance(arguments[0], (str, os.PathLike)):
        seen.add(os.path.abspath(arguments[0]))
sys.addaudithook(watch)
for _ in range(2):
    main(["-q", ".", "_build/html"])
print(json.dumps(sorted(seen)))
"""
NAMING = """
---
image: _private/chart.png
links:
  Plans: _private/part.txt
---
# Naming

![A chart](_private/chart.png) [Text](_private/part.txt) [Page](_private/plans.md) [Gone](_private/par.txt)
{download}`_private/refs.bib` <img src="_private/chart.png" alt=""> <a href="_private/">Folder</a>

```{include} _private/plans.md
```
```{literalinclude} _private/part.txt
```
```{raw} html
:file: _private/part.txt
```
```{csv-table}
:file: _private/part.txt
```
```{gallery} _private
```
```{toctree}
:glob:
_private/*
```
:::{talk} Public talk
:slides: _private/part.txt
:::
"""
SETTINGS = """
scholarfolio_files = ["_private", "_private/part.txt", "people"]
html_extra_path = ["_private", "people"]
html_static_path = ["_private/deeper"]
html_logo = "_private/chart.png"
bibtex_bibfiles = ["_private/refs.bib"]
scholarfolio_cv_template = "cv.typ"
"""


@pytest.mark.parametrize(
    "place",
    ["", *(pytest.param(p, marks=not_on_windows("links")) for p in ("backup", "site/kept"))],
)
def test_a_build_never_opens_the_folder_whatever_names_it(root, tmp_path, place):
    write_private(root / "people/li/_private")
    files = {
        "naming.md": NAMING,
        "people/li/index.md": "---\nname: Li Wen\n---\n",
        "conf.py": PUBLIC["conf.py"] + SETTINGS,
        "cv.typ": '#set document(title: "CV")\n#read("_private/part.txt")',
    }
    write_files(root, files)
    if place:
        link_private(root, tmp_path / place)
    command = [sys.executable, "-c", WATCHED_BUILD]
    done = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=True)
    opened = json.loads(done.stdout)
    assert str(root / "work.md") in opened
    inside = (f"{os.sep}_private", *([str(tmp_path / place)] if place else []))
    assert [path for path in opened if any(each in path for each in inside)] == []
    assert marked(root / "_build", MARK) == {} and MARK not in done.stderr
    assert not [*(root / "_build").rglob("chart*")]
    assert "is private" in done.stderr and "Traceback" not in done.stderr


def test_a_build_is_the_same_with_and_without_the_folder(root, tmp_path):
    with_folder = build(root, out=tmp_path / "with")
    (root / "_private").rename(tmp_path / "away")
    build(root, out=tmp_path / "without")
    assert with_folder.problems == [] and "_private" not in with_folder.log
    assert differences(tmp_path / "with", tmp_path / "without") == []


@pytest.mark.parametrize("flags", [[], ["--public"]])
def test_a_draft_cannot_include_a_private_file(root, export, flags):
    page = "---\ndraft: true\n---\n# Notes\n\n```{include} _private/part.txt\n```\n"
    write_files(root, {"notes.md": page})
    file, said = export("notes.md", "out/notes.md", *flags)
    assert f"{MARK}included" not in words_in(file) and "it is private" in said


@pytest.mark.parametrize("years", [(2026, 2024, 2020), (2020, 2024, 2026)])
def test_a_private_entry_joins_those_of_its_kind_that_are_typed_on_the_cv(root, export, years):
    awards = "".join(f":::{{award}} Prize {year}\n:when: {year}\n:::\n" for year in years)
    write_files(root, {"cv.md": f"# CV\n\n## Honours\n\n{awards}"})
    text = export("cv", "cv.md")[0].read_text("utf-8")
    honours = text.partition("## Honours")[2].partition("##")[0]
    expected = sorted((*years, 2025), reverse=years[0] > years[-1])
    assert [int(year) for year in re.findall(r"(?m)^- (\d{4})", honours)] == expected
    assert "continued" not in text and text.count(f"{MARK}award") == 1


def test_each_members_folder_is_that_members(root, export):
    (root / "people/li").mkdir(parents=True)
    (root / "_private").rename(root / "people/li/_Private")
    page = ":::{talk} Lab talk\n:people: li\n:::\n"
    files = {"people/li/index.md": "---\nname: Li Wen\n---\n", "_private/lab.md": page}
    write_files(root, files)
    file, said = export("cv", "out/li.md", "--person", "li")
    assert {f"{MARK}phone", f"{MARK}paper", f"{MARK}grant"} <= words_in(file)
    assert "Lab talk" in file.read_text("utf-8") and "8 private facts" in said
    assert f"{MARK}phone" not in words_in(export("cv", "out/ada.md")[0])


def test_check_reports_the_folders_mistakes_and_a_build_does_not(root):
    mistakes = {
        "index.md": "---\nphoen: 5\n---\n",
        "more.md": ":::{grant} One\n:when: soonish\n:people: nobody\n:::\n",
        "refs.bib": "@article{a, title={Unclosed,\n",
        "more.md.txt": "text",
        "old.bib": "",
        "more copy.md": ":::{grant} One\n:::\n",
        "later.md": "---\ndraft: true\n---\n:::{grant} Two\n:when: never\n:::\n",
        "video.md": "# Video\n\n<iframe src='https://example.org'></iframe>\n",
    }
    write_files(root / "_private", mistakes)
    write_files(root, {"projects/_private/x.md": "# Misplaced\n"})
    done = run_cli("check", cwd=root)
    places = {line.removeprefix("Note: ").split(": ")[0] for line in done.stdout.splitlines()}
    named = ("index.md:2", "more.md:2", "more.md:3", "refs.bib:1", "more.md.txt:1", "old.bib:1")
    assert {f"_private/{each}" for each in (*named, "more copy.md:1", "video.md:3")} <= places
    assert "projects/_private:1" in places and "later.md" not in done.stdout
    assert done.returncode == 1 and build(root).problems == []


def test_a_private_profile_needs_a_public_one_and_a_link_needs_its_folder(root):
    write_files(root, {"index.md": "# Lab\n", "people/li/index.md": "---\nname: Li Wen\n---\n"})
    write_files(root, {"people/li/_private": "not a folder"})
    said = run_cli("check", cwd=root).stdout
    assert '_private/index.md:2: "phone" is nobody\'s, since index.md is no profile' in said
    assert "people/li/_private:1: this is not a folder" in said


def git(root, *arguments):
    subprocess.run(["git", *arguments], cwd=root, capture_output=True, check=True)


def test_check_minds_what_git_would_publish(root, export):
    git(root, "init")
    done = run_cli("check", cwd=root)
    assert done.returncode == 0 and "git does not ignore this folder" in done.stdout
    before = (root / "_private/index.md").read_bytes()
    assert run_cli("new", "private", cwd=root).stdout.split() == [
        "Created",
        f"_private{os.sep}.gitignore",
    ]
    assert (root / "_private/index.md").read_bytes() == before
    git(root, "add", "-A")
    assert "git" not in run_cli("check", cwd=root).stdout
    assert "git does not ignore it" in export("cv", "site/mine.docx")[1]
    assert "git does not" not in export("cv", "site/_private/mine.docx")[1]
    git(root, "add", "--force", "_private/plans.md")
    done = run_cli("check", cwd=root)
    assert (
        done.returncode == 1 and "_private/plans.md:1: git tracks this private file" in done.stdout
    )
    write_files(root, {"conf.py": PUBLIC["conf.py"] + "scholarfolio_private_in_git = True\n"})
    assert run_cli("check", cwd=root).returncode == 0


def test_a_new_private_folder_adds_nothing_until_it_is_filled_in(root, export):
    write_files(root, {"people/li/index.md": "---\nname: Li Wen\n---\n"})
    assert run_cli("new", "private", cwd=root / "people/li").returncode == 0
    assert sorted(f.name for f in (root / "people/li/_private").iterdir()) == [
        ".gitignore",
        "index.md",
    ]
    assert "private" not in export("cv", "li.md", "--person", "li")[1].split(":")[-1]
    assert "is there already" in run_cli("new", "private", cwd=root / "people/li").stderr
    assert run_cli("check", cwd=root).returncode == 0


@pytest.mark.parametrize("link", ["[CV](files/full.pdf)", '<a href="/files/full.pdf">CV</a>'])
def test_private_facts_are_not_saved_where_a_page_would_publish_them(root, export, link):
    write_files(root, {"about.md": f"# About\n\n{link}\n"})
    with pytest.raises(UserError, match=r"would publish private facts, since about\.md names it"):
        export("cv", "site/files/full.pdf")
    assert not (root / "files/full.pdf").exists()
    assert export("cv", "site/files/full.pdf", "--public")[0].exists()


def test_commands_that_are_run_in_the_folder_write_nothing_public(root, tmp_path):
    write_files(
        tmp_path,
        {"new.bib": f"@article{{n, author={{Okafor, Ada}}, title={{{MARK}new}}, year=2026}}"},
    )
    public = {path: path.read_bytes() for path in root.iterdir() if path.is_file()}
    assert run_cli("add", tmp_path / "new.bib", cwd=root / "_private").returncode == 0
    assert run_cli("new", "document", "report", cwd=root / "_private").returncode == 0
    assert run_cli("new", "post", MARK, cwd=root / "_private").returncode == 1
    assert f"{MARK}new" in (root / "_private/refs.bib").read_text("utf-8")
    assert [*(root / "_private").glob("report-*.md")]
    # A paper that is private is not added again in public.
    assert "already there" in run_cli("add", tmp_path / "new.bib", cwd=root).stdout
    assert {path: path.read_bytes() for path in root.iterdir() if path.name != "_private"} == public


@not_on_windows("links")
def test_add_in_a_linked_folder_writes_there(root, tmp_path):
    link_private(root, tmp_path / "backup")
    write_files(
        tmp_path, {"new.bib": f"@article{{n, author={{Okafor, Ada}}, title={{{MARK}new}}}}"}
    )
    here = root / "_private"
    assert run_cli("add", tmp_path / "new.bib", cwd=here, env={"PWD": str(here)}).returncode == 0
    assert f"{MARK}new" in (here / "refs.bib").read_text("utf-8")
    assert MARK not in (root / "refs.bib").read_text("utf-8")


def test_private_facts_are_not_saved_into_the_built_site(root, export, tmp_path):
    build(root, out=tmp_path / "built")
    for name in ("built/mine.html", "site/_build/html/cv.pdf"):
        with pytest.raises(UserError, match="since it is in a built site"):
            export("cv", name)
    assert export("cv", "site/_build/cv.pdf")[0].exists()


def test_the_count_has_what_the_file_holds_and_no_more(root, export):
    (root / "_private/index.md").unlink()
    files = {
        "_private/index.md": "---\nrole: Dean\n---\n",
        "people/li/index.md": "---\nname: Li Wen\nrole: Dean\n---\n",
        "people/li/_private/index.md": "---\nuntil: 2031\n---\n",
        "cites.md": f"---\ndraft: true\n---\n# Text\n\n{{cite}}`{MARK}key`\n\n```{{bibliography}}\n```\n",
        "mentors.md": "# Mentors\n\n:::{mentoring}\n:people: li\n:when: 2025 - present\n:::\n",
    }
    write_files(root, files)
    counts = {
        ("work.md", "a.md"): 1,  # her role, though a colleague has the same in public
        ("cites.md", "b.md"): 2,  # and the paper
        ("publications", "c.bib"): 1,  # which has no letterhead
        ("mentors.md", "d.md"): 2,  # her role, and the year in which Li leaves
    }
    for (what, name), count in counts.items():
        assert f", {count} private fact" in export(what, name)[1], what


def test_a_page_with_the_folders_name_is_held_back(root):
    write_files(root, {"_private.md": f"# {MARK}page\n"})
    built = build(root)
    assert marked(built.out, MARK) == {} and "_private.md:1: this is not published" in built.log
