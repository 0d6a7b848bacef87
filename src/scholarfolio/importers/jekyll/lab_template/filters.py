"""The items that a list's filter chooses, in each of the template's three ways of writing one."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from scholarfolio.importers.jekyll.lab_template.conditions import as_ruby_text, holds
from scholarfolio.importers.jekyll.lab_template.patterns import matches

Test = Callable[[Mapping[str, Any]], bool]


def read_filter(parameters: Mapping[str, str], list_source: str) -> tuple[str, Test]:
    """Return a list's filter as typed, and its test of an item.

    ``list_source`` is the site's own list.html, which ignores another version's parameter.
    """
    reads_pairs = "include.filters" in list_source
    reads_ruby = "include.filter" in list_source.replace("include.filters", "")
    if (typed := parameters.get("filter", "")) and (reads_ruby or not reads_pairs):
        return typed, partial(holds, typed)
    typed = parameters.get("filters", "") if reads_pairs or not reads_ruby else ""
    is_before_patterns = reads_pairs and "data_filter" not in list_source
    return typed, pairs_test(typed, _is_as_typed if is_before_patterns else _has_pattern)


def pairs_test(typed: str, fits: Callable[[Any, str], bool] | None = None) -> Test:
    """Read a filter such as "role: pi, group:", in which an empty value means "not set"."""
    pairs = [[*map(str.strip, pair.split(":")), ""] for pair in typed.split(",") if pair.strip()]
    return lambda values: all(
        (fits or _is_as_typed)(values.get(key), wanted) if wanted else not values.get(key)
        for key, wanted, *_ in pairs
    )


def _has_pattern(value: Any, pattern: str) -> bool:
    return matches(pattern, as_ruby_text(value))


def _is_as_typed(value: Any, wanted: str) -> bool:
    if "~" in wanted:
        return wanted.replace("~", "") in (value or "")
    return as_ruby_text(value) == wanted
