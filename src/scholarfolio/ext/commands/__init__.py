"""Running Sphinx for ``check``, ``serve`` and ``export``."""
