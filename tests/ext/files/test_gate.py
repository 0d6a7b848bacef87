"""Which files are published, in what form, and what is said of the others."""

import io
import json
import os

import pytest
from blog_samples import build_apart, picture
from marked_words import marked
from PIL import Image
from support import CONF, build, differences, write_files

ADA = "---\nname: Ada Okafor\n---\n"


@pytest.mark.parametrize(
    ("file", "head"),
    [
        *(
            ("a.md", f"---\n{line}\n---")
            for line in ("Status: Draft", "state: WIP", "private: yes")
        ),
        *(("a.md", f"---\n{line}\n---") for line in ("visibility: hidden", "public: false")),
        ("a.rst", ":status: draft\n"),
        *((file, "") for file in ("Draft/a.md", "posts/DRAFTS/a.md", "__drafts__/a.md")),
        *((file, "") for file in ("private/a.md", "Entwürfe/a.md", "a.draft.md", "a (DRAFT).md")),
    ],
)
def test_what_says_draft_in_another_way_is_held_back_with_a_note(make_site, file, head):
    site = make_site({"index.md": "# Home", file: f"{head}\nzqhush"})
    assert marked(site.out, "zqhush") == {} and site.problems == []
    assert any(line.startswith(f"note: {file[:5]}") for line in site.log.splitlines())


def test_what_only_speaks_of_drafts_is_published(make_site):
    pages = ["draft.md", "posts/nba-drafts/a.md", "drafting/a.md", "unpublished/a.md"]
    files = dict.fromkeys(pages, "---\nstatus: ongoing\n---\n# Seen")
    site = make_site(
        {"index.md": "# Home\n\n[a](<a (1).txt>)", "a.txt": "", "a (1).txt": "", **files}
    )
    assert site.problems == [] and (site.out / "a (1).txt").exists()
    assert all("Seen" in site.text(page.replace(".md", ".html")) for page in pages)


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_cards_buttons_and_badges_reach_files_and_pages(make_site, builder):
    page = (
        "# A\n\n:::{card} Data\n:link: ../files/a b.csv\n:::\n\n:::{button-link} ../index.md\nHome\n:::\n\n"
        "{bdg-link}`Notes </files/c.pdf#page=2>`\n\n:::{card} Gone\n:link: gone.pdf\n:::"
    ).replace("a b", "a%20b")
    files = {"index.md": "# Home", "work/a.md": page, "files/a b.csv": "a", "files/c.pdf": "c"}
    site = make_site(files, builder)
    assert [problem.partition(": ")[0] for problem in site.problems] == ["work/a.md:13"]
    assert [link.partition(": ")[2] for link in site.dead_links()] == ["gone.pdf"]
    assert (site.read("files/a b.csv"), site.read("files/c.pdf")) == ("a", "c")


def test_a_link_to_a_withheld_file_keeps_its_words_and_does_not_name_the_file(make_site):
    file = "_drafts/zqhush.pdf"
    home = (
        f"---\nname: Ada Okafor\nlinks:\n  Offer: {file}\n---\n[Plans]({file}) {{download}}`{file}` "
        f'<a href="{file}">Raw</a>\n\n:::{{talk}} T\n:slides: {file}\n:::'
    )
    site = make_site({"index.md": home, file: "x"})
    assert marked(site.out, "zqhush") == {} and "Plans" in site.text("index.html")
    assert {problem.partition(": ")[0] for problem in site.problems} == {
        f"index.md:{line}" for line in (2, 6, 9)
    }


def test_a_link_to_refs_bib_follows_its_public_entries(make_site):
    entry = "@misc{k, title={%s}, author={Ada Okafor}, year=2020, annote={zqhush}}"
    site = make_site({"index.md": f"{ADA}[BibTeX](refs.bib)", "refs.bib": entry % "Tides"})
    assert site.problems == site.dead_links() == [] and "Tides" in site.read("refs.bib")
    site = make_site({"refs.bib": entry % "Kelps"})
    assert "Kelps" in site.read("refs.bib") and marked(site.out, "zqhush") == {}


def test_a_rebuild_follows_a_folder_into_the_drafts_and_out(make_site, tmp_path):
    home = "# Home\n\n![a](p/a.png) [b](p/b.txt)\n\n```{include} p/b.txt\n```"
    site = make_site({"index.md": home, "p/a.png": picture(9, 9), "p/b.txt": "zqhush"})
    before = marked(site.out, "zqhush")
    site = make_site({"p/index.md": "---\ndraft: true\n---\n"})
    assert marked(site.out, "zqhush") == {} and len(site.problems) == 3
    assert differences(site.out, build(site.root, out=tmp_path / "cold").out) == []
    (site.root / "p/index.md").unlink()
    assert marked(build(site.root).out, "zqhush") == before != {}


