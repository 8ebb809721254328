"""A peer at a table, with no I/O and no clock. The packages follow the pages of `protocol/`."""
