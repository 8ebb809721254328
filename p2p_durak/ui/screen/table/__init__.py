"""Being at a real table: getting there, its menu, and showing its lobby or its game."""
