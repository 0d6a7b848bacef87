"""A formula as one line of plain Unicode, for titles, search, cards and feeds."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from scholarfolio.maths import tex
from scholarfolio.maths.mathml import SIGN
from scholarfolio.maths.tree import BRACES, CLUSTER, LARGE_OPERATORS, Part, formula

_MAX_CHARS = 2_000
_RAISED = dict(zip("0123456789+-=()ni∘′*†‡", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ°′*†‡", strict=True))
_INDICES = _RAISED | dict(zip("abcdjklmprstN", "ᵃᵇᶜᵈʲᵏˡᵐᵖʳˢᵗᴺ", strict=True))
_LOWERED = dict(zip("0123456789+-=()⊙⊕", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎⊙⊕", strict=True))
#: The combining marks of lines, which each symbol along a line gets.
_LINES = {"overline": "\u0304", "underline": "\u0332", "cancel": "\u0336"}
#: The keyboard's minus and asterisk, and no characters that only guide the typesetting.
_AS_TYPED = str.maketrans("−∗", "-*", "\u2061\u2062\u2063\u2064\ufe00\ufe01")
#: A space beside a word, as in "in situ", which TeX would drop; or a command, which is passed over.
_WORD_SPACE = re.compile(
    r"(\\[A-Za-z]+(?: +[A-Za-z]\b)? *)"
    r"|(?<=[A-Za-z]{2}) +(?=[A-Za-z])|(?<=[A-Za-z]) +(?=[A-Za-z]{2})"
)
#: Marks where a space is needed if an operand follows, as between the "1/2" and "x" of "1/2 x".
_EDGE = "\0"
#: What would take only half of a fraction at the "\x01": a division, a factorial, a bracket.
_BINDS = re.compile(r"(?:[/∕⁄÷]|mod)[-+±∓ ]*\x01|\x01(?:[(\[]| *[/∕⁄÷!])")


@lru_cache(maxsize=4096)
def as_plain_text(latex: str) -> str:
    """Return a formula's plain text, or its source if it cannot be typeset."""
    if len(latex) > _MAX_CHARS:
        return "…"
    latex = tex.replace_calls(latex, r"tag\*|tag|label", lambda *_: "").strip()
    with_spaces = with_word_spaces(latex)
    if (parts := formula(with_spaces, block=False) or formula(latex, block=False)) is None:
        return " ".join(latex.split())
    # A formula that was typed with no spaces, but for those that end a command, gets none.
    is_spaced = " " in re.sub(r"\\[A-Za-z]+ (?=\w)", "", latex)
    text = re.sub(f"(?<=[\\w)∞!\u0300-\u036f]){_EDGE}+(?=[\\w√])", " ", _text(parts, is_spaced))
    text = text.replace(_EDGE, "").replace("...", "…").replace("′′", "″")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def with_word_spaces(latex: str) -> str:
    """Escape the spaces between a formula's words, so that they are typeset."""
    return _WORD_SPACE.sub(lambda found: found[1] or "\\ ", latex)


def _text(part: Part, is_spaced: bool = False) -> str:
    if isinstance(part, str):
        return part.translate(_AS_TYPED)
    return _row(part, is_spaced) if isinstance(part, list) else _construction(part, is_spaced)


def _row(parts: list[Part], is_spaced: bool) -> str:
    texts = [text for part in parts if (text := _text(part, is_spaced))]
    for n, text in enumerate(texts):
        is_fraction = text[0] == text[-1] == _EDGE and "/" in text
        if is_fraction and _BINDS.search(f"{''.join(texts[:n])}\x01{''.join(texts[n + 1 :])}"):
            texts[n] = f"({text.strip(_EDGE)})"
    if is_spaced:
        for n, text in enumerate(texts[:-1]):
            before = texts[n - 1].strip() if n else ""
            follows_operand = before and before not in "([{,;" and not SIGN.fullmatch(before)
            if follows_operand and SIGN.fullmatch(text):
                texts[n] = f" {text} "
            elif text in ",;:" and not (before.isdigit() and texts[n + 1].isdigit()):
                texts[n] = f"{text} "
    return "".join(texts)


