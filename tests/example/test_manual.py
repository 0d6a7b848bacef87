"""The example site builds cleanly, and the manual's examples work."""

import io
import re
import shlex

import pytest
from PIL import Image
from support import CONF, EXAMPLE_URL, REPO, run_cli, write_files
from typer.main import get_group

from scholarfolio.cli.app import app
from scholarfolio.content.reading.pages import AUTHOR_KEYS, PAGE_KEYS, PROJECT_KEYS
from scholarfolio.content.reading.profiles import PROFILE_KEYS
from scholarfolio.content.reading.when import read_when
from scholarfolio.ext.features.landing.blocks import BLOCKS
from scholarfolio.ext.features.lists import LISTS
from scholarfolio.i18n.formats import format_when
from scholarfolio.i18n.labels import load_labels
from scholarfolio.model.entry import FIELDS
from scholarfolio.model.presets import PRESETS

EXAMPLE = re.compile(r"^(`{3,})\{code-block\}.*\n:caption: (\S+)\n((?s:.*?))^\1$", re.MULTILINE)
PAGES = {path.name: path.read_text("utf-8") for path in sorted((REPO / "docs").glob("*.md"))}
COMMAND = re.compile(r"python3 run\.py (\w[^`#\n]*)")
#: The sessions of run.py that are not the command of the same name.
SESSIONS = ("bench", "docs", "pictures", "tests", "upgrade")
#: What the options in the manual's tables refer to.
SAMPLE = {
    "index.md": "---\nname: Ada Okafor\n---\n",
    "people/li-wen/index.md": "---\nname: Li Wen\ngroup: Students\njoined: 2020\n---\n",
    "cv.md": "# CV\n\n:::{grant} Tides\n:when: 2024 - 2090\n:amount: $5\n:type: journal\n:tags: tea, tides\n:::\n"
    ":::{mentoring} Li Wen\n:when: 2024\n:degree: PhD\n:::\n",
    "refs.bib": "@article{okafor2025tides, author = {Okafor, Ada and Wen, Li}, title = {Tides},"
    " journal = {Waves}, year = 2025, keywords = {tea, tides}, selected = {true}}",
}


def files_of(name):
    """The site that a page's examples make. Examples for one file follow each other in it."""
    files = {"conf.py": CONF}
    for _, file, text in EXAMPLE.findall(PAGES[name]):
        old = files.get(file, "")
        files[file] = f"{old}\n{text}" if old else text
    for file, text in list(files.items()):
        for picture in re.findall(r"[\w/-]+\.(?:jpg|png)", text):
            Image.new("RGB", (8, 8)).save(
                data := io.BytesIO(), "PNG" if "png" in picture else "JPEG"
            )
            files[f"{file.rpartition('/')[0] or '.'}/{picture}"] = data.getvalue()
    return {"index.md": "# Home", **files}


def commands_in(text):
    """Each command that a text shows, as the words that scholarfolio gets."""
    for line in COMMAND.findall(text):
        name, *rest = shlex.split(line)
        assert name == "upgrade" or "--" not in rest, line  # an older site's run.py needs it
        if name not in SESSIONS and "--help" not in rest:
            yield [name, *rest]


def section(name, heading):
    return PAGES[name].partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def test_the_site_has_no_problem_and_no_dead_link(example):
    assert example.problems == []
    assert example.dead_links() == []


def test_each_profile_links_to_its_own_cv_or_else_the_one_that_was_made(example):
    made = [path.relative_to(example.out) for path in example.out.glob("people/*/cv.pdf")]
    assert made
    for cv in made:
        links = example.page(cv.with_name("index.html")).select(".sf-profile a")
        (link,) = [link for link in links if link.get_text().strip().startswith("CV")]
        assert link["href"].startswith("https://") or link["href"].endswith(cv.as_posix())


@pytest.mark.parametrize("name", [name for name, text in PAGES.items() if EXAMPLE.search(text)])
def test_a_pages_examples_make_a_sound_site(make_site, name):
    assert make_site(files_of(name)).problems == []


def test_each_command_that_is_shown_is_understood():
    text = "\n".join([*PAGES.values(), (REPO / "README.md").read_text("utf-8")])
    commands = list(commands_in(text))
    assert len(commands) > 30
    for name, *words in commands:
        get_group(app).commands[name].make_context(name, words)


@pytest.mark.parametrize(
    "name", ["designs.md", "documents.md", "funders.md", "private.md", "profile.md", "projects.md"]
)
def test_a_pages_commands_work(tmp_path, name):
    write_files(site := tmp_path / "site", {"conf.py": CONF, **SAMPLE})
    commands = [words for words in commands_in(PAGES[name]) if words[0] in ("new", "export")]
    assert commands
    for words in commands:
        if "--font" in words:  # this machine may have no Arial
            words[words.index("--font") + 1] = "Computer Modern"
        done = run_cli(*words, cwd=site)
        assert done.returncode == 0, done.stderr


