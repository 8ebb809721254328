"""A player's time at a table: drives a peer with asyncio, and keeps its files."""
