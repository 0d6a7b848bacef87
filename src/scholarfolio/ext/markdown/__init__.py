"""Markdown as people type it elsewhere: formulas, fences and links to files."""
