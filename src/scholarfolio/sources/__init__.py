"""Where new papers come from: doi.org, arXiv, ORCID and exported files."""
