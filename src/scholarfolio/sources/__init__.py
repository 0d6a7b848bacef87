"""Where papers and careers come from: the services, exported files and typed references."""