def test_a_cleaned_copy_follows_a_file_that_keeps_its_size_and_time(make_site):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg"><!-- a --><g id="%s"/></svg>'
    site = make_site({"index.md": "# Home\n\n[a](a.svg)", "a.svg": drawing % "one"})
    old = (site.root / "a.svg").stat()
    write_files(site.root, {"a.svg": drawing % "two"})
    os.utime(site.root / "a.svg", ns=(old.st_atime_ns, old.st_mtime_ns))
    assert "two" in build(site.root).read("a.svg")


@pytest.mark.parametrize("typed", ["![The gauge]({})", '<p><img alt="The gauge" src="{}"></p>'])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_a_picture_that_is_cut_off_is_a_problem_at_its_line(make_site, kind, typed):
    whole = picture(300, 200, kind, noisy=True)
    name = f"cut.{kind.lower()}"
    site = make_site(
        {"index.md": f"# Home\n\n{typed.format(name)}", name: whole[: len(whole) // 2]}
    )
    assert [problem.partition(" is not")[0] for problem in site.problems] == [
        f'index.md:3: WARNING: "{name}"'
    ]
    assert list(site.out.rglob(name)) == [] and site.dead_links() == []
    assert site.page("index.html").select_one("main img")["alt"] == "The gauge"


def test_a_notebooks_page_shows_no_removed_cell_and_no_home_folder(tmp_path):
    output = {"output_type": "stream", "name": "stderr", "text": ["/Users/zqhush/a.py:1: Warning"]}
    cell = {"cell_type": "code", "metadata": {}, "source": "f()", "execution_count": 1}
    cells = [cell | {"outputs": [output]}]
    cells += [
        cell | {"source": f"#| {key}: false\nzqhush", "outputs": []} for key in ("echo", "include")
    ]
    cells.append(
        {"cell_type": "markdown", "metadata": {"tags": ["Remove-Input"]}, "source": "zqhush"}
    )
    notebook = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    conf = CONF.replace('["', '["myst_nb", "')
    write_files(tmp_path, {"conf.py": conf, "index.md": "# Home", "work.ipynb": notebook})
    site = build_apart(tmp_path)
    assert marked(site.out, "zqhush") == {} and "~/a.py" in site.text("work.html")


def test_the_footer_publishes_its_files_and_reaches_them_from_every_page(make_site):
    footer = "[Rules](files/rules.pdf) ![Logo](a.png) [Home](index.md) [Gone](gone.pdf)"
    files = {"index.md": "# Home", "a/b.md": "# B", "files/rules.pdf": "x", "a.png": picture(9, 9)}
    site = make_site({"conf.py": f"{CONF}scholarfolio_footer = {footer!r}", **files})
    assert {link.partition(": ")[2] for link in site.dead_links()} == {"gone.pdf"}
    assert [problem.partition(" is missing")[0] for problem in site.problems] == [
        'conf.py:2: WARNING: the file "gone.pdf"'
    ]


def test_a_picture_over_the_limit_is_refused_and_the_page_is_built(make_site):
    Image.new("1", (20_000, 12_600)).save(huge := io.BytesIO(), "PNG")
    site = make_site({"index.md": "# Home\n\n![a](a.png)\n\nSeen.", "a.png": huge.getvalue()})
    [problem] = site.problems
    assert problem.startswith("index.md:3") and "252 megapixels, over the limit of 250" in problem
    assert "Seen." in site.text("index.html") and list(site.out.rglob("a.png")) == []


def test_a_cvs_own_layout_gets_its_files_from_the_gate(make_site):
    Image.new("RGB", (9, 9)).save(photo := io.BytesIO(), "JPEG", comment="zqhush")
    files = {
        "conf.py": f'{CONF}scholarfolio_cv_template = "cv.typ"',
        "index.md": f"{ADA}:::{{award}} Prize\n:::",
        "refs.bib": "@misc{k, title={Tides}, author={Ada Okafor}, year=2020, annote={zqhush}}",
        "a.jpg": photo.getvalue(),
        "_drafts/a.txt": "zqhush",
    }
    site = make_site({**files, "cv.typ": '#image("a.jpg") #read("refs.bib")'})
    assert site.problems == [] and "cv.pdf" in marked(site.out, "tides")
    assert marked(site.out, "zqhush") == {}
    site = make_site({**files, "cv.typ": '#read("_drafts/a.txt")'})
    assert marked(site.out, "zqhush") == {} and site.problems[0].startswith("cv.typ:1")


def test_settings_may_be_kept_in_a_folder_with_a_dot(tmp_path):
    from sphinx.cmd.build import main

    files = {
        ".conf/conf.py": f'{CONF}html_logo = "a.png"\nhtml_extra_path = ["CNAME"]',
        ".conf/a.png": picture(9, 9),
        ".conf/CNAME": "example.org",
        ".github/b.png": picture(9, 9),
        "index.md": "# Home\n\n![b](.github/b.png)",
    }
    write_files(site := tmp_path / "site", files)
    assert main(["-qW", "-c", str(site / ".conf"), str(site), str(tmp_path / "out")]) == 0
    assert all((tmp_path / "out" / n).exists() for n in ("CNAME", "_static/a.png", "_images/b.png"))
