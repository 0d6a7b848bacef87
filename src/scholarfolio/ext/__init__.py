"""Everything that touches Sphinx."""
