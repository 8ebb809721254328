"""The messages of the protocol, and reading them strictly."""
