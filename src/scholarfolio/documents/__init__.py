"""A CV or other page as a typed Document, and the files that are made from one."""
