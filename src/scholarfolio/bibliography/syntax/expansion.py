"""What entries take from elsewhere: fields by ``crossref`` or ``xdata``, and LaTeX's commands."""

import re
from collections.abc import Iterable, Mapping, Sequence

from scholarfolio.bibliography.keys import fold_key
from scholarfolio.bibliography.limits import (
    MAX_CHAIN,
    MAX_FORMULA_CHARS,
    Budget,
    LimitError,
    check_length,
)
from scholarfolio.bibliography.syntax.comments import REMARKS
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.maths.delimiters import formula_in_latex
from scholarfolio.maths.macros import Macro, Macros
from scholarfolio.maths.tex import argument
from scholarfolio.model.problems import Problem, quoted

#: What a part shares with its volume. A DOI, link or abstract belongs to the volume alone.
_SHARED = {
    "booktitle", "booksubtitle", "maintitle", "eventtitle", "journal", "journaltitle", "editor",
    "bookauthor", "mainsubtitle", "origdate", "origyear",
    "year", "month", "date", "pubstate", "publisher", "organization", "institution", "address",
    "location", "venue", "series", "volume", "number", "edition", "isbn", "issn", "abbr",
}  # fmt: skip
_NEVER = {"ids", "crossref", "xdata"}
#: The characters charged for each reference or command, so that those that add nothing count too.
_COST = 20
#: Preambles give these a fallback for print; on the web we know better.
_OURS = {"url", "href", "doi", "noopsort", "emph", *REMARKS}
_OPENER = re.compile(r"\$\$?|\\ensuremath\b|\\.")


class Inheritance:
    def __init__(self, entries: Sequence[RawEntry], budget: Budget) -> None:
        self._budget = budget
        self._by_key: dict[tuple[str, str], RawEntry] = {}
        for entry in entries:
            for key in (entry.key, *split_keys(entry.fields.get("ids", ""))):
                self._by_key.setdefault((entry.file, fold_key(key)), entry)
                self._by_key.setdefault(("", fold_key(key)), entry)

    def fields(self, entry: RawEntry, problems: list[Problem], depth: int = 0) -> dict[str, str]:
        if "xdata" not in entry.fields and "crossref" not in entry.fields:
            return entry.fields
        fields = dict(entry.fields)
        for how in ("xdata", "crossref"):
            for key in split_keys(entry.fields.get(how, "")):
                self._budget.spend(_COST, how)
                folded = fold_key(key)
                parent = self._by_key.get((entry.file, folded)) or self._by_key.get(("", folded))
                if parent is None:
                    message = f"has the {how} {quoted(key)}, which is no entry's key; correct it"
                    problems.append(entry.problem(message, how))
                elif depth == MAX_CHAIN:
                    raise LimitError(
                        f"starts a {how} chain longer than the limit of {MAX_CHAIN}; make sure "
                        "that no entry leads back to itself"
                    )
                else:
                    offered = self.fields(parent, [], depth + 1)
                    if how == "crossref":
                        offered = _shared_with_part(entry, parent, offered)
                    self._take(fields, offered, how)
        return fields

    def _take(self, fields: dict[str, str], offered: dict[str, str], how: str) -> None:
        dated = fields.get("year") or fields.get("date")
        self._budget.spend(len(offered), how)
        for name, value in offered.items():
            if not (fields.get(name) or name in _NEVER or (dated and name in ("year", "date"))):
                self._budget.spend(len(value), how)
                fields[name] = value


def _shared_with_part(part: RawEntry, volume: RawEntry, fields: dict[str, str]) -> dict[str, str]:
    shared = {name: value for name, value in fields.items() if name in _SHARED}
    container = "journal" if part.type == "article" else "booktitle"
    if volume.type != part.type and not shared.get(container) and fields.get("title"):
        shared[container] = fields["title"]
        if fields.get("subtitle"):
            shared["booksubtitle"] = fields["subtitle"]
    if volume.type in ("book", "mvbook") and fields.get("author"):
        shared["author"] = shared["bookauthor"] = fields["author"]
    return shared


def split_keys(typed: str) -> list[str]:
    return [key for piece in typed.split(",") if (key := piece.strip("{} \n"))]


class Commands(Macros):
    """The user's own commands from each @preamble, which expand within the library's limits."""

    max_depth = MAX_CHAIN
    # TeX would swallow the space after a command, but nobody means "\method is" as one word.
    separator = "{}"

    def __init__(self, preambles: Iterable[str], budget: Budget) -> None:
        super().__init__(fixed=_OURS)
        self._budget = budget
        for preamble in preambles:
            self.define(" ".join(preamble.split()))

    def too_deep(self, name: str) -> Exception:
        return LimitError(
            f"uses \\{name[:40]}, whose definition goes deeper than the limit of {MAX_CHAIN} "
            "commands; make sure that it does not use itself"
        )

    def allow(self, added: int, length: int) -> None:
        check_length(length)
        self._budget.spend(added + _COST, "\\newcommand")


class FormulaCommands(Commands):
    r"""The site's macros, which hold only in formulas: outside one, ``\v`` is still an accent."""

    separator = " "

    def __init__(self, macros: Mapping[str, Macro], budget: Budget) -> None:
        super().__init__((), budget)
        self.defined |= macros

    def expand(self, text: str) -> str:
        position = 0
        while self.defined and (opener := _OPENER.search(text, position)):
            start = position = opener.end()
            if opener[0] == r"\ensuremath":
                end = argument(text, start)[1]
            elif found := formula_in_latex(text, opener.start(), MAX_FORMULA_CHARS):
                end = found.end
            else:
                continue
            formula = super().expand(text[start:end])
            text, position = text[:start] + formula + text[end:], start + len(formula)
        return text
