"""Draws a game. These functions keep no state, and send nothing."""
