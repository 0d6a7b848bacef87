"""Splitting a .bib file's text into entries, whose fields are still LaTeX."""
