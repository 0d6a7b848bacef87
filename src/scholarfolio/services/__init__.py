"""doi.org, arXiv, ORCID and exported files -> new entries in a site's .bib files."""
