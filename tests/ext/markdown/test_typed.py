"""What is typed is shown as it was meant, or draws a message at its file and line."""

import datetime
import json
import os
import re

import pytest
from blog_samples import build_apart
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from support import CONF, build, differences, run_cli, write_files

from scholarfolio.content.reading.frontmatter import read_front_matter
from scholarfolio.ext.commands.runner import run_build
from scholarfolio.model.typed_text import without_controls
from scholarfolio.starter.markdown import as_yaml

HOME = {"index.md": "---\nname: Ada Okafor\n---\nI study tides.\n"}
BIB = "@article{Wen:2024_Gauges, author={Wen, Li and Okafor, Ada}, title={Gauges}, year=2024, journal={J}, abstract={A}}"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def notes(site):
    return re.findall(r"(?m)note: (.*)", site.log)


def assert_said(lines, wanted):
    """Each line starts as one key of ``wanted`` does and holds its words, and no key is left."""
    assert sorted(line.partition(": ")[0] for line in lines) == sorted(wanted), "\n".join(lines)
    for line in lines:
        assert wanted[line.partition(": ")[0]] in line


def test_files_that_look_like_pages(make_site):
    text = "---\ntitle: T\n---\nWords.\n"
    unread = ["a.MD", "b.markdown", "c.md.txt", "d.md.rtf", "posts/e.qmd", "posts/f/index.Rmd"]
    doubted = [
        "g.qmd",
        "h.txt",
        "posts/i.docx",
        "people/li/index.txt",
        "custom.css",
        "index.MD.txt",
    ]
    silent = [
        "README.MD",
        "_drafts/j.qmd",
        "k.qmd",
        "k.md",
        "linked.Rmd",
        "part.markdown",
        "old/l.MD",
    ]
    site = make_site(
        HOME
        | dict.fromkeys([*unread, *doubted, *silent], text)
        | {
            "requirements.txt": "sphinx",
            "m.md": "[Source](linked.Rmd)\n\n```{include} part.markdown\n```",
            "conf.py": CONF + 'exclude_patterns = ["old"]',
        }
    )
    assert_said(site.problems, {f"{name}:1": "makes no page" for name in unread})
    assert "save it as plain text named d.md" in site.problems[3]
    assert_said(notes(site), {f"{name}:1": "this file" for name in doubted})


def test_pictures_that_nothing_names(make_site):
    pictures = ["me.svg", "plot.svg", "people/li/li.svg", "people/bo.svg", "people/cy/photo.svg"]
    pictures += ["people/di/plot.svg", "projects/tea/featured.svg"]
    site = make_site(
        HOME
        | dict.fromkeys(pictures, PICTURE)
        | {
            "people/li/index.md": "---\nname: Li Wen\n---\n",
            "people/bo.md": "---\nname: Bo Ek\n---\n",
            "people/di/index.md": "---\nname: Di Oz\n---\n![A plot](plot.svg)",
            "projects/tea/index.md": "# Tea",
        }
    )
    wanted = {
        "me.svg:1": '"photo: me.svg" to index.md',
        "people/li/li.svg:1": '"photo: li.svg" to people/li/index.md',
        "people/bo.svg:1": '"photo: bo.svg" to people/bo.md',
        "people/cy/photo.svg:1": "a profile",
        "projects/tea/featured.svg:1": '"image: featured.svg"',
    }
    assert_said(notes(site), wanted)
    assert_said(notes(build(site.root)), wanted)


def test_pages_in_the_wrong_place(make_site):
    near = [
        "papers/wen2024gauges",
        "papers/gauges",
        "papers/wen-2024-guages",
        "Paper/Wen_2024_Gauges",
    ]
    dated = "---\ndate: 2025-03-01\n---\nWords."
    site = make_site(
        HOME
        | {
            f"{name}.md": "Words."
            for name in [*near, "papers/reading", "papers/index", "project/a"]
        }
        | {"refs.bib": BIB, "news/prize.md": dated, "_posts/b.md": dated, "news/about.md": "Words."}
    )
    assert site.problems == []
    assert_said(
        notes(site),
        {f"{name}.md:1": "rename it to papers/wen-2024-gauges-" for name in near}
        | {
            "papers/reading.md:1": "ordinary page",
            "project/a.md:1": "projects/",
            "news/prize.md:2": "{news}",
            "_posts/b.md:2": "posts/",
        },
    )


