"""The reader of Markdown, Quarto and R Markdown, which are rendered and read as a web page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from scholarfolio.bibliography.latex.tags import KNOWN_TAG
from scholarfolio.cv_import.blocks import Block, Cell, Place, Source
from scholarfolio.cv_import.readers.html.page import LINE_ATTRIBUTE, read_page
from scholarfolio.cv_import.readers.limits import refuse_long_text
from scholarfolio.cv_import.readers.pandoc.citations import add_papers
from scholarfolio.cv_import.readers.pandoc.divisions import add_attributes, take_divisions
from scholarfolio.importers.old.data_files import as_text
from scholarfolio.importers.old.loading import FRONT_MATTER, DataError, load_data
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.problems import UserError, line_at
from scholarfolio.model.styled_text import PLAIN, StyledText
from scholarfolio.storage.saved_text import read_saved_text

#: The keys of front matter that templates for CVs show, with the field of each.
_HEAD_KEYS = {
    "name": "name", "author": "name", "position": "role", "jobtitle": "role", "email": "email",
    "affiliation": "affiliation", "address": "address", "phone": "phone", "mobile": "phone",
    "www": "", "website": "", "homepage": "", "orcid": "", "aboutme": "text",
}  # fmt: skip
_COMMENT = re.compile(
    r"(?s)<!--.*?(?:-->|\Z)|\{%-? *comment *-?%\}.*?(?:endcomment *-?%\}|\Z)"
    r"|(?m:^)[-*] [^\n]{0,80}\n\{: ?toc\}"
    r"|\{::comment\}.*?(?:\{:/\w*\}|\Z)"
)
_TEMPLATE_CODE = re.compile(r"\{%[^{}]*%\}|\{\{[^{}]*\}\}|`(?:r|\{\w+\}) [^`\n]*`")
_ICON_OR_BREAK = re.compile(r"\{\{< *(?:fa|ai|bi|iconify|pagebreak)\b")
_NOT_TEXT = re.compile(
    r"\{:[^{}\n]*\}|(?<=\S) ?\{(?:-|[#.][a-zA-Z][^{}\n]*)\}(?<!\]\{-\})(?= *$)(?<![\])]\})"
    r"|\\(?:newpage|pagebreak|clearpage|noindent|(?:small|med|big)skip|[vh]space\*?\{[^{}\n]*\})",
    re.MULTILINE,
)
_SCRIPT = re.compile(r"\^([^\s^\[\]]{1,20})\^|(?<=\w)~([^\s~/]{1,10})~(?!~)")


def read(path: Path) -> Source:
    text = read_saved_text(path)
    refuse_long_text(path, len(text))
    front, text = _split_front_matter(text, path)
    text = _COMMENT.sub(_blank, text)
    unrun = [found for found in _TEMPLATE_CODE.finditer(text) if not _ICON_OR_BREAK.match(found[0])]
    first_unrun = [line_at(text, found.start()) for found in unrun[:1]]
    parser = _parser()
    text, divisions = take_divisions(_TEMPLATE_CODE.sub(_blank, text))
    tokens = parser.parse(_without_extensions(text))
    chunks = [token for token in tokens if token.type == "fence" and token.info.startswith("{")]
    for token in chunks:
        is_html = token.info.strip() == "{=html}"
        token.type, token.content = "html_block", token.content * is_html
        first_unrun += [token.map[0] + 1] if token.map and not is_html else []
    source = read_page(parser.renderer.render(list(_with_lines(tokens)), parser.options, {}), path)
    if first_unrun:
        source.notes.append(
            f"{path.name}:{min(first_unrun)} has code, which is never run, so what it prints is "
            "missing; to bring that too, import the finished page or PDF."
        )
    add_attributes(source, divisions, path.name)
    add_papers(source, front, divisions, path)
    source.blocks[:0] = _head(front, Place(path.name, "line", 1))
    return replace(source, language=as_text(front.get("lang")).partition("-")[0].lower())


def inline_text(markdown: str) -> StyledText:
    """Read one paragraph's emphasis, links and formulas."""
    pieces, style = [], PLAIN
    for token in _parser().parseInline(markdown.strip())[0].children or ():
        if token.tag in ("strong", "em"):
            name = "bold" if token.tag == "strong" else "italic"
            style = style._replace(**{name: token.nesting > 0})  # type: ignore[arg-type]
        elif token.tag == "a":
            url = str(token.attrs.get("href", ""))
            style = style._replace(url=url if is_allowed_url(url) else "")
        elif token.type.endswith("break"):
            pieces.append(StyledText.of("\n", style))
        elif not (token.type == "html_inline" and re.fullmatch(f"<{KNOWN_TAG}>", token.content)):
            is_math = token.type.startswith("math")
            pieces.append(StyledText.of(token.content, style._replace(math=is_math)))
    return StyledText.joined(pieces)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(deflist_plugin)
    parser.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        allow_labels=False,
        double_inline=True,
    )
    # People indent a CV's lines to lay them out, and not to show code.
    return parser.use(attrs_plugin, spans=True).disable("code")


