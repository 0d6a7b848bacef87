"""A Document as a Word file that an administrator can edit."""
