"""The owner's people, credits, menu and language come over, and the templates' samples do not."""

import re

import pytest

from scholarfolio.i18n.labels import catalogues

AL_FOLIO = {
    "_config.yml": "first_name: Ada\nlast_name: Okafor\n",
    "_pages/about.md": "---\npermalink: /\nannouncements: {enabled: true, limit: 1}\n---\nTides.",
    "_bibliography/papers.bib": "@misc{a, author={Okafor, Ada}, title={Tides}, year=2020}",
}
HOME = "---\nsections:\n- block: about.biography\n  content: {username: admin}\n%s---\n"
ADMIN = (
    "---\ntitle: Ada Okafor\nsuperuser: true\nrole: Lecturer\nemail: ada@tides.test\n---\nTides."
)
HUGO = {
    "hugo.yaml": "title: Ada Okafor\n",
    "content/_index.md": HOME % "",
    "content/authors/admin/_index.md": ADMIN,
}


def page(title, rest="", text="Words."):
    return f"---\ntitle: {title}\n{rest}\n---\n{text}"


def in_menu(site):
    pages = (path for path in site.root.glob("*.md") if path.stem not in ("index", "README"))
    return {path.stem for path in pages if "nav: false" not in path.read_text("utf-8")}


def test_a_second_profile_is_the_same_person_unless_the_facts_differ(move_in):
    paper = page("Cups", "authors: [ada, kit-orrin]\ndate: 2020-02-02")
    site = move_in(
        HUGO
        | {
            "content/authors/ada/_index.md": page("Dr. Ada Okafor", "role: Reader", "I sail."),
            "content/authors/ao/_index.md": page("Ada Okafor", "role: Cook\nemail: ao@pots.test"),
            "content/authors/kit/_index.md": page("Kit Orrin", "role: Student"),
            "content/authors/korrin/_index.md": page("Kit Orrin", text=""),
            "content/publication/cups/index.md": paper.replace("kit-orrin", "korrin"),
        }
    )
    people = sorted(path.parent.name for path in site.root.glob("people/*/index.md"))
    assert people == ["ada-okafor-2", "kit-orrin"]
    assert not [problem for problem in site.built.problems if " id" in problem]
    assert site.follow("/authors/ada/") == "index.html"
    assert site.follow("/authors/korrin/") == "people/kit-orrin/index.html"
    assert [a.display for p in site.papers.values() for a in p.creators] == [
        "Ada Okafor",
        "Kit Orrin",
    ]
    assert all(words in str(site.reported("LOST")) for words in ("Reader", "I sail."))


def test_an_owner_with_a_title_on_the_profiles_page_is_one_person(move_in):
    people = page("people", "permalink: /people/\nprofiles: [{content: ada.md}]")
    site = move_in(
        AL_FOLIO | {"_pages/people.md": people, "_pages/ada.md": "## Dr. Ada Okafor\n\nHi."}
    )
    assert site.counts["People"] == 1


@pytest.mark.parametrize(
    ("names", "entry", "authors", "editors"),
    [
        ("[admin, Li Wen]", "book{k, editor={Okafor, A. and Wen, L.}", [], ["Okafor", "Wen"]),
        ("[admin]", "proceedings{k, editor={Wen, L. and Okafor, A.}", [], ["Wen", "Okafor"]),
        ("[]", "book{k, editor={Okafor, A.}", [], ["Okafor"]),
        ("[admin]", "book{k, author={Wen, L.}, translator={Okafor, A.}", ["Wen"], []),
        ("[admin]", "incollection{k, booktitle={B}, editor={Okafor, A.}", ["Okafor"], ["Okafor"]),
        ("[Li Wen, Ada Okafor (Eds.)]", "book{k, publisher={P}", [], ["Wen", "Okafor"]),
    ],
)
def test_editors_and_translators_do_not_become_authors(move_in, names, entry, authors, editors):
    files = {
        "content/publication/s/index.md": page("Shores", f"authors: {names}\ndate: 2023-05-01"),
        "content/publication/s/cite.bib": f"@{entry}, title={{Shores}}, year=2023}}",
    }
    site = move_in(HUGO | files)
    paper = site.papers["k"]
    assert [[p.family for p in each] for each in (paper.authors, paper.editors)] == [
        authors,
        editors,
    ]
    assert site.reported("DOUBT") == []


