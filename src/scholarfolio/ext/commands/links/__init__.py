"""Finding the dead links of a site: what it publishes, where that was typed, and what hosts say."""
