"""A field's LaTeX, with whatever HTML is mixed into it, as formatted text.

pylatexenc says what each symbol and accent reads as. Its own walker is not used on
prose: it has no notion of styles, reads a bare "%" as a comment, and is slow on abstracts.
"""

import re
import unicodedata
from typing import NamedTuple

from scholarfolio.bibliography.latex import symbols, tags
from scholarfolio.bibliography.latex.exporter_escapes import undo_escapes
from scholarfolio.bibliography.latex.runs import Run, nested, respaced
from scholarfolio.bibliography.limits import MAX_FORMULA_CHARS
from scholarfolio.maths.delimiters import formula_in_latex
from scholarfolio.maths.plain import as_plain_text, with_word_spaces
from scholarfolio.maths.synonyms import code_point
from scholarfolio.maths.tex import argument
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.text import Span, SpanKind, Text

_Styles = dict[SpanKind, str]  #: each style, with its target if it is a link
STYLE_COMMANDS: dict[str, SpanKind] = {
    "emph": "emph", "textit": "emph", "textsl": "emph", "mkbibemph": "emph", "mathit": "emph",
    "mkbibitalic": "emph", "textbf": "strong", "mkbibbold": "strong", "mathbf": "strong",
    "textsc": "smallcaps", "texttt": "code", "textsubscript": "sub", "textsuperscript": "sup",
}  # fmt: skip
_DECLARATIONS: dict[str, SpanKind] = {
    "em": "emph", "it": "emph", "itshape": "emph", "sl": "emph", "slshape": "emph",
    "bf": "strong", "bfseries": "strong", "sc": "smallcaps", "scshape": "smallcaps",
    "tt": "code", "ttfamily": "code",
}  # fmt: skip
_SILENT = re.compile(
    r"rm|sf|(rm|sf)family|upshape|mdseries|normalfont|tiny|(script|footnote|normal)size|small"
    r"|[lL]arge|LARGE|[hH]uge|relax|protect|xspace|noindent|unskip|ignorespaces|(no|allow)break"
    r"|(un)?boldmath|(small|med|big)skip|hfill|leavevmode|centering"
)
#: Commands whose first argument is not for readers.
_SKIPS_ARGUMENT = {
    "noopsort", "SortNoop", "sortname", "textcolor", "color", "colorbox", "hspace", "vspace",
    "label", "index", "foreignlanguage", "selectlanguage", "begin", "end", "raisebox", "phantom",
}  # fmt: skip
_WRAPPERS = {"enquote": "“”", "mkbibquote": "“”", "cite": "[]", "citep": "[]", "mkbibparens": "()"}
_LIGATURES = {
    "---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "?`": "¿", "!`": "¡", "~": " ",
    "\n\n": "\n\n", "─": "–",  # ADS writes a dash with this box-drawing character.
}  # fmt: skip
_NUMERALS = dict(zip("12345678", ("I", "II", "III", "IV", "V", "VI", "VII", "VIII"), strict=True))
_ESCAPES = {**dict.fromkeys("-/!@", ""), **dict.fromkeys(",;:\\ \n", " ")}

_SPECIAL = re.compile(r"[\\{}$~`<&\n─'/-](?<!(?<!['/-])['/-])")
#: Escaped symbols, which ``simple_text`` can read without the full reader.
_HARMLESS = re.compile(r"\\(?:[%#_]|&(?= ))")
_INVOLVED = ("\\", "$", "~", "`", "<", "&", "\n", "─", "''", "://")
_URL = r"https?://(?:[^\s{}\\<>\"$`]|\\[_%&#]|\{\\[_%&#]\}|\\textasciitilde|\{\})++"
_TOKEN = re.compile(
    r"(?=[\\{}$~`'<\n\[h?!─-])(?:"
    r"""(?P<accent>\\(?:[`'^"~=.]|(?:[bcdhHkrtuv]|horn|textcommabelow)(?![A-Za-z])))"""
    r"|(?P<math>\$\$?|\\[(\[])|(?P<command>\\[A-Za-z]++)|(?P<escape>\\(?s:.)?)|(?P<brace>[{}])"
    rf"|(?P<tag><{tags.KNOWN_TAG}>)|(?P<markdown>\[[^\[\]]{{1,300}}+\]\(https?://[^\s()]{{1,2000}}+\))"
    rf"|(?P<url>{_URL})|(?P<quote>`(?<!``)[^`'{{}}\\$]{{1,200}}+'(?!'))"
    r"|(?P<ligature>---?|(?<![^\s{])[?!]` ?|(?<=\w)─|``?|''|(?<![\s(])(?<!^)~|~(?!\s?\d)|\n\n))"
)
#: Words that a publisher has set in a font of mathematics, as in "\mathit{in vivo}".
_IN_A_FONT = re.compile(r"\\math(?:it|rm|bf|sf|tt)\{[^{}]*\}")
_LONE_SCRIPT = re.compile(r"(?:\{\})?([_^])(\{(?:\\(?:mathrm|text))?[^_^]*\}|\\[A-Za-z]+|[^\\{}])")


