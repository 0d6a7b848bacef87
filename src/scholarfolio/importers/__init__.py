"""Reading a site made by another generator: a package for each, and one shared writer."""
