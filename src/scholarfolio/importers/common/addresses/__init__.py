"""Keeping the old site's addresses working."""
