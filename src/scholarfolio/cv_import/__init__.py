"""Reading a CV or a homepage: from its file to blocks, sections, items, and then pages."""
