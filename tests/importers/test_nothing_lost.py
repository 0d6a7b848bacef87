"""The old site's frame, addresses and disagreements: each comes over or is reported."""

import datetime
import re

import pytest
from support import run_cli

AL_FOLIO = {
    "_config.yml": """
        first_name: Ada
        last_name: Okafor
        url: https://example.org
        icon: owl.png
        impressum_path: /legal/
        footer_text: Powered by <a href="a">Jekyll</a> with <a href="b">al-folio</a> theme. Paid for by owls.
        collections:
          teaching: {output: true, permalink: "/teaching/:path/"}
          notes: {output: true, permalink: "/notes/:name"}
    """,
    "assets/img/owl.png": ...,
    "_pages/about.md": "---\nlayout: about\npermalink: /\nredirect_from: /notes/\n---\nTides.\n",
    "_pages/legal.md": "---\ntitle: Legal\npermalink: /legal/\n---\nAda Okafor, Tide Street\n",
    "_pages/teaching.md": """
        ---
        permalink: /teaching/
        title: teaching
        ---
        {% assign courses = site.teaching | sort: "importance" %}
        {% for project in courses %}
        {% include projects.html %}
        {% endfor %}
    """,
    "_teaching/tides.md": "---\ntitle: Tides 101\n---\nA first course.\n",
    "_notes/Big_Waves.md": "---\ntitle: Waves\n---\nA note.\n",
    "_bibliography/papers.bib": "@article{a, author = {Okafor, Ada}, title = {Tides}}\n",
}


def paper(venue, cited, more=""):
    return {
        "index.md": f"---\ntitle: Tides\nauthors: [Ada Okafor]\ndate: 2025-02-01\n"
        f"publication_types: [article-journal]\npublication: '{venue}'\n{more}\n---\n",
        "cite.bib": f"@article{{{cited[0]}, title={{Tides}}, journal={{{cited[1]}}}, volume=1}}",
    }


PAPERS = {
    "moons": paper("*Astronomy & Astrophysics*", ("moons", "åp"), "doi: 10.5555/a"),
    "macro": paper("*Astronomy & Astrophysics*", ("macro", r"\aap"), "doi: 10.5555/a"),
    "longer": paper("Night Birds Letters", ("longer", "Night Birds")),
    "stale": paper("Under review", ("stale", "Night Birds")),
    "same": paper(
        "Night Birds, 1(2)", ("same", "Night Birds"), "abstract: Owls. <br>Once ``Bats'' too."
    ),
}
HUGO = {
    "config/_default/hugo.yaml": "title: Ada Okafor\nbaseURL: https://example.org/\n",
    "config/_default/menus.yaml": "main:\n- {name: Papers, url: /publication/}\n",
    "config/_default/params.yaml": """
        footer:
          copyright:
            notice: '© {year} Ada Okafor. Shared under {license}'
            license: {enable: true, allow_derivatives: false, share_alike: true}
    """,
    "assets/media/icon.png": ...,
    "static/cv-ada.pdf": ...,
    "content/terms.md": "---\ntitle: Impressum\n---\nAda Okafor, Tide Street\n",
    "content/authors/admin/_index.md": "---\ntitle: Ada Okafor\nsuperuser: true\n---\nTides.\n",
    "content/_index.md": """
        ---
        sections:
        - block: about.biography
          id: about
          content: {username: admin, button: {text: CV, url: cv-ada.pdf}}
        - block: experience
          id: experience
          content:
            title: Experience
            items: [{title: Keeper, company: Tide House, date_start: 2020-01-01}]
        - block: markdown
          id: more_here
          content: {title: Hobbies, text: Owls.}
        ---
    """,
    **{f"content/publication/{n}/{f}": t for n, files in PAPERS.items() for f, t in files.items()},
}


@pytest.fixture(scope="module")
def folio(move_in):
    return move_in(AL_FOLIO)


@pytest.fixture(scope="module")
def hugo(move_in):
    return move_in(HUGO)


def test_both_build_with_no_problem_or_dead_link(folio, hugo):
    for site in (folio, hugo):
        assert (site.built.problems, site.built.dead_links()) == ([], [])


def test_the_address_of_a_collection_leads_to_its_pages(folio):
    assert "Tides 101" in folio.built.text(folio.follow("/teaching/"))
    assert "Waves" in folio.built.text("notes/index.html")


