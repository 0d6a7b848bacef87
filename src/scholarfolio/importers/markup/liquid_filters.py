"""Liquid's and Jekyll's filters, on values that are text, lists and mappings."""

import datetime
import html
import re
from collections.abc import Callable, Iterable
from typing import Any

from scholarfolio.importers.old.data_files import as_text
from scholarfolio.model.slugs import slugify

_UNCHANGED = {"markdownify", "escape", "bust_file_cache", "uri_escape", "xml_escape", "smartify"}
_UNCHANGED |= {"strip_newlines", "emojify", "encode_email", "escape_once"}
#: The longest text or list that a filter may make, since a loop can double one again and again.
MAX_LENGTH = 2_000_000


class UnknownError(Exception):
    """An expression whose value only running Jekyll would give."""


def text_of(value: object) -> str:
    """Write a value as text, with the spaces round it."""
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else as_text(value)


def rank(value: object) -> tuple[bool, float, str]:
    """Give the key by which values are ordered: numbers as numbers, and others as text."""
    is_number = re.fullmatch(r"-?\d{1,15}(\.\d+)?", text := as_text(value))
    return (False, float(text), "") if is_number else (bool(text), 0, text)


def grouped(items: list[Any], name_of: Callable[[Any], object]) -> list[dict[str, Any]]:
    groups: dict[str, list[Any]] = {}
    for item in items:
        groups.setdefault(text_of(name_of(item)), []).append(item)
    return [{"name": name, "items": found, "size": len(found)} for name, found in groups.items()]


def _key(item: object, key: object) -> Any:
    return item.get(text_of(key)) if isinstance(item, dict) and key else item


def _has(value: object, wanted: object) -> bool:
    return text_of(wanted) in map(text_of, value if isinstance(value, list) else [value])


def _unique(items: Iterable[Any]) -> list[Any]:
    return [
        *{id(each) if isinstance(each, dict) else text_of(each): each for each in items}.values()
    ]


def _number(value: object) -> int:
    found = re.match(r"-?\d{1,15}", as_text(value))
    return int(found[0]) if found else 0


def _slice(value: Any, start: object, length: object = None) -> Any:
    return value[_number(start) :][: _number(length or 1)]


def _replace(text: str, old: object, new: object, count: int = -1) -> str:
    if text.count(text_of(old)) * len(text_of(new)) > MAX_LENGTH:
        raise UnknownError
    return text.replace(text_of(old), text_of(new), count)


def _join(items: list[Any], between: object) -> str:
    if len(items) * len(text_of(between)) > MAX_LENGTH:
        raise UnknownError
    return text_of(between).join(map(text_of, items))


def _date(typed: str, pattern: object) -> str:
    """Write a date in Ruby's format. Text that is no date stays as it is."""
    if typed in ("now", "today"):
        raise UnknownError
    found = re.match(r"(\d{4})-(\d\d?)-(\d\d?)", typed)
    try:
        day = datetime.date(*map(int, found.groups())) if found else None
    except ValueError:
        day = None
    if not day:
        return typed

    def part(code: re.Match[str]) -> str:
        if code[2] == "s":
            return str((day - datetime.date(1970, 1, 1)).days * 86400)
        written = day.strftime({"e": "%d", "F": "%Y-%m-%d"}.get(code[2], f"%{code[2]}"))
        return written.lstrip("0") if code[1] or code[2] == "e" else written

    return re.sub(r"%(-?)([YymdebBaAFsHMS])", part, text_of(pattern))


#: Each filter is a function of its value and its first two arguments.
_ON_LISTS: dict[str, Callable[[list[Any], Any, Any], Any]] = {
    "reverse": lambda items, *_: items[::-1],
    "join": lambda items, between, _: _join(items, " " if between is None else between),
    "sort": lambda items, key, _: sorted(items, key=lambda item: rank(_key(item, key))),
    "sort_natural": lambda items, key, _: sorted(
        items, key=lambda i: as_text(_key(i, key)).lower()
    ),
    "where": lambda items, key, wanted: [i for i in items if _has(_key(i, key), wanted)],
    "map": lambda items, key, _: [_key(item, key) for item in items],
    "group_by": lambda items, key, _: grouped(items, lambda item: _key(item, key)),
    "first": lambda items, *_: items[0] if items else None,
    "last": lambda items, *_: items[-1] if items else None,
    "uniq": lambda items, *_: _unique(items),
    "compact": lambda items, *_: [item for item in items if item is not None],
    "concat": lambda items, more, _: [*items, *(more if isinstance(more, list) else ())],
    "push": lambda items, item, _: [*items, item],
    "size": lambda items, *_: len(items),
    "slice": _slice,
}
_ON_TEXT: dict[str, Callable[[str, Any, Any], Any]] = {
    "prepend": lambda text, start, _: text_of(start) + text,
    "append": lambda text, end, _: text + text_of(end),
    "strip": lambda text, *_: text.strip(),
    "downcase": lambda text, *_: text.lower(),
    "upcase": lambda text, *_: text.upper(),
    "capitalize": lambda text, *_: text.capitalize(),
    "slugify": lambda text, *_: slugify(text),
    "strip_html": lambda text, *_: html.unescape(re.sub(r"<[^<>]*>", "", text)),
    "newline_to_br": lambda text, *_: text.replace("\n", "<br>\n"),
    "replace": _replace,
    "replace_first": lambda text, old, new: _replace(text, old, new, 1),
    "remove": lambda text, old, _: _replace(text, old, ""),
    "remove_first": lambda text, old, _: _replace(text, old, "", 1),
    "split": lambda text, at, _: (text.split(text_of(at)) if at else [*text]) if text else [],
    "truncate": lambda text, n, _: text if len(text) <= _number(n) else f"{text[: _number(n)]}…",
    "truncatewords": lambda text, n, _: " ".join(text.split()[: _number(n)]),
    "size": lambda text, *_: len(text),
    "slice": _slice,
    "plus": lambda text, n, _: _number(text) + _number(n),
    "minus": lambda text, n, _: _number(text) - _number(n),
    "times": lambda text, n, _: _number(text) * _number(n),
    "modulo": lambda text, n, _: _number(text) % (_number(n) or 1),
    "divided_by": lambda text, n, _: _number(text) // (_number(n) or 1),
    "date": lambda text, pattern, _: _date(text, pattern),
    "date_to_string": lambda text, *_: _date(text, "%d %b %Y"),
    "date_to_long_string": lambda text, *_: _date(text, "%d %B %Y"),
}


def apply_filter(name: str, value: Any, arguments: list[Any]) -> Any:
    first, second = [*arguments, None, None][:2]
    if name in ("relative_url", "absolute_url"):
        return value if ":" in as_text(value) else "/" + as_text(value).lstrip("/")
    if name in _UNCHANGED:
        return value
    if name == "default":
        return first if not value or value == "false" else value
    if name in _ON_LISTS and (isinstance(value, list) or name not in _ON_TEXT):
        items = value if isinstance(value, list) else [value] if value else []
        result = _ON_LISTS[name](items, first, second)
    elif name in _ON_TEXT:
        result = _ON_TEXT[name](text_of(value), first, second)
    else:
        raise UnknownError
    if isinstance(result, str | list) and len(result) > MAX_LENGTH:
        raise UnknownError
    return result
