"""What Windows and macOS do differently. Linux is made to do the same."""

import builtins
import contextlib
import errno
import io
import mimetypes
import os
import subprocess
import sys
import threading
import unicodedata

import httpx
import pytest
from PIL import Image
from samples import ADA
from support import CONF, REPO, build, run_cli, write_files

from scholarfolio.model.problems import UserError
from scholarfolio.preview.server import State, open_server

Image.new("RGB", (4, 4)).save(_data := io.BytesIO(), "PNG")
PICTURE = _data.getvalue()


@pytest.fixture
def case_ignored(tmp_path, monkeypatch):
    """Under tmp_path, a name finds a file in any case, and a file keeps the case it was made with."""
    listdir, top = os.listdir, f"{tmp_path}/"

    def find(path):
        if not isinstance(path, str | os.PathLike) or not str(path).startswith(("/", "..")):
            return path
        if not (path := os.path.abspath(path)).startswith(top):  # noqa: PTH100
            return path
        found = str(tmp_path)
        for part in str(path).removeprefix(top).split("/"):
            with contextlib.suppress(OSError, ValueError, StopIteration):
                part = next(name for name in listdir(found) if name.lower() == part.lower())
            found += f"/{part}"
        return found

    def finding(call):
        return lambda path=".", *args, **options: call(find(path), *args, **options)

    if sys.platform == "linux":
        for name in [
            "access",
            "chmod",
            "listdir",
            "lstat",
            "mkdir",
            "rmdir",
            "scandir",
            "stat",
            "unlink",
            "utime",
        ]:
            monkeypatch.setattr(os, name, finding(getattr(os, name)))
        monkeypatch.setattr(builtins, "open", finding(open))
        monkeypatch.setattr(io, "open", builtins.open)
        rename = finding(os.rename)
        monkeypatch.setattr(os, "rename", lambda a, b: rename(a, f"{find(b.parent)}/{b.name}"))


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


def test_a_rename_of_case_alone_gives_what_a_cold_build_does(case_ignored, make_site):
    pages = {"About.md": "# About", "Talks/one.md": "# One", "Notes/old.md": "# Old"}
    root = make_site({"index.md": "# Home", **pages}).root
    for old in ("About.md", "Talks", "Notes"):
        (root / old).rename(root / "moving").rename(root / old.lower())
    (root / "notes/old.md").rename(root / "notes/new.md")
    names = listing(build(root).out)
    assert {"about.html", "talks/one.html", "notes/new.html"} <= set(names)
    assert names == listing(build(root, out=root.parent / "cold").out)


#: Each way to name a file: its ending, and a page that names it on its third line.
WAYS = {
    "field": (".png", "---\ntags: []\nimage: {}\n---\n# T"),
    "image": (".png", "# T\n\n![A]({})"),
    "figure": (".png", "# T\n\n:::{{figure}} {}\n:::"),
    "html": (".png", '# T\n\n<p align="center"><img src="{}"></p>'),
    "link": (".pdf", "# T\n\n[A]({})"),
    "download": (".pdf", "# T\n\n{{download}}`{}`"),
    "option": (".pdf", "# T\n:::{{talk}} A\n:slides: {}\n:when: 2020\n:::"),
    "include": (".txt", "# T\n\n:::{{include}} {}\n:::"),
    "code": (".txt", "# T\n\n:::{{literalinclude}} {}\n:::"),
    "table": (".csv", "# T\n:::{{csv-table}}\n:file: {}\n:::"),
    "page": (".md", "# T\n\n[A]({})"),
}


def naming(stem):
    return {f"{way}.md": text.format(stem + end) for way, (end, text) in WAYS.items()}


def files_named(stem):
    texts = {".pdf": "%PDF", ".txt": "Words", ".csv": "a,b", ".md": "# Page"}
    return {stem + end: content for end, content in {".png": PICTURE, **texts}.items()}


