"""Styles in the Citation Style Language, run by the engine that Typst holds."""
