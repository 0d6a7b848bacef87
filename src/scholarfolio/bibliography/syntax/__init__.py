"""From a .bib file's text to entries whose fields are still LaTeX."""
