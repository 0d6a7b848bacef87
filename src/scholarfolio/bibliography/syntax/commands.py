"""The user's own LaTeX commands, from ``\\newcommand`` and ``\\def`` in a @preamble."""

import re
from collections.abc import Iterable

from scholarfolio.bibliography.limits import MAX_CHAIN, Budget, LimitError, check_length
from scholarfolio.bibliography.syntax.braces import argument

_DEFINITION = re.compile(
    r"\\(?P<how>(?:new|renew|provide)command|DeclareRobustCommand|DeclareMathOperator|def)\*?\s*+"
    r"\{?\s*+\\(?P<name>[A-Za-z]++)\s*+\}?\s*+"
    r"(?:\[(?P<count>\d)\]\s*+(?:\[(?P<default>[^\]]{0,200})\])?|(?P<slots>(?:#\d){1,9}))?\s*+(?=\{)"
)
_USE = re.compile(r"\\(?:([A-Za-z]++) ?|.)")
_OPTION = re.compile(r"\[([^\]]{0,200})\]")
#: Preambles give these a fallback for print; on the web we know better.
_OURS = {"url", "href", "doi", "noopsort", "emph"}
_COST = 20  # of one use, in characters, so that commands that expand to nothing count too


class Commands:
    def __init__(self, preambles: Iterable[str], budget: Budget) -> None:
        self._budget = budget
        self._defined: dict[str, tuple[int, str | None, str]] = {}
        for preamble in preambles:
            self._define(" ".join(preamble.split()))

    def _define(self, preamble: str) -> None:
        position = 0
        while found := _DEFINITION.search(preamble, position):
            body, position = argument(preamble, found.end())
            if found["how"] == "DeclareMathOperator":
                body = rf"\operatorname{{{body}}}"
            count = int(found["count"] or len(found["slots"] or "") // 2)
            if found["name"] not in _OURS:
                self._defined[found["name"]] = (count, found["default"], body)

    def expand(self, value: str) -> str:
        if not self._defined or "\\" not in value:
            return value
        for _ in range(MAX_CHAIN + 1):
            value, used = self._expand_once(value)
            if not used:
                return value
        raise LimitError(
            f"uses \\{used[:40]}, whose definition goes deeper than the limit of {MAX_CHAIN} "
            "commands; make sure that it does not use itself"
        )

    def _expand_once(self, value: str) -> tuple[str, str]:
        pieces, position, used, length = [], 0, "", len(value)
        while found := _USE.search(value, position):
            if found[1] in self._defined:
                used = found[1]
                text, end = self._call(value, found)
                self._budget.spend(len(text) + _COST, "\\newcommand")
                check_length(length := length + len(text) - (end - found.start()))
                pieces += [value[position : found.start()], text]
            else:
                pieces.append(value[position : (end := found.end())])
            position = end
        return "".join(pieces) + value[position:], used

    def _call(self, value: str, use: re.Match[str]) -> tuple[str, int]:
        count, default, body = self._defined[use[1]]
        if not count:
            # TeX would swallow the space after it, but nobody means "\method is" as one word.
            return body + "{}" * bool(re.search(r"\\[A-Za-z]+$", body[-40:])), use.end(1)
        arguments, end = [], use.end()
        if default is not None:
            option = _OPTION.match(value, end)
            arguments, end = ([option[1]], option.end()) if option else ([default], end)
        while len(arguments) < count:
            text, end = argument(value, end)
            arguments.append(text)
        check_length(sum(body.count(f"#{n}") * len(text) for n, text in enumerate(arguments, 1)))
        return re.sub(f"#([1-{count}])", lambda slot: arguments[int(slot[1]) - 1], body), end
