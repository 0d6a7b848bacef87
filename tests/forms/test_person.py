import pytest
from filled_forms import ATTACHED, apply
from loopback import ADA
from support import build

ID = "0000-0001-5109-3700"  # ORCID's sample of a check digit
PAGE = "people/li-wen/index.md"
PROFILE = """\
---
# Ask before you edit.
name: Li Wen
Role:   'PhD #1'   # since 2021
group: Students
links:
    github: li-wen
    # none yet
email: li@example.org
---

% A remark.
I study tables.
And rows.

- Old point

<!-- An older text. -->

## Talks

Stays *as* typed.  \n"""


def test_a_new_member_gets_a_page_and_a_place_in_their_group(site):
    site.write({PAGE: PROFILE})
    answers = {"role": "Postdoc: tides", "group": "students", "orcid": f"https://orcid.org/{ID}"}
    result = apply(
        site, "person", name="Zoë O'Neil", bio="I *like* tides.", photo=ATTACHED, **answers
    )
    assert "people/zoe-oneil/index.md" in result.out
    built = build(site.root)
    assert not built.problems
    assert built.text("people/index.html").count("Students") == 1
    page = built.page("people/zoe-oneil/index.html").article
    assert "Postdoc: tides" in page.text and "I like tides." in page.text
    assert page.select(f"a[href$='{ID}']") and page.select("img")


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(
    ("answers", "old", "new"),
    [
        ({"role": "Postdoc"}, "Role:   'PhD #1' ", "role: Postdoc "),
        ({"orcid": ID}, "    # none yet\n", f"    # none yet\n    orcid: {ID}\n"),
        ({"bio": "New."}, "I study tables.\nAnd rows.\n\n- Old point\n", "\nNew.\n"),
    ],
)
def test_only_what_was_filled_in_changes(site, start, newline, answers, old, new):
    site.write({PAGE: (start + PROFILE.replace("\n", newline)).encode()})
    assert apply(site, "person", name="LI  WEN", **answers).status == 0
    wanted = start + PROFILE.replace(old, new).replace("\n", newline)
    assert (site.root / PAGE).read_bytes().decode() == wanted


@pytest.mark.parametrize(
    "links",
    [
        "",
        "links:\n",
        "links: {github: li-wen}\n",
        "links:\n  orcid:\n  github: li-wen\n",
        "links:\n- github: li-wen\n- ORCID: 0000-0002-1694-233X\n",
        "links:\n\n  - github: li-wen\n\nrole: Student\n",
    ],
)
def test_an_orcid_id_joins_links_of_any_shape(site, links):
    site.write({PAGE: f"---\nname: Li Wen\n{links}---"})
    assert apply(site, "person", name="Li Wen", orcid=ID, bio="Hello.").status == 0
    built = build(site.root)
    targets = {each["href"] for each in built.page("people/li-wen/index.html").select("article a")}
    assert not built.problems
    assert {each for each in targets if "orcid" in each} == {f"https://orcid.org/{ID}"}
    assert ("https://github.com/li-wen" in targets) == ("github" in links)


@pytest.mark.parametrize(
    "body",
    [
        "# Li Wen\n\nOld.\n\n:::{talk} Stays\n:::\n",
        "![Stays](https://example.org/a.png)\n\nOld.\n",
        "Old.\n\n---\n\nStays.\n",
        "![Stays](https://example.org/a.png)\nOld.\n",
        ":::{image} https://example.org/Stays.png\n:::\n\nOld.\n",
        "Old.\n\n**Stays**\n\n- too\n",
        "## Stays\n",
        ":::{only} cv\nStays\n:::\n",
    ],
)
def test_a_biography_replaces_only_the_opening_text(site, body):
    site.write({PAGE: f"---\nname: Li Wen\n---\n{body}"})
    apply(site, "person", name="Li Wen", bio="New.")
    text = (site.root / PAGE).read_text()
    assert (
        text.replace("New.", "").split()
        == f"--- name: Li Wen --- {body}".replace("Old.", "").split()
    )
    assert "New." in build(site.root).texts("people/li-wen/index.html", "article p")


def test_a_biography_never_uncovers_a_comment(site):
    site.write({PAGE: "---\nname: Li Wen\n---\nOld. <!-- Aside\n\n## Secret\n\n-->\n"})
    before, result = site.snapshot(), apply(site, "person", name="Li Wen", bio="New.")
    assert "a form cannot change safely" in result.out
    assert site.snapshot() == before


