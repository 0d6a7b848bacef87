"""Commands within a line: fonts, accents, symbols, links and formulas."""

import re
from functools import lru_cache, partial

from scholarfolio.bibliography.latex import symbols
from scholarfolio.bibliography.latex.reading import verbatim
from scholarfolio.cv_import.readers.flow import Look
from scholarfolio.cv_import.readers.latex.machine import Commands, Machine
from scholarfolio.cv_import.readers.latex.macros import Macro
from scholarfolio.cv_import.readers.latex.quantities import take_quantity, value_of
from scholarfolio.cv_import.readers.latex.tokens import Token, Tokens, source_of
from scholarfolio.maths.plain import as_plain_text
from scholarfolio.model.links import has_scheme, is_allowed_url

COMMANDS = Commands()
_UPRIGHT = {"bold": False, "italic": False, "small_caps": False}
#: The switches, the commands with an argument, and what both do.
_FONTS: tuple[tuple[str, str, dict[str, bool]], ...] = (
    ("bfseries bf", "textbf mathbf boldsymbol bm", {"bold": True}),
    ("itshape it slshape sl", "textit textsl mathit", {"italic": True}),
    ("scshape sc", "textsc", {"small_caps": True}),
    ("mdseries", "textmd", {"bold": False}),
    ("upshape", "textup", {"italic": False, "small_caps": False}),
    ("normalfont rm", "textnormal", _UPRIGHT),
    ("", "underline uline ul", {"underline": True}),
    ("", "textsuperscript", {"superscript": True}),
    ("", "textsubscript", {"subscript": True}),
)
_SIZES = {
    "tiny": 0.5, "scriptsize": 0.7, "footnotesize": 0.8, "small": 0.9, "normalsize": 1,
    "large": 1.2, "Large": 1.44, "LARGE": 1.73, "huge": 2.07, "Huge": 2.49,
}  # fmt: skip
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "`": "‘", "~": "\xa0"}
_GERMAN = dict(zip("aouAOUs`'=-", "äöüÄÖÜß„“-\xad", strict=True))
_FORMULA_ENDS = {"$": ("$",), "\\(": ("\\)",), "\\[": ("\\]",)}
#: Commands whose argument is words, also in a formula.
_WORDS_IN_FORMULA = re.compile(r"\\(?:text\w*|math(?:rm|bf|it|sf|tt)|mbox|emph|hbox)|[_^]")


def _set_font(changes: dict[str, bool], tex: Machine) -> None:
    tex.look = tex.look.styled(**changes)


def _in_font(changes: dict[str, bool], tex: Machine) -> None:
    tex.open_argument(tex.look.styled(**changes))


for _switches, _commands, _changes in _FONTS:
    COMMANDS.add(_switches, is_fixed=True)(partial(_set_font, _changes))
    COMMANDS.add(_commands, is_fixed=_commands.startswith("text"))(partial(_in_font, _changes))


@COMMANDS.add("em emph", is_fixed=True)
def _emphasize(tex: Machine) -> None:
    (_set_font if tex.name == "em" else _in_font)({"italic": not tex.look.style.italic}, tex)


@COMMANDS.add(" ".join(_SIZES), is_fixed=True)
def _set_size(tex: Machine) -> None:
    tex.look = tex.look._replace(size=_SIZES[tex.name])


@COMMANDS.add("fontsize")
def _set_size_in_points(tex: Machine) -> None:
    points, _ = value_of(tex, tex.argument()), tex.argument()
    tex.look = tex.look._replace(size=points / 10.5 if points > 3 else tex.look.size)


@COMMANDS.add("MakeUppercase uppercase MakeTextUppercase")
def _in_capitals(tex: Machine) -> None:
    """Set capitals as small ones, which stand out as much and keep the words as typed."""
    _in_font({"small_caps": True}, tex)


def write_character(tex: Machine) -> None:
    text = tex.current.text
    if text == '"' and tex.language == "de" and _is_german_shorthand(tex):
        text = _GERMAN[tex.character().text]
    tex.write(_LIGATURES.get(text, text))


def _is_german_shorthand(tex: Machine) -> bool:
    return "babel" in tex.project.packages and tex.peek()[0] in _GERMAN


@COMMANDS.add("' ` ^ \" ~ = . b c d H k r t u v textcommabelow")
def accent(tex: Machine) -> None:
    name = tex.name
    letters = [token for token in tex.argument() if token.text not in ("{", "}")]
    if not letters:
        tex.write(name if name in "~^`'\"" else "")
        return
    first = letters[0].text
    base = {"\\i": "i", "\\j": "j"}.get(first) or (
        letters[0].is_command and symbols.symbol(first[1:])
    )
    if base or not letters[0].is_command:
        base = base or first
        tex.push(base[0] + symbols.combining(name) + base[1:], letters[1:])
    else:  # a second accent
        tex.push(letters, symbols.combining(name))


