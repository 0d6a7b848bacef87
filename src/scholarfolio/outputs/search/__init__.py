"""The search index, which search-index.js reads in the browser."""
