"""What Jekyll or Hugo did not publish does not come over."""

import pytest

JEKYLL = {
    "_config.yml": "first_name: Ada\nlast_name: Okafor\nscholar:\n  last_name: [Okafor]\n",
    "_pages/about.md": "---\nlayout: about\npermalink: /\n---\nI study tides.",
    "_bibliography/papers.bib": "",
}
HUGO = {
    "config/_default/hugo.yaml": "title: Ada Okafor\n",
    "config/_default/params.yaml": "",
    "content/authors/admin/_index.md": "---\ntitle: Ada Okafor\nsuperuser: true\n---\nTides.",
}
POST = "_posts/2020-01-01-prize.md"
DEFAULTS = "defaults:\n- scope: {path: _posts, type: posts}\n  values: {published: false}"


def page(front):
    return f"---\ntitle: A prize\n{front}\n---\nThe narwhal won."


def comes_over(moved):
    files = [path for path in moved.root.rglob("*") if path.is_file()]
    found = any(b"narwhal" in path.read_bytes() for path in files)
    assert found or any("prize" in note for note in moved.reported("HIDDEN"))
    return found


@pytest.mark.parametrize(
    ("path", "front", "config", "expected"),
    [
        (POST, "", "", True),
        (POST, "date: 2999-01-01 10:00:00 +0100", "", False),
        ("_posts/2999-01-01-prize.md", "", "future: false", False),
        ("_posts/2999-01-01-prize.md", "date: 2020-01-01", "", True),
        ("_posts/2999-01-01-prize.md", "", "future: true", True),
        ("_news/prize.md", "date: 2999-01-01", "", False),
        (POST, "published: false", "", False),
        (POST, "published: false", "unpublished: true", True),
        (POST, "draft: true", "", False),
        (POST, "", DEFAULTS, False),
        (POST, "published: true", DEFAULTS, True),
        ("_drafts/prize.md", "", "", False),
        ("_drafts/prize.md", "", "show_drafts: true", True),
    ],
)
def test_jekyll(move_in, path, front, config, expected):
    files = {**JEKYLL, "_config.yml": JEKYLL["_config.yml"] + config, path: page(front)}
    assert comes_over(move_in(files)) == expected


@pytest.mark.parametrize(
    ("front", "section", "config", "expected"),
    [
        ("date: 2020-01-01", "", "", True),
        ("date: 2999-01-01", "", "", False),
        ("date: 2999-01-01", "", "buildFuture: true", True),
        ("date: 2999-01-01\npublishDate: 2020-01-01", "", "", True),
        ("date: 2020-01-01\npublishdate: '2999-01-01T00:00:00Z'", "", "", False),
        ("due: 2999-01-01", "", "frontmatter:\n  publishDate: [due, ':default']", False),
        ("expiryDate: 2020-01-01", "", "", False),
        ("expiryDate: 2020-01-01", "", "buildExpired: true", True),
        ("expiryDate: 2999-01-01", "", "", True),
        ("published: false", "", "", False),
        ("draft: true", "", "buildDrafts: true", True),
        ("", "draft: true", "", False),
        ("", "cascade:\n- expiryDate: 2020-01-01", "", False),
        ("draft: false", "cascade:\n  draft: true", "", True),
        ("", "", "cascade:\n- draft: true\n  _target: {path: /post/**}", False),
        ("", "", "cascade:\n- draft: true\n  _target: {path: /event/**}", True),
    ],
)
def test_hugo(move_in, front, section, config, expected):
    files = {
        **HUGO,
        "config/_default/hugo.yaml": HUGO["config/_default/hugo.yaml"] + config,
        "content/post/_index.md": f"---\ntitle: Posts\n{section}\n---\n",
        "content/post/prize/index.md": page(front),
        "content/post/prize/aside.md": page("date: 2020-01-01"),
        "content/post/prize/winner.txt": "narwhal",
    }
    assert comes_over(move_in(files)) == expected
