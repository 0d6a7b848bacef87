"""Making a Document of a page or a CV, and its files."""
