"""The parts of a Word file, which Word and LibreOffice refuse if they break its rules."""

import re
import zipfile

import pytest
from blog_samples import picture
from support import CONF, build, write_files

PAGE = """
    ---
    downloads: docx, pdf
    ---
    # Notes

    ![One](a.png) First.[^outer] Second.[^last] Again.[^inner]

    [^outer]: Outer ![Two](a.png) note.[^inner] Also.[^beside]
    [^inner]: Inner note.[^deepest]
    [^deepest]: Deepest note.[^outer]
    [^beside]: Beside ![Three](a.png) note.
    [^last]: Last note.
"""


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    root = tmp_path_factory.mktemp("word")
    files = {"index.md": "---\nname: Ada Okafor\n---", "notes.md": PAGE, "a.png": picture(9, 9)}
    write_files(root, {"conf.py": CONF, **files})
    with zipfile.ZipFile(build(root).out / "notes.docx") as file:
        return {name: file.read(name).decode(errors="replace") for name in file.namelist()}


def test_a_footnote_within_a_footnote_is_marked_in_the_text(parts):
    assert "footnoteReference " not in parts["word/footnotes.xml"]
    marks = re.findall(r'footnoteReference w:id="(\d)"', parts["word/document.xml"])
    assert marks == list("12345")  # Word numbers the notes in this order, whatever their ids
    notes = re.findall(r'<w:footnote w:id="(\d)">(.*?)</w:footnote>', parts["word/footnotes.xml"])
    assert [f"{n} {' '.join(re.sub('<.*?>', '', xml).split())}" for n, xml in notes] == [
        "1 Outer note.2 Also.4",
        "2 Inner note.3",
        "3 Deepest note.1",
        "4 Beside note.",
        "5 Last note.",
    ]


def test_each_picture_has_an_id_of_its_own(parts):
    assert sorted(re.findall(r'<wp:docPr id="(\d+)"', "".join(parts.values()))) == list("123")


def test_the_styles_are_there_once(parts):
    assert "stylesWithEffects" not in "".join([*parts, *parts.values()])