def _construction(part: dict[str, Any], is_spaced: bool) -> str:
    match part:
        case {"type": "text" | "upright", "text": text}:
            return _text(text)
        case {"type": "space", "width": width}:
            return " " if width > 0 else ""
        case {"type": "phantom"}:
            return ""
        case {"type": "fraction", "above": above, "below": below}:
            return f"{_EDGE}{_term(_text(above))}/{_divisor(below)}{_EDGE}"
        case {"open": "(", "body": [{"type": "stack", "above": above, "below": below}]}:
            return f"C({_text(above)}, {_text(below)})"
        case {"type": "stack", "above": above, "below": below}:
            return f"{_text(above)}; {_text(below)}"
        case {"type": "aligned", "rows": rows}:
            joined = ([each for cell in row for each in _listed(cell)] for row in rows)
            return "; ".join(_row(row, is_spaced) for row in joined)
        case {"type": "matrix", "rows": rows}:
            cells = [[text for c in row if (text := _text(c, is_spaced).strip())] for row in rows]
            is_compound = any(" " in text or SIGN.search(text, 1) for row in cells for text in row)
            gap = ", " if is_compound else " "
            return "; ".join(gap.join(text.rstrip(",;") for text in row) for row in cells)
        case {"type": "root", "body": body, "index": index}:
            inner = _text(body).strip(_EDGE)
            inner = inner if len(inner) <= 1 or inner.isdecimal() else f"({inner})"
            degree = _script(index, "^", _INDICES).rstrip(_EDGE)
            return f"{_EDGE if degree else ''}{degree}√{inner}{_EDGE}"
        case {"type": "accent" | "spanned", "body": {"type": "scripts", "body": base} as scripts}:
            if isinstance(base, str) and part.get("shape") not in BRACES:  # x̂₁, not x₁̂
                return _text({**scripts, "body": {**part, "body": base}}, is_spaced)
    return _decorated(part, is_spaced)


def _decorated(part: dict[str, Any], is_spaced: bool) -> str:
    """Write a construction's body with what stands round it. A colour, size or box is left out."""
    body = _text(part["body"], is_spaced)
    match part:
        case {"type": "scripts"}:
            below = _script(part.get("below"), "_", _LOWERED)
            above = _script(part.get("above"), "^", _RAISED)
            if not body:  # as in an isotope
                return above + below
            scripts = below.rstrip(_EDGE) + above if above else below
            kind = part["body"]["type"] if isinstance(part["body"], dict) else ""
            is_element = kind == "upright" and body.isalpha()  # as in H₂O
            if (is_spaced and not is_element) or body in LARGE_OPERATORS:
                scripts += _EDGE
            if kind == "scripts" and above and "above" in part["body"]:
                return f"({body.strip(_EDGE)}){scripts}"
            return (_term(body) if "/" in body[1:] else body.rstrip(_EDGE)) + scripts
        case {"type": "fenced", "open": opening, "close": closing}:
            return f"{opening}{body}{closing}"
        case {"type": "primes", "count": count}:
            return (_term(body) if "/" in body[1:] else body) + "′" * int(count)
        case {"type": "accent", "mark": mark}:
            return f"{_term(body)}{mark}"
        case {"type": "spanned", "shape": shape} if shape in BRACES:
            return f"{BRACES[shape]}({body.strip(_EDGE)})"
        case {"type": "spanned", "shape": line} | {"type": "cancel" as line}:
            mark = _LINES[line]
            return CLUSTER.sub(lambda at: at[0] if at[0] in f" {_EDGE}" else at[0] + mark, body)
    return body


def _listed(part: Part) -> list[Part]:
    return part if isinstance(part, list) else [part]


def _term(text: str) -> str:
    """Put half of a fraction, or an accent's base, in brackets if it would be misread without."""
    outside = re.sub(r"\([^()]*\)", "()", text := text.strip(_EDGE))
    return f"({text})" if SIGN.search(outside, 1) or re.search("[ /]", outside) else text


def _divisor(part: Part) -> str:
    """Write the lower half of a fraction, with brackets round a product but not round "dx"."""
    text = _text(part).strip(_EDGE)
    is_group = re.fullmatch(r"\([^()]*\)[^\w(]*|[d∂δΔ]\w+", text)
    is_product = isinstance(part, list) and len(part) > 1 and not is_group
    return f"({text})" if is_product else _term(text)


def _script(script: Part | None, sign: str, small: dict[str, str]) -> str:
    """Write a script in Unicode's small characters, or else after its ``sign``, as in "T_eff"."""
    text = _text(script or "").replace(_EDGE, "").strip()
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return f"{sign}{text}{_EDGE}" if len(text) == 1 or text.isalnum() else f"{sign}({text})"
