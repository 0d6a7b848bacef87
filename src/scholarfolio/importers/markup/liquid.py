"""Jekyll's Liquid, read as far as its meaning follows from the site's own data."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion
from scholarfolio.importers.old.data_files import as_text

_TAG = re.compile(r"\{%-?\s*(\w+|#)(.*?)-?%\}|\{\{-?(.*?)-?\}\}", re.S)
_BLOCKS = {"if", "unless", "for", "case", "capture", "comment", "details", "quote", "tab"}
_VALUE = r""""[^"]*"|'[^']*'|[^\s,|:'"]+"""
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_UNCHANGED = {"relative_url", "absolute_url", "markdownify", "escape", "strip", "bust_file_cache"}
_UNCHANGED |= {"uri_escape", "strip_newlines", "smartify", "emojify", "encode_email"}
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


class UnknownError(Exception):
    """An expression whose value only running Jekyll would give."""


def parse(text: str) -> list[LiquidNode]:
    open_blocks, position = [LiquidNode("", "", "")], 0
    for found in _TAG.finditer(text):
        siblings = open_blocks[-1].children
        siblings.append(LiquidNode("", "", text[position : found.start()]))
        position = found.end()
        node = LiquidNode(found[1] or "=", (found[2] or found[3] or "").strip(), found[0])
        if node.name == f"end{open_blocks[-1].name}" and len(open_blocks) > 1:
            open_blocks.pop()
            continue
        siblings.append(node)
        if node.name in _BLOCKS:
            open_blocks.append(node)
    open_blocks[-1].children.append(LiquidNode("", "", text[position:]))
    return open_blocks[0].children


@dataclass
class Liquid:
    """The renderer of one text's Liquid, with the variables that it can see."""

    job: Conversion
    variables: ChainMap[str, Any]
    #: Converts the tags that plug-ins and themes add.
    other_tag: Callable[["Liquid", LiquidNode], str]

    def render(self, nodes: list[LiquidNode]) -> str:
        parts = []
        for node in nodes:
            try:
                parts.append(self._node(node))
            except UnknownError:
                enclosed = ", with what it encloses" if node.children else ""
                parts.append(self.job.drop(node.source, f"needs Jekyll and is left out{enclosed}"))
        return "".join(parts)

    def _node(self, node: LiquidNode) -> str:
        match node.name:
            case "":
                return node.source
            case "=":
                return as_text(self.value(node.arguments))
            case "comment" | "#":
                return ""
            case "assign":
                name, _, expression = node.arguments.partition("=")
                try:
                    self.variables[name.strip()] = self.value(expression)
                except UnknownError as unknown:  # reported where it is used, if it ever is
                    self.variables[name.strip()] = unknown
                return ""
            case "capture":
                self.variables[node.arguments] = self.render(node.children)
                return ""
            case "if" | "unless":
                return self._render_branch(node)
            case "for":
                return self._loop(node)
            case "case":
                raise UnknownError
        return self.other_tag(self, node)

    def _render_branch(self, node: LiquidNode) -> str:
        branches: list[tuple[LiquidNode, list[LiquidNode]]] = [(node, [])]
        for child in node.children:
            if child.name in ("elsif", "else"):
                branches.append((child, []))
            else:
                branches[-1][1].append(child)
        for head, body in branches:
            if head.name == "else" or self._is_true(head.arguments) != (head.name == "unless"):
                return self.render(body)
        return ""

    def _is_true(self, condition: str) -> bool:
        if joined := re.fullmatch(r"(?s)(.+?)\s+(and|or)\s+(.+)", condition):
            combine = all if joined[2] == "and" else any
            return combine(self._is_true(part) for part in (joined[1], joined[3]))
        test = re.fullmatch(rf"({_VALUE})\s*(==|!=|>|contains)\s*({_VALUE})", condition)
        if not test:
            return as_text(value := self.value(condition)).lower() != "false" and bool(value)
        left, right = self.value(test[1]), as_text(self.value(test[3]))
        if test[2] == "contains":
            return right in (left or "")
        if test[2] == ">":
            return as_text(left).zfill(20) > right.zfill(20)
        return (as_text(left) == right) == (test[2] == "==")

    def _loop(self, node: LiquidNode) -> str:
        if not (header := re.match(r"(\w+)\s+in\s+(\S+)(.*)", node.arguments, re.S)):
            raise UnknownError
        lists = [each for each in node.walk() if each.name == "bibliography"]
        is_over_years = any(YEAR_OF_LOOP.search(each.arguments) for each in lists)
        if is_over_years and all(each.name != "for" or each is node for each in node.walk()):
            return self.render(lists)
        if shown := self._list_shown(node):
            return self.job.block(shown)
        if not isinstance(items := self.value(header[2]) or [], list | dict):
            raise UnknownError
        items = [list(pair) for pair in items.items()] if isinstance(items, dict) else items
        if limit := re.search(r"limit:\s*(\d+)", header[3]):
            items = items[: int(limit[1])]
        parts = []
        for index, item in enumerate(items[::-1] if "reversed" in header[3] else items, 1):
            place = {"index": index, "first": index == 1, "last": index == len(items)}
            self.variables.update({header[1]: item, "forloop": place})
            parts.append(self.render(node.children))
        return "".join(parts)

    def _list_shown(self, loop: LiquidNode) -> str:
        """Return the list that replaces a loop over a collection, and the loops around that."""
        for node in loop.walk():
            if node.name == "bibliography" and YEAR_OF_LOOP.search(node.arguments):
                return LISTS["publications"]
            if node.name in ("for", "assign"):
                source = re.split(r"\s+in\s+|=", node.arguments, maxsplit=1)[-1].split() or [""]
                if isinstance(value := self._lookup(source[0]), Collection):
                    return LISTS.get(value.name, "")
        return ""

    def value(self, expression: str) -> Any:
        first, *filters = re.findall(r"""(?:"[^"]*"|'[^']*'|[^|])+""", expression) or [""]
        value = self._lookup(first.strip())
        if isinstance(value, UnknownError):
            raise value
        for step in filters:
            name, _, rest = step.partition(":")
            value = _filter(name.strip(), value, [self.value(v) for v in re.findall(_VALUE, rest)])
        return value

    def _lookup(self, term: str) -> Any:
        if re.fullmatch(r"""(?s)".*"|'.*'""", term):
            return term[1:-1]
        if re.fullmatch(r"-?\d+|true|false", term):
            return term
        if term in ("nil", "null", "blank", "empty"):
            return None
        steps = re.findall(r"[\w-]+", term)
        if not (re.fullmatch(r"""[\w.\[\]'"-]+""", term) and steps and steps[0] in self.variables):
            return UnknownError()
        value: Any = self.variables
        for step in steps:
            if isinstance(value, Mapping):
                value = value.get(step)
            elif isinstance(value, list) and step.isdecimal():
                value = value[int(step)] if int(step) < len(value) else None
            elif step == "size" and isinstance(value, list):
                value = len(value)
            elif value is not None:
                return UnknownError()
        return value

    def parameters(self, arguments: str) -> dict[str, str]:
        """Read the ``name="value"`` pairs of an include."""
        pairs = re.findall(rf"([\w-]+)\s*=\s*({_QUOTED}|\S+)", arguments)
        values = {name: self._lookup(re.sub(r"""\\(["'])""", r"\1", term)) for name, term in pairs}
        return {k: as_text(v) for k, v in values.items() if not isinstance(v, UnknownError)}


