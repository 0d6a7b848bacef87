"""Deciding which of a site's files are read, named and published."""
