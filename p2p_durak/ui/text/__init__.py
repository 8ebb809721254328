"""The wording that all interfaces share, and its translations."""
