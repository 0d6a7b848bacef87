"""The pages of papers and tags, and what links one post to the next."""