class DecodedField(NamedTuple):
    text: Text
    unknown: tuple[str, ...] = ()  #: commands that are shown by name for want of a definition


def read_latex(raw: str, *, paragraphs: bool = False, links: bool = True) -> DecodedField:
    if (simple := simple_text(raw)) is not None:
        return DecodedField(Text.of(simple))
    reader = _LatexReader(undo_escapes(raw), links)
    return DecodedField(Text(nested(respaced(reader.runs, paragraphs))), tuple(reader.unknown))


def plain_text(raw: str) -> str:
    simple = simple_text(raw)
    return read_latex(raw).text.plain if simple is None else simple


def simple_text(raw: str) -> str | None:
    """Read quickly a field with no command, formula, tag or link. Return None for any other."""
    if not _SPECIAL.search(raw):
        return raw.strip()
    rest = _HARMLESS.sub("", raw)
    if any(mark in rest for mark in _INVOLVED):
        return None
    text = raw.replace("---", "—").replace("--", "–")
    text = text.replace("\\", "").replace("{", "").replace("}", "")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def verbatim(raw: str) -> str:
    """Read an address or identifier, without the escapes that exporters add for LaTeX's sake."""
    if "\\" not in raw and "{" not in raw and "&" not in raw:
        return raw.strip()
    raw = re.sub(r"\\(?:url|path|nolinkurl|doi)\b|\\href\s*(\{[^{}]*\}).*", r"\1", raw)
    raw = re.sub(r"\\(?:textasciitilde|texttildelow|~)|\$\\sim\$", "~", raw)
    for name, char in (("underscore", "_"), ("less", "<"), ("greater", ">")):
        raw = re.sub(rf"\\text{name} ?", char, raw)
    raw = re.sub(r"(&\}?)(?:amp;)+", r"\1", raw).replace("&lt;", "<").replace("&gt;", ">")
    return re.sub(r"\\{1,2}(?=[_%&#$])|[{}]|\$(?=[<>]\$)|(?<=\$[<>])\$", "", raw).strip()