@pytest.mark.parametrize("typed", ["Files/tide", "files/Tide"])
def test_a_name_in_the_wrong_case_is_a_problem_here_as_on_the_host(case_ignored, make_site, typed):
    conf = f'{CONF}html_favicon = "{typed}.png"\nscholarfolio_files = ["{typed}.txt"]\n'
    bib = f"@misc{{k, title = {{T}}, year = 2020, pdf = {{{typed}.pdf}}}}"
    files = {"conf.py": conf, "index.md": "# Home", "refs.bib": bib}
    site = make_site({**files, **naming(typed), **files_named("Files/Tide")})
    places = {line.partition(": ")[0] for line in site.problems}
    assert places >= {"conf.py:2", "conf.py:3", "refs.bib:1", *(f"{way}.md:3" for way in WAYS)}
    for way in ("field", "image"):
        [line] = (line for line in site.problems if line.startswith(f"{way}.md"))
        assert 'did you mean "Files/Tide.png"? A host tells capitals from small letters' in line
    assert sorted(build(site.root).problems) == sorted(site.problems)


def test_a_file_of_a_set_name_counts_only_in_that_case(case_ignored, make_site):
    home = f"{ADA}:::{{talk}} Tides\n:when: 2020\n:::"
    site = make_site({"index.md": home, "CV.pdf": "private", "_static/Custom.css": ""})
    assert (site.out / "cv.pdf").read_bytes().startswith(b"%PDF")
    assert "custom.css" not in site.read("index.html")


