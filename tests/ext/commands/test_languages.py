"""What check, -W, export and the preview's quick pass do with several languages."""

import subprocess
import sys

from blog_samples import FIT, build_apart, notebook, text_cell
from support import CONF, run_cli, write_files

from scholarfolio.ext.commands.runner import run_build

TWO = CONF + 'scholarfolio_languages = ["en", "de"]\n'


def test_each_problem_is_reported_once_at_its_own_place(tmp_path):
    files = {
        "conf.py": CONF
        + 'scholarfolio_languages = ["en", "de", "French", "it"]\n'
        + 'scholarfolio_footer = {"en": "x", "es": "y"}\nscholarfolio_accent = "nope"\n',
        "refs.bib": "@misc{a, title={A}}\n@misc{a, title={B}}",
        "index.md": "# Lab\n\n[x](nowhere.md) {person}`nobody`\n\n![x](none.png)",
        "it/index.md": "# IT services",
        "a.md": "---\npeople: ghost\ntags: x\n---\n# A\n\n:::{talk} T\n:when: never ever\n"
        ":title-es: X\n:when-de: 2020\n:::\n",
        "a.de.md": "---\nordr: 1\ntags: y\n---\n# A\n\n[x](nirgends.md)",
        "a.es.md": "# A",
        "a.en.md": "# A",
        "b.de.md": "# B",
        "c.rst": "C\n=",
        "c.de.md": "# C",
    }
    write_files(tmp_path, files)
    result = run_cli("check", cwd=tmp_path)
    lines = [line for line in result.stdout.splitlines() if ": " in line]
    problems = [line for line in lines if not line.startswith("Note: ")]
    assert result.returncode == 1
    assert sorted(line.partition(": ")[0] for line in problems) == [
        *("a.de.md:2", "a.de.md:7", "a.en.md:1", "a.es.md:1", "a.md:10", "a.md:2", "a.md:8"),
        *("a.md:9", "b.de.md:1", "c.de.md:1", "conf.py:2", "conf.py:2", "conf.py:3", "conf.py:4"),
        *("index.md:3", "index.md:3", "index.md:5", "refs.bib:2"),
    ]
    for words in (
        "it has no original; add b.md",
        "its original, c.rst, has another ending",
        '":title-es:" needs "es" in scholarfolio_languages; add it there',
        '"it" is not built, since it/index.md is where',
        'Note: a.de.md:3: "tags" is taken from the original',
    ):
        assert words in result.stdout
    command = [sys.executable, "-m", "sphinx", "-q", tmp_path, tmp_path / "_build"]
    warnings = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert len(warnings.splitlines()) == len(problems)


def test_only_a_problem_in_a_translation_fails_a_strict_build(tmp_path):
    write_files(tmp_path, {"conf.py": TWO, "index.md": "# Lab", "a.md": "# A"})
    command = [sys.executable, "-m", "sphinx", "-qW", tmp_path, tmp_path / "_build"]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
    write_files(tmp_path, {"a.de.md": "# A\n\n{nope}`x`"})
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (result.returncode, "a.de.md" in result.stderr) == (1, True)


def test_what_only_one_language_lacks_is_said_or_stood_in_for(make_site):
    site = make_site(
        {
            "conf.py": TWO,
            "index.md": "# Lab\n\n{index}`tides`\n\n$$a$$ (law)",
            "index.de.md": "# Labor\n\nOhne Formel.",
            "a.md": "# A\n\n{eq}`law`",
        }
    )
    assert site.problems == ["a.md:3: WARNING: equation not found: law (in the de/ pages) [ref.eq]"]
    assert (site.out / "de/genindex.html").is_file()
    assert site.dead_links() == []


def test_export_reads_translations(tmp_path):
    files = {
        "conf.py": TWO,
        "index.md": "---\nname: Ada Okafor\n---\n:::{award} Prize\n:title-de: Ehrung\n:when: 2020\n:::",
        "people/kit.md": "---\nname: Kit Orrin\n---\n",
        "people/kit.de.md": "---\nname: Kit Orrin\n---\n",
        "plan.md": "---\ndraft: true\n---\n# Plan\n\n:::{talk} Waves\n:title-de: Wellen\n:::",
        "plan.de.md": "# Vorhaben",
    }
    write_files(root := tmp_path / "site", files)
    for what, flags, words in (
        ("short-cv", ["--language", "de"], ["Ehrung"]),
        ("plan.de.md", [], ["Vorhaben", "Wellen"]),
    ):
        result = run_cli("export", what, tmp_path / "out.md", *flags, cwd=root)
        assert result.returncode == 0, result.stderr
        assert all(each in (tmp_path / "out.md").read_text("utf-8") for each in words)


def test_the_quick_pass_writes_an_open_translation(tmp_path):
    write_files(root := tmp_path / "site", {"conf.py": TWO, "index.md": "# Lab", "a.md": "# A"})
    out, cache = tmp_path / "out", tmp_path / "doctrees"
    run_build(root, out, cache)
    write_files(root, {"index.de.md": "# Labor"})
    assert run_build(root, out, cache, only={"de/a"}).problems == []
    assert "A · Labor" in (out / "de/a.html").read_text("utf-8")


def test_notebooks_are_translated_and_hidden_like_other_pages(tmp_path):
    files = {
        "conf.py": TWO + 'extensions.append("myst_nb")',
        "index.md": "# Lab",
        "posts/fit.ipynb": FIT,
        "posts/a.ipynb": notebook(text_cell("# Spoons"), date="2024-03-01"),
        "posts/a.de.ipynb": notebook(text_cell("# Löffel")),
        "posts/b.ipynb": notebook(text_cell("# B"), draft=True),
        "posts/b.de.ipynb": notebook(text_cell("# Geheim")),
    }
    write_files(tmp_path, files)
    site = build_apart(tmp_path)
    assert site.problems == site.dead_links() == []
    assert all(words in site.text("de/posts/a.html") for words in ("Löffel", "1. März 2024"))
    assert not list(site.out.rglob("b*.html"))
    plots = [site.page(f"{f}posts/fit.html").select('img[src$=".png"]') for f in ("", "de/")]
    assert [f"../{each['src']}" for each in plots[0]] == [each["src"] for each in plots[1]] != []
