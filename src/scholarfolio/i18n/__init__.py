"""The site's own words and dates, in its language."""
