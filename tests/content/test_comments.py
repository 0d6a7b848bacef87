"""Comments are taken out of Markdown before it is parsed, and nothing else is."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.content.reading.hidden_sources import may_hide_text
from scholarfolio.content.reading.hiding.comments import find_comments, without_comments
from scholarfolio.content.reading.hiding.fences import with_mended_passages
from scholarfolio.maths import tex


def stripped(text):
    return without_comments(text, find_comments(text))


SHOWN = [
    "Plain words.",
    "Type `<!--` to open one, and ``a ` <!-- b``.",
    r"An escaped \<!-- mark.",
    "```html\n<!-- a sample -->\n```",
    "~~~\n<!-- never closed\n~~~",
    "```{r}\nx <!-- y\n```",
    ":::{code-block} html\n<!-- a sample -->\n:::",
    "````{note}\n```\n<!-- a sample -->\n```\n````",
    "> ```\n> <!-- quoted code -->\n> ```",
    "Words.\n\n    <!-- indented code -->",
    "1. Add this:\n\n        <!-- code in a list -->",
    "> Quoted:\n>\n>     <!-- quoted code -->",
    "Words.\n\n    :::{only}draft",
    ":::{Code-Block} html\n<!-- a sample -->\n:::",
    "Words.\n\n## :wave: Hello {#id}",
    "%%%% Part one\n\nSeen.\n\n%%%% Part two",
    "```{only} cv\nWords.\n\n```\nSeen.\n\n```\ncode\n```",
    '<p title="<!-- no comment">a</p>',
    "<script>if (a <!--b) {}</script>",
    "% a line comment with <!-- in it",
    ":::{only} cv\nA draft of only three words.\n:::",
    ":::only-dark\nFor the dark theme.\n:::",
    "````md\n:::only cv\n:::\n````",
]
HIDDEN = [
    "<!-- zq -->",
    "Words <!-- zq\n\nzq `zq\n\n```\nzq --> words.",
    "- a <!-- zq\n- zq\n\n  zq -->\n- b",
    "1. Item\n\n    <!-- zq -->",
    "```{note}\nA <!-- zq\n```\n\nzq -->\n```",
    "<div>\n    <!-- zq -->\n</div>",
    "A <!–– zq ––> b <!--- zq ---> c <!-- zq -- > d",
    "{%- comment -%}\nzq\n{%- endcomment -%}",
    "The ``old'' one <!-- zq, the ``new'' zq --> is.",
    "Words.\n[//]: # (zq (zq))",
    "A \\iffalse zq\n\nzq \\fi b \\begin{comment} zq \\end{comment} c {# zq #} d %% zq %%",
    "%%\nzq\n\nzq\n%%",
    "[^a]: Note.\n\n    More <!-- zq\n\n    zq -->",
    ":::{talk} T\n:at: A\n# :note: zq\n// :role: zq\n<!-- :url: zq -->\n:when: 2020\n:::",
    "An odd ` tick.\n\nA <!-- zq ` -->",
]


@given(st.lists(st.sampled_from(SHOWN + HIDDEN), max_size=8))
def test_only_comments_go_and_later_lines_keep_their_numbers(blocks):
    text = "".join(f"{block}\n\n# {number}\n\n" for number, block in enumerate(blocks))
    result = stripped(text)
    assert "zq" not in result
    assert all(block in result for block in blocks if block in SHOWN)
    headings = [[n for n, line in enumerate(t.split("\n")) if re.fullmatch(r"# \d+", line)] for t in (text, result)]  # fmt: skip
    assert headings[0] == headings[1]
    assert stripped(result) == result
    assert with_mended_passages(result) == (result, [])


PIECES = ["<!--", "-->", "```", ":::", "::::", "{only} cv", "{note}", "only", "\n", "\n", "`", "a", "> ", "    "]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_mended_without_gaining_a_line(text):
    mended, _ = with_mended_passages(result := stripped(text))
    assert mended.count("\n") == result.count("\n") <= text.count("\n")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("50%", r"50\%"),
        (r"95% CI", r"95\% CI"),
        (r"5 % + 3 %", r"5 \% + 3 \%"),
        (r"50% \text{ of cases}", r"50\% \text{ of cases}"),
        (r"\text{50% of cases}", r"\text{50\% of cases}"),
        ("a &= 50 % \\\\\nb &= 2", "a &= 50 \\% \\\\\nb &= 2"),
        ("x = 2 % check this", "x = 2 "),
        ("x = 2 % v2", "x = 2 "),
        ("x = 2 % ok?", "x = 2 "),
        ("5 % CO_2", r"5 \% CO_2"),
        ("x = 2% TODO", "x = 2"),
        ("x = 2 % 这里错了", "x = 2 "),
        ("x = 2 % + y\n+ z", "x = 2 \n+ z"),
        (r"x\% % y", r"x\% "),
    ],
)
def test_a_percent_sign_is_told_from_a_comment(typed, kept):
    assert tex.without_comments(typed) == kept


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (":::{talk} T\n<!-- a -->\n<!-- b -->\n:when: 2020\n:::", ":::{talk} T\n:when: 2020\n"),
        ("| a |\n|---|\n<!-- b -->\n<!-- c -->\n| d |", "| a |\n|---|\n| d |"),
        ("> A <!--\n> b -->\n>\n> <!-- c -->\n> D", "> A \n>\n> <!---->\n> D"),
    ],
)
def test_several_comments_leave_the_block_round_them_whole(text, expected):
    assert stripped(text).startswith(expected)


@pytest.mark.parametrize(
    "before",
    ["Text.\n\n    ```\n\n", "```{tip}\n:::{note}\nText.\n```\n\n"],
    ids=["a fence in indented code", "a fence that closes two directives"],
)
def test_a_source_is_held_back_for_a_passage_after_an_odd_fence(before):
    assert may_hide_text(f"{before}:::{{only}} cv\nReferees.\n:::\n", "cv.md")
    assert may_hide_text(f"{before}% A remark.\n", "cv.md")
    assert not may_hide_text(f"{before}Plain.\n", "cv.md")
