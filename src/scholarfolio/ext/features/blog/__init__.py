"""Posts and projects: their cards, their archive by year, and tags."""
