"""The typefaces that a site publishes, cut to the characters that it shows."""
