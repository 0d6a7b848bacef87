"""Choosing, grouping and marking the items that a list shows."""
