"""From .bib files to Papers, and back to BibTeX."""
