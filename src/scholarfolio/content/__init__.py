"""From a site's files to People and Pages, and the Catalog that links everything."""
