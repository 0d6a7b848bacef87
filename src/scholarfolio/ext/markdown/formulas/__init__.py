"""A page's formulas: finding them, completing them, and writing them as MathML."""
