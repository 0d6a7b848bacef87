"""Bringing a site's copy of scholarfolio, and the files that run the site, up to this version."""