@dataclass(frozen=True)
class Collection:
    """A collection such as ``site.talks``, which comes over as entries or pages, not a loop."""

    name: str

    def __str__(self) -> str:
        raise UnknownError

    def __contains__(self, item: object) -> bool:
        raise UnknownError


def _filter(name: str, value: Any, arguments: list[Any]) -> Any:
    first = as_text(arguments[0]) if arguments else ""
    if name in ("relative_url", "absolute_url") and ":" not in as_text(value):
        return "/" + as_text(value).lstrip("/")
    if name in _UNCHANGED or isinstance(value, Collection):
        return value
    if isinstance(value, list):
        mappings = [item for item in value if isinstance(item, dict)]
        match name:
            case "reverse":
                return value[::-1]
            case "join":
                return str(arguments[0] if arguments else " ").join(map(as_text, value))
            case "sort" if mappings:
                return sorted(mappings, key=lambda item: as_text(item.get(first)))
            case "where" if arguments:
                return [r for r in mappings if as_text(r.get(first)) == as_text(arguments[-1])]
    match name:
        case "prepend":
            return first + as_text(value)
        case "append":
            return as_text(value) + first
        case "default":
            return value or first
        case "date" | "date_to_string" | "date_to_long_string" if value != "now":
            return as_text(value)[: 4 if first == "%Y" else 10]
    raise UnknownError
