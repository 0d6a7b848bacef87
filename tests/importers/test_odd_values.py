"""Front matter is typed by hand: any key may hold any shape, and none may end in a traceback."""

import json

import pytest

ODD = [None, "", "text", "../../x", "/", "1999-99-99", "{% if", 7, True, [], [[]], ["a", None]]
ODD += [{"a": "b"}, [{"name": ["x"], "url": {"y": 1}, "items": "z", "block": "experience"}]]
KEYS = """title date permalink url slug aliases redirect_from redirect_to tags categories authors
    author_notes links citation venue paperurl bibtexurl excerpt header image profile profiles
    schedule sections publication publication_types doi address education social skills name
    organizations related_publications nav_order img description year widget""".split()  # noqa: SIM905
SITES = {
    "al-folio": (
        {"_config.yml": "first_name: Ada"},
        [
            "_pages/a.md",
            "_news/a.md",
            "_projects/a.md",
            "_teachings/a.md",
            "_posts/2020-01-01-a.md",
        ],
    ),
    "academicpages": (
        {"_config.yml": "name: Ada"},
        ["_pages/a.md", "_pages/cv.md", "_publications/a.md", "_talks/a.md", "_portfolio/a.md"],
    ),
    "hugoblox": (
        {"hugo.toml": ""},
        [
            f"content/{folder}/index.md"
            for folder in ("authors/a", "publication/a", "event/a", "project/a", "home/a", "a")
        ],
    ),
}


@pytest.mark.parametrize("generator", SITES)
@pytest.mark.parametrize("value", ODD, ids=json.dumps)
def test_every_page_comes_over_or_is_reported(move_in, generator, value):
    settings, paths = SITES[generator]
    front = "".join(f"{key}: {json.dumps(value)}\n" for key in KEYS)
    pages = {path: f"---\n{front}---\nWords number {n}." for n, path in enumerate(paths)}
    site = move_in(settings | pages)
    written = "".join(path.read_text("utf-8") for path in site.root.rglob("*.md"))
    reported = {note.location.file for note in site.notes}
    lost = [p for n, p in enumerate(paths) if f"number {n}." not in written and p not in reported]
    assert lost == []