def test_keys_that_do_nothing(make_site):
    keys = {
        "categories: tea": 'write "tags"',
        "weight: 3": 'write "order"',
        "github: https://example.org": '"links:"',
        "role: Reader": "only a profile",
        "affiliations: MIT": "only a paper's own page",
        "layout: post": "remove it",
        "author: Jo Guest": "people/jo-guest.md",
    }
    post = "\n".join(["---", *keys, "hide-toc: true", "thumbnail:", "# subtitle: x", "---"])
    site = make_site(
        {
            "index.md": "---\nname: Ada Okafor\ntags: tea\n---\n",
            "people/bo.md": "---\nname: Bo Ek\nsummary: Words.\n---\n",
            "posts/a.md": post,
        }
    )
    assert site.problems == []
    wanted = {f"posts/a.md:{line}": words for line, words in enumerate(keys.values(), 2)}
    assert_said(notes(site), wanted | {"index.md:3": "tags", "people/bo.md:3": "makes no page"})


def test_authors_and_descriptions_of_other_generators_are_used(make_site):
    typed = ["author: Wen, Li", "authors: [li]", "author:\n- name: Li Wen\n  orcid: x"]
    typed += ["author: Ada Okafor and Li Wen", "Author: Ada Okafor, Li Wen"]
    site = make_site(
        HOME
        | {"people/li/index.md": "---\nname: Li Wen\n---\n"}
        | {f"posts/{n}.md": f"---\n{a}\ndescription: Why.\n---\n" for n, a in enumerate(typed)}
    )
    assert (site.problems, notes(site)) == ([], [])
    for n in range(len(typed)):
        assert site.texts(f"posts/{n}.html", ".sf-byline")[0].endswith("Li Wen")
        assert site.texts(f"posts/{n}.html", ".sf-lead") == ["Why."]


def test_settings_that_are_nearly_ours(make_site):
    conf = [
        'scholarfolo_accent = "teal"',
        'SCHOLARFOLIO_LOOK = "sidebar"',
        'footer = "Hello"',
        'langauge = "de"',
        'title = "Tides"',
        "project = title",
        "year = 2025",
    ]
    site = make_site(HOME | {"conf.py": CONF + "\n".join(conf)})
    assert_said(
        site.problems, {"conf.py:2": "scholarfolio_accent", "conf.py:3": "scholarfolio_look"}
    )
    assert_said(notes(site), {"conf.py:4": "scholarfolio_footer", "conf.py:5": '"language"'})


def test_names_with_spaces(make_site):
    text = """
        # A

        ![One](Screen Shot (2) at 10.00.01.svg "A title") ![Two](my\\ plot.svg)
        [Data](files/tide tables.csv) [Page](my notes.md#part) [Far](https://example.org/a b.pdf)

        As shown [1](see Fig. 2), [sic](try example.com) and `![x](a b.png)`.
    """
    files = dict.fromkeys(["Screen Shot (2) at 10.00.01.svg", "my plot.svg"], PICTURE)
    site = make_site(
        HOME | files | {"a.md": text, "files/tide tables.csv": "1", "my notes.md": "# N\n## Part"}
    )
    assert (site.problems, notes(site), site.dead_links()) == ([], [], [])
    assert [image["alt"] for image in site.page("a.html").select("main img")] == ["One", "Two"]
    assert site.texts("a.html", "main p > a[href]:not(:has(img))") == ["Data", "Page", "Far"]
    assert "[1](see Fig. 2), [sic](try example.com)" in site.text("a.html")


SLIPS = {
    "dollars": ("Words.\n$$\nE = mc^2", 2, "$$ is not closed"),
    "dollars-in-line": ("We find $$E = mc^2 here.", 1, "$$ is not closed"),
    "dollars-before-formula": ("$$ a = b and $\\alpha$", 1, "$$ is not closed"),
    "dollars-before-display": ("$$ a = b\n\nSome text.\n\n$$ c = d $$", 1, "$$ is not closed"),
    "cell": ("| a | b |\n|---|---|\n| 1 | 2 |\n| 1 | `x|y` |", 4, "more cells"),
    "heading-row": ("| a | b |\n|---|\n| 1 | 2 |", 1, "not shown as a table"),
    "picture": ("One\n![x] (a.png)", 2, "picture is shown as typed"),
    "obsidian": ("![[a.png]]", 1, "picture is shown as typed"),
    "footnote": ("One\ntwo[^a].", 2, "[^a] has no text"),
    "numbered-footnote": ("One[^1] two[^2].\n\n[^1]: A note.", 1, "[^2] has no text"),
    "role": ("One\n*two\nthree* `a\nb` {person}`nobody`", 4, "nobody"),
    "link": ("> - One\n>   two\n>   [three](nowhere.md)", 3, "nowhere"),
    "image": (":::{note}\n\nOne $a\n+b$\n![x](nowhere.png)\n:::", 5, "nowhere"),
}