def test_an_edited_book_of_academicpages_has_only_editors(move_in):
    rest = 'date: 2023-05-01\nauthors: Ada Okafor\nbibtexurl: "/files/my%20book.bib"'
    site = move_in(
        {
            "_config.yml": "author: {name: Ada Okafor}",
            "_publications/s.md": page("Shores", rest),
            "files/my book.bib": "@book{k, editor={Okafor, Ada}, title={Shores}, year=2023}",
        }
    )
    assert (site.papers["k"].authors, site.papers["k"].editors[0].family) == ((), "Okafor")
    assert site.reported("MISSING") == []


@pytest.mark.parametrize(
    "names", ["Okafor, A., & Wen, L. (Eds.).", "Okafor, Ada, and Li Wen, eds."]
)
def test_a_citation_may_name_editors(move_in, names):
    typed = page("Shores", f"category: books\ndate: 2023-05-01\ncitation: {names} (2023). Shores.")
    site = move_in({"_config.yml": "author: {name: Ada Okafor}", "_publications/s.md": typed})
    [paper] = site.papers.values()
    assert (paper.authors, [each.family for each in paper.editors]) == ((), ["Okafor", "Wen"])
    assert site.reported("DOUBT") == []


def test_al_folios_later_samples_stay_behind_but_work_under_their_names_comes_over(move_in):
    tables = "description: an example of how to use Bootstrap Tables"
    showcase = "Every project has a beautiful feature showcase page.\n\nMore."
    long_name = "project 3 with very long name"
    site = move_in(
        AL_FOLIO
        | {
            "_posts/2023-03-20-tables.md": page(
                "displaying beautiful tables with Bootstrap Tables", tables
            ),
            "_posts/2023-03-21-mine.md": page("Tide tables", f"{tables}\ncategories: sample-posts"),
            "_projects/3_project.md": page(long_name, text=showcase),
            "_projects/4_project.md": page("project 3", "redirect: https://unsplash.com"),
            "_projects/5_gauges.md": page(long_name, text="We built gauges."),
        }
    )
    assert sorted(path.name for path in site.root.glob("p*/*.md")) == ["gauges.md", "mine.md"]
    assert len(site.reported("DEMO")) == 3


def test_a_sample_course_stays_behind_with_its_files_and_its_empty_folder(move_in):
    site = move_in(
        HUGO
        | {
            "content/courses/_index.md": page("Courses", text=""),
            "content/courses/hugo-blox/_index.md": page("Hugo Blox"),
            "content/courses/hugo-blox/guide/_index.md": page("Guide"),
            "content/courses/hugo-blox/guide/media/index.md": page("Media"),
            "content/courses/hugo-blox/guide/media/sound.pdf": ...,
            "content/courses/hugo-blox/guide/data.csv": "1,2",
        }
    )
    assert not site.has("courses")
    assert len(site.reported("DEMO")) == 3
    assert site.reported("LOST") == []


def test_al_folios_menu_gains_and_loses_no_page(move_in):
    children = "children: [{title: Boats, permalink: /boats/}, {title: divider}]"
    site = move_in(
        AL_FOLIO
        | {
            "_pages/more.md": page("more", f"nav: true\ndropdown: true\n{children}"),
            "_pages/boats.md": page("boats", "permalink: /boats/"),
            "_pages/nets.md": page("nets", "permalink: /nets/"),
            "_news/gauge.md": "---\ndate: 2023-01-02\ninline: true\n---\nA gauge.",
            "_projects/cups.md": page("Cups"),
        }
    )
    assert in_menu(site) == {"boats"}
    assert (
        site.built.page("index.html").select_one("article a[href='news.html']").text == "Show all"
    )
    assert (site.built.problems, site.built.dead_links()) == ([], [])


def test_hugos_menu_gains_only_what_the_home_page_showed(move_in):
    talks = "- block: collection\n  content: {title: Talks, filters: {folders: [event]}}\n"
    site = move_in(
        HUGO
        | {
            "hugo.yaml": "menu: {main: [{name: Boats, url: /boats/}]}",
            "content/_index.md": HOME % talks,
            "content/boats.md": page("Boats"),
            "content/news.md": page("News"),
            "content/post/ebb.md": page("Ebb", "date: 2020-01-01"),
            "content/event/waves.md": page("Waves", "date: 2020-01-01"),
        }
    )
    assert in_menu(site) == {"boats", "talks"}


