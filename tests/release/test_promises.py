"""A site written against the release keeps every address, word and exported value.

Today's code may add to them, and may change any markup. record.py writes the record. Where the
release was wrong, correct the recorded line, and say why in the commit.
"""

import pytest
from release.comparing import lost_data, lost_words, read_data, squeezed
from release.reading import BUILDERS, FORMATS, LISTS, build_site, published, read_page, text_of

FORMAT1, FORMAT2 = FORMATS


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """For each format, the output of each builder. A problem in a site fails its build."""
    return {
        folder: {b: build_site(folder / "site", tmp_path_factory.mktemp(b), b) for b in BUILDERS}
        for folder in FORMATS
    }


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def built(outputs, folder):
    return outputs[folder]


def recorded(root):
    files = {path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.is_file()}
    assert files
    return files


@pytest.mark.parametrize(("builder", "name"), [(b, name) for b in LISTS for name in LISTS[b]])
def test_no_address_link_or_tag_is_lost(folder, built, builder, name):
    today = set(map(squeezed, LISTS[builder][name](built[builder])))
    lines = (folder / "recorded" / builder / name).read_text("utf-8").splitlines()
    assert lines
    assert [line for line in lines if squeezed(line) not in today] == []


@pytest.mark.parametrize("builder", BUILDERS)
def test_no_word_is_lost(folder, built, builder):
    lost = {
        name: lost_words(
            path.read_text("utf-8"), text_of(built[builder] / name.removesuffix(".txt"))
        )
        for name, path in recorded(folder / "recorded" / builder / "words").items()
    }
    assert {name: runs for name, runs in lost.items() if runs} == {}


def test_no_exported_value_is_lost(folder, built):
    lost = [
        loss
        for name, path in recorded(folder / "recorded/html/data").items()
        for loss in lost_data(read_data(path), read_data(built["html"] / name), name)
    ]
    assert lost == []


def test_what_stands_round_the_content_is_kept(outputs):
    page = read_page(outputs[FORMAT1]["html"] / "news.html")
    page.main.extract()
    text = " ".join(page.body.get_text().split())
    for words in (
        "This lab is fictional.",
        "Funded by the Example Foundation.",
        "2025 The Tide Lab",
    ):
        assert words in text
    menu = [link.get_text().strip() for link in page.select("nav a")]
    ordered = ["Publications", "CV", "Bulletin", "Research"]
    assert list(dict.fromkeys(label for label in menu if label in ordered)) == ordered
    assert "Unlisted lists" not in menu
    assert page.select('a[href^="https://github.com/example/tides/edit/"][href$="/news.md"]')
    assert page.select('meta[name=description][content="What happened in the lab."]')
    assert page.select('link[href^="_static/custom.css"]')


def test_what_was_held_back_still_is(outputs):
    for out in (built["html"] for built in outputs.values()):
        assert [n for n in published(out) if b"Unpublishable" in (out / n).read_bytes()] == []
    out = outputs[FORMAT2]["html"] / "people/ada-okafor"
    assert "Referees" not in text_of(out / "cv.html")
    assert "front desk" not in text_of(out / "cv.pdf") + text_of(out / "cv.docx")
    out = outputs[FORMAT1]["html"]
    assert not {"people/sam-ives/cv.pdf", "people/sam-ives/resume.json"} & set(published(out))
    assert "Referees" not in text_of(out / "cv.html")
    assert "front desk" not in text_of(out / "cv.pdf")
