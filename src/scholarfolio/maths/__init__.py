"""Formulas typed in LaTeX, typeset for pages and documents."""
