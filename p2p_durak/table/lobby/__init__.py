"""Between games: agreeing on who plays the next one."""
