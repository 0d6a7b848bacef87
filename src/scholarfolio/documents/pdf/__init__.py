"""A Document as a PDF, set by Typst."""
