"""Completing Sphinx's settings, before anything is read."""
