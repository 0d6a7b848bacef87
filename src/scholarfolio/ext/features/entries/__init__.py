"""Entries such as {talk}: their directive, their timeline, and the list {entries}."""
