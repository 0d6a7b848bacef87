"""The command itself: what it prints, what it refuses, and what it leaves alone."""

import pytest
from support import run_cli, write_files

SITE = {
    "_config.yml": "first_name: Ada\nlast_name: Okafor\nurl: https://example.org\n",
    "_pages/about.md": "---\npermalink: /\n---\nHello.\n\n{% include map.html %}\n\n{% include map.html %}",
    "_bibliography/papers.bib": "@misc{a, title={A}, author={Ada Okafor}, year=2020}",
}


def snapshot(root):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in root.rglob("*") if p.is_file()}


def with_page(text, **more):
    return {**SITE, "_pages/about.md": f"---\npermalink: /\n---\n{text}", **more}


def test_it_reports_and_leaves_the_old_site_alone(tmp_path):
    write_files(tmp_path / "old", SITE)
    before = snapshot(tmp_path / "old")
    done = run_cli("import", "old", "new", cwd=tmp_path, apart=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(
        "Not converted (2)\n"
        '  _pages/about.md:6: "{% include map.html %}" has no equivalent\n'
        '  _pages/about.md:8: "{% include map.html %}" has no equivalent\n\n'
        "Imported from al-folio into new\n"
        "  People                1\n  Publications          1\n"
    )
    assert (tmp_path / "new/noxfile.py").is_file()
    assert snapshot(tmp_path / "old") == before


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({"new/mine.txt": "x"}, ("old", "new"), "new is not empty"),
        ({}, ("old", "old/new"), "is inside the old site"),
        ({}, ("absent", "new"), "absent was not found"),
        (
            {"other/index.html": ""},
            ("other", "new"),
            "is not an al-folio, academicpages, HugoBlox or Lab",
        ),
        (
            {"old/_config.yml": "first_name: Ada\nb: [\n"},
            ("old", "new"),
            "_config.yml:3: cannot be read",
        ),
    ],
)
def test_a_mistake_gets_a_sentence_and_writes_nothing(tmp_path, files, arguments, message):
    write_files(tmp_path, {**{f"old/{name}": text for name, text in SITE.items()}, **files})
    before = snapshot(tmp_path)
    done = run_cli("import", *arguments, cwd=tmp_path)
    assert done.returncode == 1
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1
    assert snapshot(tmp_path) == before


def test_no_link_leads_out_of_the_old_site(tmp_path, move_in):
    text = (
        "[a](../private/key.pdf) [b](/files/key.pdf)\n{% include_relative ../../private/notes.md %}"
    )
    write_files(tmp_path / "old", with_page(text))
    write_files(tmp_path / "private", {"key.pdf": "SECRET", "notes.md": "SECRET"})
    (tmp_path / "old/files").symlink_to(tmp_path / "private")
    (tmp_path / "old/_pages/notes.md").symlink_to(tmp_path / "private/notes.md")
    site = move_in(tmp_path / "old")
    assert not [path for path, (data, _) in snapshot(site.root).items() if b"SECRET" in data]
    assert "files:1: a symbolic link, which is not followed" in site.reported("LOST")


def test_old_files_never_become_code_or_settings(move_in):
    files = {"conf.py": "raise SystemExit", "noxfile.py": "raise SystemExit", "sphinx.py": "raise"}
    site = move_in({**SITE, **files, "_config.yml": "first_name: '\"; import os #'\n"})
    assert "raise" not in site.read("conf.py") + site.read("noxfile.py")
    assert not site.has("sphinx.py")
    assert {note.partition(":")[0] for note in site.reported("LOST")} >= set(files)
    assert site.built.texts("index.html", "h1")[0].startswith(
        ('"; import os #', "”; import os #", "“; import os #")
    )


def test_one_unreadable_file_does_not_stop_the_rest(move_in):
    site = move_in(
        {
            **with_page("Hello."),
            "_posts/2020-01-01-a.md": "---\ndate: 2020-01-01\ntitle: A: b\n---\n",
            "_posts/2020-01-02-b.md": "---\ntitle: B\n---\nCaf\xe9".encode("latin-1"),
            "_posts/2020-01-03-c.md": b"\xef\xbb\xbf---\r\ntitle: C\r\n---\r\nFine.\r\n",
        }
    )
    assert [note.partition(": ")[0] for note in site.reported("LOST")] == [
        "_posts/2020-01-01-a.md:3",
        "_posts/2020-01-02-b.md:4",
    ]
    assert site.read("posts/c.md").endswith("# C\n\nFine.\n")


def test_links_and_images_that_cannot_stay_as_they_are(move_in):
    text = (
        "[a](/other-repo/) [b](javascript:run()) ![Chart](https://cdn.example.net/c.png)\n"
        "[![Build](https://cdn.example.net/b.svg)](https://example.net) [c](www.example.net)\n"
        "[d]({% post_url 2020-01-01-a %}) [e](/a/#two-words) [f](/a/#gone) `[g](/a/)`"
    )
    post = "---\ntitle: A\npermalink: /a/\n---\n## Two words"
    site = move_in(with_page(text, **{"_posts/2020-01-01-a.md": post}))
    assert site.read("index.md").endswith(
        "[a](https://example.org/other-repo/) b [Chart](https://cdn.example.net/c.png)\n"
        "[Build](https://example.net) [c](https://www.example.net)\n"
        "[d](posts/a.md) [e](posts/a.md#two-words) [f](posts/a.md) `[g](/a/)`\n"
    )
    assert (len(site.reported("LOST")), len(site.reported("DOUBT"))) == (3, 1)
    assert site.built.problems == []


def test_pages_that_would_share_a_name_or_an_address_both_come_over(move_in):
    posts = {
        f"_posts/{year}-01-01-review.md": "---\npermalink: /review/\n---\nText."
        for year in (2020, 2021)
    }
    search = {"_pages/search.md": "---\ntitle: Search\npermalink: /search/\n---\nMy research."}
    site = move_in(with_page("Hello.", **posts, **search))
    assert site.counts["Posts"] == 2
    assert site.follow("/review/") == "posts/review.html"
    assert "My research." in site.built.text("search-2.html")
    assert site.built.problems == []


def test_awkward_values_still_build(move_in):
    site = move_in(
        {
            "_config.yml": "author:\n  name: Ada Okafor\n  email: ada [at] example.org\n",
            "_pages/about.md": "---\npermalink: /\n---\n![A plot](/images/my plot é.png)",
            "_talks/a.md": "---\ntitle: Talks\ndate: TBA\n---\n",
            "images/my plot é.png": ...,
        }
    )
    assert site.read("index.md").endswith(
        "![A plot](</images/my plot é.png>)\n\nEmail: ada \\[at] example.org\n"
    )
    assert ":::{talk} Talks\n:note: TBA\n:::" in site.read("talks.md")
    assert site.built.problems == []
    anchor = site.follow("/talks/a/").partition("#")[2]
    assert site.built.page("talks.html").find(id=anchor).find("h1") is None
    assert (site.built.out / "images/my plot é.png").is_file()
