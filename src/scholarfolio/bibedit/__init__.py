"""Editing a user's .bib files: ``add`` and ``sync``."""
