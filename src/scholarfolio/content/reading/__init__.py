"""Reading what is typed: front matter, directive options, dates and file names."""
