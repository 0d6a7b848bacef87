"""Who may see each passage of a page: readers of the web, of documents, or nobody."""
