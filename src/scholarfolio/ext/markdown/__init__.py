"""Our dialect of Markdown: what people type elsewhere, its limits, formulas and audiences."""
