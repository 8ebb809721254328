"""A saved game, a step at a time, and the review of the player's moves in it."""
