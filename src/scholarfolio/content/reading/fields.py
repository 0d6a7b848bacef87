"""Typed, checked access to the front matter keys that we know, and to their inline Markdown."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from posixpath import dirname

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from scholarfolio.content.reading import cjk_emphasis
from scholarfolio.content.reading.frontmatter import FALSE, TRUE, FrontMatter, Value
from scholarfolio.content.reading.site_files.files import Unusable, find_image, resolve_link
from scholarfolio.content.reading.when import read_when
from scholarfolio.i18n.languages import ONE_LANGUAGE, Languages
from scholarfolio.maths import tex
from scholarfolio.maths.delimiters import change_words, formula_at, uses_brackets
from scholarfolio.maths.macros import NO_MACROS, Macro, Macros
from scholarfolio.maths.mathml import complaint
from scholarfolio.maths.plain import as_plain_text
from scholarfolio.model.dates import When
from scholarfolio.model.focus import FOCUS_POINTS
from scholarfolio.model.links import Link, is_allowed_url
from scholarfolio.model.problems import Location, ProblemKind, did_you_mean
from scholarfolio.model.text import Span, SpanKind, Text, shorten
from scholarfolio.model.typed_text import without_quotes

_ITEM = re.compile(r"\s*[“„][^“”„]*[“”]\s*(?![^,;，；、،؛])|[^,;，；、،؛]+")

MARKUP_KEYS = ("title", "summary", "role", "affiliation", "now")
_MARKUP = re.compile(r"[*_`\[\\$&<]")
_ROLE = re.compile(r"\{[\w:-]+\}(?=`)")
_ESCAPES = {"\\": "&#92;", "]": "&#93;"}
_STYLES: dict[str, SpanKind] = {"em_open": "emph", "strong_open": "strong", "link_open": "link"}


def split_commas(text: str) -> list[str]:
    """Split a line into its items, each without the quotes round it."""
    items = (without_quotes(part.strip()) for part in _ITEM.findall(text))
    return [item for item in items if item]


class Fields:
    """One file's front matter. Each method reads a key as one type, and reports what is wrong."""

    def __init__(
        self,
        matter: FrontMatter,
        root: Path,
        language: str,
        languages: Languages = ONE_LANGUAGE,
        macros: Mapping[str, Macro] = NO_MACROS,
    ) -> None:
        self.matter, self.root, self.language, self.languages = matter, root, language, languages
        self.values = {key.lower(): value for key, value in matter.values.items()}
        self.complain, self.macros = matter.complain, macros

    def location(self, key: str) -> Location:
        return self.matter.place(self.values[key].line if key in self.values else 1)

    def reject(self, key: str, message: str, kind: ProblemKind = "page") -> None:
        """Report a problem at the line of a key, or at the first line if the key is absent."""
        self.complain(self.location(key).line, message, kind)

    def note(self, key: str, message: str) -> None:
        self.reject(key, message, "note")

    def text(self, key: str) -> str:
        return self._text(key, self.values[key]) if key in self.values else ""

    def _text(self, key: str, value: Value) -> str:
        if isinstance(value.data, str):
            return value.plain
        if value.data:
            self.complain(
                value.line,
                f'"{key}" takes plain text here, not a list or a key: value pair; '
                'write it on one line, in "quotes"',
            )
        return ""

    def items(self, key: str, *, commas: bool = True) -> list[tuple[str, Location]]:
        """Return the items of a list, or of one line, which is split if ``commas`` is set."""
        if (value := self.values.get(key)) is None:
            return []
        if isinstance(value.data, list):
            found = [(self._text(key, item), item.line) for item in value.data]
        else:
            text = self._text(key, value)
            found = [(item, value.line) for item in (split_commas(text) if commas else [text])]
        return [(text, self.matter.place(line)) for text, line in found if text]

    def texts(self, key: str, *, commas: bool = True) -> tuple[str, ...]:
        return tuple(text for text, _ in self.items(key, commas=commas))

    def lines(self, key: str) -> list[str]:
        """Return the lines of a value, whether they are typed as a block, a list or a table."""
        value = self.values.get(key)
        items = value.items if value else []
        texts = (item.data if isinstance(item.data, str) else item.plain for item in items)
        return [
            " ".join(line.split()) for text in texts for line in text.splitlines() if line.strip()
        ]

    def markup(self, key: str, item: str = "", *, shows_links: bool = False) -> Text:
        """Read a value, or an item of it, as emphasis, code, links and formulas, but not HTML."""
        typed = item or self.text(key)
        if not _MARKUP.search(typed):
            return Text.of(typed)
        if role := _ROLE.search(typed):
            self.note(key, f'"{key}" cannot hold a role such as {role[0]}; write its words instead')
        return Text(tuple(_spans(iter(_tokens(typed)), self, key, shows_links, frozenset())))

    def flag(self, key: str, *, default: bool) -> bool:
        text = self.text(key).lower()
        if text and text not in TRUE + FALSE:
            self.reject(key, f'"{key}" cannot be "{text}"; write true or false')
        return text in TRUE or (default and text not in FALSE)

    def number(self, key: str) -> float | None:
        if not (text := self.text(key)):
            return None
        with suppress(ValueError):
            if math.isfinite(number := float(text)):
                return number
        self.reject(key, f'"{key}" cannot be "{text}"; write a number')
        return None

    def when(self, key: str) -> When:
        language = self.languages.of_file(self.location(key).file) or self.language
        when, complaint = read_when(", ".join(self.texts(key, commas=False)), language)
        if complaint:
            self.reject(key, complaint, "date")
        elif when.doubt:
            self.note(key, when.doubt)
        return when

    def image(self, key: str, *, or_video: bool = False) -> str:
        if not (text := self.text(key)):
            return ""
        try:
            return find_image(self.root, text, [dirname(self.matter.file)], or_video=or_video)
        except Unusable as cause:
            self.reject(key, str(cause), "link")
            return ""

    def focus(self, picture_key: str) -> str:
        """Read ``focus``, which belongs to the picture under another key."""
        typed = self.text("focus").lower()
        if typed and not (picture_key in self.values and self.values[picture_key].data):
            self.note("focus", f'"focus" has no picture to crop; add "{picture_key}:" or remove it')
        elif typed in FOCUS_POINTS:
            return typed
        elif typed:
            advice = did_you_mean(typed, FOCUS_POINTS, f"write one of {', '.join(FOCUS_POINTS)}")
            self.reject("focus", f'"focus" cannot be "{typed}"; {advice}')
        return ""

    def pairs(self, key: str) -> list[tuple[str, str, int]]:
        """Return the label, value and line of each ``label: value``, with or without a dash."""
        if (value := self.values.get(key)) is None:
            return []
        pairs = []
        for item in value.items:
            if isinstance(item.data, dict):
                pairs += [(label, self._text(label, v), v.line) for label, v in item.data.items()]
            elif item.data:
                self.complain(
                    item.line, f'"{key}" needs a label for each address; write "Label: address"'
                )
        return [pair for pair in pairs if pair[1]]

    def link(self, label: str, target: str, line: int) -> list[Link]:
        """Return a list of the one link, or report why it cannot be used and return none."""
        try:
            return [resolve_link(self.root, Link(label, target), [dirname(self.matter.file)])]
        except Unusable as cause:
            self.complain(line, str(cause), "link")
            return []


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
    parser.use(cjk_emphasis.plugin)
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
    macros = Macros()
    macros.defined |= fields.macros
    try:
        cause = complaint(latex := macros.expand(latex).strip())
    except tex.TexError as error:
        cause = str(error)
    if cause:
        message = f'the formula "{shorten(latex, 60)}" is shown as text, since {cause}'
        fields.reject(key, message)
    return Span("math", as_plain_text(latex), (), latex)
