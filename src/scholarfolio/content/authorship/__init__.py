"""Finding which of the site's people wrote each paper."""
