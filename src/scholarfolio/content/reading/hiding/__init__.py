"""The ways of hiding text in a page, as far as they are found before the page is parsed."""
