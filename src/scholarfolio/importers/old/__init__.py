"""Reading the old site: its files, its front matter and data, and what is only a sample."""
