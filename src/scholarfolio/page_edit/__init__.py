"""Adding entries and facts to a user's pages, which keep every other byte."""
