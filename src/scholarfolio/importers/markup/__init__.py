"""Converting old pages' text to MyST."""