def test_a_hostile_profile_stays_text_inside_people(site):
    name, role = (
        '../../<b>Jo</b> {{ x }}: "y" <!--',
        "x\n---\ndraft: true\n[a](https://e.org) %% z %%",
    )
    assert apply(site, "person", name=name, role=role, group="a\nphoto: conf.py").status == 0
    assert (site.root / "people/b-jo-b-x-y/index.md").is_file()
    built = build(site.root)
    assert not built.problems
    text = built.text("people/b-jo-b-x-y/index.html")
    assert name in text and " ".join(role.split()) in text


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"name": ""}, "Full name: this is empty"),
        ({"name": "???"}, "this has no letter"),
        ({"orcid": "0000-0001-5109-3701"}, "is no ORCID iD"),
        ({"orcid": ADA}, 'this is the iD of "Ada Okafor"'),
        ({"name": "Kit Orrin", "bio": "Hello"}, "has no page to show it on"),
        ({"name": "Wei Li"}, 'several people are called "Wei Li"; write "wei-1" or "wei-2"'),
        ({"name": "Ren Ito"}, "another page has this name's address"),
        ({"name": "Kit", "role": "Thief"}, "write the full name"),
    ],
)
def test_mistakes_in_a_profile(site, answers, said):
    names = {"kit": "Kit Orrin", "wei-1": "Wei Li", "wei-2": "Wei Li"}
    site.write({f"people/{id}.md": f"---\nname: {name}\n---\n" for id, name in names.items()})
    site.write({"people/ren-ito/index.md": "---\nname: Ren Ito\ndraft: true\n---\n"})
    before, result = site.snapshot(), apply(site, "person", **{"name": "Jo Moss", **answers})
    assert said in result.out
    assert (result.status, site.snapshot()) == (1, before)


@pytest.mark.parametrize("name", ["Wen Li", "Li Wenn", "Dr Li Wen"])
def test_a_name_like_a_members_draws_a_question(site, name):
    assert 'If that is the site\'s "Li Wen"' in apply(site, "person", name=name).out


def test_a_leaver_becomes_an_alumnus_and_keeps_their_page(site):
    site.write({PAGE: PROFILE, "people/li-wen/index.de.md": "---\nrole: Doktorandin\n---\n"})
    result = apply(site, "leaving", name="li-wen", until="Aug 2025", now="Postdoc at Kiel & Co")
    assert "Its translations keep their own words: index.de.md" in result.out
    built = build(site.root, scholarfolio_languages=["en", "de"])
    alumni = built.text("people/index.html").partition("Alumni")[2]
    assert "Li Wen" in alumni and "Postdoc at Kiel & Co" in alumni
    assert "I study tables." in built.text("people/li-wen/index.html")


def test_leaving_without_a_date_is_dated_once(site):
    apply(site, "leaving", name="Li Wen")
    apply(site, "leaving", {"created_at": "2026-12-24T00:00:00Z"}, name="Li Wen", now="Kiel")
    assert (
        site.root / PAGE
    ).read_text() == "---\nname: Li Wen\nuntil: 2026-11-03\nnow: Kiel\n---\n"


def test_leaving_early_replaces_the_planned_end(site):
    site.write({PAGE: "---\nname: Li Wen\njoined: 2025\nuntil: 2099\n---\n"})
    assert "before they joined" in apply(site, "leaving", name="Li Wen", until="2024").out
    assert "until: 2026-11-03" in apply(site, "leaving", name="Li Wen").out


def test_a_member_is_asked_for_a_group_that_the_page_of_people_shows(site):
    site.write({"people/index.md": "# Team\n\n:::{people}\n:group: Staff, Alumni\n:::\n"})
    assert 'Group: the page of people shows only "Staff"' in apply(site, "person", name="Jo").out
    assert apply(site, "person", name="Jo Moss", group="staff").status == 0
    assert "Jo Moss" in build(site.root).text("people/index.html")


def test_a_name_gains_its_accents_and_unlabelled_links_are_kept(site):
    site.write({PAGE: "---\nname: Li Wen\nlinks: https://example.org\n---\n"})
    assert "cannot change safely" in apply(site, "person", name="Li Wen", orcid=ID).out
    for name in ("Lǐ Wén", "Li Wen"):
        apply(site, "person", name=name)
        assert "name: Lǐ Wén\n" in (site.root / PAGE).read_text("utf-8")


def test_mistakes_in_leaving(site):
    result = apply(site, "leaving", name="Li Wem", until="next summer")
    assert (
        'Who is leaving: nobody on this site is called "Li Wem"; did you mean "Li Wen"?'
        in result.out
    )
    assert 'Last month or day: "next summer"' in result.out