class _LatexReader:
    """A reader that makes flat runs of styled text, since tags and braces need not nest."""

    def __init__(self, source: str, links: bool) -> None:
        self.source, self.links, self.position = source, links, 0
        self.runs: list[Run] = []
        self.unknown: dict[str, None] = {}
        self.groups: list[tuple[_Styles, str]] = [({}, "")]  # styles, closing text
        self.open_tags: _Styles = {}
        self.accents = ""
        while token := _TOKEN.search(source, self.position):
            self.emit(source[self.position : token.start()])
            self.position = token.end()
            getattr(self, f"on_{token.lastgroup}")(token[0])
        self.emit(source[self.position :])

    def emit(self, text: str, styles: _Styles | None = None, formula: str = "") -> None:
        if not text:
            return
        if self.accents:
            base = {"ı": "i", "ȷ": "j"}.get(text[0], text[0])
            text, self.accents = base + self.accents + text[1:], ""
        active = self.open_tags | self.groups[-1][0] | (styles or {})
        if "link" in active and not (self.links and is_allowed_url(active["link"])):
            del active["link"]
        span = Span("math" if formula else "text", text, (), formula)
        self.runs.append(Run(tuple(active.items()), span))

    def take(self, text: str) -> bool:
        found = self.source.startswith(text, self.position)
        self.position += len(text) if found else 0
        return found

    def argument(self) -> str:
        text, self.position = argument(self.source, self.position)
        return text

    def open(self, styles: _Styles, closing: str = "") -> None:
        self.take(" ")
        if self.take("{"):
            self.groups.append((self.groups[-1][0] | styles, closing))

    def on_brace(self, brace: str) -> None:
        if brace == "{":
            self.groups.append((self.groups[-1][0].copy(), ""))
        elif len(self.groups) > 1:
            self.emit(self.groups.pop()[1])

    def on_accent(self, accent: str) -> None:
        self.take(" ")
        if self.take("{}") or self.source[self.position : self.position + 1] in "}":
            self.emit(accent[1] if accent[1] in "~^`'\"" else "")
        else:
            self.accents = symbols.combining(accent[1:]) + self.accents[:3]

    def on_escape(self, escape: str) -> None:
        self.emit(_ESCAPES.get(escape[1:], escape[1:]))

    def on_ligature(self, ligature: str) -> None:
        self.emit(_LIGATURES[ligature.rstrip(" ")])

    def on_quote(self, quote: str) -> None:
        self.emit(f"‘{plain_text(quote[1:-1])}’")

    def on_url(self, typed: str) -> None:
        url = typed.rstrip(".,;:!?'”")
        if url.endswith((")", "]")) and "(" not in url and "[" not in url:
            url = url[:-1]
        self.position -= len(typed) - len(url)
        self.emit(verbatim(url), {"link": verbatim(url)})

    def on_markdown(self, link: str) -> None:
        label, _, url = link[1:-1].partition("](")
        self.emit(plain_text(label), {"link": verbatim(url)})

    def on_tag(self, tag: str) -> None:
        name = re.split(r"[\s/>]", tag.lstrip("</"))[0].rpartition(":")[2].lower()
        if name in tags.BLOCK_TAGS:
            self.emit("\n\n")
        elif (kind := tags.TAG_STYLES.get(name)) and tag.startswith("</"):
            self.open_tags.pop(kind, None)
        elif kind and not tag.endswith("/>"):
            href = re.search(r"""href\s*=\s*["']?([^\s"'>]+)""", tag)
            self.open_tags[kind] = verbatim(href[1]) if href and kind == "link" else ""

    def on_math(self, opener: str) -> None:
        if found := formula_in_latex(self.source, self.position - len(opener), MAX_FORMULA_CHARS):
            self.position = found.end
            self.formula(found.latex)
        else:
            self.emit(opener.lstrip("\\"))

    def formula(self, typed: str) -> None:
        if len(typed) > MAX_FORMULA_CHARS:
            self.emit(typed)
            return
        source = _IN_A_FONT.sub(lambda font: with_word_spaces(font[0]), symbols.normalise(typed))
        self.unknown.update(dict.fromkeys(symbols.unknown_commands(source)))
        script = _LONE_SCRIPT.fullmatch(source)
        if not script:
            self.emit(as_plain_text(source), formula=source if source not in "<>" else "")
        elif (text := as_plain_text(script[2])) == "∘":
            self.emit("°")
        else:  # CO$_2$ and 3$^{rd}$ are prose, and should be set in its font.
            self.emit(text, {"sup" if script[1] == "^" else "sub": ""})

    def on_command(self, command: str) -> None:
        name = command[1:]
        if name in STYLE_COMMANDS:
            self.open({STYLE_COMMANDS[name]: ""})
        elif name in _DECLARATIONS:
            self.groups[-1][0][_DECLARATIONS[name]] = ""
            self.take(" ")
        elif name in _WRAPPERS:
            self.emit(_WRAPPERS[name][0])
            self.open({}, _WRAPPERS[name][1])
        elif name in _SKIPS_ARGUMENT:
            self.take("*")
            self.argument()
        elif _SILENT.fullmatch(name):
            self.take(" " if name != "xspace" else "")
        else:
            self.special(name)

    def special(self, name: str) -> None:
        match name:
            case "url" | "path" | "nolinkurl" | "doi":
                address = verbatim(self.argument())
                target = f"https://doi.org/{address}" if name == "doi" else address
                self.emit(address, {"link": target})
            case "href":
                self.open({"link": verbatim(self.argument())})
            case "ensuremath":
                self.formula(self.argument())
            case "texorpdfstring":
                self.argument()
            case "ce":
                for index, part in enumerate(re.split(r"(?<=[A-Za-z)])(\d+)", self.argument())):
                    self.emit(re.sub(r"[\\{}]", "", part), {"sub": ""} if index % 2 else {})
            case "ion":
                element, stage = self.argument(), self.argument()
                stage = _NUMERALS.get(stage, stage.upper())
                self.emit(re.sub(r"\\[A-Za-z]+ ?|[\\{}]", "", f"{element} {stage}"))
            case "verb":
                fence = self.source[self.position : self.position + 1]
                rest = self.source[self.position + 1 : self.position + 200]
                code = rest.partition(fence or " ")[0]
                self.position += len(code) + 2
                self.emit(code, {"code": ""})
            case "unicode":
                self.emit(code_point(self.argument()))
            case "par":
                self.emit("\n\n")
            case _:
                self.symbol(name)

    def symbol(self, name: str) -> None:
        text = symbols.symbol(name)
        following = self.source[self.position : self.position + 2]
        if text is None and following[:1] == "{" and following != "{}":
            return  # Some font or box: its argument is the text.
        if text is None:
            self.unknown[name] = None
        self.emit(text or name)
        # TeX swallows the space in "\L ucja" and "\textmu m". In "\LaTeX is", "\alpha helix"
        # and "3 \times 4" the writer meant it.
        if text and len(text) == 1:
            stands_alone = self.source[self.position - len(name) - 2] == " " and not text.isalpha()
            stands_alone &= text not in "‘“„«$£#("
            is_greek = "α" <= text.lower() <= "ω" and not name.startswith("text")
            self.take("" if stands_alone or is_greek else " ")
