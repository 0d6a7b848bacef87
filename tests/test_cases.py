"""Each small site in cases/ once showed a fault. Its EXPECT.md says what is right.

Its expect.json samples that rule, after the commands in ``run``, then ``check``, then a build into
``out/``:

- ``site``: the site's folder, if a command makes it
- ``check``: the exit status of ``check``
- ``says``: text that the commands print
- ``has``, ``lacks``: by file, text that a reader sees; ``re:`` starts a pattern
- ``raw_has``, ``raw_lacks``: the same in the file's markup
- ``nowhere``: text that is in no file of the output
- ``either``: further expectations, of which one must hold
"""

import json
import re
import shutil
import unicodedata
import zipfile
from pathlib import Path

import pytest
from blog_samples import build_apart
from bs4 import BeautifulSoup
from marked_words import text_in
from pypdf import PdfReader
from support import build, run_cli

CASES = sorted(file.parent for file in Path(__file__).parent.glob("cases/*/expect.json"))
LAST_DAY_OF_2026 = "1798675200"


def markup(file):
    if file.suffix == ".pdf":
        return " ".join(page.extract_text() for page in PdfReader(file).pages)
    if file.suffix == ".docx":
        xml = zipfile.ZipFile(file).read("word/document.xml").decode()
        return re.sub("<[^>]+>", "", xml.replace("</w:p>", " "))
    return file.read_text("utf-8")


def seen(file):
    if file.suffix != ".html":
        return markup(file)
    page = BeautifulSoup(markup(file), "html.parser")
    for tag in page.select("script, style, template, annotation, details pre"):
        tag.decompose()
    for tag in page.select("p, div, li, dt, dd, td, th, br, h1, h2, h3, h4, section"):
        tag.append(" ")
    return (page.main or page).get_text()


def is_in(wanted, text):
    def evened(words):
        words = re.sub("[“”]", '"', re.sub("[‘’]", "'", unicodedata.normalize("NFKC", words)))
        return " ".join(words.split())

    if wanted.startswith("re:"):
        return bool(re.search(wanted[3:], evened(text)))
    return evened(wanted) in evened(text)


def unmet(expected, folder, status, said):
    faults = [f"check gave {status}"] if expected.get("check", status) != status else []
    faults += [f"not said: {text}" for text in expected.get("says", ()) if not is_in(text, said)]
    for key in ("has", "lacks", "raw_has", "raw_lacks"):
        for name, texts in expected.get(key, {}).items():
            if not (folder / name).is_file():
                faults.append(f"no {name}")
                continue
            content = (markup if key.startswith("raw") else seen)(folder / name)
            wrong = [text for text in texts if is_in(text, content) != key.endswith("has")]
            faults += [f"{name} {key}: {text}" for text in wrong]
    for text in expected.get("nowhere", ()):
        files = (file for file in (folder / "out").rglob("*") if file.is_file())
        faults += [f"{text} is in {file}" for file in files if text.lower() in text_in(file)]
    choices = [unmet(choice, folder, status, said) for choice in expected.get("either", ())]
    return faults + (choices if all(choices) else [])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case_is_right(case, tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", LAST_DAY_OF_2026)
    monkeypatch.setenv("COLUMNS", "400")
    expected, folder = json.loads((case / "expect.json").read_text("utf-8")), tmp_path / "case"
    shutil.copytree(case, folder, ignore=shutil.ignore_patterns("EXPECT.md", "expect.json"))
    site = folder / expected.get("site", ".")
    commands = [*expected.get("run", ()), ["check"]]
    results = [run_cli(*words, cwd=site if site.exists() else folder) for words in commands]
    said = "".join(result.stdout + result.stderr for result in results)
    assert "Traceback" not in said
    has_notebooks = "myst_nb" in (site / "conf.py").read_text("utf-8")
    built = build_apart(site) if has_notebooks else build(site, out=tmp_path / "out")
    built.out.rename(folder / "out")
    assert unmet(expected, folder, results[-1].returncode, said) == []
