"""From a page's doctree to a Document."""
