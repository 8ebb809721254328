"""The lobby: a table before and between its games."""
