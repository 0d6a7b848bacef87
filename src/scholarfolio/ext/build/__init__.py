"""The steps of a build: configure, read, link, prepare and write."""
