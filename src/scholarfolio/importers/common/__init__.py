"""What all importers share: describing the new site, and writing it."""
