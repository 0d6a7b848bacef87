"""Writing what a CV became: pages, refs.bib and the review."""
