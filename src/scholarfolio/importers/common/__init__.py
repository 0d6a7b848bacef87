"""What the importers of all generators share."""
