"""Reading the references of a CV as drafts."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REPO, corpus

from scholarfolio.bibliography.duplicates import words
from scholarfolio.bibliography.library import read_library
from scholarfolio.model.styled_text import Style, StyledText
from scholarfolio.sources.typed_reference import ListContext, read_reference
from scholarfolio.sources.typed_reference.reading import MAX_CHARACTERS

LOOKS = {"i": "italic", "b": "bold", "u": "underline", "s": "superscript", "m": "math"}


def styled(marked):
    """Read text in which {i:words} is italic, and so on, and {words@address} is a link."""
    pieces = []
    for look, inner, url, plain in re.findall(
        r"\{(?:([ibusm]):)?([^{}@]+)@?([^{}]*)\}|([^{]+)", marked
    ):
        pieces.append(
            StyledText.of(inner or plain, Style(url=url, **({LOOKS[look]: True} if look else {})))
        )
    return StyledText.joined(pieces)


def read(marked, *headings, **more):
    return read_reference(styled(marked), ListContext("Ada Okafor", headings, **more))


def problems_of(draft, folder):
    fields = "".join(f"  {name} = {{{value}}},\n" for name, value in draft.fields.items())
    (folder / "refs.bib").write_text(f"@{draft.type}{{key,\n{fields}}}\n", encoding="utf-8")
    library = read_library(folder, ["refs.bib"])
    assert len(library.papers) == 1
    return [problem.message for problem in library.problems]


TITLES = [
    "Counting owls by ear in mixed forests",
    "Do Tides Matter? Evidence from Teacups, 1990–2020",
    "BurrowNet: Sparse Retrieval with Late Interaction",
    "Sand, salt, and sleep in the U.S. Midwest: a cohort study",
    "“Too quiet to count”: how volunteers hear owls",
    "Why do 50% of R&D teams fail?",
]
#: Each style, with a place for the title and for the stop that follows it.
STYLES = [
    "{b:Okafor, A.}, & Wen, L. (2021). @. {i:Night Birds}, {i:12}(3), 45–67.",
    "Okafor A, Wen L. @. Night Birds. 2021 Mar;12(3):45-67.",
    "Okafor, Ada, and Li Wen. 2021. “@.” {i:Night Birds} 12 (3): 45–67.",
    'Okafor, Ada, and Li Wen. "@." Night Birds, vol. 12, no. 3, 2021, pp. 45-67.',
    "A. Okafor and L. Wen, “@,” {i:Night Birds}, vol. 12, no. 3, pp. 45–67, 2021.",
    "Okafor, A. & Wen, L. @. {i:Night Birds} {b:12}, 45–67 (2021).",
    "Ada Okafor and Li Wen. 2021. @. In {i:Night Birds}, pages 45–67.",
    "Okafor, Ada/Wen, Li (2021): „@“. In: Night Birds 12, S. 45–67.",
    "Ada Okafor et Li Wen, « @ », {i:Night Birds}, n° 12, 2021, p. 45-67.",
    "{i:@}, A. Okafor, L. Wen, {i:Night Birds}, 12, 45–67, {b:2021}.",
    "{b:@}\n{u:Ada Okafor}, Li Wen\n{i:Night Birds}, 2021",
    "@\nAda Okafor, Li Wen\nNight Birds, 2021",
    "“@” (with Li Wen), {i:Night Birds}, 2021.",
    "@, with Li Wen. {i:Night Birds} 12(3), 2021.",
    "2021\tOkafor, A., Wen, L. @. Night Birds 12.",
    "Ada Okafor, Li Wen. @. {i:Night Birds}\t2021",
    "Okafor A, Wen L, @, Night Birds, 12, 45-67, 2021",
    "OKAFOR, A.; WEN, L. @. {b:Night Birds}, v. 12, n. 3, p. 45-67, 2021.",
    "OKAFOR Ada, WEN Li, « @ », {i:Night Birds}, 12, 2021.",
    "Ada OKAFOR, Li WEN. @. {i:Night Birds}, 2021.",
    "AO and L. Wen, {i:@}, Night Birds 12 (2021) 3, 045067",
    "03/2021\tOkafor, A.; Wen, L.\n@\n{i:Night Birds}, Volume 12, id.A45",
    "03/2021\t{b:Okafor, A.; Wen, L.}\t{Night Birds, Volume 12, id.L11}\n@",
    "{b:@}\t{i:Night Birds, 2021}\nAda Okafor, Li Wen",
    "“@” with Prof. Li Wen (Example University), {i:Night Birds}, 2021.",
]


@pytest.mark.parametrize("style", STYLES)
def test_each_style_gives_the_same_paper(style, tmp_path):
    for title in TITLES:
        reference = read(style.replace("@", title).replace("?.", "?").replace("?,", "?"))
        paper = reference.draft.paper
        assert (paper.title.plain, paper.venue.plain, paper.year) == (title, "Night Birds", 2021)
        assert [each.family for each in paper.authors] == ["Okafor", "Wen"]
        assert (paper.note.plain, reference.is_certain, reference.is_presentation) == (
            "",
            True,
            False,
        )
        assert not problems_of(reference.draft, tmp_path)


T = TITLES[0]
APA = f"Okafor, A. (2021). {T}."


@pytest.mark.parametrize(
    ("typed", "heading", "expected"),
    [
        (
            f"[ACL 2024] Ada Okafor, Li Wen. {T}. {{Read@https://example.org/a}}",
            "",
            {
                "@": "conference",
                "abbr": "ACL",
                "year": "2024",
                "booktitle": "ACL",
                "url": "https://example.org/a",
            },
        ),
        (
            f"[NeurIPS'23] Ada Okafor, Li Wen. {T}. Read",
            "",
            {"abbr": "NeurIPS", "year": "2023", "otherlinks": "Read"},
        ),
        (f"ICML 2022\t{{b:{T}}}\nAda Okafor, Li Wen", "", {"abbr": "ICML", "year": "2022"}),
        (
            f"Li Wen, Ada Okafor. {T}. CVPR 2023. [{{pdf@https://example.org/a}}] [{{code@https://example.org/b}}]",
            "",
            {"@": "conference", "pdf": "https://example.org/a", "code": "https://example.org/b"},
        ),
        (
            f"Okafor, A. (2021). {{{T}@https://doi.org/10.5555/owl_1}}. Night Birds.",
            "",
            {"doi": "10.5555/owl_1"},
        ),
        (
            f"{APA} Night Birds 3:e12. doi: 10.5555/a(1)2. PMID: 123456; PMCID: PMC7654.",
            "",
            {"doi": "10.5555/a(1)2", "pmid": "123456", "pmcid": "PMC7654", "pages": "e12"},
        ),
        (f"{APA} arXiv preprint arXiv:2101.01234.", "", {"@": "preprint", "eprint": "2101.01234"}),
        (f"{APA} bioRxiv.", "", {"@": "preprint"}),
        (
            f"{{Li Wen@https://example.org/li}}, Ada Okafor. {T}. Night Birds, 2021. {{pdf@files/a.pdf}}",
            "",
            {
                "otherlinks": r"pdf \textless{}{}files/a.pdf\textgreater{}; Li Wen \textless{}{}https://example.org/li\textgreater{}"
            },
        ),
        (
            f"Okafor, A.*, Wen, L.*, Eze, O.† (2021). {T}. Night Birds.",
            "",
            {"author": "Okafor, A.* and Wen, L.* and Eze, O.†"},
        ),
        (
            f"Ada Okafor{{s:1,2}}, Li Wen{{m:^\\dagger}}. {T}. Night Birds, 2021.",
            "",
            {"author": r"Okafor, Ada\textsuperscript{1,2} and Wen, Li†"},
        ),
        (
            f"*Wen L, Okafor A, et al. {T}. Night Birds. 2021.",
            "",
            {"author": "Wen, L.* and Okafor, A. and others"},
        ),
        (
            f"Wen, L., … 20 others …, {{b:Okafor, A.}} (2021). {T}. Night Birds.",
            "",
            {"author": "Wen, L. and others", "addendum": "… 20 others …, Okafor, A."},
        ),
        (
            f"Wen, L., Okafor, A., and the Owl Count Consortium (2021). {T}. Night Birds.",
            "",
            {"author": "Wen, L. and Okafor, A. and {the Owl Count Consortium}"},
        ),
        (
            f"{T}. {{i:Night Birds}} 12: 45–67, 2021.",
            "",
            {"author": "Okafor, Ada", "volume": "12", "pages": "45--67"},
        ),
        (f"Okafor, A. (in press). {T}. Night Birds.", "", {"@": "journal", "pubstate": "in press"}),
        (f"“{T}” (with Li Wen). {{i:R&R at Night Birds}}", "Working papers", {"pubstate": r"R\&R"}),
        (
            f"Okafor, A. (Submitted to Owl Letters). {T}.",
            "",
            {"@": "manuscript", "pubstate": "submitted", "journal": "Owl Letters"},
        ),
        (f"Okafor, A. {T}. Zeitschrift für Eulen, im Druck.", "", {"pubstate": "in press"}),
        (
            f"Okafor, A., Wen, L. {T}.",
            "Manuscrits en préparation",
            {"@": "manuscript", "pubstate": "in preparation"},
        ),
        (T, "Work in Progress", {"@": "manuscript"}),
        (
            f"{T} (with Li Wen and Obi Eze)",
            "Working Papers",
            {"@": "report", "author": "Okafor, Ada and Wen, Li and Eze, Obi"},
        ),
        (f"{APA} Night Birds.", "Publications and working papers", {"@": "journal"}),
        (f"{APA} Night Birds.", "Peer-reviewed articles", {"@": "journal", "pubstate": None}),
        (
            f"{APA} In L. Wen & O. Eze (Eds.), {{i:The Book of Night}} (pp. 1–9). Oxford: Example Press.",
            "",
            {
                "@": "chapter",
                "editor": "Wen, L. and Eze, O.",
                "booktitle": "The Book of Night",
                "publisher": "Example Press",
                "address": "Oxford",
            },
        ),
        (
            f"Okafor, Ada, and Li Wen, eds. 2021. {{i:{T}}}. Example University Press.",
            "",
            {"@": "book", "editor": "Okafor, Ada and Wen, Li", "author": None},
        ),
        (
            f"{APA} PhD thesis, University of Examples.",
            "",
            {"@": "thesis", "school": "University of Examples"},
        ),
        (f"{APA} Zenodo.", "Datensätze", {"@": "dataset"}),
        (f"{APA} Zenodo.", "Logiciels", {"@": "software"}),
        (f"{APA} US Patent 1,234,567.", "", {"@": "patent", "note": "US Patent 1,234,567"}),
        (
            f"{APA} Night Birds, 12, 1–9. (IF: 4.2, cited by 31)",
            "",
            {"note": "IF: 4.2, cited by 31"},
        ),
        (
            f"Li Wen, Ada Okafor. {T}. In CHI 2021. {{b:Best Paper Award}}",
            "",
            {"award": "Best Paper Award"},
        ),
        (
            "Okafor, A. (2021). Counting {i:Tyto alba} in {m:O(n^2)} nights. {i:Night Birds}.",
            "",
            {"title": r"Counting \emph{Tyto alba} in $O(n^2)$ nights"},
        ),
        (
            "Ada Okafor. 2021. Review of {i:The Book of Night}, by Li Wen. {i:Night Birds} 12: 45–46.",
            "Book reviews",
            {"@": "review", "title": r"Review of \emph{The Book of Night}, by Li Wen"},
        ),
        (
            "Okafor, A. (2021). The h-index of owls under review. Night Birds, 12, 1–9.",
            "",
            {"title": "The h-index of owls under review", "pubstate": None},
        ),
        (
            f"Okafor, A., Wen, L., et al. 2021, {T}, ApJ, 912, 45",
            "",
            {"@": "journal", "journal": "ApJ", "volume": "912", "pages": "45"},
        ),
        (
            f"A. Okafor. {{i:{T}}}. Phys. Owl. D 104 (2021) 10, 103011.",
            "",
            {"journal": "Phys. Owl. D", "volume": "104", "number": "10", "pages": "103011"},
        ),
        (f"A. Okafor, “{T}”, Owls 10, 1963 (2021).", "", {"year": "2021", "pages": "1963"}),
        (f"{APA} {{i:Night Birds}} 58: 15.1–15.20.", "", {"volume": "58", "pages": "15.1--15.20"}),
        (f"{APA} Night Birds 3, e12, ISSN 1234-5679.", "", {"pages": "e12", "issn": "1234-5679"}),
        (f"Wen L, Okafor A, Moss-van Dyk V. {T}. Owls. 2021;5:1-9.", "", {"volume": "5"}),
        (f"{APA} Owls 3:1. PubMed PMID: 12; PubMed Central PMCID: PMC34.", "", {"pmcid": "PMC34"}),
        (f"Ada Okafor. {T}. In SODA, pages 1–20. SIAM, 2019.", "", {"@": "conference"}),
        (f"{APA} Technical report 112.", "", {"@": "report", "number": "112"}),
        (
            f"{APA} Owl Trust Working Paper No. 7, Example University.",
            "",
            {"type": "Owl Trust Working Paper", "number": "7", "institution": "Example University"},
        ),
        (
            f"{APA} {{i:Night Birds}} 12(3), 1–9. Reprinted in {{i:Owls}}, vol. 1 (2024).",
            "",
            {"volume": "12", "number": "3", "note": r"Reprinted in \emph{Owls}, vol. 1 (2024)"},
        ),
        (f"{T} (with Li Wen). Preprint, 26 pages.", "", {"@": "preprint", "pagetotal": "26"}),
        (f"Ada Okafor, Li Wen, “{T}”, arXiv:2307.01234.", "", {"year": "2023"}),
        (
            f"{{b:{T}}}\nA. Okafor, L. Wen\nNight Bird Letters 4, 226 (2020).\nNight Bird Lett.",
            "",
            {"journal": "Night Bird Letters", "shortjournal": "Night Bird Lett"},
        ),
        (
            f"{APA} Retrieved May 3, 2023, from https://example.org/a",
            "",
            {"year": "2021", "url": "https://example.org/a"},
        ),
        (f"{APA} Night Birds.", "Scholarship in Print or Other Media", {"pubstate": None}),
        (
            f"2021 {T}. Wen, Okafor, Eze. {{i:Night Birds}}",
            "",
            {"author": "{Wen} and {Okafor} and {Eze}"},
        ),
        (
            f"“{T},” in {{i:The Book of Night}} eds. Li Wen and Obi Eze (Oxford: Example Press, 2019)",
            "",
            {"booktitle": "The Book of Night", "editor": "Wen, Li and Eze, Obi"},
        ),
        (
            f"{T} (with Li Wen)\n{{i:Young Owl Award 2023}}",
            "Working papers",
            {"year": None, "award": "Young Owl Award 2023"},
        ),
    ],
)
def test_fields(typed, heading, expected, tmp_path):
    draft = read(typed, heading).draft
    found = {"@": draft.paper.type, **draft.fields}
    expected = {"title": T, "note": None, **expected}
    assert {name: found.get(name) for name in expected} == expected
    assert not problems_of(draft, tmp_path)


def test_the_list_gives_authors_and_a_year_only_where_the_text_has_none():
    context = {"year": "2019", "authors_above": ("Li Wen", "Ada Okafor")}
    repeated = read(f"———. “{T}.” Night Birds 12: 1–9.", **context)
    assert (repeated.authors, repeated.draft.fields["year"]) == (("Li Wen", "Ada Okafor"), "2019")
    own = read(f"{APA} Night Birds.", **context)
    assert (own.authors, own.draft.fields["year"]) == (("A. Okafor",), "2021")


def test_the_author_stands_first():
    assert list(read(f"{T}. Li Wen. Night Birds, 2021.").draft.fields)[:2] == ["author", "title"]


def test_a_year_under_in_press_ends_that_heading():
    assert read(f"Okafor, A. {T}. Night Birds.", "In press").draft.fields["pubstate"] == "in press"
    assert "pubstate" not in read(f"Okafor, A. {T}. Owls.", "In press", year="2019").draft.fields


@pytest.mark.parametrize(
    ("typed", "heading", "doubts"),
    [
        (f"{T} (with Li Wen)", "Working papers", []),
        (f"{T} (with Li Wen)", "Current projects", []),
        (f"Okafor, A., Wen, L., … Eze, O. (2021). {T}. Night Birds.", "", []),
        (f"Okafor, A. (2021). Owls at night. {T}. {{i:Night Birds}}, 12, 1–9.", "", []),
        (f"Wen, L., … Okafor, A. (2021). {T}. Night Birds.", "", ["Some authors"]),
        (f"“{T}” (with Li Wen), {{i:Night Birds}}, 2021.", "", ["The order"]),
        (f"Okafor, A. {T}.", "Articles", ["No year", "No journal,"]),
    ],
)
def test_doubts(typed, heading, doubts):
    assert [" ".join(doubt.split()[:2]) for doubt in read(typed, heading).doubts] == doubts


def test_an_address_is_not_surely_a_reference():
    assert not read("Office Address:\t15 Owl Street, NBC 812, Boston, MA, 02114").is_certain


def test_a_review_that_names_the_books_author_is_the_owners():
    typed = "Li Wen, {i:Tea} (Oxford, 2018), in {i:Historical Review} 124 (2019): 12–13."
    paper = read(typed, "Book reviews").draft.paper
    assert (paper.title.plain, paper.year) == ("Li Wen, Tea (Oxford, 2018)", 2019)
    assert [each.display for each in paper.authors] == ["Ada Okafor"]


def test_a_tags_other_words_and_an_abstract_are_kept():
    summary = "We count owls. We find that they are many, and hard to hear."
    fields = read(f"[ICLR 2025 Oral] Ada Okafor, Li Wen. {T}.\nAbstract: {summary}").draft.fields
    assert [fields[name] for name in ("abbr", "year", "note", "abstract")] == [
        "ICLR",
        "2025",
        "Oral",
        summary,
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "* denotes equal contribution",
        "† Undergraduate student author",
        "Citations: 1,204; h-index: 17 (Google Scholar, March 2024)",
        "I have written twelve articles, of which five as first author.",
        "For a full list, see my profile.",
        "Students are marked with an asterisk (*)",
        "{b:24 peer-reviewed publications} (see the full list)",
        "{b:Juried Exhibitions}",
        "Okafor, A.; Wen, L. {i:Angew. Chem. Int. Ed.} {b:2019}, {i:58}, 1234.",
        "https://example.org/papers",
        "T. F. Okafor, L. Wen, T. Park, V. Eze",
        "with Li Wen, Jo Park, and Obi Eze",
        "",
        "word " * MAX_CHARACTERS,
    ],
    ids=lambda typed: typed[:20],
)
def test_other_text_is_no_reference(typed):
    assert read(typed).draft is None


def test_a_talk_is_given_in_parts():
    talk = read(
        f"Okafor, A., & Wen, L. (2021, May). {T}. Poster presented at the Annual Meeting of the Owl Society, Lyon, France."
    )
    assert talk.is_presentation
    assert {name: text.plain for name, text in talk.parts.items()} == {
        "authors": "Okafor, A., & Wen, L",
        "date": "2021, May",
        "title": T,
        "note": "Poster presented at the",
        "venue": "Annual Meeting of the Owl Society",
        "place": "Lyon, France",
    }


@pytest.mark.parametrize(
    "venue", ["ICLR 2024 (Poster)", "Night Birds, 12, 1–9. Also presented at OwlCon."]
)
def test_a_paper_that_was_presented_is_a_paper(venue):
    assert not read(f"Ada Okafor, Li Wen. {T}. {venue}").is_presentation


#: Words that only say which field follows, and a month's name, which is respelt.
JOINING = {
    "and",
    "with",
    "in",
    "et",
    "al",
    "eds",
    "vol",
    "no",
    "pp",
    "doi",
    "https",
    "org",
    "arxiv",
    "at",
    "pdf",
    "code",
    "mar",
    "pmid",
}
PIECES = st.sampled_from(
    [
        *TITLES, "Okafor, A.", "Li Wen*", "Eze OB", "et al.", "…", "(with Jo Park)", "(Eds.)", "In", "and", "{b:Ada Okafor}",
        "{i:Night Birds}", "(2021)", "1998", "Mar 2020", "12(3)", "vol. 7", "pp. 45–67", "e1234", "under review at", "in press",
        "[ACL 2024]", "doi:10.5555/first", "https://doi.org/10.5555/second", "arXiv:2101.01234", "PMID: 4321", "https://example.org/plain",
        "[{pdf@https://example.org/one}]", "{code@https://example.org/two}", "{linked words@https://example.org/three}", "{pdf@https://example.org/four}",
        "Oxford: Example Press", "Best Paper Award", "Cited by 31", "{m:x^2}", "{s:†}", "“", "”", "(", "]", "100% \\ #1 _ ~ $5", "林晚舟",
    ]
)  # fmt: skip
JUMBLES = st.lists(
    st.tuples(PIECES, st.sampled_from([" ", ". ", ", ", "\n", "\t", ": "])), max_size=9
).map(lambda pairs: "".join(map("".join, pairs)))


@settings(max_examples=300)
@given(JUMBLES)
def test_nothing_is_lost_or_invented(tmp_path_factory, typed):
    text = styled(typed)
    reference = read_reference(text, ListContext())
    said = set(words(text.plain))
    assert said - JOINING <= {
        word for part in reference.parts.values() for word in words(part.plain)
    }
    if not reference.draft:
        return
    written = re.sub(r"\\[a-z]+|[{}]", " ", " ".join(reference.draft.fields.values()))
    letters = "".join(words(written))
    assert not {word for word in said - JOINING if word not in letters}
    links = {style.url for style in text.styles} - {""}
    assert not {url for url in links if url not in written}
    typed_letters = "".join(words(text.plain + " ".join(links)))
    assert (
        not {word for word in words(written) if word not in typed_letters}
        - JOINING
        - {"others", "march", "preprint", "abs"}
        - ({"2021"} if "arXiv:2101" in text.plain else set())
    )
    assert not problems_of(reference.draft, tmp_path_factory.getbasetemp())


@given(st.text(max_size=80))
def test_any_text_is_read_without_a_fault(tmp_path_factory, typed):
    for text in (
        typed,
        f"Okafor, A. (2021). {typed}. Night Birds.",
        f"{typed}, Wen, L. {T}. {typed}",
    ):
        if draft := read_reference(StyledText.of(text), ListContext("Ada Okafor")).draft:
            assert not problems_of(draft, tmp_path_factory.getbasetemp())


def test_the_model_fits_the_features(monkeypatch):
    """The weights were trained on core.xml, and these references are from gold.xml."""
    monkeypatch.syspath_prepend(REPO)
    from benchmark.references.__main__ import judge, read_by_model
    from benchmark.references.labelled import split_gold, text_of

    references = split_gold(corpus("reference-strings"))["tune"]
    right = sum(all(judge(each, *read_by_model(text_of(each))).values()) for each in references)
    assert right >= 0.93 * len(references)
