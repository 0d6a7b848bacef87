"""Training and measuring the parser of typed references."""
