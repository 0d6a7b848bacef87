"""Turning a doctree's nodes into a document's content. Each feature adds its ``gather``."""
