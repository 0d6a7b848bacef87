"""Writing the site from the frozen Site."""
