"""All that edits a user's .bib files: ``add`` and ``sync``."""
