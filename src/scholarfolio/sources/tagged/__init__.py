"""Exported files with a tag at the start of each line: RIS, and PubMed's own format."""
