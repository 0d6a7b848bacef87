"""The Markdown that commands and importers write, as the built site reads it."""

import random

import pytest

from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.starter.entries import EntryDraft, draft_from_text
from scholarfolio.starter.markdown import escape, page_file, text_link

BITS = [
    *"\\`*_[]<>{}$#~&%|:=+-!()@^",
    *(" ", " ", "x", "1.", "$x^2$", "\\(x\\)", "\\[a=b\\]", "[x_1]", "<b>", "<!--", "-->", "&amp;"),
    *("{ref}`a`", "[a](b)", " :smile: ", "[^1]", "\\begin{align}", "\\ref{a}", "~~", "{{ a }}"),
]


def test_escaped_text_builds_to_the_same_words(make_site):
    pick = random.Random(0).choices
    texts = [" ".join(f"A{''.join(pick(BITS, k=6))}Z".split()) for _ in range(150)]
    links = [text_link(text, "https://example.org/") for text in texts]
    page = page_file("# Words", *map(escape, texts), *links)
    site = make_site({"index.md": page.decode()}, smartquotes=False)
    assert site.problems == []
    article = site.page("index.html").article
    assert [p.get_text() for p in article.select("p")] == texts * 2
    assert [a.get_text() for a in article.select("p a")] == texts


@pytest.mark.parametrize("kind", ENTRY_KINDS.values(), ids=ENTRY_KINDS)
def test_a_draft_writes_every_option_of_its_kind_in_order(kind):
    draft = EntryDraft(kind.directive, "Tides", dict.fromkeys(reversed(kind.options), "2020"))
    assert draft.markdown().splitlines()[1:-1] == [f":{name}: 2020" for name in kind.options]


def test_plain_text_is_escaped_only_where_it_would_be_read_as_markdown():
    options = {"at-de": "*Amt*", "amount": "$5", "at": "*Fund*", "where": ""}
    assert draft_from_text("grant", "C_ and $x$", options, "- *a*").markdown() == (
        ":::{grant} C\\_ and \\$x\\$\n:at: \\*Fund\\*\n:amount: $5\n:at-de: \\*Amt\\*\n\n- \\*a\\*\n:::"
    )


def test_a_date_that_cannot_be_read_moves_to_the_note():
    draft = EntryDraft("talk", "Tides", {"when": "*TBA*", "note": "Invited"})
    assert draft.options == {"note": "\\*TBA\\*; Invited"}
