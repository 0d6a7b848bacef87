"""Inline Markdown and formulas in the values of front matter."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from scholarfolio.content.reading.fields import Fields
from scholarfolio.maths import tex
from scholarfolio.maths.delimiters import change_words, formula_at, uses_brackets
from scholarfolio.maths.mathml import complaint
from scholarfolio.maths.plain import as_plain_text
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.text import Span, SpanKind, Text, shorten

MARKUP_KEYS = ("title", "summary", "role", "affiliation", "now")
_MARKUP = re.compile(r"[*_`\[\\$&<]")
_ROLE = re.compile(r"\{[\w:-]+\}(?=`)")
_ESCAPES = {"\\": "&#92;", "]": "&#93;"}
_STYLES: dict[str, SpanKind] = {"em_open": "emph", "strong_open": "strong", "link_open": "link"}


def read_markup(fields: Fields, key: str, item: str = "", *, shows_links: bool = False) -> Text:
    """Read a value, or this item of it, as emphasis, code, links and formulas. HTML stays text."""
    typed = item or fields.text(key)
    if not _MARKUP.search(typed):
        return Text.of(typed)
    if role := _ROLE.search(typed):
        fields.note(key, f'"{key}" cannot hold a role such as {role[0]}; write its words instead')
    return Text(tuple(_spans(iter(_tokens(typed)), fields, key, shows_links, frozenset())))


def as_literal(text: str, *, has_formulas: bool = True) -> str:
    """Escape plain text for a value of front matter, if it would read as markup."""
    escaped = change_words(text, _escaped) if has_formulas else _escaped(text)
    return text if _read(text) == _read(escaped) and not _ROLE.search(text) else escaped


def _escaped(words: str) -> str:
    # A backslash before a bracket, even a doubled one, would open a formula.
    return re.sub(r"[*_`\[\]\\&$]", lambda found: _ESCAPES.get(found[0], f"\\{found[0]}"), words)


def _read(typed: str) -> list[tuple[str, str]]:
    return [(token.type, token.content) for token in _tokens(typed)]


def _tokens(typed: str) -> list[Token]:
    return _parser().parseInline(typed, {"brackets": uses_brackets(typed)})[0].children or []


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero").enable(["emphasis", "backticks", "link", "escape", "entity"])
    parser.inline.ruler.before("escape", "formula", _formula)
    return parser


def _formula(state: StateInline, silent: bool) -> bool:
    found = formula_at(state.src, state.pos, brackets=state.env["brackets"])
    if not found or found.end > state.posMax:
        return False
    if not silent:
        state.push("math", "", 0).content = found.latex
    state.pos = found.end
    return True


def _spans(
    tokens: Iterator[Token], fields: Fields, key: str, shows_links: bool, around: frozenset[str]
) -> Iterator[Span]:
    """Yield the spans up to the token that closes the innermost of the styles ``around`` them."""
    repeated = 0  # a style inside itself changes nothing, so spans nest three deep at most
    for token in tokens:
        if token.type in around or (repeated and token.nesting < 0):
            repeated += token.nesting
        elif token.nesting < 0:
            return
        elif token.nesting:
            inner = tuple(_spans(tokens, fields, key, shows_links, around | {token.type}))
            address = str(token.attrGet("href") or "")
            if token.type != "link_open" or (shows_links and is_allowed_url(address)):
                yield Span(_STYLES[token.type], "", inner, address)
            else:
                advice = 'put the link under "links:", or in the text below'
                fields.note(key, f'"{key}" shows only the words of its link; {advice}')
                yield from inner
        elif token.type == "math":
            yield _math(tex.without_comments(token.content).strip(), fields, key)
        elif token.type == "code_inline":
            yield Span("code", "", (Span("text", token.content),))
        elif token.content:
            yield Span("text", token.content)


def _math(latex: str, fields: Fields, key: str) -> Span:
    if cause := complaint(latex):
        message = f'the formula "{shorten(latex, 60)}" is shown as text, since {cause}'
        fields.reject(key, message)
    return Span("math", as_plain_text(latex), (), latex)
