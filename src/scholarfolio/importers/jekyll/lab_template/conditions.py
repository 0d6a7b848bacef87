"""The Ruby conditions with which a list chooses its items. They are read, and never run.

Only comparisons of an item's values are understood, with a few of Ruby's methods on text.
"""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from scholarfolio.importers.jekyll.lab_template.patterns import FilterError, matches

_TOKEN = re.compile(
    r"""\s*("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|/(?:\\.|[^/\\])*/[im]*|%w\[[^\]]*\]|%w\([^)]*\)"""
    r"|\d+|[A-Za-z_]\w*\??|&&|\|\||&\.|[=!<>]=|[=!]~|\S)"
)
_MAX_TOKENS = 400
_MAX_DEPTH = 20
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONSTANTS = {"nil": None, "true": True, "false": False}


@dataclass(frozen=True)
class _Pattern:
    source: str
    ignore_case: bool = False


def as_ruby_text(value: object) -> str:
    """Write a value as Ruby's ``to_s`` does."""
    if isinstance(value, list):
        return "[" + ", ".join(f'"{as_ruby_text(each)}"' for each in value) + "]"
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _typed(value: object) -> Any:
    """Give a YAML value, which is read as text, the type that Ruby would give it."""
    if not isinstance(value, str):
        return value
    return {"": None, "true": True, "yes": True, "false": False, "no": False}.get(
        value.lower(), value
    )


def _is_true(value: object) -> bool:
    return value is not None and value is not False


def _is_equal(left: object, right: object) -> bool:
    return as_ruby_text(_typed(left)) == as_ruby_text(_typed(right))


def _finds(left: object, right: object) -> bool:
    pattern, text = (left, right) if isinstance(left, _Pattern) else (right, left)
    pattern = pattern if isinstance(pattern, _Pattern) else _Pattern(as_ruby_text(pattern))
    if text is None:
        return False
    return matches(pattern.source, as_ruby_text(text), ignore_case=pattern.ignore_case)


def _is_in_order(sign: str, left: object, right: object) -> bool:
    a, b = as_ruby_text(left), as_ruby_text(right)
    width = max(len(a), len(b)) if a.isdecimal() and b.isdecimal() else 0
    return bool(a and b and _ORDERS[sign](a.zfill(width), b.zfill(width)))


def _includes(whole: object, part: object) -> bool:
    if isinstance(whole, list | dict):
        return any(_is_equal(each, part) for each in whole)
    return whole is not None and as_ruby_text(part) in as_ruby_text(whole)


#: Each method, as a function of its object and its arguments.
_METHODS: dict[str, Callable[[Any, list[Any]], Any]] = {
    "nil?": lambda value, _: value is None,
    "empty?": lambda value, _: not value,
    "any?": lambda value, _: bool(value),
    "to_s": lambda value, _: as_ruby_text(value),
    "to_i": lambda value, _: re.split(r"\D", as_ruby_text(value))[0] or "0",
    "year": lambda value, _: as_ruby_text(value)[:4],
    "strip": lambda value, _: as_ruby_text(value).strip(),
    "downcase": lambda value, _: as_ruby_text(value).lower(),
    "upcase": lambda value, _: as_ruby_text(value).upper(),
    "include?": lambda value, given: any(_includes(value, each) for each in given),
    "match?": lambda value, given: any(_finds(value, each) for each in given),
    "match": lambda value, given: any(_finds(value, each) for each in given),
    "start_with?": lambda value, given: as_ruby_text(value).startswith((*map(str, given),)),
    "end_with?": lambda value, given: as_ruby_text(value).endswith((*map(str, given),)),
    "between?": lambda value, given: (
        len(given) == 2 and all(map(_is_in_order, (">=", "<="), (value, value), given))
    ),
}


def holds(condition: str, values: Mapping[str, Any]) -> bool:
    """Tell whether an item meets a condition, in which a key that the item lacks is nil."""
    reader = _Reader(_TOKEN.findall(condition), values)
    if len(reader.tokens) > _MAX_TOKENS:
        raise FilterError("is too long")
    result = reader.sentence()
    reader.expect("")
    return _is_true(result)


class _Reader:
    """A reader of one condition for one item, with a method for each of Ruby's precedences."""

    def __init__(self, tokens: list[str], values: Mapping[str, Any]) -> None:
        self.tokens, self.depth = tokens[::-1], 0
        self.names = {re.sub(r"(?i)[^a-z]+", "_", k).strip("_"): v for k, v in values.items()}
        self.names.setdefault("item", dict(values))

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else ""

    def expect(self, wanted: str) -> None:
        if (token := self.tokens.pop() if self.tokens else "") != wanted:
            raise _not_understood(token)

    def sentence(self) -> Any:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise FilterError("has too many brackets")
        value = self._negation()
        while word := self.take("and", "or"):  # in Ruby, neither binds more tightly
            other = self._negation()
            value = other if _is_true(value) == (word == "and") else value
        self.depth -= 1
        return value

    def _negation(self) -> Any:
        if self.take("not"):
            return not _is_true(self._negation())
        if self.tokens[-2:-1] == ["="]:  # a slip for "==", which gives the value on its right
            del self.tokens[-2:]
        value = self._both()
        while self.take("||"):
            other = self._both()
            value = value if _is_true(value) else other
        return value

    def _both(self) -> Any:
        value = self._comparison()
        while self.take("&&"):
            other = self._comparison()
            value = other if _is_true(value) else value
        return value

    def _comparison(self) -> Any:
        left = self._operand()
        if not (sign := self.take("==", "!=", "=~", "!~", *_ORDERS)):
            return left
        right = self._operand()
        if sign in _ORDERS:
            return _is_in_order(sign, left, right)
        return (_is_equal if sign[1] == "=" else _finds)(left, right) == (sign[0] == "=")

    def _operand(self) -> Any:
        if self.take("!"):
            return not _is_true(self._operand())
        value = self._term()
        while sign := self.take(".", "&.", "["):
            if sign == "[":
                keys = self._values_until("]")
                if not isinstance(value, dict | None) or len(keys) != 1:
                    raise _not_understood(sign)
                value = _typed((value or {}).get(as_ruby_text(keys[0])))
                continue
            if (name := self.tokens.pop() if self.tokens else "") not in _METHODS:
                raise _not_understood(name)
            given = self._values_until(")") if self.take("(") else []
            if not given and self.tokens and self.tokens[-1][0] in "'\"/":
                given = [self._term()]
            value = None if sign == "&." and value is None else _METHODS[name](value, given)
        return value

    def _values_until(self, end: str) -> list[Any]:
        values = []
        while not self.take(end):
            values.append(self.sentence())
            self.take(",")
        return values

    def _term(self) -> Any:
        token = self.tokens.pop() if self.tokens else ""
        if token == "(":
            value = self.sentence()
            self.expect(")")
            return value
        if token == "[":
            return self._values_until("]")
        if token.startswith("%w"):
            return token[3:-1].split()
        if len(token) > 1 and token[0] in "'\"" and "#{" not in token:
            return re.sub(r"\\(.)", r"\1", token[1:-1])
        if len(token) > 1 and token[0] == "/" and "#{" not in token:
            source, _, flags = token[1:].rpartition("/")
            return _Pattern(source, "i" in flags)
        if token.isdecimal():
            return token
        if re.fullmatch(r"[a-z_]\w*", token) or token in self.names:
            return _CONSTANTS[token] if token in _CONSTANTS else _typed(self.names.get(token))
        raise _not_understood(token)


def _not_understood(token: str) -> FilterError:
    return FilterError(f'needs Ruby at "{token}"' if token else "is incomplete")
