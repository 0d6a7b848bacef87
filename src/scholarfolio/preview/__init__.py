"""The live preview: a server on loopback, and builds that follow each save."""
