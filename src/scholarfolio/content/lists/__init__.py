"""Which items a list shows, in what groups and with what marks."""