def test_the_table_of_dates():
    rows = re.findall(
        r"^\| `(.+)` \| (.+) \|$", section("profile.md", "Write a date"), re.MULTILINE
    )
    assert len(rows) > 5
    assert [
        (typed, format_when(read_when(typed)[0], load_labels("en", {}))) for typed, _ in rows
    ] == rows


def test_the_table_of_times(make_site):
    times = re.findall(r"^\| `(.+?)` \|", section("events.md", "Write a time"), re.MULTILINE)
    assert len(times) > 3
    events = "".join(f":::{{event}} Seminar\n:when: {time}\n:::\n" for time in times)
    assert (
        make_site({"index.md": f"# Home\n\n{events}"}, scholarfolio_timezone="UTC").problems == []
    )


def test_the_reference_lists_every_option(example):
    listed = example.texts("docs/reference.html", "#options-of-lists td:nth-child(2)")
    for module in [*LISTS.values(), *BLOCKS.values()]:
        assert (", ".join(module.OPTIONS) or "none") in listed


def test_each_option_of_a_list_has_an_example_that_works(make_site):
    shown = re.findall(r"`(:([\w-]+):[^`]*)`", section("reference.md", "Options of lists"))
    assert {name for _, name in shown} == {name for each in LISTS.values() for name in each.OPTIONS}
    page = "# Lists\n\n"
    for line, name in shown:
        takers = (kind for kind, module in LISTS.items() if name in module.OPTIONS)
        kind = "entries" if line == ":sort: start" else next(takers)
        page += f":::{{{kind}}} {'grant' if kind == 'entries' else ''}\n{line}\n:::\n\n"
    assert make_site({**SAMPLE, "lists.md": page}).problems == []


def test_the_reference_lists_every_key_of_front_matter():
    listed = set(re.findall(r"`([\w-]+)`", section("reference.md", "Front matter")))
    assert listed >= {*PAGE_KEYS, *PROJECT_KEYS, *AUTHOR_KEYS, *PROFILE_KEYS}


def test_the_reference_lists_every_flag(example):
    listed = example.texts("docs/reference.html", "#commands td:first-child")
    flags = {
        each.opts[0] for command in get_group(app).commands.values() for each in command.params
    }
    assert {flag for flag in flags if flag.startswith("--")} <= {cell.split()[0] for cell in listed}


def test_each_link_into_the_manual_arrives(example):
    text = "".join((REPO / name).read_text("utf-8") for name in ("README.md", "CHANGELOG.md"))
    for name, anchor in re.findall(r"\]\((docs/[\w-]+)\.md#?([\w-]*)\)", text):
        assert example.page(f"{name}.html").select(f"#{anchor}" if anchor else "main"), (
            name,
            anchor,
        )


def test_the_reference_lists_every_field_of_an_entry(example):
    listed = example.texts("docs/reference.html", "#fields-of-an-entry td:first-child")
    assert listed == [field.name for field in FIELDS]


def test_the_fictional_lab_is_a_site_apart(example):
    assert "Okafor" not in example.read("publications.json")
    assert "Okafor" in example.read("docs/lab/publications.json")
    assert f"{EXAMPLE_URL}docs/lab/people/" in example.read("docs/lab/sitemap.xml")
    assert example.page("docs/gallery.html").select_one("main a[href='lab/index.html']")
    for name in ("index.html", "people/ada-okafor/index.html", "papers/teacups/index.html"):
        assert "fictional" in example.texts(f"docs/lab/{name}", "footer")[0]
    assert "虚构" in example.texts("docs/lab/zh/index.html", "footer")[0]
    assert example.page("docs/lab/papers/teacups/index.html").select_one("meta[content=noindex]")


@pytest.mark.parametrize("preset", PRESETS)
def test_the_fictional_researcher_is_marked_so_in_each_preset(example, preset):
    folder = example.out / "docs/researcher" / preset
    assert example.page("docs/gallery.html").select(f"a[href='researcher/{preset}/index.html']")
    assert PRESETS[preset].text.family in example.read(folder / "index.html")
    for file in folder.rglob("*.html"):
        assert example.page(file).select_one("meta[name=robots][content=noindex]"), file
        assert "fictional" in example.texts(file, "footer")[0], file
    links = example.page(folder / "index.html").select("main a[href^=http]")
    assert {link["href"].split("/")[2] for link in links} == {"example.org"}


def test_each_path_that_the_architecture_names_exists():
    paths = set(re.findall(r"`(\w+/[\w./]*)`", (REPO / "docs/architecture.md").read_text("utf-8")))
    assert "model/entry.py" in paths
    roots = (REPO, REPO / "src/scholarfolio")
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []
