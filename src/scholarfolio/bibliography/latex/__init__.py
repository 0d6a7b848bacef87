"""The LaTeX inside a field: reading it as formatted text, and writing it."""
