"""Commands that people define for themselves, in a page's formulas or a .bib file's @preamble."""

import re
from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

from scholarfolio.maths.tex import TexError, argument, option, skip_space

_DEFINITION = re.compile(
    r"\\\\|(?:\\global\s*)?\\(?P<how>(?:new|renew|provide)command|DeclareRobustCommand|[gex]?def|let"
    r"|DeclareMathOperator|DeclarePairedDelimiter|(?:re)?newenvironment)(?![A-Za-z])(?P<star>\*?)"
)
_SLOTS = re.compile(r"\s*((?:#\d\s*){0,9})=?")
_USE = re.compile(r"\\((?:begin|end)\{[A-Za-z*]+\}|[A-Za-z]+|.)", re.DOTALL)
_SLOT = re.compile(r"\\[^A-Za-z]|(\\[A-Za-z]+)?#([1-9])")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
#: Stands for the backslash of a command that ``\let`` took before it was redefined.
_ORIGINAL = "\ue001"


class Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None  #: the default of the first argument, which is then optional


NO_MACROS: Mapping[str, Macro] = MappingProxyType({})


class Macros:
    max_depth = 50
    max_length = 100_000
    #: What is put after a body that ends in a command, to keep the next letters out of its name.
    separator = " "

    def __init__(self, definitions: str = "", fixed: Collection[str] = ()) -> None:
        """Start with ``definitions``. The commands in ``fixed`` can never be redefined."""
        self.defined: dict[str, Macro] = {}
        self._fixed = fixed
        self.define(definitions)

    def define(self, text: str) -> str:
        """Learn the definitions in this text, and return the rest of it."""
        pieces, position = [], 0
        while found := _DEFINITION.search(text, position):
            end = self._read_definition(text, found) if found["how"] else None
            pieces.append(text[position : found.start() if end else found.end()])
            position = end or found.end()
        return "".join(pieces) + text[position:]

    def _read_definition(self, text: str, found: re.Match[str]) -> int | None:
        how = found["how"]
        name, end = argument(text, found.end())
        name, default = name.strip(), None
        if not (slots := _SLOTS.match(text, end)):
            return None
        count, end = option(text, slots.end())
        if count is not None:
            default, end = option(text, end)
        arguments = int(count) if count in set("123456789") else slots[1].count("#")
        if how.endswith("def") and not text.startswith("{", skip_space(text, end)):
            return None  # its arguments are delimited
        body, end = argument(text, end)
        macro = Macro(body, arguments, default)
        if how.endswith("environment"):
            closing, end = argument(text, end)
            self.defined |= {f"begin{{{name}}}": macro, f"end{{{name}}}": Macro(closing)}
            return end
        if not (name.startswith("\\") and _USE.fullmatch(name)):
            return None
        if how == "let":
            macro = self.defined.get(body[1:]) or Macro(body.replace("\\", _ORIGINAL))
        elif how == "DeclareMathOperator":
            macro = Macro(rf"\operatorname{found['star']}{{{body}}}")
        elif how == "DeclarePairedDelimiter":
            closing, end = argument(text, end)
            macro = self.defined[f"{name[1:]}*"] = Macro(rf"\left{body} #1\right{closing}", 1)
        if name[1:] not in self._fixed:
            self.defined[name[1:]] = macro
        return end

    def expand(self, text: str) -> str:
        if not self.defined or "\\" not in text:
            return text
        for _ in range(self.max_depth + 1):
            text, used = self._expand_once(text)
            if not used:
                return text.replace(_ORIGINAL, "\\")
        raise self.too_deep(used)

    def too_deep(self, name: str) -> Exception:
        return TexError(f"\\{name} never ends; make sure that its definition does not use itself")

    def allow(self, added: int, length: int) -> None:
        """Raise an error if a use of a macro may not add this much text, or reach this length."""
        if length > self.max_length:
            raise TexError("its commands make it too long; make sure that none uses itself")

    def _expand_once(self, text: str) -> tuple[str, str]:
        pieces: list[str] = []
        position, used, length = 0, "", len(text)
        while found := _USE.search(text, position):
            before, end = text[position : found.start()], found.end()
            if macro := self.defined.get(found[1]):
                used = found[1]
                if text.startswith("*", end) and f"{used}*" in self.defined:
                    end += 1
                body, end = self._call(macro, text, end, length)
                length += len(body) - (end - found.start())
                follows_command = not before and pieces and _ENDS_IN_COMMAND.search(pieces[-1])
                pieces.append(
                    " " + body if follows_command and body[:1].isalpha() else before + body
                )
            else:
                pieces.append(text[position:end])
            position = end
        return "".join(pieces) + text[position:], used

    def _call(self, macro: Macro, text: str, end: int, length: int) -> tuple[str, int]:
        """Return the text that a use of a macro stands for, and the offset after its arguments."""
        given: list[str] = []
        if macro.default is not None:
            first, end = option(text, end)
            given.append(macro.default if first is None else first)
        while len(given) < macro.arguments:
            typed, end = argument(text, end)
            given.append(typed)
        added = len(macro.body)
        added += sum(macro.body.count(f"#{n}") * len(each) for n, each in enumerate(given, 1))
        self.allow(added, length + added)

        def fill(slot: re.Match[str]) -> str:
            if not slot[2] or int(slot[2]) > len(given):
                return slot[0]
            typed = given[int(slot[2]) - 1]
            is_glued = slot.string[slot.end() : slot.end() + 1].isalpha()
            gap = " " if is_glued and _ENDS_IN_COMMAND.search(typed[-40:]) else ""
            return (f"{slot[1]} " if slot[1] else "") + typed + gap

        body = _SLOT.sub(fill, macro.body)
        ends_in_command = _ENDS_IN_COMMAND.search(body[-40:].replace(_ORIGINAL, "\\"))
        return (body + self.separator if ends_in_command else body), end
