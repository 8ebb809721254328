"""What a player's input means at the table, whichever interface it came from."""
