"""Reading .bib files as Papers, and writing Papers as BibTeX."""
