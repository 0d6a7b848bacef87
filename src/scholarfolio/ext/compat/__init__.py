"""Every use of a name that Sphinx, MyST, docutils or their extensions do not document."""
