"""Jekyll's Liquid, read as far as its meaning follows from the site's own data."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion
from scholarfolio.importers.markup.liquid_filters import MAX_LENGTH, UnknownError, text_of
from scholarfolio.importers.markup.liquid_values import Collection, Scope
from scholarfolio.importers.old.data_files import as_text

_TAG = re.compile(r"\{%-?\s*(\w+|#)(.*?)-?%\}|\{\{-?(.*?)-?\}\}", re.S)
_BLOCKS = {"if", "unless", "for", "case", "capture", "comment", "details", "quote", "tab"}
#: How many tags one text may run, counting each turn of a loop.
_MAX_STEPS = 300_000
#: The condition by which a loop over years lists each year's papers.
YEAR_OF_LOOP = re.compile(r"\byear\s*=\s*\{\{[^}]*\}\}")
#: What a loop over one of Jekyll's collections shows.
LISTS = {
    "publications": myst.directive("publications"),
    "talks": myst.directive("entries", "talk"),
    "teaching": myst.directive("entries", "course"),
    "teachings": myst.directive("entries", "course"),
    "news": myst.directive("entries", "news"),
    "portfolio": myst.directive("projects"),
    "projects": myst.directive("projects"),
    "posts": myst.directive("posts"),
}


@dataclass
class LiquidNode:
    name: str  #: "" for text, "=" for an output
    arguments: str
    source: str
    children: list["LiquidNode"] = field(default_factory=list)

    def walk(self) -> Iterator["LiquidNode"]:
        yield self
        for child in self.children:
            yield from child.walk()


class _LoopExit(Exception):
    """A ``break`` or ``continue``, with the text that its turn of the loop had written."""

    def __init__(self, name: str) -> None:
        self.name, self.text = name, ""


def parse(text: str) -> list[LiquidNode]:
    open_blocks, position, trims = [LiquidNode("", "", "")], 0, False
    for found in _TAG.finditer(text):
        siblings, before = open_blocks[-1].children, text[position : found.start()]
        before = before.lstrip() if trims else before
        siblings.append(LiquidNode("", "", before.rstrip() if found[0][2] == "-" else before))
        position, trims = found.end(), found[0][-3] == "-"
        node = LiquidNode(found[1] or "=", (found[2] or found[3] or "").strip(), found[0])
        if node.name == f"end{open_blocks[-1].name}" and len(open_blocks) > 1:
            open_blocks.pop()
            continue
        siblings.append(node)
        if node.name in _BLOCKS:
            open_blocks.append(node)
    rest = text[position:]
    open_blocks[-1].children.append(LiquidNode("", "", rest.lstrip() if trims else rest))
    return open_blocks[0].children


@dataclass
class Liquid:
    """The renderer of one text's Liquid."""

    job: Conversion
    scope: Scope
    #: Converts the tags that plug-ins and themes add.
    other_tag: Callable[["Liquid", LiquidNode], str]
    #: Gives what stands for one turn of a loop, from the loop's item and the turn's text.
    turn: Callable[[Any, str, Conversion], str]
    #: An item for each tag that may still be run. The text's includes share it.
    steps: Iterator[int] = field(default_factory=lambda: iter(range(_MAX_STEPS)))
    loops: int = 0  #: how many loops are open

    def render(self, nodes: list[LiquidNode]) -> str:
        text = ""
        for node in nodes:
            try:
                part = self._node(node)
                if node.name and part and len(text) + len(part) > MAX_LENGTH:
                    raise UnknownError
                text += part
            except _LoopExit as leaving:
                leaving.text = text + leaving.text
                raise
            except UnknownError:
                enclosed = ", with what it encloses" if node.children else ""
                self.job.drop(node.source, f"needs Jekyll and is left out{enclosed}")
        return text

    def _node(self, node: LiquidNode) -> str:
        match node.name:
            case "":
                return node.source
            case "=":
                value = self.scope.value(node.arguments)
                return value if value == " " else as_text(value)
            case "comment" | "#":
                return ""
            case "assign":
                name, _, expression = node.arguments.partition("=")
                try:
                    self.scope.variables[name.strip()] = self.scope.value(expression)
                except UnknownError as unknown:  # reported where it is used, if it ever is
                    self.scope.variables[name.strip()] = unknown
                return ""
            case "capture":
                self.scope.variables[node.arguments] = self.render(node.children)
                return ""
            case "if" | "unless" | "case":
                return self._render_branch(node)
            case "for":
                return self._loop(node)
            case "break" | "continue" if self.loops:
                raise _LoopExit(node.name)
        self._step()
        return self.other_tag(self, node)

    def _step(self) -> None:
        if next(self.steps, None) is None:
            raise UnknownError

    def _render_branch(self, node: LiquidNode) -> str:
        for head, body in _branches(node):
            if head.name == "when":
                choices = re.findall(r""""[^"]*"|'[^']*'|(?!or\b)\b[^\s,]+""", head.arguments)
                is_taken = any(self.scope.is_true(f"{node.arguments} == {c}") for c in choices)
            elif head.name in ("case", "else"):
                is_taken = head.name == "else"
            else:
                is_taken = self.scope.is_true(head.arguments) != (head.name == "unless")
            if is_taken:
                return self.render(body)
        return ""

    def _loop(self, node: LiquidNode) -> str:
        if not (header := re.match(r"([\w-]+)\s+in\s+(\S+)(.*)", node.arguments, re.S)):
            raise UnknownError
        lists = [each for each in node.walk() if each.name == "bibliography"]
        is_over_years = any(YEAR_OF_LOOP.search(each.arguments) for each in lists)
        if is_over_years and all(each.name != "for" or each is node for each in node.walk()):
            return self.render(lists)
        if shown := self._list_shown(node):
            return self.job.block(shown)
        items = self._items(header[2], header[3])
        (_, body), *otherwise = _branches(node)
        if not items:
            return self.render(otherwise[0][1]) if otherwise else ""
        outer = {name: self.scope.variables.get(name) for name in (header[1], "forloop")}
        self.loops += 1
        try:
            return "".join(self._turns(header[1], items, body))
        finally:
            self.loops -= 1
            self.scope.variables.update(outer)

    def _items(self, expression: str, options: str) -> list[Any]:
        items = self.scope.value(expression) or []
        items = [list(pair) for pair in items.items()] if isinstance(items, dict) else items
        if not isinstance(items := [items] if isinstance(items, str) else items, list):
            raise UnknownError
        typed = re.findall(r"(limit|offset):\s*([\w.]+)", options)
        numbers = {name: text_of(self.scope.value(value))[:9] for name, value in typed}
        limit, offset = (numbers.get(name, "") for name in ("limit", "offset"))
        items = items[int(offset) :] if offset.isdecimal() else items
        items = items[: int(limit)] if limit.isdecimal() else items
        return items[::-1] if "reversed" in options else items

    def _turns(self, variable: str, items: list[Any], body: list[LiquidNode]) -> Iterator[str]:
        length = 0
        for index, item in enumerate(items, 1):
            self._step()
            place = {"index": index, "index0": index - 1, "length": len(items)}
            place |= {"first": index == 1, "last": index == len(items)}
            self.scope.variables.update({variable: item, "forloop": place})
            try:
                text, is_last = self.render(body), False
            except _LoopExit as leaving:
                text, is_last = leaving.text, leaving.name == "break"
            if (length := length + len(text)) > MAX_LENGTH:
                raise UnknownError
            yield self.turn(item, text, self.job)
            if is_last:
                return

    def _list_shown(self, loop: LiquidNode) -> str:
        """Return the list that replaces a loop over a collection, and the loops around that."""
        for node in loop.walk():
            if node.name == "bibliography" and YEAR_OF_LOOP.search(node.arguments):
                return LISTS["publications"]
            if node.name in ("for", "assign"):
                source = re.split(r"\s+in\s+|=", node.arguments, maxsplit=1)[-1].split() or [""]
                if isinstance(value := self.scope.lookup(source[0]), Collection):
                    return LISTS.get(value.name, "")
        return ""


def _branches(node: LiquidNode) -> list[tuple[LiquidNode, list[LiquidNode]]]:
    """Split a block into the tags that open its branches, each with that branch's contents."""
    branches: list[tuple[LiquidNode, list[LiquidNode]]] = [(node, [])]
    for child in node.children:
        if child.name in ("elsif", "else", "when"):
            branches.append((child, []))
        else:
            branches[-1][1].append(child)
    return branches
