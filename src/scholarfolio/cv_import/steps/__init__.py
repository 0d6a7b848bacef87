"""The steps that every format shares: from blocks to sections, items, entries and papers."""
