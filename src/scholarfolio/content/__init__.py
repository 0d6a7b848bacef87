"""Reading a site's files into people and pages, and linking everything in the Catalog."""
