"""The values of Liquid's expressions and conditions."""

import operator
import re
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scholarfolio.importers.markup.liquid_filters import (
    UnknownError,
    apply_filter,
    grouped,
    rank,
    text_of,
)
from scholarfolio.importers.old.data_files import as_text

_STRING = r""""[^"]*"|'[^']*'"""
_VALUE = rf"""{_STRING}|(?:[^\s,|:'"\[=!<>]|\[[^\]]*\])+"""
_ESCAPING_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_STEP = re.compile(r"\.?([\w-]+)|\[([^\[\]]+)\]")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_MAX_RANGE = 10_000


@dataclass(frozen=True)
class Collection:
    """A collection such as ``site.talks``, which comes over as entries or pages, not a loop."""

    name: str

    def __str__(self) -> str:
        raise UnknownError

    def __contains__(self, item: object) -> bool:
        raise UnknownError


@dataclass
class Scope:
    """The variables that a text can see."""

    variables: ChainMap[str, Any]
    #: The filters that a template's plug-ins add, as functions of a value and the arguments.
    filters: Mapping[str, Callable[[Any, list[Any]], Any]] = field(default_factory=dict)
    #: Whether any other variable is nil. If not, a theme's layout may have set it.
    is_complete: bool = False

    def with_variables(self, variables: dict[str, Any]) -> "Scope":
        return replace(self, variables=self.variables.new_child(variables))

    def value(self, expression: str) -> Any:
        first, *filters = re.findall(rf"(?:{_STRING}|[^|])+", expression) or [""]
        value = self.lookup(first.strip())
        if isinstance(value, UnknownError):
            raise value
        for step in filters:
            name, _, rest = step.partition(":")
            arguments = [self.value(each) for each in re.findall(_VALUE, rest)]
            value = self._filter(name.strip(), value, arguments)
        return value

    def _filter(self, name: str, value: Any, arguments: list[Any]) -> Any:
        if isinstance(value, Collection):
            return value
        if name in self.filters:
            return self.filters[name](value, arguments)
        if name not in ("where_exp", "group_by_exp") or len(arguments) != 2:
            return apply_filter(name, value, arguments)
        items, (variable, expression) = value or [], map(text_of, arguments)
        if not isinstance(items, list):
            raise UnknownError
        if name == "where_exp":
            return [i for i in items if self.with_variables({variable: i}).is_true(expression)]
        return grouped(items, lambda i: self.with_variables({variable: i}).value(expression))

    def is_true(self, condition: str) -> bool:
        joined = re.fullmatch(rf"(?s)((?:{_STRING}|[^'\"])+?)\s(and|or)\s(.+)", condition)
        if joined:  # Liquid reads these from the right, with no precedence
            combine = all if joined[2] == "and" else any
            return combine(self.is_true(part) for part in (joined[1], joined[3]))
        test = re.fullmatch(rf"\s*({_VALUE})\s*([=!<>]=|[<>]|contains)\s*({_VALUE})\s*", condition)
        if not test:
            return as_text(value := self.value(condition)).lower() != "false" and bool(value)
        left, right = self.value(test[1]), self.value(test[3])
        if test[2] == "contains":
            return text_of(right) in (text_of(left) if isinstance(left, int) else left or ())
        if test[2] in _ORDERS:
            are_alike = rank(left)[0] == rank(right)[0]  # a date and a year compare as text
            pair: list[Any] = [rank(each) if are_alike else as_text(each) for each in (left, right)]
            return None not in (left, right) and _ORDERS[test[2]](*pair)
        is_same = text_of(left).strip() == text_of(right).strip()
        if isinstance(left, dict) or isinstance(right, dict):
            is_same = left == right
        return is_same == (test[2] == "==")

    def lookup(self, term: str) -> Any:
        """Return a literal's or a variable's value, or an ``UnknownError`` that is not raised."""
        if re.fullmatch(r"""(?s)".*"|'.*'""", term):
            return term[1:-1]
        if re.fullmatch(r"-?\d+|true|false", term):
            return term
        if term in ("nil", "null", "blank", "empty", "[]", ""):
            return None
        if span := re.fullmatch(r"\((\S+?)\.\.(\S+)\)", term):
            return self._range(span[1], span[2])
        steps = _STEP.findall(term)
        if _STEP.sub("", term) or not (steps[0][0] in self.variables or self.is_complete):
            return UnknownError()
        value: Any = self.variables
        for name, index in steps:
            if isinstance(step := name or self.lookup(index.strip()), UnknownError):
                return step
            value = _part(value, text_of(step))
        return value

    def _range(self, *ends: str) -> list[int] | UnknownError:
        first, last = (as_text(self.lookup(end)) for end in ends)
        are_numbers = re.fullmatch(r"-?\d{1,9} -?\d{1,9}", f"{first} {last}")
        if not are_numbers or int(last) - int(first) > _MAX_RANGE:
            return UnknownError()
        return list(range(int(first), int(last) + 1))

    def arguments(self, typed: str) -> dict[str, Any]:
        """Read the ``name=value`` pairs of an include, without those that are unknown or nil."""
        pairs = re.findall(rf"(?s)([\w-]+)\s*=\s*({_ESCAPING_STRING}|\S+)", typed)
        values = {name: self.lookup(re.sub(r"""\\(["'])""", r"\1", term)) for name, term in pairs}
        return {k: v for k, v in values.items() if not isinstance(v, UnknownError | None)}

    def parameters(self, typed: str) -> dict[str, str]:
        """Read the ``name=value`` pairs of an include, as text."""
        return {name: as_text(value) for name, value in self.arguments(typed).items()}


def _part(value: Any, step: str) -> Any:
    if isinstance(value, Mapping):
        found = value.get(step)
        return len(value) if found is None and step == "size" else found
    if isinstance(value, list | str) and step == "size":
        return len(value)
    if isinstance(value, list):
        typed = {"first": "0", "last": "-1"}.get(step, step)
        is_index = re.fullmatch(r"-?\d{1,9}", typed) and -len(value) <= int(typed) < len(value)
        return value[int(typed)] if is_index else None
    return UnknownError() if isinstance(value, Collection | UnknownError) else None
