"""Where a formula starts and ends, in text that also holds prices and escaped brackets.

In Markdown and plain text, dollar signs must look like a formula's to count (``formula_at``).
In the LaTeX of a .bib field they count unless they look like prices (``formula_in_latex``).
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from scholarfolio.maths import tex
from scholarfolio.model.html_syntax import CLOSED_COMMENT

ENVIRONMENT = re.compile(
    r"\\begin\{(?:equation|displaymath|subequations|(?:fl)?align(?:ed)?(?:at)?|eqnarray|split"
    r"|gather(?:ed)?|multline|d?r?cases|array|[pbBvV]?(?:small)?matrix)\*?\}"
)
#: A reference to equations. Its groups are the command and the labels: for a range, "a}{b".
REFERENCE = re.compile(
    r"\\((?:eq|auto|[cC]|labelc)?ref|[cC]refrange)\*?\s*"
    r"\{((?<=range\{)[^{}]*\}\{[^{}]*|[^{}]*)\}"
)
_START = re.compile(r"\\\\?\\?[(\[]|\\.|\$\$?")
_BRACKET = re.compile(r"(\\{1,3})([(\[])")
_DOLLAR = re.compile(r"\\.|[{}$]", re.DOTALL)
_IN_LATEX = re.compile(r"\$\$?|\\[(\[]")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_MAX_CHARS = 10_000
_COMMAND = re.compile(r"\\[A-Za-z]|\\[{|,]")
_TEX = re.compile(r"\\[A-Za-z]|\\[{|,]|(?<!\\)_|[=^]")
_SURELY_TEX = re.compile(r"\\\((?:(?!\\\)).){0,200}?(?:\\[A-Za-z]|\^|(?<!\\)_)")
_WORD = re.compile(
    r"(?<![^\s(])(?!(?:log|ln|sin|cos|tan|exp|mod|d[a-z])\b)[^\W\d_]{2,}(?![^\s,.;)])"
)
#: Three words in a row, each as a null, that are not just a list such as "xy, yz, zx".
_THREE_WORDS = re.compile("\0 \0,? \0|\0, \0 \0")
_AMOUNT = re.compile(r"\s*\.?\d")
_CURRENCY = re.compile(r"[\s(/](?:US|CA|AU|NZ|HK|SG|MX|NT)D?\Z")
_JOINS_PRICES = frozenset(("to", "or", "and", "per", "for", "in", "of"))
#: A subscript's sign, escaped. In a name such as "my\_loss", or in text, it is an underscore.
_ESCAPED_SUBSCRIPT = re.compile(
    r"\\(?:text\w*|math(?:rm|tt|it|sf)|operatorname)\{[^{}]*\}(?!\\_)"
    r"|(\\[A-Za-z]+|\}|(?<![A-Za-z_])[A-Za-z](?=\\_\w\b)|(?<!\\)(?=\\_\{))\\_"
)
_COMMENT = re.compile(CLOSED_COMMENT, re.DOTALL)
#: What no formula runs into: a comment that goes on past it, a directive, or the end of a tag.
_MARKUP = re.compile(r"<!--|^\s*:::|</[a-z]+>", re.MULTILINE)
_ONLY_WORDS = re.compile(
    r"(?:\\begin\{[\w*]+\})?((?:[\s,]++[A-Za-z]{2,}+)+)\s+(?:\\end\{[\w*]+\})?"
)
_NEEDS_LINES = re.compile(r"\\\\|\\(?:tag|label)\b|\\begin\{(?:equation|align|gather|multline)")


class Found(NamedTuple):
    latex: str
    block: bool
    end: int  #: the offset after its closing delimiter
    typed: str = ""  #: the formula with its delimiters; only ``pieces`` gives it


def uses_brackets(text: str) -> bool:
    r"""Tell whether a text surely has formulas in ``\( \)``, so that its ``\(1\)`` is one too."""
    return bool(_SURELY_TEX.search(text))


def formula_at(text: str, start: int, *, brackets: bool = False) -> Found | None:
    """Read the formula that opens at ``start`` in Markdown. ``brackets`` is from uses_brackets."""
    if not (found := _delimited(text, start, brackets)):
        return None
    latex = _COMMENT.sub(" ", found.latex)
    words = _ONLY_WORDS.fullmatch(latex)
    speaks_of_delimiters = words and _JOINS_PRICES.intersection(words[1].split())
    return None if speaks_of_delimiters or _MARKUP.search(latex) else found


def formula_in_latex(text: str, start: int, max_chars: int) -> Found | None:
    """Read the formula that opens at ``start`` in LaTeX, where "$z $s" and "$> $5" hold one."""
    if not (opener := _IN_LATEX.match(text, start)):
        return None
    closer = opener[0].replace("(", ")").replace("[", "]")
    if (end := _closer_at(text, opener.end(), closer, max_chars)) is None:
        return None
    latex = text[opener.end() : end]
    if not latex.strip() or "\n" in latex or not tex.is_balanced(latex):
        return None
    if closer[0] == "$" and _are_prices(text[start - 1 : start], latex, text[end + 1 : end + 2]):
        return None
    return Found(latex, False, end + len(closer))


def _are_prices(before: str, between: str, after: str) -> bool:
    """Tell whether two dollar signs are surely money: "$5 and $6", "$5-$10", "5$ or 6$"."""
    is_amount = _AMOUNT.match(between)
    if _is_unit(before, between) or (is_amount and after.isdigit() and between[-1] in " (-–/"):
        return True
    if _TEX.search(between) or not _words(between):
        return False
    return bool(is_amount or after.isdigit() or between[0] == " " or _is_sentence(between))


def _is_sentence(between: str) -> bool:
    """Tell whether the text between two dollar signs runs on as prose, as in "US$, or else A$"."""
    starts_clause = re.match(r"[,.] ", between) and _words(between)
    return bool(starts_clause or _THREE_WORDS.search(_WORD.sub("\0", _without_groups(between))))


def _is_unit(before: str, between: str) -> bool:
    """Tell whether a dollar sign is a unit in brackets, as in "cost ($) and price ($/kWh)"."""
    closer = {"(": ")", "[": "]"}.get(before[-1:])
    return bool(closer and re.match(rf"(/\w+)?\{closer}", between))


def _delimited(text: str, start: int, brackets: bool) -> Found | None:
    if text.startswith("$$", start):
        return _in_two_dollars(text, start)
    if text.startswith("$`", start) and (end := text.find("`$", start + 2)) > start + 2:
        return Found(text[start + 2 : end], False, end + 2)
    if text.startswith("$", start):
        return _in_dollars(text, start)
    if opener := _BRACKET.match(text, start):
        return _in_brackets(text, opener, brackets)
    if ENVIRONMENT.match(text, start) and (whole := tex.environment(text, start)):
        return Found(text[start : whole[2]], True, whole[2])
    reference = REFERENCE.match(text, start)
    return Found(reference[0], False, reference.end()) if reference else None


def pieces(text: str) -> Iterator[str | Found]:
    """Split a text into its words and its formulas, with no regard to other Markdown."""
    position = done = 0
    brackets = uses_brackets(text)
    while start := _START.search(text, position):
        position = start.end()
        if found := formula_at(text, start.start(), brackets=brackets):
            typed = text[start.start() : found.end]
            yield from (text[done : start.start()], found._replace(typed=typed))
            position = done = found.end
    yield text[done:]


def rewrite(text: str, words: Callable[[str], str], formula: Callable[[str, str], str]) -> str:
    """Rewrite a text's words and its formulas. ``formula`` gets each as typed, and its LaTeX."""
    return "".join(
        words(piece) if isinstance(piece, str) else formula(piece.typed, piece.latex)
        for piece in pieces(text)
    )


