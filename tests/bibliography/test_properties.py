import re
import unicodedata
from dataclasses import replace

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from scholarfolio.bibliography.bibtex_out import format_entry
from scholarfolio.bibliography.keys import slug_for
from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.bibliography.library import parse_library
from scholarfolio.bibliography.syntax.braces import balance
from scholarfolio.bibliography.syntax.comments import BLOCK_OPENER
from scholarfolio.content.authorship import match_papers, near_misses
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location
from scholarfolio.references.csl.item import csl_item
from scholarfolio.references.house import HouseStyle, legend

PIECES = [
    *"{}\"(),=#%@\\$^_~`'<>&;*-.:/[] \n\r“”²\x00", "\n\n", "Ada", "OK", "A.", "van", "Jr", "林",
    " and ", "others", "et al.", "family=", "2020", "13", "0", "jan", "in press", "10.5555/", "k",
    "https://example.org/", "javascript:", "<i>", "</i>", "<math>", "<msub>", "</math>", "&amp;",
    "&#0;", "lt;", "1=", r"\emph", r"\url", r"\href", r"\frac", r"\sqrt", r"\rm ", r"\'", r"\v",
    r"\ensuremath", r"\textsuperscript", r"\begin", r"\input", r"\item", r"\(", r"\)", r"\x",
    "é", r"\$", r"\verb", r"\unicode", r"\ce", r"\ion", "PhD", "...",
]  # fmt: skip
FIELDS = [
    "title", "author", "editor", "author+an", "journal", "booktitle", "abstract", "note", "year",
    "month", "date", "day", "doi", "url", "pdf", "pages", "edition", "award", "ids", "crossref",
    "people", "howpublished", "type", "additional_info",
]  # fmt: skip
soup = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
heads = st.sampled_from(["@misc{k,", "@string{", "@preamble{", "@comment{", "@book(", "title=", ""])


def use(text, name="Ada Okafor"):
    library = parse_library({"refs.bib": text})
    people = [Person("ada", name, Location("index.md"), "")]
    near_misses(library.papers, people, match_papers(library.papers, people))
    legend(library.papers, Labels())
    for paper in library.papers:
        HouseStyle(Labels()).reference(paper, {})
        assert csl_item(paper, "", ())["title"]
        assert all(link.is_file or is_allowed_url(link.target) for link in paper.links)
    assert len({paper.slug for paper in library.papers}) == len(library.papers)
    return library


@settings(max_examples=400)
@given(st.lists(st.tuples(heads, soup | st.text(max_size=5)).map("".join), max_size=6))
def test_no_file_raises(pieces):
    use("".join(pieces))


@settings(max_examples=400)
@given(
    st.sampled_from(["article", "inbook", "misc", "thesis"]),
    st.dictionaries(st.sampled_from(FIELDS), soup.map(balance), min_size=4),
    soup,
)
def test_no_field_raises(type, fields, name):
    assert len(use(format_entry(type, "k", fields), name).papers) == 1


ENTRY = '@article{{{0},\n author = {{Li, Wen}},\n title = "On {{{0}}}",\n year = 2020\n}}\n'


@settings(max_examples=600)
@given(st.integers(0, 70), st.integers(0, 8), soup, st.sampled_from(["\n", " "]))
@example(0, 0, "%", "\n")
@example(47, 20, "“", "\n")
def test_damaging_one_entry_never_changes_another(start, length, inserted, newline):
    before, middle, after = (ENTRY.format(key) for key in ("first", "middle", "last"))
    if newline == " ":  # On one line, "%" rightly comments out all that follows it.
        inserted = inserted.replace("%", "")
    damaged = middle[:-1][:start] + inserted + middle[:-1][start + length :] + "\n"
    # A comment that is never closed rightly hides what follows it, and says so.
    assume(not re.search(BLOCK_OPENER, damaged, re.MULTILINE))

    def neighbours(text):
        papers = use((before + text + after).replace("\n", newline)).papers
        return [replace(p, location=None) for p in papers if p.key in ("first", "last")]

    assert neighbours(damaged) == neighbours(middle)


@settings(max_examples=500)
@given(soup | st.text(st.characters(categories=["L", "N", "P", "S"])))
@example("https://example.org/?a&amp;b")
def test_escaped_text_reads_back(text):
    text = unicodedata.normalize("NFC", " ".join(f"x {text.replace(chr(0), '')}".split()))
    library = use(format_entry("misc", "k", {"title": escape(text)}))
    assert (library.papers[0].title.plain, library.problems) == (text, ())


@given(st.text())
def test_any_key_gives_a_safe_folder(key):
    assert re.fullmatch(r"[a-z0-9_-]{1,100}", slug_for(key))