def test_a_slip_is_reported_at_its_own_line_on_every_build(make_site):
    site = make_site(HOME | {f"{name}.md": text for name, (text, *_) in SLIPS.items()})
    wanted = {f"{name}.md:{line}": words for name, (_, line, words) in SLIPS.items()}
    assert_said(site.problems, wanted)
    assert_said(build(site.root).problems, wanted)
    assert "two[^a]." in site.text("footnote.html")


def test_what_is_hidden_or_no_slip_is_silent(make_site):
    slips = "\n\n".join(text for text, *_ in SLIPS.values()) + "\n\n:::\n"
    site = make_site(
        HOME
        | {
            "comment.md": f"<!--\n{slips}\n-->",
            "draft.md": f"::::{{only}} draft\n{slips}\n::::",
            "code.md": f"```\n{slips}\n```",
            "prices.md": "Lunch ($$) or dinner ($$$), \\$\\$ x = 1, $HOME, US$5.",
            "table.md": "| a | b |\n|---|---|\n| 1 | 2 | |\n| 1 | 2 | <!-- x | y -->\n| 1 | \\| |",
        }
    )
    assert (site.problems, notes(site)) == ([], [])


def test_a_stray_fence_closes_nothing(make_site):
    site = make_site(HOME | {"a.md": ":::{note}\nOne\n:::\n:::\n\nTwo\n\n:::{talk} T\n:::\n"})
    assert_said(site.problems + notes(site), {"a.md:4": "closes nothing"})


def test_circles_of_includes_and_substitutions(tmp_path):
    def include(name, options=""):
        return f"```{{include}} {name}\n{options}```\n\n"

    files = {
        "conf.py": CONF + 'myst_enable_extensions = ["substitution"]\n'
        'myst_substitutions = {"x": "{{ y }}", "y": "{{ x }}"}',
        "twice.md": "# T\n\nOnce.\n\n" + include("twice.md") + include("./twice.md"),
        "ring.md": include("_parts/a.txt"),
        "_parts/a.txt": include("_parts/b.txt"),
        "_parts/b.txt": "Words.\n\n" + include("/ring.md"),
        "shifted.md": include("shifted.md", ":heading-offset: 1\n"),
        "own-part.md": include("own-part.md", ":start-line: 4\n") + "Twice.",
        "own-source.md": include("own-source.md", ":literal:\n"),
        "rest.rst": "T\n=\n\n.. include:: rest.rst\n",
        "names.rst": "T\n=\n\n|a|\n\n.. |a| replace:: |a|\n",
        "names-md.md": "{{ x }}",
        "mixed.md": "```{eval-rst}\n.. include:: mixed.md\n   :parser: myst_parser.sphinx_\n```\n",
    }
    write_files(tmp_path, HOME | files)
    problems = run_build(tmp_path, tmp_path / "_build/out", tmp_path / "_build/doctrees").problems
    circles = {each.location.file for each in problems if "itself" in each.message}
    assert circles == {
        *("twice.md", "_parts/b.txt", "shifted.md", "rest.rst", "names.rst", "names-md.md"),
        "mixed.md",
    }
    assert not any(each.location.file.startswith("own") for each in problems)
    assert (tmp_path / "_build/out/twice.html").read_text("utf-8").count("<p>Once.") == 1


@pytest.mark.parametrize(
    ("language", "typed", "shown"),
    [
        ("fr", "l'*eau*, l'`os`, d'[ici](https://example.org), qu'« il »", "l’eau, l’os, d’ici, qu’«"),
        ("it", "un po' di tè, e un po'.", "un po’ di tè, e un po’."),
        ("de", "Ich fass' Hans' Buch, ein 'Zitat' der '80er", "fass’ Hans’ Buch, ein ‚Zitat‘ der ’80er"),
        ("nl", "'s ochtends in 's-Hertogenbosch", "’s ochtends in ’s-Hertogenbosch"),
        ("en", "*Nature*'s 'it's so' rock 'n' roll, '22", "Nature’s ‘it’s so’ rock ’n’ roll, ’22"),
    ],
)  # fmt: skip
def test_an_apostrophe_stays_one(make_site, language, typed, shown):
    site = make_site(HOME | {"a.md": f"# A\n\n{typed}\n\n`l'a`"}, language=language)
    assert shown in site.text("a.html")
    assert "l'a" in site.text("a.html")


