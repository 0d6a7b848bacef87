"""``scholarfolio export``: reading a site, without building it, to write one document."""