def test_an_address_with_no_slash_also_works_with_html(move_in):
    talk = "---\ntitle: Owls\npermalink: /talks/nus\ndate: 2020-01-01\n---\n"
    config = "author:\n  name: Ada Okafor\n"
    site = move_in({"_config.yml": config, "_talks/a.md": talk, "_pages/a.md": "---\n---\nHi"})
    assert site.follow("/talks/nus.html") == site.follow("/talks/nus") == "talks.html#owls"


def test_al_folios_footer_and_icon_come_over(folio):
    page = folio.built.page("teaching/tides.html")
    assert "Paid for by owls. · Impressum" in page.select_one(".sf-footer").get_text()
    assert "Jekyll" not in page.select_one(".sf-footer").get_text()
    assert page.find("a", string="Impressum")["href"] == "../legal.html"
    assert page.select_one("link[rel~=icon]")["href"].endswith("/owl.png")


def test_an_icon_that_stays_behind_is_reported(move_in, hugo):
    site = move_in({name: text for name, text in AL_FOLIO.items() if "owl.png" not in name})
    assert any(note.startswith("_config.yml:4: the site's icon") for note in site.reported("LOST"))
    assert any(note.startswith("assets/media/icon.png") for note in hugo.reported("LOST"))


def test_faults_in_a_bib_are_reported_at_their_lines(move_in):
    bib = "@misc{a, title={a.pdf}}\n\n@misc{b\n title={B},\n pdf={a.pdf},\n year={soon}}\n"
    site = move_in(AL_FOLIO | {"_bibliography/papers.bib": bib})
    notes = [note for note in site.notes if note.location.file.endswith(".bib")]
    assert [note.location.line for note in notes] == [3, 5, 6]


def test_hugos_footer_comes_over(hugo):
    footer = hugo.built.page("index.html").select_one(".sf-footer")
    year = datetime.date.today().year
    assert f"© {year} Ada Okafor. Shared under CC BY-NC-ND 4.0" in footer.get_text()
    assert footer.find("a", string="Impressum")["href"] == "terms.html"


def test_sections_and_cite_files_keep_their_addresses(hugo):
    home = hugo.built.page("index.html")
    assert [len(home.find_all(id=id)) for id in ("about", "experience", "more_here")] == [1, 1, 1]
    assert "Keeper" in home.find(id="experience").get_text()
    assert home.find("meta", attrs={"name": "description"})["content"] == "Tides."
    assert hugo.built.read("publication/moons/cite.bib") == PAPERS["moons"]["cite.bib"]


def test_the_pages_venue_wins_unless_it_is_stale(hugo):
    assert {key: (paper.venue.plain, paper.volume) for key, paper in hugo.papers.items()} == {
        "moons": ("Astronomy & Astrophysics", "1"),
        "macro": ("Astronomy & Astrophysics", "1"),
        "longer": ("Night Birds Letters", "1"),
        "stale": ("Night Birds", "1"),
        "same": ("Night Birds", "1"),
    }


def test_a_shared_doi_stays_a_link_on_both(hugo):
    for key in ("moons", "macro"):
        assert [link.target for link in hugo.papers[key].links] == ["https://doi.org/10.5555/a"]


def test_an_abstract_keeps_its_break_and_gets_real_quotes(hugo):
    assert re.search(
        r"Owls\.\s*(<br/?>\s*)+Once “Bats” too\.", hugo.built.read("papers/same/index.html")
    )


def test_the_owners_cv_is_the_only_one_on_the_profile(hugo):
    links = hugo.built.page("index.html").select('main a[href$=".pdf"]')
    assert [link["href"] for link in links] == ["cv-ada.pdf"]


def test_files_that_the_old_site_lacked_are_notes_and_any_other_is_a_problem(move_in):
    about = "---\nlayout: about\npermalink: /\n---\n![Owl](/img/a%20b.png)\n\n[Talk](/talk.pdf)\n"
    bib = "@misc{a,\n title={Tides},\n pdf={tides.pdf}}\n"
    site = move_in(AL_FOLIO | {"_pages/about.md": about, "_bibliography/papers.bib": bib})
    check = run_cli("check", cwd=site.root)
    assert check.returncode == 0, check.stdout
    notes = re.findall(r'Note: (\S+): the file "(.*?)"', check.stdout)
    assert notes == [
        ("index.md:5", "img/a b.png"),
        ("index.md:7", "talk.pdf"),
        ("refs.bib:3", "assets/pdf/tides.pdf"),
    ]
    (site.root / "refs.bib").write_text(bib.replace("tides.pdf", "ides.pdf"))
    (problem,) = site.built.problems
    assert 'the file "ides.pdf" is missing' in problem
