import datetime

import pytest
from support import build, run_cli, write_files

from scholarfolio import starter


@pytest.fixture
def site(tmp_path):
    starter.create_site(tmp_path, starter.site_files("Ada Okafor", lab=False))
    return tmp_path


def new(folder, *args):
    result = run_cli("new", *args, cwd=folder)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.strip().removeprefix("Created ")


def test_new_pages_build_at_once_in_the_right_tree(site):
    title = "Costs: $5 & <b> *why* #1"
    assert new(site, "person", "Lí", "Wen") == "people/li-wen/index.md"
    assert new(site, "project", title) == "projects/costs-5-b-why-1.md"
    assert new(site / "people", "post", "Hello") == "../posts/hello.md"
    assert new(site / "people/li-wen", "project", "Index") == "projects/index-project.md"
    assert new(site / "people/li-wen/projects", "post", "Hello") == "../posts/hello.md"
    assert f"date: {datetime.date.today()}\n" in (site / "posts/hello.md").read_text()

    built = build(site)
    assert built.problems == []
    assert "Lí Wen" in built.text("people/index.html")
    assert title in built.text("projects/index.html")
    assert "Hello" in built.text("people/li-wen/posts/index.html")
    for page in built.out.rglob("*.html"):
        assert "published" not in page.read_text("utf-8")
        assert "shows nothing" not in page.read_text("utf-8")


def test_any_title_makes_a_usable_file_name(site):
    assert new(site, "person", "林文") == "people/林文/index.md"
    assert new(site, "post", "word " * 80) == f"posts/{'-'.join(['word'] * 12)}.md"
    assert new(site, "project", "../../up") == "projects/up.md"
    assert build(site).problems == []


@pytest.mark.parametrize(
    ("kind", "title", "existing"),
    [
        ("person", "Ada Okafor", "index.md"),
        ("person", "Li Wen", "people/li-wen.md"),
        ("person", "Li Wen", "people/li-wen/index.md"),
        ("project", "Maps", "projects/maps.md"),
        ("project", "Maps", "projects/maps/index.md"),
        ("post", "Maps!", "posts/maps.rst"),
    ],
)
def test_a_taken_id_is_refused(site, kind, title, existing):
    write_files(site, {existing: f"---\nname: {title}\n---\n"})
    before = {path: path.is_file() and path.read_bytes() for path in site.rglob("*")}
    result = run_cli("new", kind, title, cwd=site)
    assert result.returncode == 1
    assert result.stderr.startswith(f"{existing} already has the id")
    assert {path: path.is_file() and path.read_bytes() for path in site.rglob("*")} == before


def test_mistakes_get_a_sentence(site, tmp_path_factory):
    outside = run_cli("new", "post", "Hello", cwd=tmp_path_factory.mktemp("elsewhere"))
    assert "is not inside a scholarfolio site" in outside.stderr
    assert "no letter or digit" in run_cli("new", "post", "?!", cwd=site).stderr
    assert "'person', 'project', 'post'" in run_cli("new", "talk", "Hello", cwd=site).stderr
