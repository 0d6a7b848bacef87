"""Who is listed as having left."""

import pytest


@pytest.mark.parametrize(
    ("front", "heading"),
    [
        ("until: 2026\nnow: at MIT", "Alumni"),
        ("until: Summer 2026\nnow: at MIT", "Alumni"),
        ("until: 2026", "Students"),
        ("until: Dec 2026\nnow: at MIT", "Students"),
    ],
)
def test_now_says_that_someone_left_within_the_year_of_until(
    make_site, monkeypatch, front, heading
):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1782907200")  # 1 July 2026
    kit = f"---\nname: Kit Orrin\ngroup: Students\n{front}\n---\n"
    site = make_site({"index.md": "# Lab\n\n:::{people}\n:::", "people/kit.md": kit})
    assert site.texts("index.html", "main h2") == [f"{heading}#"]
    assert ("MIT" in site.text("index.html")) == (heading == "Alumni")