def change_words(text: str, change: Callable[[str], str]) -> str:
    """Change the text between formulas, and leave each formula as it was typed."""
    return rewrite(text, change, lambda typed, _: typed)


def _words(latex: str) -> list[str]:
    """Return the words in a supposed formula that read as prose."""
    return _WORD.findall(_without_groups(latex))


def _without_groups(latex: str) -> str:
    return re.sub(r"\{[^{}]*\}", "{}", latex)


def _has_code(latex: str) -> bool:
    return "`" in re.sub(r"\\text\w*\{[^{}]*\}", "", latex)


def _closer_at(text: str, start: int, closer: str, max_chars: int = _MAX_CHARS) -> int | None:
    r"""Find a closing delimiter. One in ``\text{if $x$}`` counts only if a brace is left open."""
    first, depth = None, 0
    for token in _DOLLAR.finditer(text, start, start + max_chars):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if text.startswith(closer, token.start()):
            if depth <= 0:
                return token.start()
            first = first or token.start()
    return first


def _in_dollars(text: str, start: int) -> Found | None:
    if (end := _closer_at(text, start + 1, "$")) is None:
        return None
    latex = text[start + 1 : end]
    if not latex.strip() or _BLANK_LINE.search(latex):
        return None
    if _has_code(latex) or re.search(r"(?<!\\)\\\(|\]\((?:\w+:/|#)", latex):
        return None  # the other dollar sign is in code, in a link or in another formula
    if not _is_formula(text[max(start - 2, 0) : start], latex, text[end + 1 : end + 3]):
        return None
    return Found(_unescaped(latex), False, end + 1)


