"""The user's own LaTeX commands, from ``\\newcommand`` and ``\\def`` in a @preamble."""

from collections.abc import Iterable

from scholarfolio.bibliography.limits import MAX_CHAIN, Budget, LimitError, check_length
from scholarfolio.bibliography.syntax.comments import REMARKS
from scholarfolio.maths.macros import Macros

#: Preambles give these a fallback for print; on the web we know better.
_OURS = {"url", "href", "doi", "noopsort", "emph", *REMARKS}
_COST = 20  # of one use, in characters, so that commands that expand to nothing count too


class Commands(Macros):
    """The macros of a library's preambles, which expand only within the library's limits."""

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