def test_markdown_in_front_matter(make_site):
    post = """
        ---
        title: On *Patella* and $x_i + y_i$ in my_file_name
        summary: A **first** [look](https://example.org) at `$a$` <b>, 2 * 3 \\*.
        date: 2025-03-01
        downloads: pdf
        ---
    """
    home = "---\nname: Ada Okafor\nrole: Editor of *Tides*\ninterests: [_E. coli_, C*]\n---\n"
    site = make_site({"index.md": home, "posts/a.md": post}, html_baseurl="https://example.org")
    assert (site.problems, notes(site)) == ([], [])
    page = site.page("posts/a.html")
    assert (page.h1.em.text, bool(page.h1.math)) == ("Patella", True)
    assert page.title.text.startswith("On Patella and")
    assert "my_file_name" in page.title.text
    assert site.texts("posts/a.html", ".sf-lead :is(b, strong, a, code)") == [
        "first",
        "look",
        "$a$",
    ]
    assert "A first look at $a$ &lt;b&gt;, 2 * 3 *." in site.read("feed.xml")
    assert "On Patella" in PdfReader(site.out / "posts/a.pdf").pages[0].extract_text()
    assert "Editor of Tides" in site.text("index.html")
    assert re.search(r"E\. coli\W+C\*", site.text("index.html"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("“Tides: a study”", "Tides: a study"),
        ("‘O’Neill’", "O’Neill"),
        ("„Gezeiten“", "Gezeiten"),
        ('"Ranked #1”', "Ranked #1"),
        ("“Tides” and “Waves”", "“Tides” and “Waves”"),
        ("'“Tides”'", "“Tides”"),
        ('"The “Tides”"', "The “Tides”"),
        ("[“a”, ‘b’]", ["a", "b"]),
        ("\n- “a: b”\n- ”c”", ["a: b", "c"]),
    ],
)
def test_curly_quotes_round_a_value(typed, meant):
    matter = read_front_matter(f"---\nkey: {typed}\n---\n", "a.md")
    data = matter.values["key"].data
    assert (data if isinstance(data, str) else [each.data for each in data]) == meant
    assert matter.problems == []


def test_curly_quotes_round_items_and_options(make_site):
    talk = ":::{talk} T\n:when: “2020”\n:people: “Ada Okafor”, “Li Wen”\n:note: “Superb”\n:::"
    site = make_site(
        HOME
        | {
            "people/li.md": "---\nname: « Li Wen »\n---\n",
            "posts/a.md": f"---\ntags: “tea, green”, ‘tides’\n---\n{talk}",
        }
    )
    assert site.problems == []
    assert sorted(path.name for path in site.out.glob("tags/t*")) == ["tea-green", "tides"]
    assert "“Superb”" in site.text("posts/a.html")
    assert "«" not in site.text("posts/a.html")


def test_no_control_character_reaches_any_output(tmp_path):
    odd = "a\x01b\x0bc\x1bd\x7fe\x90f\u2028g"
    cell = {
        "cell_type": "markdown",
        "id": "a",
        "metadata": {},
        "source": f"# N\n\n:::{{talk}} N\n:at: {odd}\n:when: 2020\n:::",
    }
    write_files(
        tmp_path,
        {
            "conf.py": f'extensions = ["myst_nb", "scholarfolio"]\nproject = copyright = {odd!r}\n'
            f'scholarfolio_footer = {odd!r}\nscholarfolio_labels = {{"Talks": {odd!r}}}',
            "index.md": f'---\nname: Ada Okafor\nrole: {odd}\nsummary: "a\\ab"\nhtml_x: "\\a"\n---\n'
            f"{odd} &#1; &#12;\n\n:::{{talk}} {odd}\n:at: {odd}\n:when: 2025\n:::\n\n"
            "```{include} part.txt\n```\n\n```{literalinclude} part.txt\n```\n\n"
            "```{raw} html\n:file: part.txt\n```\n\n```{csv-table}\n:file: cells.csv\n```\n",
            "part.txt": f":::{{award}} A\n:at: {odd}\n:when: 2024\n:::",
            "cells.csv": "a\x01b,c",
            "rest.rst": f"T\n=\n\n{odd} \\*kept\\*\n",
            "book.ipynb": json.dumps(
                {"cells": [cell], "metadata": {"colab": "x"}, "nbformat": 4, "nbformat_minor": 5}
            ),
            "refs.bib": f"@misc{{k, author={{Okafor, Ada and B{odd}, C}}, year=2024, title={{{odd}}},"
            f" abstract={{{odd} &#7; ^^A}}, keywords={{{odd}}}, url={{https://a.org/\x01}}}}",
        },
    )
    site = build_apart(tmp_path)
    assert (site.problems, notes(site)) == ([], [])
    assert ":when:" not in site.text("book.html")
    assert "ab cdef g *kept*" in site.text("rest.html")
    for name in ("cv.md", "coauthors.csv"):
        done = run_cli("export", name.partition(".")[0], f"_build/{name}", cwd=site.root)
        assert done.returncode == 0, done.stderr
    for path in [*site.out.rglob("*.*"), *site.root.glob("_build/*.*")]:
        if path.suffix in (".html", ".json", ".xml", ".bib", ".ris", ".csv", ".md"):
            text = path.read_text("utf-8")
            assert without_controls(text) == text, path
            assert not re.search(r"\\u00[01]", text), path


