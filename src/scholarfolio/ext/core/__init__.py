"""What every part of the extension builds on: state, settings, nodes, the log and templates."""
