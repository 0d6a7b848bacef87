"""Patterns for the years that typed references and CVs hold."""

#: A year from 1900 to 2099, with no rule for what stands beside it.
MODERN_YEAR = r"(?:19|20)\d\d"
#: The same, where it is no part of a longer number.
LONE_YEAR = rf"(?<!\d){MODERN_YEAR}(?!\d)"