@COMMANDS.add("char symbol")
def _character_by_code(tex: Machine) -> None:
    if tex.name == "symbol":
        tex.push(tex.argument(), " ")
    if tex.take("`"):
        tex.write(tex.character().text[-1])
        return
    digits = ""
    if tex.take('"'):
        while re.fullmatch("[0-9A-F]{1,5}", tex.peek()) and len(digits) < 4:
            digits += tex.pop().text
    code = int(digits, 16) if digits else int(take_quantity(tex, has_unit=False))
    tex.write(chr(code) if 32 <= code < 0xD800 else "")


@COMMANDS.add("xspace", is_fixed=True)
def _space_before_word(tex: Machine) -> None:
    if not re.match(r"[-.,'/?;:!~)} ]|\\[ /]|\\footnote", tex.peek()):
        tex.write(" ")


def _linked(tex: Machine, address: str) -> Look:
    if re.fullmatch(r"[\w.+-]+@[\w.-]+", address):
        address = f"mailto:{address}"
    elif not has_scheme(address) and re.match(
        r"www\.|(?:[\w-]+\.)+(?!pdf|html?)[a-z]{2,4}(?:/|$)", address
    ):
        address = f"https://{address}"
    return tex.look.styled(url=address.replace(" ", "")) if is_allowed_url(address) else tex.look


def _address(tex: Machine) -> str:
    typed = re.sub(r"\\(?:string|allowbreak|-|protect) ?", "", tex.word())
    return verbatim(re.sub(r" ?\\(?:newline|\\) ?", " ", typed))


@lru_cache(maxsize=1024)
def sign_of(name: str) -> str:
    """Return the text of a command that stands for a letter or a sign, in text or in formulas."""
    sign = symbols.symbol(name) or as_plain_text(f"\\{name}")
    return sign if symbols.symbol(name) or (len(sign) == 1 and not sign.isascii()) else ""


@COMMANDS.add("url nolinkurl path", is_fixed=True)
def _url(tex: Machine) -> None:
    is_link, address = tex.name == "url", _address(tex)
    tex.write(address, _linked(tex, address) if is_link else None)


@COMMANDS.add("href", is_fixed=True)
def _link(tex: Machine) -> None:
    tex.optional()
    address = _address(tex)
    look, written = _linked(tex, address), tex.written

    def name_icon() -> None:
        if tex.written == written and look.style.url:
            tex.write(" ")
            tex.write(address.removeprefix("mailto:"), look)
            tex.write(" ")

    tex.open_argument(look, name_icon)


@COMMANDS.add("( [ ensuremath", is_fixed=True)
def formula(tex: Machine) -> None:
    opener = tex.current.text
    if opener == "$" and tex.peek() == "$":
        tex.pop()
        tokens: Tokens | None = tex.until("$", "$", within_paragraph=True) or []
    else:
        end = _FORMULA_ENDS.get(opener)
        tokens = tex.until(*end, within_paragraph=True) if end else tex.argument()
    if tokens is None:
        tex.write(opener[-1])
        return
    tokens = _with_own_macros_expanded(tex, tokens)
    if re.fullmatch(r"(?:\{\})?\^\{?\\circ\}?", source := source_of(tokens)):
        tex.write("°")
    elif _is_prose(tex, tokens):
        scripts = {"^": "\\textsuperscript", "_": "\\textsubscript"}
        tex.push("{", [t._replace(text=scripts.get(t.text, t.text)) for t in tokens], "}")
    else:
        tex.write(symbols.normalise(source), tex.look.styled(math=True))


def _with_own_macros_expanded(tex: Machine, tokens: Tokens) -> list[Token]:
    made = []
    with tex.reading(tokens):
        while tex:
            meaning = tex.meanings.get(tex.peek())
            if isinstance(meaning, Macro) and not meaning.is_known:
                tex.expand_next()
            elif (token := tex.pop()).text in ("^", "_") and _WORDS_IN_FORMULA.fullmatch(
                tex.peek()
            ):
                font = tex.pop()
                tex.push("{", [font], "{", tex.argument(), "}", "}")
                made.append(token)
            elif token.text not in ("\\ensuremath", "\\xspace"):
                made.append(token)
    return made


def _is_prose(tex: Machine, tokens: Tokens) -> bool:
    """Tell whether a formula has no variable: only signs, numbers, and raised or upright words."""
    with tex.reading(tokens):
        while tex:
            token = tex.pop()
            is_known = token.text in tex.meanings or (token.is_command and sign_of(token.text[1:]))
            if _WORDS_IN_FORMULA.fullmatch(token.text):
                if re.search(r"(?<=[\w}])[_^]|\\frac", source_of(tex.argument())):
                    return False
            elif token.text.isalpha() or (token.is_command and not is_known):
                return False
    return True
