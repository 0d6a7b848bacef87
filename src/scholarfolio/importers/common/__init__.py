"""What all importers share: reading the old site, and describing and writing the new one."""
