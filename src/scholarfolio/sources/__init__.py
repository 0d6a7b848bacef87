"""Where papers and their figures come from: the services, and exported files."""
