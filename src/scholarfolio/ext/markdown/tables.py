"""Markdown tables that are too large, or whose cells Markdown would drop with no word."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table

from scholarfolio.ext.markdown.limits import table_refusal
from scholarfolio.ext.markdown.problem_tokens import problem_token
from scholarfolio.maths.delimiters import pieces
from scholarfolio.model.html_syntax import COMMENT

_RULE = re.compile(r"\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?")
_BAR = re.compile(r"(?<!\\)\|")


def plugin(md: MarkdownIt) -> None:
    md.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def _table(state: StateBlock, first: int, stop: int, silent: bool) -> bool:
    if not table(state, first, stop, True):
        if not silent and first + 1 < stop and not state.is_code_block(first):
            _check_heading(state, first)
        return False
    if silent:
        return True
    columns, end = len(_cells(_line(state, first + 1))), first + 2
    while end < stop and not state.isEmpty(end) and state.sCount[end] >= state.blkIndent:
        end += 1
    if message := table_refusal(end - first - 2, columns):
        state.tokens.append(problem_token(message, line=first))
        state.line = end
        return True
    start = len(state.tokens)
    table(state, first, stop, False)
    lines = [
        token.map[0] for token in state.tokens[start:] if token.type == "tr_open" and token.map
    ]
    for line in lines[1:]:
        if lost := _lost_cell(_line(state, line), columns):
            message = (
                f'"{lost}" is not shown, since this row has more cells than the table\'s first; '
                r"add a column, or write \| for a bar in a cell"
            )
            state.tokens.append(problem_token(message, line=line))
    return True


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()


def _cells(row: str) -> list[str]:
    return _BAR.split(re.sub(r"^\||(?<!\\)\|$", "", row))


def _lost_cell(row: str, columns: int) -> str:
    """Return the first words past the last column, unless the check of formulas reports them."""
    extra = re.sub(COMMENT, "", "|".join(_cells(row)[columns:])).strip("| \t")
    if not extra or any("|" in each.latex for each in pieces(row) if not isinstance(each, str)):
        return ""
    return extra.partition("|")[0].strip()[:60]


def _check_heading(state: StateBlock, first: int) -> None:
    """Report a table that is none, since its first two rows differ in length."""
    heading, rule = _line(state, first), _line(state, first + 1)
    if heading.startswith("|") and "|" in rule and _RULE.fullmatch(rule):
        counts = len(_cells(heading)), len(_cells(rule))
        if counts[0] != counts[1]:
            message = (
                f"this is not shown as a table, since its first row has {counts[0]} cells and the "
                f"row of dashes has {counts[1]}; give both the same number"
            )
            state.tokens.append(problem_token(message, line=first))