def _is_formula(before: str, latex: str, after: str) -> bool:
    """Tell whether the text between two dollar signs is a formula, and not part of two prices."""
    is_tex, words, is_amount = _TEX.search(latex), _words(latex), _AMOUNT.match(latex)
    if _is_unit(before, latex):
        return False
    if latex != latex.strip():
        if after[:1].isdigit() or (is_amount and words and latex[0] != " "):
            return False
        if before.endswith(("+", "*", "]")) and latex[-1] != " ":  # it ends a regular expression
            return False
        if _COMMAND.search(latex):
            return True
        if latex[0] != " " and re.match("[A-Za-z]", after):  # $my_name = $other
            return False
        if is_tex:
            return all(len(word) < 3 for word in words) and not re.search("[A-Z]{3}", latex)
        by_amounts = before.rstrip()[-1:].isdigit() or _AMOUNT.match(after) or after[:1].isalpha()
        is_price = by_amounts or (is_amount and latex[0] != " ")
        return not (words or is_price) and any(map(str.isalnum, latex))
    is_cell = re.fullmatch("[A-Z]", latex)  # a spreadsheet's $A$1
    if after[:1].isdigit() and (is_cell or (is_amount and not _COMMAND.search(latex))):
        return False
    if is_tex:
        return True
    if before[-1:].isdigit() or after[:1].isdigit():
        return not re.search(r"[\d\s]|[^\W\d]{2}", latex) and latex not in ("/", "–", ",")
    if latex[-1] in "/:" and after[:1].isalpha():  # $HOME/$USER
        return False
    if _is_sentence(latex):
        return False
    is_prose = sum(len(word) > 2 for word in words) > 1 or _JOINS_PRICES.intersection(words)
    return not (is_amount and (is_prose or _CURRENCY.search(latex)))


def _in_two_dollars(text: str, start: int) -> Found | None:
    if text.endswith("$$", 0, start) or (end := _closer_at(text, start + 2, "$$")) is None:
        return None
    latex = text[start + 2 : end]
    is_prose = re.fullmatch(r"[),;].*|\s+(?:or|and|to)\s+", latex, re.S) or len(_words(latex)) > 3
    is_empty = not latex.strip() or latex[0] == "$"
    if is_empty or _has_code(latex) or (is_prose and not _TEX.search(latex)):
        return None
    is_block = _is_alone(text, start, end + 2) or latex.lstrip(" ").startswith("\n")
    return Found(_unescaped(latex), bool(is_block or _NEEDS_LINES.search(latex)), end + 2)


def _is_alone(text: str, start: int, end: int) -> bool:
    before, after = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
    return not before.strip() and not after.strip()


def _in_brackets(text: str, opener: re.Match[str], brackets: bool) -> Found | None:
    slashes, is_block = opener[1], opener[2] == "["
    before = text[opener.start() - 1 : opener.start()]
    closer = re.compile(rf"(?<!\\){re.escape(slashes)}\{']' if is_block else ')'}")
    if not (end := closer.search(text, opener.end(), opener.end() + _MAX_CHARS)):
        return None
    latex = text[opener.end() : end.start()]
    if not latex.strip() or _has_code(latex) or re.search(r"://|\]\([^()]*[./#]\w", latex):
        return None
    if len(slashes) > 1:  # escaped for Markdown, as what it holds may be
        latex = re.sub(r"\\\\(\\\\)|\\(\\[{}|,;!])|(\\\\)|\\([_*\[\]])", r"\1\2\3\4", latex)
        return Found(_unescaped(latex), is_block, end.end())
    has_names = _words(latex) or re.search(r"(?<![\\A-Za-z{])[A-Za-z]{4}", latex)
    if _COMMAND.search(latex):
        is_formula = True
    elif is_block:
        is_set_off = latex[0].isspace() or _is_alone(text, opener.start(), end.end())
        has_sign = re.search(r"\w.*[=+<>].*\w", latex, re.S) and is_set_off
        is_index = re.match("[A-Za-z]", before)
        has_script = re.search(r"[\w)][_^]", latex) and not is_index
        is_formula = bool(has_sign or has_script or latex[0] == "\n") and not has_names
    else:
        ends_word = before.isalpha() and latex == "s"
        has_letter = re.search(r"(?<![^\W\d_])[^\W\d_](?![^\W\d_])|\^", latex)
        is_abbreviation = re.fullmatch(r"(?:\w\.)+,?.*|.*\b[p]\. .*", latex) and latex[0].isalpha()
        is_item = before in ("", "\n") and re.fullmatch("[a-i]", latex)  # as pandoc escapes "(a)"
        is_copyright = latex in "cC" and re.match(r" \d{4}", text[end.end() : end.end() + 5])
        is_name = latex.endswith("++")
        is_plain = has_names or ends_word or is_abbreviation or is_item or is_copyright or is_name
        is_formula = (brackets and len(_words(latex)) < 2) or bool(has_letter and not is_plain)
    return Found(_unescaped(latex), is_block, end.end()) if is_formula else None


def _unescaped(latex: str) -> str:
    """Drop the backslashes that people add to get a formula past GitHub's Markdown."""
    if r"\\{" in latex and r"\\}" in latex:
        latex = latex.replace(r"\\{", r"\{").replace(r"\\}", r"\}")
    return _ESCAPED_SUBSCRIPT.sub(lambda m: m[0] if m[1] is None else f"{m[1]}_", latex)
