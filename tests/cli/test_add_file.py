import subprocess

import pytest
from added_files import ADA, CV, add, outline, page, reviewed_lines, save
from loopback import TITLE, csl
from service_fixtures import clock, server, site

__all__ = ["clock", "server", "site"]

FIRST = f"Okafor, A., & Wen, L. (2025). {TITLE}. Journal of Examples, 3(1), 1-9."
SECOND = "Okafor, A. (2021). Brine pools of the northern shelf. Estuary Letters, 12, 33-41."


def titles(site):
    return sorted(paper.title.plain for paper in site.papers)


def test_a_cv_finds_its_owner_and_only_what_is_lacking_is_added(site):
    add(site, "cv.md", CV, folder=".")
    assert len(site.papers) == 2
    before = page(site)
    newer = CV.replace("- 2021", '- 2023: "Ice and fog", Polar Society, Bergen\n- 2021')
    result = add(site, "cv.md", newer.replace("2. Okafor", f"2. {SECOND}\n3. Okafor"), folder=".")
    assert result.out.splitlines()[:3] == ["Added from cv.md:", "  Talks: 1", "  Publications: 1"]
    assert outline(page(site)) == [
        each for t in outline(before) for each in ["Ice and fog"] * ("Salt" in t) + [t]
    ]
    assert [line[:9] for line in reviewed_lines(site)] == [":::{talk}", "@article{"]
    site.ok("check")


def test_private_facts_go_only_where_git_ignores_them(site):
    site.write({f"{ADA}/_private/notes.md": "# Notes\n"})
    assert "phone number" in add(site, "cv.md", CV).out
    subprocess.run(["git", "init", "-q"], cwd=site.root, check=True)
    found = subprocess.run(
        ["git", "grep", "--untracked", "-l", "900123"], cwd=site.root, capture_output=True
    )
    assert found.stdout == b""
    assert "900123" in page(site, "_private/index.md")


def test_a_private_folder_that_is_meant_for_git_stays_so(site):
    site.write({"conf.py": page(site, "conf.py", ".") + "scholarfolio_private_in_git = True\n"})
    add(site, "cv.md", CV)
    assert not (site.root / ADA / "_private/.gitignore").exists()


def test_in_a_private_folder_all_is_private_and_nothing_is_sent(site, server):
    site.write({f"{ADA}/_private/notes.md": "# Notes\n"})
    before = site.snapshot()
    site.ok("add", save(site, "cv.md", CV), folder=f"{ADA}/_private")
    assert {p: data for p, data in site.snapshot().items() if "_private" not in p.parts} == {
        p: data for p, data in before.items() if "_private" not in p.parts
    }
    assert TITLE in page(site, "_private/refs.bib")
    assert "Salt and silt" in page(site, "_private/index.md")
    assert not server.requests
    assert "Nothing to add" in add(site, "cv.md", folder=f"{ADA}/_private").out
    site.ok("check")


def test_a_dry_run_and_a_failed_run_save_nothing(site):
    site.write({f"{ADA}/cv.md": "# CV\n"})
    file, before = save(site, "cv.md", CV), site.snapshot()
    assert "Would add" in site.ok("add", file, "--offline", "--dry-run").out
    (site.root / ADA / "cv.md").chmod(0o444)
    assert "read-only" in site.run("add", file, "--offline").err
    assert site.snapshot() == before


@pytest.mark.parametrize(
    ("name", "folder", "message"),
    [
        ("Ada Okafor", "people/li-wen", f"Ada Okafor's CV; run this in {ADA}"),
        ("Jo Moss", ".", "new person --cv"),
    ],
)
def test_another_persons_cv_is_refused(site, name, folder, message):
    file = save(site, "cv.md", CV.replace("Ada Okafor", name))
    result = site.run("add", file, "--offline", folder=folder)
    assert result.status == 1
    assert message in result.err


@pytest.mark.parametrize("folder", [".", ADA])
@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\n{SECOND}",
        f"[1] {FIRST}\r\n[2] {SECOND}\r\n",
        f"1.\t{FIRST}\n\n2.\t{SECOND}\n",
        f"{FIRST}\n{SECOND}".replace("for sparse", "for\n    sparse").replace(
            "n shelf", "n\n    shelf"
        ),
        f"{FIRST}\n\n{SECOND}".replace("for sparse", "for\nsparse").replace(
            " Estuary", "\nEstuary"
        ),
        f"Publications\n\n{FIRST}\n{SECOND}",
    ],
)
def test_pasted_references(site, text, folder):
    add(site, "pasted.txt", text.encode(), folder)
    assert titles(site) == ["Brine pools of the northern shelf", TITLE]
    assert not list(site.root.rglob("cv.md"))


def test_an_accent_that_was_saved_apart_is_part_of_its_name(site):
    add(site, "one.txt", FIRST.replace("Wen", "Mu\u0308ller"))
    assert "Müller" in page(site, "refs.bib")
    assert "note" not in page(site, "refs.bib")


def test_a_record_with_no_title_stops_nothing(site):
    save(site, "a.bib", f"@misc{{a, author={{Ada Okafor}}}}\n@misc{{b, title={{{TITLE}}}}}")
    add(site, "cv.md", "---\nbibliography: a.bib\nnocite: '@*'\n---\n# Publications\n")
    assert titles(site) == [TITLE]


def test_a_raised_letter_does_not_put_html_into_a_title(site):
    add(site, "cv.md", "# Ada Okafor\n\n## Awards\n\n- 2024: 3^rd^ Prize\n")
    assert outline(page(site))[-1] == "3rd Prize"


def test_one_reference_is_added_and_a_stray_line_is_told(site):
    add(site, "one.txt", FIRST)
    assert titles(site) == [TITLE]
    assert "stray.txt:1: It is no reference" in add(site, "stray.txt", "ask Li about this one").err


@pytest.mark.parametrize(
    "text",
    [
        f"@article{{own, title={{{TITLE}}}, author={{Okafor, Ada}}, journal={{J}}, year=2025}}",
        f"PMID- 1234567\nDP  - 2025\nTI  - {TITLE}.\nFAU - Okafor, Ada\nJT  - Journal\n",
    ],
)
def test_an_export_saved_as_text_is_read_as_records(site, text):
    assert 'Added "' in site.ok("add", save(site, "export.txt", text)).out
    assert titles(site) == [TITLE]


def test_crossref_is_asked_only_for_published_papers_that_the_site_lacks(site, server):
    server.on("/works", {"message": {"items": [csl()]}})
    file = save(site, "cv.md", CV)
    result = site.ok("add", file)
    assert "Crossref confirmed 1 of 1" in result.out
    assert "Asking Crossref: 0 of 1" in result.err
    assert "10.5555/late" in page(site, "refs.bib")
    saved = site.snapshot()
    site.ok("add", file)
    (request,) = server.requests
    assert TITLE in request.query["query.bibliographic"]
    assert site.snapshot() == saved
