"""A rebuild equals a cold build, byte for byte."""

import io
import json
import os
import random
import shutil
import subprocess
import sys

import pytest
from PIL import Image
from samples import LAB
from support import CONF, differences, write_files

NAMES = ("ada-okafor", "li-wen", "dana-pellow", "kit-orrin")


def sphinx(root, out, *flags):
    # A process each time, as users run it: nothing survives in memory, and hash seeds differ.
    command = [sys.executable, "-m", "sphinx", "-q", *flags, root, out]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stderr


def assert_as_if_cold(root, out, *flags):
    rebuilt = sphinx(root, out)
    shutil.rmtree(cold := out.with_name("cold"), ignore_errors=True)
    assert sorted(sphinx(root, cold, *flags).splitlines()) == sorted(rebuilt.splitlines())
    assert differences(out, cold) == []


class Editor:
    """Each method makes one random edit of the kind that users make."""

    def __init__(self, root, seed):
        self.root, self.random = root, random.Random(seed)

    def pick(self, pattern):
        found = [path for path in sorted(self.root.glob(pattern)) if path != self.root / "index.md"]
        return self.random.choice(found) if found else None

    def word(self):
        return f"w{self.random.randrange(6)}"

    def folder(self):
        return self.pick("people/*/") or self.root

    def paper(self):
        author = self.random.choice(NAMES).replace("-", " ").title()
        bib = self.random.choice([self.root, self.folder()]) / "refs.bib"
        with bib.open("a") as file:
            file.write(
                f"@misc{{{self.word()}, author={{{author}}}, title={{On {self.word()}}}, year=2020, "
                f"doi={{10.5555/{self.word()}}}, keywords={{{self.word()}}}}}\n"
            )

    def delete_paper(self):
        lines = (self.root / "refs.bib").read_text().splitlines(keepends=True)
        (self.root / "refs.bib").write_text(
            "".join(lines[:-1]) if len(lines) > 7 else "".join(lines)
        )

    def person(self):
        name = self.random.choice(NAMES)
        profile = f"---\nname: {name.replace('-', ' ').title()}\nrole: {self.word()}\nphoto: pic.png\n---\n"
        write_files(self.root, {f"people/{name}/index.md": profile + "![Me](pic.png)"})

    def project(self):
        text = f"---\npapers: {self.word()}\nredirect_from: /{self.word()}/\n---\n# About {self.word()}\n"
        write_files(self.folder(), {f"projects/{self.word()}.md": text})

    def entry(self):
        entry = (
            f"\n:::{{talk}} {self.word()}\n:when: 2020\n:papers: shared\n:projects: {self.word()}\n"
            f":slides: pic.png\n\n[Next]({self.word()}.md) {{cite:p}}`{self.word()}` [pic](pic.png)\n:::\n"
        )
        with (self.folder() / f"{self.word()}.md").open("a") as file:
            file.write(entry)

    def paper_page(self):
        text = f"---\nsummary: {self.word()}\nimage: /pic.png\n---\n## {self.word()}\n\n$x^2$\n"
        write_files(self.root, {f"papers/{self.random.choice(['shared', self.word()])}.md": text})

    def post(self):
        text = f"---\ndate: 2021-0{self.random.randint(1, 9)}-01\ntags: {self.word()}\n---\n# {self.word()}\n"
        write_files(self.folder(), {f"posts/{self.word()}.md": text})

    def document(self):
        forms = self.random.choice(["pdf", "docx", "pdf, embed"])
        option = self.random.choice([":style: ieee", ":numbered: down", ":layout: showcase"])
        text = (
            f"---\ndownloads: {forms}\n---\n# {self.word()}\n:::{{publications}}\n{option}\n:::\n"
        )
        write_files(self.folder(), {f"{self.word()}.md": text})

    def landing(self):
        text = (
            f":::{{hero}} {self.word()}\n:image: pic.png\n:::\n:::{{gallery}} .\n:::\n"
            f":::{{only}} {self.random.choice(['cv', 'html'])}\n{self.word()}\n:::\n"
        )
        write_files(self.folder(), {f"{self.word()}.md": text})

    def counts(self):
        figures = {"citations": self.random.randrange(99), "openalex": "W1"}
        papers = {f"10.5555/{name}": figures for name in ("tides", self.word())}
        text = json.dumps({"source": "OpenAlex", "date": "2026-01-31", "papers": papers})
        write_files(self.root, {"sync-citations.json": text})

    def image(self):
        colour = self.random.choice(["red", "green", "blue"])
        Image.new("RGB", (9, 9), colour).save(data := io.BytesIO(), "PNG")
        write_files(self.folder(), {"pic.png": data.getvalue()})

    def setting(self):
        choices = [
            'language = "fr"',
            'html_baseurl = "https://example.org/"',
            'scholarfolio_accent = "teal"',
            'project = "X"',
            'scholarfolio_look = "sidebar"',
            'scholarfolio_style = "nature"',
        ]
        (self.root / "conf.py").write_text(CONF + "\n".join(self.random.sample(choices, 2)))

    def style(self):
        write_files(
            self.root,
            {f"_static/{self.random.choice(['custom', 'other'])}.css": f".{self.word()} {{}}"},
        )

    def draft(self):
        if page := self.pick("**/w*.md"):
            page.write_text("---\ndraft: true\n---\n")

    def rename(self):
        """The file keeps its old time, and may replace a newer one."""
        if page := self.pick("**/w*.md"):
            page.replace(page.with_stem(self.word()))

    def rename_person(self):
        if (folder := self.pick("people/*/")) and not (
            new := folder.with_name(self.random.choice(NAMES))
        ).exists():
            folder.rename(new)

    def delete(self):
        if path := self.pick(
            self.random.choice(["**/*.md", "**/*.png", "_static/*", "people/*/refs.bib"])
        ):
            path.unlink()

    @property
    def richer(self):
        return [self.paper_page, self.post, self.document, self.landing, self.counts]

    def edit(self):
        growing = [
            self.paper,
            self.person,
            self.project,
            self.entry,
            self.entry,
            self.image,
            self.style,
            *self.richer,
        ]
        others = [
            self.delete_paper,
            self.setting,
            self.draft,
            self.rename,
            self.rename_person,
            self.delete,
        ]
        self.random.choice(growing + others)()


