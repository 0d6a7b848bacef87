"""People: the list {people}, and the head of a profile."""
