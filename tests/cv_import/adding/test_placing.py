import pytest
from added_files import ADA, add, entry, outline, page, reviewed_lines

HEADER = "kind,title,when,at\n"
NEW = f"{HEADER}talk,New,2022,Forum\n"
OLD, RECENT = entry("talk", "Old", "2020"), entry("talk", "Recent", "2024")
UNDER_TALKS = '# Ada Okafor\n\n## Talks\n\n- 2022: "Newest", Forum\n'


def write(site, **pages):
    site.write({f"{ADA}/{name}.md": text for name, text in pages.items()})


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        (f"{RECENT}\n{OLD}", ["Next", "Recent", "Newer", "New", "Old", "Undated"]),
        (f"{OLD}\n{RECENT}", ["Old", "New", "Newer", "Recent", "Next", "Undated"]),
    ],
)
def test_entries_keep_the_order_of_their_list(site, typed, order):
    write(site, cv=f"# CV\n\n## Talks\n\n{typed}\n## Hobbies\n\nSailing\n")
    add(site, "a.csv", f"{HEADER}talk,Undated\ntalk,New,2022\ntalk,Next,2025\ntalk,Newer,2023\n")
    assert outline(page(site)) == ["# CV", "## Talks", *order, "## Hobbies"]
    assert reviewed_lines(site) == [f":::{{talk}} {t}" for t in ("Undated", "New", "Next", "Newer")]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_byte_is_kept(site, newline):
    before = f"\ufeff# CV  \n## Talks\n{RECENT}(old)=\n{OLD}\n\n\nThe end".replace("\n", newline)
    write(site, cv=before.encode())
    add(site, "a.csv", f"{NEW}award,Medal,2021\n")
    talk = f"\n{entry('talk', 'New', '2022', at='Forum')}\n(old)=".replace("\n", newline)
    award = f"\n\n## Awards\n\n{entry('award', 'Medal', '2021')}".replace("\n", newline)
    assert page(site) == before.replace("(old)=", talk) + award


@pytest.mark.parametrize(
    "hidden",
    [
        "Text <!-- for now\n\n## Talks\n\n{}\n-->\n",
        "{{% comment %}}\n\n## Talks\n\n{}\n{{% endcomment %}}\n",
        "::::{{only}} html\n## Talks\n\n{}::::\n",
        ":::{{only}} html\n{}\n## Talks\n\n:::\n",
        "<div hidden>\n\n## Talks\n\n{}\n</div>\n",
        "```\n## Talks\n\n{}```\n",
        "<!-- never closed\n\n## Talks\n\n{}",
        "::::{{only}} html\n## Talks\n\n{}",
    ],
)
def test_nothing_goes_into_a_hidden_passage(site, hidden):
    write(site, cv=f"# CV\n\n{hidden.format(OLD)}")
    add(site, "cv.md", UNDER_TALKS)
    assert hidden.format(OLD) in page(site)
    site.run("export", "cv", site.root.parent / "out.md", folder=ADA)
    assert "Forum" in page(site, "out.md", "..")


def test_an_entry_that_was_commented_out_is_not_brought_back(site):
    write(site, cv=f"# CV\n\n<!--\n{entry('talk', 'New', '2022', at='Forum')}-->\n")
    assert "Nothing to add" in add(site, "a.csv", NEW).out


@pytest.mark.parametrize(
    "files",
    [
        {"cv.md": f"---\ndraft: true\n---\n# CV\n\n## Talks\n\n{OLD}"},
        {"cv.rst": "CV\n==\n"},
        {"cv/index.md": "# CV\n"},
        {"cv.md": "# CV\n\n```{include} part.md\n```\n", "part.md": f"## Talks\n\n{OLD}"},
        {"projects/tides.md": f"# Tides\n\n## Talks\n\n{OLD}"},
        {"_private/old.md": f"# Old\n\n## Talks\n\n{OLD}"},
    ],
)
def test_drafts_and_special_pages_stay_as_they_are(site, files):
    site.write({f"{ADA}/{name}": text for name, text in files.items()})
    add(site, "cv.md", UNDER_TALKS)
    kept = {name: text for name, text in files.items() if "{include}" not in text}
    assert {name: page(site, name) for name in kept} == kept
    assert reviewed_lines(site) == [":::{talk} Newest"]
    site.ok("check")


