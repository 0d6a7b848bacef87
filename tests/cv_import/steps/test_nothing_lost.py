"""Whatever a CV holds, each word ends up somewhere, and stays text."""

import re

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.cv_import.blocks import Block, Cell, Place, Source
from scholarfolio.cv_import.outcome import ProfileFact
from scholarfolio.cv_import.steps.as_typed import inline
from scholarfolio.cv_import.steps.dates import find_dates
from scholarfolio.cv_import.steps.reading import read_cv
from scholarfolio.cv_import.writing.pages import markdown_of
from scholarfolio.model.styled_text import Style, StyledText

PIECES = [
    "Xword", "xword", "Xword Xword", "Xword University", "PhD", "Professor", "2019", "2019 - 2021",
    "May 2020", "(Xword)", "“Xword xword xword”", "Xword, Norway", "$5,000", "Co-PI", "Thesis:",
    "Title:", "Funder:", "parental leave", "Nationality:", "pending", "Okafor, A.", "with", "at",
]  # fmt: skip
GAPS = [" ", ", ", ". ", "; ", " | ", ": ", "\n", " – "]
HEADINGS = [
    "Education",
    "Talks",
    "Grants",
    "Publications",
    "Teaching",
    "Contact",
    "About me",
    "Odd",
]
STYLES = st.builds(
    Style,
    bold=st.booleans(),
    italic=st.booleans(),
    superscript=st.booleans(),
    math=st.just(False),
    url=st.just(""),
)
WORDS = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS), STYLES), min_size=1, max_size=5
)
LOOKS = st.fixed_dictionaries({"marker": st.sampled_from(["", "", "•"]), "indent": st.sampled_from([0, 20]), "is_spaced": st.booleans(), "is_row": st.booleans()})  # fmt: skip
BLOCKS = st.lists(st.tuples(st.lists(WORDS, min_size=1, max_size=3), LOOKS), max_size=5)
PLACE = Place("cv.txt", "line", 1)


def line(text, **look):
    return Block((Cell(StyledText.of(text)),), PLACE, **look)


@settings(max_examples=400, phases=[Phase.generate])  # shrinking takes minutes
@given(st.lists(st.tuples(st.sampled_from(HEADINGS), BLOCKS), min_size=1, max_size=3))
def test_every_word_ends_up_somewhere(sections):
    made = []

    def unique(found):
        made.append(f"{found[0]}{''.join(chr(97 + int(d)) for d in str(len(made)))}q")
        return made[-1]

    blocks = [line("Ada Okafor", size=2)]
    for heading, typed in sections:
        blocks.append(line(heading, level=1))
        for cells, look in typed:
            texts = (
                StyledText.joined(StyledText.of(re.sub("[Xx]word", unique, w) + gap, s) for w, gap, s in cell).strip(" \n")
                for cell in cells
            )  # fmt: skip
            blocks.append(Block(tuple(map(Cell, texts)), PLACE, **look))
    cv = read_cv(Source(blocks))
    kept = [title for section in cv.sections for title in section.section.titles]
    for part in cv.parts:
        result = part.result
        kept += result.fields.values() if isinstance(result, Draft) else [markdown_of(part)]
        kept += [result.value] if isinstance(result, ProfileFact) else []
    assert [word for word in made if word not in " ".join(kept)] == [], [
        b.text.plain for b in blocks
    ]


@settings(max_examples=400, phases=[Phase.generate])  # shrinking takes minutes
@given(st.lists(st.tuples(st.text("ab 1*_`[]<>()&#!$~.,:é", max_size=5), STYLES, st.sampled_from(["", "https://example.org/a_(b)", "javascript:x"]))))  # fmt: skip
def test_styled_text_shows_the_same_characters_as_markdown(runs):
    text = StyledText.joined(
        StyledText.of(words, style._replace(url=url)) for words, style, url in runs
    )
    tokens = MarkdownIt().parseInline(inline(text))[0].children
    shown = "".join(token.content for token in tokens if token.type in ("text", "code_inline"))
    assert shown.split() == text.plain.split()
    assert {t.content for t in tokens if t.type == "html_inline"} <= {
        "<sup>",
        "</sup>",
        "<sub>",
        "</sub>",
        "<!---->",
    }
    assert all(t.attrs["href"].startswith("https:") for t in tokens if t.type == "link_open")


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, *GAPS, "-", "/", "12", "03/04/22", "FA04", "present", "since", "'19"]), max_size=12))  # fmt: skip
def test_found_dates_can_be_read_and_never_overlap(pieces):
    text, end = "".join(pieces), 0
    for date in find_dates(text, "en"):
        assert end <= date.start < date.end <= len(text)
        assert date.when.periods
        end = date.end
