"""Setting finished text aside, so that later rewriting cannot touch it."""

import re
import textwrap
from collections.abc import Callable

from scholarfolio.maths.delimiters import rewrite

# Unicode reserves these two for a program's internal use.
_TOKEN = re.compile("\ufdd0(\\d+)\ufdd1")
_MARGIN = re.compile(r"[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?")
_FENCED = re.compile(
    r"^(?P<margin>[ \t]*)(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})(?P<info>[^\n]*)\n"
    r"(?P<code>.*?)(?:^[ \t]*(?P=fence)[`~]*[ \t]*$|\Z)",
    re.S | re.M,
)
_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`)(?:[^\n]|\n(?!\n))+?(?<!`)\1(?!`)")


class Shield:
    """A store of finished text, each piece of which a token stands in for until it is released."""

    def __init__(self) -> None:
        self._held: list[str] = []

    def hold(self, text: str) -> str:
        self._held.append(self.release(text))
        return f"\ufdd0{len(self._held) - 1}\ufdd1"

    def hold_all(self, pattern: re.Pattern[str], text: str) -> str:
        return pattern.sub(lambda found: self.hold(found[0]), text)

    def hold_formulas(self, text: str) -> str:
        """Set aside each formula that the built site will find."""
        return rewrite(text, str, lambda typed, _: self.hold(typed))

    def hold_code(self, text: str, language: Callable[[str], str] = str) -> str:
        def fenced(found: re.Match[str]) -> str:
            margin, fence = found["margin"], found["fence"]
            code = re.sub(rf"(?m)^{margin}", "", found["code"]).rstrip("\n")
            return margin + self.hold(f"{fence}{language(found['info'].strip())}\n{code}\n{fence}")

        return self.hold_all(_CODE_SPAN, _FENCED.sub(fenced, text))

    def release(self, text: str) -> str:
        def restore(found: re.Match[str]) -> str:
            if int(found[1]) >= len(self._held):
                return ""
            first, newline, rest = self._held[int(found[1])].partition("\n")
            margin = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if rest and _MARGIN.fullmatch(margin):  # stay inside a list item or a quotation
                margin = re.sub(r"[^>\s]", " ", margin)
                rest = textwrap.indent(rest, margin, (lambda _: True) if ">" in margin else None)
            return first + newline + rest

        return _TOKEN.sub(restore, text)