def test_each_section_stays_on_the_home_page_or_is_reported(move_in):
    items = "items: [{title: T, date_start: 2020-01-01}]"
    blocks = {
        "Jobs": f"experience\n  id: jobs\n  content: {{title: Jobs, {items}}}",
        "Visits": f"experience\n  id: visits\n  content: {{title: Visits, {items}}}",
        "Grants": f"accomplishments\n  content: {{title: Grants, {items}}}",
        "Essays": "collection\n  content: {title: Essays}",
        "Gap": "markdown\n  content: {title: Gap}",
        "Crafts": "resume-skills\n  content: {title: Crafts}",
        "Cloud": "tag_cloud\n  content: {title: Cloud}",
    }
    home = HOME % "".join(f"- block: {block}\n" for block in blocks.values())
    site = move_in(HUGO | {"content/_index.md": home})
    assert re.findall("(?m)^## (.*)", site.read("index.md")) == ["Jobs"]
    for title in blocks:
        lines = [note.location.line for note in site.notes if f'"{title}"' in note.message]
        assert [title in home.splitlines()[n - 1] for n in lines] == [True] * (title != "Jobs"), (
            title
        )


PERSON = """\
---
title: Ada Okafor
pronouns: sie
education: [{degree: Dr., area: Physik, gpa: 1, courses: [Optik], date_end: 2020-01-01}]
skills: [{name: Technik, items: [{name: R}]}]
languages: [{name: Deutsch}]
---
{{< spoiler >}}Mehr.{{< /spoiler >}} ![](https://tides.test/a.png)
"""
GERMAN = {
    "hugo": {
        "hugo.yaml": "defaultContentLanguage: de",
        "content/authors/admin/_index.md": PERSON,
        "content/_index.md": HOME
        % "- block: contact\n  content: {email: a at b, phone: 1, office_hours: Mo, appointment_url: 'https://tides.test/t'}\n"
        "- block: accomplishments\n  content: {title: Neuigkeiten, items: [{title: Pegel, date_start: 2020-01-01}]}\n",
        "content/post/ebbe.md": page("Ebbe", "date: 2020-01-01\nauthors: [Li Wen]", "Worte."),
        "content/publication/t.md": page("Tassen", "date: 2020-01-01\nauthors: [admin]", "Worte."),
    },
    "al-folio": AL_FOLIO
    | {
        "_config.yml": "first_name: Ada\nlast_name: Okafor\nlang: de-DE",
        "_pages/about.md": "---\npermalink: /\nlatest_posts: {enabled: true}\nprofile: {address: Kiel}\n---\n",
        "_pages/cv.md": "---\nlayout: cv\npermalink: /cv/\n---\n",
        "assets/json/resume.json": '{"volunteer": [{"position": "Wache"}], "awards": [{"title": "Preis"}]}',
        "_posts/2020-01-01-ebbe.md": page("Ebbe", "author: Li Wen", "Worte."),
        "_teachings/optik.md": page(
            "Optik", "year: 2020\nschedule: [{week: 1, topic: Licht}]", "Worte."
        ),
    },
}
ADDED = (
    "Awards|Book an appointment|By {names}|Contact|Courses|Date|Education|Email|Grade|Image|Languages"
    "|Latest posts|Materials|News|Office hours|Paper summaries|Phone|Posts|Pronouns|Publications"
    "|Schedule|Skills|Teaching|Topic|Volunteering|Week"
)


@pytest.mark.parametrize("generator", GERMAN)
def test_the_words_that_an_import_adds_are_in_the_sites_language(move_in, generator):
    site = move_in(GERMAN[generator])
    pages = (path for path in site.root.rglob("*.md") if path.name != "README.md")
    words = {word for path in pages for word in re.findall(r"\w+", path.read_text("utf-8"))}
    assert not words & {
        label.split()[0] for label in ADDED.split("|") if label in catalogues()["de"]
    }
    assert {"Kontakt", "Ausbildung"} & words
    assert generator != "hugo" or "pronouns: sie" in site.read("index.md")
    assert generator != "hugo" or "{news} Pegel" in site.read("news.md")
