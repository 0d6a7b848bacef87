"""What a service's record becomes."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from loopback import TITLE, csl, preprint, recording

from scholarfolio.bibliography.bibtex_out import format_entry
from scholarfolio.bibliography.drafts import Draft
from scholarfolio.bibliography.fields.name_writing import unsplit_name
from scholarfolio.bibliography.identifiers import read_identifier
from scholarfolio.bibliography.latex.writing import abstract_from_markup, from_markup, from_tex
from scholarfolio.bibliography.library import parse_library
from scholarfolio.bibliography.syntax.entries import split_entries
from scholarfolio.sources.csl_item import read_item


def test_a_doi_becomes_a_tidy_entry(site, server):
    item = csl(volume="7", issue="2", page="10-19", issued={"date-parts": [[2025, 3, 1]]})
    item["abstract"] = (
        "<jats:title>Abstract</jats:title><jats:p>Up 5%.</jats:p><jats:p>Go.</jats:p>"
    )
    result = site.ok("add", server.doi(item))
    assert site.bib == (
        "@article{okafor2025late,\n"
        f"  title    = {{{TITLE}}},\n"
        "  author   = {Okafor, Ada and Wen, Li},\n"
        "  journal  = {Journal of Examples},\n"
        "  year     = {2025},\n"
        "  month    = mar,\n"
        "  volume   = {7},\n"
        "  number   = {2},\n"
        "  pages    = {10--19},\n"
        "  doi      = {10.5555/late},\n"
        "  abstract = {Up 5\\%. Go.},\n"
        "}\n"
    )
    assert result.out == (
        'Added "okafor2025late" (refs.bib:1)\n'
        f"  {TITLE} (Journal of Examples, 2025)\n"
        "  Whose: Ada Okafor, Li Wen\n"
        "1 added.\n"
    )
    assert result.err == "Looking up 10.5555/late\n"


def test_recorded_dois(site, server):
    items = [json.loads(recording(f"doi-{name}-csl.json")) for name in ("crossref", "datacite")]
    for name in ("article", "conference", "jats-abstract"):
        items.append(json.loads(recording(f"crossref-work-{name}.json"))["message"])
    dois = [server.doi(item) for item in items]
    site.ok("add", *dois)
    acs, zenodo, plos, acm, jats = site.papers
    assert (acs.key, acs.year, acs.authors[0].suffix) == ("hall1957correlation", 1957, "Jr.")
    assert acs.title.spans[-1].kind == "sup"
    assert (zenodo.type, zenodo.venue.plain, zenodo.version) == ("other", "Zenodo", "v0.1.1")
    assert (plos.type, plos.pages, plos.editors) == ("journal", "e33693", ())
    assert (acm.type, acm.key) == ("conference", "buhmann2018dl")
    assert jats.abstract
    assert "jats" not in site.bib
    before = site.snapshot()
    assert "5 already there" in site.ok("add", *dois).out
    assert site.snapshot() == before


def test_recorded_preprints(site, server):
    server.on("/api/query", recording("arxiv-old-style-id.xml"))
    site.ok("add", "https://arxiv.org/abs/astro-ph/0601001v1")
    (paper,) = site.papers
    assert (paper.key, paper.type) == ("gould2006frequency", "preprint")
    assert paper.arxiv == "astro-ph/0601001"
    for piece in ("4–16%", "V_max<17.5", "1^"):
        assert piece in paper.abstract.plain


@pytest.mark.parametrize(
    ("facts", "type", "venue"),
    [
        ({"type": "proceedings-article"}, "conference", "Journal of Examples"),
        ({"type": "book-chapter", "container_title": ["Notes", "A Book"]}, "chapter", "A Book"),
        ({"type": "monograph"}, "book", ""),
        ({"type": "dissertation", "institution": [{"name": "Example U"}]}, "thesis", "Example U"),
        ({"type": "posted-content", "institution": [{"name": "bioRxiv"}]}, "preprint", "bioRxiv"),
        ({"type": "posted-content", "container_title": [], "publisher": "Ex"}, "preprint", "Ex"),
        ({"type": "dataset"}, "dataset", ""),
        ({"type": "software"}, "software", ""),
        ({"type": "article-journal", "container_title": "Ex", "publisher": "Ex"}, "other", "Ex"),
    ],
)
def test_types(site, server, facts, type, venue):
    site.ok("add", server.doi(csl(**facts)))
    assert [(paper.type, paper.venue.plain) for paper in site.papers] == [(type, venue)]


def test_teams_and_awkward_names(site, server):
    team = "Rivers, Lakes and Seas Consortium"
    people = [{"name": team}, {"literal": "Wen, Li"}, {"family": "Ode and Son", "given": "Jo"}]
    site.ok("add", server.doi(csl(author=people)))
    (paper,) = site.papers
    assert [author.display for author in paper.authors] == [team, "Li Wen", "Jo Ode and Son"]
    assert paper.key == "rivers2025late"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Ada van der Okafor", "van der Okafor, Ada"),
        ("Ada Okafor Jr.", "Okafor, Jr., Ada"),
        ("Okafor AN", "Okafor, A. N."),
        (r"Lo\"ic Wen", "Wen, Loïc"),
        ("The Example Collaboration", "{The Example Collaboration}"),
        ("Centre for Rivers and Lakes", "{Centre for Rivers and Lakes}"),
        ("Nguyen The Anh", "Anh, Nguyen The"),
        ("et al.", "others"),
        (":", ""),
    ],
)
def test_unsplit_names(name, written):
    assert unsplit_name(name) == written


def test_keys_are_unique_even_against_old_keys_and_case(site, server):
    site.write({"people/li-wen/refs.bib": "@misc{Okafor2025Late, title={A}, ids={wen2025late}}"})
    first, second = csl("10.5555/1"), csl("10.5555/2", "Late again", ["Li Wen"])
    third = csl("10.5555/3", "稀疏检索", ["丽 文"])
    site.ok("add", *map(server.doi, (first, second, third)))
    keys = [paper.key for paper in site.papers]
    assert keys[:3] == ["okafor2025late-2", "wen2025late-2", "paper2025"]


@pytest.mark.parametrize(
    ("marked_up", "latex"),
    [
        ("<i>E. coli</i> and CO<sub>2</sub>", r"\emph{E. coli} and CO\textsubscript{2}"),
        ("CO\n   <sub>2</sub>\n   , and more", r"CO\textsubscript{2}, and more"),
        ("Of<i> rats </i>and <scp>dna</scp>", r"Of \emph{rats} and \textsc{dna}"),
        ("&lt;i&gt;Pinus&lt;/i&gt; R&amp;amp;D", r"\emph{Pinus} R\&D"),
        ("<math><msub><mi>T</mi><mi>c</mi></msub></math>", "${T}_{c}$"),
        ("<mml:math><mml:msqrt><mml:mi>s</mml:mi></mml:msqrt></mml:math>", r"$\sqrt{s}$"),
        ("<tex-math><![CDATA[$$\\alpha$$]]></tex-math>-sets", r"$\alpha$-sets"),
        (r"An $O(n \log n)$ sort", r"An $O(n \log n)$ sort"),
        ("<sec><title>Aims</title><p>One.</p></sec>", "Aims: One."),
        ("$a<x></x>^$ 5", r"\textdollar{}a\textasciicircum{}\textdollar{} 5"),
        ("Summary statistics", "Summary statistics"),
    ],
)
def test_markup(marked_up, latex):
    assert abstract_from_markup(marked_up) == latex


@pytest.mark.parametrize(
    "title",
    [
        "50% of $5 & #1: a_b {x} ~ ^ \\ for $6",
        "When a<b and c>d, List<T> has no <i> tag",
        'A }, note = {x}}\n@misc{other, title = "y"',
        r"$\input{notes}$ and \write18{x} --help",
    ],
)
def test_a_title_reads_back_as_the_same_text(site, server, title):
    site.ok("add", server.doi(csl(title=title)))
    assert [paper.title.plain for paper in site.papers] == [" ".join(title.split())]


def test_arxiv_tex_is_kept_where_it_is_tex(site, server):
    title = 'A {\\it quick}\n  $\\alpha<x$ test of <p> by G\\"odel & \\ours: 5% }'
    server.arxiv(preprint(title=title))
    site.ok("add", "2401.01234")
    assert site.papers[0].title.plain == "A quick α<x test of <p> by Gödel & ours: 5%"
    assert r"\emph{quick} $\alpha<x$" in site.bib


def test_no_control_character_reaches_the_file_or_the_terminal(site, server):
    noise = "\x1b[2J\x9b\x07\u202e\ud800[red]"
    server.doi(csl(title=f"Late{noise}", authors=[f"Jo{noise} Ode"], container_title=f"J{noise}"))
    result = site.run("add", "10.5555/late", "what\x1b[2J")
    assert "1 added" in result.out
    assert (site.bib + result.out + result.err).replace("\n", "").isprintable()


PIECES = [*"{}\\$%&#_^~@\"<>,= \n-'`ab1", "<i>", "</i>", "<math>", "</math>", "&#125;", "\\emph"]
NOISE = st.lists(st.sampled_from([*PIECES, "\n@misc{x, a={", " and ", "\\(", "\\)"])).map("".join)


@given(NOISE, st.sampled_from([from_markup, from_tex, unsplit_name]))
def test_no_text_leaves_its_field(text, convert):
    fields = {"title": f"A {convert(text)} z", "year": "2025"}
    entries, problems = split_entries(format_entry("misc", "key", fields), "")
    assert ([entry.fields.keys() for entry in entries], problems) == ([fields.keys()], [])
    assert entries[0].fields["title"].split() == fields["title"].split()


@given(st.text("{}\\%&#_^~@\"<>,= -'`xy1é"))
def test_plain_text_reads_back(text):
    paper = Draft("misc", {"title": from_markup(f"A {text} z")}).paper
    assert paper.title.plain == " ".join(f"A {text} z".split())


KEYS = [*csl(), "page", "editor", "family", "given", "literal", "date-parts", "relation", "event"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | NOISE,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(KEYS), JSON, max_size=4))
def test_a_record_of_any_shape_makes_one_entry(changes):
    draft = read_item(csl() | changes, "10.5555/late")
    library = parse_library({"": format_entry(draft.type, "key", draft.fields)})
    assert [paper.doi for paper in library.papers] == ["10.5555/late"]


@pytest.mark.parametrize(
    ("id", "spellings"),
    [
        (
            "10.5555/ab(1)2",
            [
                "10.5555/AB(1)2",
                "DOI: 10.5555/ab(1)2.",
                "(doi:10.5555/ab(1)2)",
                "<https://doi.org/10.5555/ab(1)2>",
                "dx.doi.org/10.5555%2Fab%281%292",
                "https://example.org/doi/full/10.5555/ab(1)2?from=mail#top",
                "https://example.org/content/pdf/10.5555/ab(1)2.pdf",
                "https://example.org/article?id=10.5555/ab(1)2&x=1",
            ],
        ),
        ("10.5555/(sici)1:2<3::a>2.0.co;2-#", ["10.5555/(SICI)1:2<3::A>2.0.CO;2-#"]),
        ("10.1101/2024.01.02.5", ["https://www.biorxiv.org/content/10.1101/2024.01.02.5v2.full"]),
        (
            "arXiv:2401.01234",
            [
                "2401.01234v3",
                "arXiv: 2401.01234 [cs.IR]",
                "arxiv.org/abs/2401.01234?context=cs",
                "https://www.arxiv.org/pdf/2401.01234v2.pdf",
                "https://arxiv.org/html/2401.01234v1/",
                "https://doi.org/10.48550/arXiv.2401.01234",
            ],
        ),
        ("arXiv:math/0309136", ["math.GT/0309136", "http://arxiv.org/abs/math/0309136v1"]),
        ("None", ["", "10.5555", "2401.012", "https://example.org/paper", "10.5555/a}b"]),
    ],
)
def test_spellings(id, spellings):
    assert {str(read_identifier(typed)) for typed in spellings} == {id}


@pytest.mark.parametrize("doi", ["10.5555/a<1>#b?c;2-x", "10.5555/a/../b", "10.5555/a_b%c"])
def test_an_odd_doi_is_asked_for_and_stored_whole(site, server, doi):
    site.ok("add", server.doi(csl(doi)))
    assert [paper.doi for paper in site.papers] == [doi]
