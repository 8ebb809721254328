"""Identity, journal, saved games and settings: the only files."""
