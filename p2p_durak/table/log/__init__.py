"""What anyone can check of a game. Nothing here holds or imports a secret."""