def _blank(found: re.Match[str]) -> str:
    """Keep only the line ends of a match, so that the lines after it keep their numbers."""
    return "\n" * found[0].count("\n")


def _split_front_matter(text: str, path: Path) -> tuple[dict[str, object], str]:
    if not (found := FRONT_MATTER.match(text)):
        return {}, text
    try:
        values = load_data(f"\n{found[2]}", ".toml" if found[1] == "+++" else ".yaml")
    except DataError as error:
        raise UserError(f"{path}:{error.line}: the front matter {error}") from None
    return (values, _blank(found) + text[found.end() :]) if isinstance(values, dict) else ({}, text)


def _head(front: dict[str, object], place: Place) -> Iterator[Block]:
    for key, field in _HEAD_KEYS.items():
        value = front.get(key)
        value = value[0] if isinstance(value, list) and field == "name" and value else value
        words = as_text(value.get("name") if isinstance(value, dict) else value)
        if key == "name":
            words = f"{words} {as_text(front.get('surname'))}".strip()
        # In Jekyll "author" is the id of a person, and may be a flag.
        if words and "`" not in words and (field != "name" or " " in words):
            yield Block((Cell(StyledText.of(" ".join(words.split())), field),), place)
    title = as_text(front.get("title"))
    if " " in title and "`" not in title:
        yield Block((Cell(StyledText.of(title)),), place, size=2)


def _without_extensions(text: str) -> str:
    """Rewrite what Pandoc and kramdown add to Markdown, keeping each line where it is."""
    text = re.sub(r"(?m)^(#{1,6})(?=[A-Z][a-z])", r"\1 ", _NOT_TEXT.sub("", text))
    text = re.sub(r"\\hfill\b", "\u2003", re.sub(r"(?m)(?<!\\)\\\\?$", "  ", text))
    text = re.sub(
        r"(?m)^\| ([^|\n]*)$", r"\1  ", re.sub(r"\[\^([\w-]{1,30})\]:?", r"<sup>\1</sup>", text)
    )
    return _SCRIPT.sub(lambda s: f"<sup>{s[1]}</sup>" if s[1] else f"<sub>{s[2]}</sub>", text)


def _with_lines(tokens: list[Token]) -> Iterator[Token]:
    """Put an empty tag with the source's line before each block's text."""
    number = ""
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet(LINE_ATTRIBUTE, token.map[0] + 1)
            # Markdown would renumber a list that is typed with years, or downwards.
            if token.type == "list_item_open" and token.info not in ("", number):
                token.attrSet("value", number := token.info)
        elif token.map and token.type != "inline":
            mark = f'<wbr {LINE_ATTRIBUTE}="{token.map[0] + 1}">'
            yield Token("html_block", "", 0, content=mark)
        for child in token.children or ():
            if child.type == "text" and "--" in child.content and "://" not in child.content:
                child.content = child.content.replace("---", "—").replace("--", "–")
        yield token