@given(st.text())
def test_cleaning_keeps_each_line_where_it_was(text):
    cleaned = without_controls(text.replace("\r", "") + ".")
    assert len(cleaned.splitlines()) == text.count("\n") + 1


def test_a_rebuild_shows_the_day_and_an_edit_that_keeps_size_and_time(make_site, monkeypatch):
    def on(day):
        moment = datetime.datetime(2026, 3, day, 12, tzinfo=datetime.UTC)
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(moment.timestamp())))

    on(1)
    pages = {
        "day.md": "---\ndownloads: pdf\n---\nAs of {sub-ref}`today`.",
        "rest.rst": "T\n=\n\nAs of |today|.",
        "text.md": "```{include} part.txt\n```",
        "code.md": "```{literalinclude} part.txt\n```",
    }
    site = make_site(HOME | pages | {"part.txt": "Old words"})
    before = (part := site.root / "part.txt").stat()
    part.write_text("New words")
    os.utime(part, ns=(before.st_atime_ns, before.st_mtime_ns))
    on(2)
    build(site.root)
    assert all("Mar 02, 2026" in site.text(name) for name in ("day.html", "rest.html"))
    assert all("New words" in site.text(name) for name in ("text.html", "code.html"))
    cold = build(site.root, out=site.root / "_build" / "cold")
    assert [name for name in differences(site.out, cold.out) if ".doctrees" not in name] == []


def test_a_new_post_keeps_its_formula(tmp_path):
    write_files(tmp_path, HOME | {"conf.py": CONF})
    title = r"Why $p < 0.05$ and \(\alpha_i\) cost $5 or $6"
    assert run_cli("new", "post", title, cwd=tmp_path).returncode == 0
    site = build(tmp_path)
    [post] = site.out.glob("posts/why*.html")
    assert site.problems == []
    assert len(site.page(post).select("h1 math")) == 2
    assert "cost $5 or $6" in site.page(post).h1.text


def test_plain_text_that_a_command_writes_stays_plain(make_site):
    front = as_yaml({"name": "Ada Okafor", "role": "Keeper of __init__ and *.md*, $x_i$"})
    site = make_site({"index.md": f"---\n{front}---\n"})
    assert "Keeper of __init__ and *.md*, x_i" in site.text("index.html")


def test_front_matter_that_is_not_read_as_typed(make_site):
    pages = {
        "toml.md": '+++\ntitle = "T"\n+++\n',
        "dash.md": "—\ntitle: T\n—\n",
        "twice.md": "---\ntitle: T\nTitle: U\n---\n",
    }
    wanted = {"toml.md:1": "three plain", "dash.md:1": "three plain", "twice.md:3": "twice"}
    assert_said(make_site(HOME | pages).problems, wanted)


def test_a_translation_has_its_own_markup_and_slips(make_site):
    site = make_site(
        HOME
        | {
            "posts/a.md": "---\ntitle: On *Patella*\ndescription: Why.\nlayout: post\n---\n$$ a = b",
            "posts/a.de.md": "---\nsummary: “Wa*r*um”\nweight: 1\n---\nEins\nzwei[^x]",
        },
        scholarfolio_languages=["en", "de"],
    )
    assert_said(site.problems, {"posts/a.md:6": "$$", "posts/a.de.md:6": "[^x]"})
    said = [note for note in notes(site) if note.startswith("posts")]
    assert_said(said, {"posts/a.md:4": "layout", "posts/a.de.md:3": "weight"})
    assert site.texts("de/posts/a.html", "h1 em, .sf-lead") == ["Patella", "Warum"]
