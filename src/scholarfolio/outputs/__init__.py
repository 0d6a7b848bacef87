"""Files and tags beside the pages: feeds, exports, metadata, pictures and the search index."""
