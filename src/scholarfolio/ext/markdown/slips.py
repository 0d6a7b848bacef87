"""Links, pictures and formulas that Markdown would show as they were typed."""

import re
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

from scholarfolio.ext.markdown.problem_tokens import push_problem
from scholarfolio.maths.respelling import is_command
from scholarfolio.model.problems import ProblemKind

#: A file's name with spaces, up to the bracket or the title that ends its link.
_SPACED_NAME = re.compile(
    r"""(?:[^\n()<>\[\]"]|\([^\n()<>]{0,100}\)){1,300}?"""
    r"""\.(?!(?:com|org|net|edu|gov)\b)[A-Za-z][A-Za-z0-9]{0,4}(?:[#?][^\s()]*)?"""
    r"""(?=\s*(?:"[^"\n]*"\s*|'[^'\n]*'\s*)?\))"""
)
_LABEL = r"\[[^\[\]]{0,500}\]"
#: What starts as one of these and is none has a slip. Prices, such as "$$", match none.
_SLIPS: list[tuple[re.Pattern[str], str, ProblemKind]] = [
    (
        re.compile(rf"!{_LABEL} ?\(|!\[{_LABEL}\]"),
        "this picture is shown as typed; write it like ![what it shows](picture.png)",
        "page",
    ),
    (
        re.compile(rf"{_LABEL}\((?:https?://|www\.|[^\s()]{{1,300}}\.[a-z]{{2,4}}\b)"),
        "this link is shown as typed; write it like [words](address), with %20 for a space",
        "note",
    ),
    (
        re.compile(
            r"(?m)^\$\$(?!\$)(?:$|(?=.{0,200}[=^_+<>]))|(?<![^\s:])\$\$(?=[^$\n]{0,40}[=^])"
        ),
        r"this $$ is not closed, so its formula is shown as typed; end it with $$, or write \$\$",
        "page",
    ),
    (
        re.compile(r"(?m)^\$\$(?!\$)|(?:(?<=[\w}] )|(?<=[\w}]))\$\$$"),
        r"this $$ has no partner, so no formula is shown; add the other $$, or write \$\$",
        "note",
    ),
    (
        re.compile(r"(?<![^\s(])\$[A-Za-z](?:\^|_\{| ?= ?\w)"),
        r"this $ is not closed, so its formula is shown as typed; end it with $, or write \$",
        "note",
    ),
]


def plugin(md: MarkdownIt) -> None:
    own = {**vars(helpers), "parseLinkDestination": _destination}
    setattr(md, "helpers", SimpleNamespace(**own))  # noqa: B010
    md.inline.ruler.after("image", "slips", _report)


def _destination(text: str, start: int, stop: int) -> Any:
    """Read a link's address, which may be a file's name with spaces in it."""
    found = helpers.parseLinkDestination(text, start, stop)
    is_cut = found.ok and re.match(r"""\\? +[^\s"')]""", text[found.pos : found.pos + 10])
    if is_cut and (name := _SPACED_NAME.match(text, start, stop)):
        found.str, found.pos = unescapeAll(name[0].replace("\\ ", " ")), name.end()
    return found


def _report(state: StateInline, silent: bool) -> bool:
    """Report what no earlier rule took. This rule matches nothing, so the text is still shown."""
    if silent or state.src[state.pos] not in "![$" or state.pending.endswith("!"):
        return False
    for pattern, message, kind in _SLIPS:
        if pattern.match(state.src, state.pos):
            # A formula with a command in it is reported with that command.
            rest = re.split("[$`]", state.src[state.pos : state.pos + 2000].lstrip("$"))[0]
            commands = re.findall(r"\\([A-Za-z]{2,})", rest)
            if state.src[state.pos] != "$" or not any(map(is_command, commands)):
                push_problem(state, message, kind)
            break
    return False
