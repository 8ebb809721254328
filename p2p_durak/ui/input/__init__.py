"""From what a player types to a command."""