class Translator(Editor):
    """Also adds, edits and deletes translations, and languages."""

    def translation(self):
        originals = [p for p in sorted(self.root.rglob("*.md")) if "." not in p.stem]
        page = self.random.choice(originals).with_suffix(self.random.choice([".de.md", ".fr.md"]))
        texts = [
            f"# {self.word()}\n\n![Bild](pic.png) [Weiter]({self.word()}.md) [Start](/index.de.md)",
            f"# {self.word()}\n\n:::{{award}} {self.word()}\n:when: Mai 2020\n:::",
            f"---\ntitle: {self.word()}\nnav: false\nredirect_from: /de/alt-{self.word()}/\n---\n",
        ]
        page.write_text(self.random.choice(texts))

    def edit_translation(self):
        if page := self.pick("**/*.??.md"):
            page.write_text(f"{page.read_text()}\n\n## {self.word()}\n")

    def delete_translation(self):
        if page := self.pick("**/*.??.md"):
            page.unlink()

    def in_place(self):
        if page := self.pick("**/w?.md"):
            option = f":title-{self.random.choice(['de', 'fr'])}: {self.word()}"
            page.write_text(page.read_text().replace(":when:", f"{option}\n:when:", 1))

    def setting(self):
        codes = self.random.choice([["en", "de"], ["en", "de", "fr"], ["en", "fr"]])
        (self.root / "conf.py").write_text(f"{CONF}scholarfolio_languages = {codes}")

    def edit(self):
        super().edit()
        edits = [self.edit_translation, self.delete_translation, self.in_place]
        self.random.choice([*edits, self.translation, self.translation])()


@pytest.fixture
def root(tmp_path):
    home = "# Lab\n:::{entries} talk\n:::\n:::{publications}\n:::\n:::{projects}\n:::\n"
    cites = "# Cites\n\nText{footcite}`w1`.\n\n```{footbibliography}\n```\n```{bibliography}\n:all:\n```"
    write_files(tmp_path / "site", {**LAB, "conf.py": CONF, "index.md": home, "cites.md": cites})
    return tmp_path / "site"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SCHOLARFOLIO_SEEDS", "2"))))
@pytest.mark.parametrize("kind", [Editor, Translator])
def test_random_edits(root, tmp_path, kind, seed):
    editor = kind(root, seed)
    for _ in range(3):
        for make in (editor.image, editor.person, editor.entry, editor.project, editor.paper):
            make()
    for make in editor.richer:
        make()
    for make in (editor.setting, *[editor.translation] * 8) if kind is Translator else ():
        make()
    sphinx(root, tmp_path / "out")
    for step in range(5):
        for _ in range(editor.random.choice([1, 1, 4])):  # several at once hide a wrong stamp
            editor.edit()
        assert_as_if_cold(root, tmp_path / "out", *(["-j", "2"] if step % 2 else []))


def test_only_our_own_files_are_deleted(root, tmp_path):
    out = tmp_path / "out"
    sphinx(root, out)
    theirs = {"CNAME": "x", "people/li-wen/mine.html": "x", "_search/mine.js": "x"}
    write_files(out, theirs)
    write_files(tmp_path, {"outside": "x"})
    with (out / ".scholarfolio-files").open("a") as manifest:
        manifest.write(f"../outside\n{tmp_path}/outside\n\0\n")
    shutil.rmtree(root / "people/li-wen")
    sphinx(root, out, "-d", tmp_path / "another-cache")
    assert [path.name for path in (out / "people/li-wen").iterdir()] == ["mine.html"]
    assert all((out / name).exists() for name in (*theirs, "../outside"))


def test_a_damaged_cache_costs_only_time(root, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    sphinx(root, out := tmp_path / "out")
    assert list((tmp_path / "cache").rglob("index.doctree"))
    for path in (tmp_path / "cache").rglob("*"):
        if path.is_file() and path.name not in ("environment.pickle", "output.txt"):
            path.write_bytes(path.read_bytes().replace(b"Tides", b"Tidez")[:-3])
    (out / "index.html").write_text("")
    assert_as_if_cold(root, out)


@pytest.mark.parametrize("event", ["doctree-read", "html-collect-pages"])
def test_a_killed_build_costs_only_time(root, tmp_path, event):
    killer = f"import os\ndef setup(app):\n    if 'KILL' in os.environ: app.connect({event!r}, lambda *_: os._exit(9))\n"
    write_files(root, {"conf.py": CONF + killer})
    sphinx(root, out := tmp_path / "out")
    write_files(root, {"brief.md": "# Here today"})
    command = [sys.executable, "-m", "sphinx", "-q", root, out]
    assert subprocess.run(command, env={**os.environ, "KILL": "1"}, check=False).returncode == 9
    (root / "brief.md").unlink()
    assert_as_if_cold(root, out)
