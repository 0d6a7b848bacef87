"""Hugo's mounted folders are read where Hugo puts them, and reported where they are on disk."""

import pytest

PROFILE = "---\ntitle: Ada Okafor\nshoe_size: 38\n---\n[Notes](/up/notes.pdf)"
PAPER = "---\ntitle: Cups\nauthors: [admin]\ndate: 2020-02-02\n---\n"
POST = "---\ntitle: {}\ndate: 2020-01-01\n---\nWords."


@pytest.mark.parametrize(
    ("without", "german"),
    [
        ("excludeFiles: post/skip.md", "lang: de"),
        ("files: ['! **/skip.md']", "sites: {matrix: {languages: [de]}}"),
    ],
)
def test_mounts_decide_what_is_published_and_in_which_language(move_in, without, german):
    mounts = [
        f"source: ./content/english/, target: content, lang: en, {without}",
        f"source: content/deutsch, target: content, {german}",
        f"source: content/english, target: content, lang: de, {without}",
        "source: papers, target: content/publication",
        "source: files, target: static/up",
        "source: ../elsewhere, target: content/more",
    ]
    site = move_in(
        {
            "hugo.yaml": "languages: {en: {weight: 1}, de: {weight: 2}}\nmodule:\n  mounts:\n"
            + "".join(f"  - {{{mount}}}\n" for mount in mounts),
            "content/english/authors/admin/_index.md": PROFILE,
            "content/english/post/ebb.md": POST.format("Ebb"),
            "content/english/post/skip.md": POST.format("Skipped"),
            "content/deutsch/post/ebb.md": POST.format("Ebbe"),
            "content/post/ebb.md": POST.format("Unmounted"),
            "papers/cups/index.md": PAPER,
            "files/notes.pdf": ...,
            "static/private.pdf": ...,
        }
    )
    assert (site.built.problems, site.built.dead_links()) == ([], [])
    assert sorted(path.name for path in site.root.glob("posts/*")) == ["ebb.de.md", "ebb.md"]
    assert ("# Ebb\n" in site.read("posts/ebb.md"), len(site.papers)) == (True, 1)
    assert site.follow("/de/post/ebb/") == "de/posts/ebb.html"
    assert (site.has("up/notes.pdf"), site.has("private.pdf")) == (True, False)
    hidden = [note.partition(":")[0] for note in site.reported("HIDDEN")]
    assert hidden == ["content/english/post/skip.md", "content/post/ebb.md", "static/private.pdf"]
    assert site.reported("MISSING") == ["hugo.yaml:9: ../elsewhere"]
    [lost] = site.reported("LOST")
    assert lost.startswith("content/english/authors/admin/_index.md:3: shoe_size")


def test_the_settings_for_folders_count_as_mounts(move_in):
    site = move_in(
        {
            "config.toml": 'contentDir = "pages"\nstaticDir = ["static", "more"]',
            "pages/authors/admin/_index.md": PROFILE,
            "pages/publication/cups/index.md": PAPER,
            "more/up/notes.pdf": ...,
        }
    )
    assert (len(site.papers), site.has("up/notes.pdf")) == (1, True)
