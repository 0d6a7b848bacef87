"""What an entry's fields mean: names, dates, venues, identifiers and links."""
