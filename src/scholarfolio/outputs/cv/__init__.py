"""A CV: its data as a small tree, and that tree as a PDF, by way of Typst."""
