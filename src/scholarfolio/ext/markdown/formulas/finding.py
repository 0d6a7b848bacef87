"""Our rules for finding formulas, in place of those of MyST's ``dollarmath`` extension."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.amsmath import RE_OPEN
from mdit_py_plugins.dollarmath.index import math_inline_dollar

from scholarfolio.maths.delimiters import ENVIRONMENT, formula_at, uses_brackets

_OPENER = re.compile(r"\$\$|\\{1,3}\[")
_NAME = re.compile(r"\s*\(([^)$\n]+)\)\s*")
#: Past a blank line, these show that a display was never closed.
_PROSE = re.compile(r"^\s*(?:#+ |```|:::|(?:[^\W\d_]{2,}[,.]? ){4})", re.MULTILINE)
#: Lines that start with a letter, up to a "$$" that its own line does not close.
_OPENS_DISPLAY = re.compile(
    r"(?:[^\W\d_](?:(?!\$\$|`).)*\n)*[^\W\d_](?:(?!\$\$|`).)*(?=\$\$(?!.*\$\$))"
)
_MAX_LINES = 500
_BRACKETS = "scholarfolio_brackets"


def plugin(
    md: MarkdownIt,
    *,
    allow_labels: bool,
    allow_space: bool,
    allow_digits: bool,
    double_inline: bool,
) -> None:
    theirs = math_inline_dollar(allow_space, allow_digits, double_inline)

    def inline(state: StateInline, silent: bool) -> bool:
        if state.src[state.pos] not in "$\\":
            return False
        found = formula_at(state.src, state.pos, brackets=state.env.get(_BRACKETS, False))
        if not found or found.end > state.posMax:
            # A site that turns on MyST's own settings asks for its looser rule.
            return (allow_space or allow_digits) and theirs(state, silent)
        if not silent:
            is_block = found.block or (double_inline and state.src.startswith("$$", state.pos))
            token = state.push("math_inline_double" if is_block else "math_inline", "math", 0)
            token.content = found.latex
        state.pos = found.end
        return True

    def block(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
        return _display(state, first, stop, silent, allow_labels)

    md.core.ruler.before("block", "math_brackets", _note_brackets)
    md.core.ruler.after("block", "math_fence", _fences)
    md.inline.ruler.before("escape", "math_inline", inline)
    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    md.block.ruler.before("table", "math_block", block, interrupts)
    md.block.ruler.before("lheading", "math_paragraph", _paragraph)


def _note_brackets(state: StateCore) -> None:
    state.env[_BRACKETS] = state.env.get(_BRACKETS) or uses_brackets(state.src)


def _fences(state: StateCore) -> None:
    """Make a formula of GitHub's "math" code fence, unless the site makes that a directive."""
    for token in state.tokens:
        is_formula = token.type == "fence" and token.info.strip() == "math"
        if is_formula and "math" not in state.md.options["myst_config"].fence_as_directive:
            token.type = "math_block"


def _text(state: StateBlock, first: int, stop: int) -> str:
    lines = range(first, min(stop, first + _MAX_LINES))
    return "\n".join(state.src[state.bMarks[n] + state.tShift[n] : state.eMarks[n]] for n in lines)


def _paragraph(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    """Parse a paragraph, up to the end of a display that starts after words on a line."""
    end = first
    while end < stop and not state.isEmpty(end) and end < first + _MAX_LINES:
        end += 1
    text = _text(state, first, end)
    opening = _OPENS_DISPLAY.match(text)
    found = opening and formula_at(text, opening.end())
    if not found or not found.block:
        return False
    state.line = first + text.count("\n", 0, found.end) + 1
    state.push("paragraph_open", "p", 1).map = [first, state.line]
    token = state.push("inline", "", 0)
    token.content = _text(state, first, state.line).strip()
    token.map, token.children = [first, state.line], []
    state.push("paragraph_close", "p", -1)
    return True


def _display(state: StateBlock, first: int, stop: int, silent: bool, allow_names: bool) -> bool:
    """Parse a formula on lines of its own, in which "- x" is no list and "=" no heading."""
    line = state.src[state.bMarks[first] + state.tShift[first] : state.eMarks[first]]
    opener = _OPENER.match(line)
    uses_our_maths = opener or (ENVIRONMENT.match(line) and not re.match(RE_OPEN, line))
    if not uses_our_maths or state.is_code_block(first):
        return False
    if silent and state.getLines(state.line, first, 0, False).count("$$") % 2:
        return False  # it closes a formula that began in the paragraph
    text = _text(state, first, stop)
    if not (found := formula_at(text, 0)):
        return False
    may_hold_prose = found.latex.startswith(r"\begin{subequations}")
    if "\n\n" in found.latex and _PROSE.search(found.latex) and not may_hold_prose:
        return False
    last, rest = first + text.count("\n", 0, found.end), text[found.end :].partition("\n")[0]
    name = _NAME.fullmatch(rest) if allow_names and line.startswith("$$") else None
    goes_on = rest.strip() and not name
    if goes_on and (last == first or not found.block):
        return False
    if silent:
        return True
    token = state.push("math_block_label" if name else "math_block", "math", 0)
    token.block, token.content, token.map = True, found.latex, [first, last + 1]
    token.info = re.sub(r"\s+", "-", name[1]) if name else ""
    state.line = last if goes_on else last + 1
    if goes_on:  # the rest of its last line starts a paragraph
        state.bMarks[last] = state.eMarks[last] - len(rest.lstrip())
        state.tShift[last], state.sCount[last] = 0, state.blkIndent
    return True