def test_entries_join_their_kind_and_not_a_list_of_it(site):
    listed = "# CV\n\n## Talks\n\n:::{entries} talk\n:::\n"
    write(site, cv=listed, records=f"# Records\n\n{RECENT}\n{entry('award', 'Medal', '2023')}")
    add(site, "cv.md", UNDER_TALKS)
    assert page(site) == listed
    assert outline(page(site, "records.md")) == ["# Records", "Recent", "Newest", "Medal"]


def test_entries_go_under_their_own_year(site):
    write(site, cv=f"# CV\n\n## Talks\n\n### 2024\n\n{RECENT}\n### 2020\n\n{OLD}")
    add(site, "a.csv", f"{HEADER}talk,A,2021\ntalk,B,2022\ntalk,Also,2020\n")
    assert outline(page(site))[2:] == [
        *("### 2024", "Recent", "### 2022", "B", "### 2021", "A", "### 2020", "Old", "Also")
    ]


def test_a_heading_is_matched_with_its_parent_and_a_new_one_joins_its_parent(site):
    write(site, cv="# CV\n\n## Skills\n\n### Other\n\nKnots\n\n## Hobbies\n\n### Other\n\nChess\n")
    typed = "## Skills\n\n### Boats\n\nRowing\n\n## Hobbies\n\n### Other\n\nDarts\n"
    add(site, "cv.md", f"# Ada Okafor\n\n{typed}")
    assert page(site).split("\n\n")[1:] == [
        *("## Skills", "### Other", "Knots", "### Boats", "Rowing"),
        *("## Hobbies", "### Other", "Chess", "Darts\n"),
    ]


def test_a_labs_own_sheet_goes_to_pages_of_the_lab(site):
    add(site, "a.csv", f"{NEW}news,We have moved,2024\n", folder=".")
    assert outline(page(site, "news.md", ".")) == ["# News", "We have moved"]
    assert outline(page(site, "activities.md", "."))[1:] == ["## Talks", "New"]
    site.ok("check")


def test_a_translation_is_left_alone(site):
    german = f"# Lebenslauf\n\n## Vorträge\n\n{entry('talk', 'Alt', '2020')}"
    site.write({"conf.py": page(site, "conf.py", ".") + 'scholarfolio_languages = ["en", "de"]\n'})
    write(site, cv=f"# CV\n\n## Talks\n\n{OLD}", **{"cv.de": german})
    add(site, "a.csv", NEW)
    assert outline(page(site))[2:] == ["New", "Old"]
    assert page(site, "cv.de.md") == german
    site.ok("check")


def test_a_site_with_mistakes_is_added_to(site):
    broken = f"---\nname: [\n---\n# Notes\n\n{{paper}}`none`\n\n{entry('tlak', 'x', '31 Feb')}"
    write(site, notes=broken, cv=f"# CV\n\n{entry('talk', 'Old', 'some day', colour='red')}")
    add(site, "a.csv", NEW)
    assert outline(page(site)) == ["# CV", "New", "Old"]


def test_an_empty_key_of_the_profile_is_filled(site):
    before = "\ufeff---\r\nname: Ada Okafor\r\nemail:\r\n# mine\r\nrole: Dean\r\n---\r\nHello"
    write(site, index=before.encode())
    add(
        site, "cv.md", "# Ada Okafor\n\nProfessor of Tides\n\nada@example.org\n\n## Skills\n\nKnots"
    )
    assert page(site, "index.md") == before.replace("email:", "email: ada@example.org")
    assert reviewed_lines(site) == ["email: ada@example.org", "Knots"]
