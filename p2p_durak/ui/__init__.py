"""The three interfaces: full screen, plain text and JSON lines."""