@pytest.mark.parametrize(("typed", "saved"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accent_finds_its_file_in_either_form(make_site, typed, saved):
    pages = naming(unicodedata.normalize(typed, "Zoë/café"))
    files = files_named(unicodedata.normalize(saved, "Zoë/café"))
    del pages["table.md"]  # docutils opens this one
    if saved == "NFD":  # Sphinx reads no page of such a name on Linux, and says so
        del pages["page.md"], files[unicodedata.normalize(saved, "Zoë/café.md")]
    site = make_site({"index.md": "# Home", **pages, **files})
    assert site.problems == [] and site.dead_links() == []


def test_a_picture_may_be_named_with_backslashes(make_site):
    site = make_site({"index.md": "# Home\n\n![A](files\\dot.png)", "files/dot.png": PICTURE})
    assert site.problems == [] and site.page("index.html").select("img[src$='dot.png']")


def lock(monkeypatch, *paths):
    """As a viewer does on Windows: the files can be read, but not changed, replaced or deleted."""

    def guarded(call, touches):
        def guard(*args, **options):
            if (path := touches(*args, **options)) and str(path) in map(str, paths):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return call(*args, **options)

        return guard

    opening = guarded(open, lambda file, mode="r", *_, **__: {*"w+"} & {*mode} and file)
    monkeypatch.setattr(builtins, "open", opening)
    monkeypatch.setattr(io, "open", opening)
    monkeypatch.setattr(os, "unlink", guarded(os.unlink, lambda path, **_: path))
    monkeypatch.setattr(os, "replace", guarded(os.replace, lambda _, path: path))


def test_files_open_in_a_viewer_are_reported_and_mended_by_the_next_build(make_site, monkeypatch):
    home = ADA + ":::{{talk}} Tides\n:when: 2020\n:slides: a.pdf\n:poster: {}\n:::"
    site = make_site({"index.md": home.format("b.pdf"), "a.pdf": "1", "b.pdf": "2"})
    write_files(site.root, {"index.md": home.format("a.pdf").replace("Tides", "Ebb"), "a.pdf": "3"})
    old = (site.out / "cv.pdf").read_bytes()
    with monkeypatch.context() as viewer:
        lock(viewer, *(site.out / name for name in ("cv.pdf", "a.pdf", "b.pdf")))
        problems = build(site.root).problems
    assert [line.partition(":")[0] for line in problems] == ["a.pdf", "b.pdf", "cv.pdf"]
    assert all("close any program that has it open" in line for line in problems)
    assert "Ebb" in site.text("index.html")
    assert build(site.root).problems == []
    assert site.read("a.pdf") == "3" and not (site.out / "b.pdf").exists()
    assert (site.out / "cv.pdf").read_bytes() != old


def test_a_picture_open_in_a_viewer_is_a_problem_only_if_it_must_change(make_site, monkeypatch):
    tags = Image.Exif()
    tags[0x8825] = {1: "N", 18: "Atlantis"}
    Image.new("RGB", (4, 4)).save(photo := io.BytesIO(), "JPEG", exif=tags)
    files = {"index.md": "# Home", "b.jpg": photo.getvalue()}
    site = make_site(files, scholarfolio_files=["b.jpg"])
    (site.out / "b.jpg").write_bytes(photo.getvalue())  # as a killed build leaves it
    write_files(site.root, {"dot.png": PICTURE})
    write_files(site.out, {"dot.png": PICTURE})
    settings = {"scholarfolio_files": ["b.jpg", "dot.png"]}
    with monkeypatch.context() as viewer:
        lock(viewer, site.out / "b.jpg", site.out / "dot.png")
        (problem,) = build(site.root, **settings).problems
    assert problem.startswith("b.jpg") and "close any program" in problem
    assert build(site.root, **settings).problems == []
    assert b"Atlantis" not in (site.out / "b.jpg").read_bytes()


def test_an_export_that_is_open_in_word_is_kept(tmp_path, monkeypatch):
    from scholarfolio.cli.app import main

    write_files(tmp_path, {"conf.py": CONF, "index.md": ADA, "mine.docx": "old"})
    lock(monkeypatch, tmp_path / "mine.docx")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["scholarfolio", "export", "cv", "mine.docx"])
    with pytest.raises(SystemExit, match=r"mine\.docx: .* close any program that has it open"):
        main()
    assert listing(tmp_path) == ["conf.py", "index.md", "mine.docx"]
    assert (tmp_path / "mine.docx").read_text() == "old"


@pytest.mark.parametrize(
    "args",
    [
        ["check"],
        ["init", "Łukasz", "--name", "Łukasz Nowak"],
        ["add", "paper.bib"],
        ["export", "cv", "Łukasz.md"],
        ["export", "Łukasz", "cv.md"],
    ],
    ids=" ".join,
)
def test_piped_output_is_utf8_whatever_the_code_page(tmp_path, args):
    paper = "@misc{k, author = {Łukasz Nowak}, title = {By Łukasz}, year = 2020}"
    home = "---\nname: Łukasz Nowak\n---\n"
    write_files(tmp_path, {"conf.py": CONF, "index.md": home, "paper.bib": paper})
    result = run_cli(*args, cwd=tmp_path, env={"PYTHONIOENCODING": "cp1252"})
    assert "Łukasz" in result.stdout + result.stderr and "Traceback" not in result.stderr


def test_a_new_page_takes_no_name_that_windows_reserves(tmp_path):
    write_files(tmp_path, {"conf.py": CONF, "index.md": ADA})
    run_cli("new", "project", "AUX", cwd=tmp_path)
    assert listing(tmp_path / "projects") == ["aux-project.md"]


def test_an_old_python_is_told_so_before_anything_is_installed(tmp_path):
    write_files(tmp_path, {"run.py": (REPO / "run.py").read_bytes()})
    code = "import runpy, sys, venv; sys.version_info = (3, 10, 9); runpy.run_path('run.py')"
    command = [sys.executable, "-c", code]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and result.stderr.startswith("scholarfolio needs Python 3.11")
    assert listing(tmp_path) == ["run.py"]


def test_the_preview_serves_scripts_whatever_the_system_calls_them(tmp_path, monkeypatch):
    write_files(tmp_path, {"search.js": ""})
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    with open_server(tmp_path, 0, State()) as server:
        threading.Thread(target=server.handle_request).start()
        reply = httpx.get(f"http://127.0.0.1:{server.server_port}/search.js", trust_env=False)
        with pytest.raises(UserError, match="in use"):
            open_server(tmp_path, server.server_port, State())
    assert reply.headers["Content-Type"].endswith("/javascript")
