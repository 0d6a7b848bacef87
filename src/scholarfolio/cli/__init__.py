"""The scholarfolio command."""
