"""A player's time at a table: drives a peer with asyncio, and keeps its files.

The peer in `table` does no I/O, and this package does it on the peer's behalf. An interface starts
with a `client.Client`, whose `host`, `solo`, `join` and `resume` each return a `session.Session`.
`seating` does the work for them: it takes the lock on the player's files, reads any journal, and
makes the peer and its links.

The session then takes commands and gives updates until the table closes. `storage` writes its
files, and `bot_players` thinks for its bots. `journals` finds the table to go back to, and
`pruning` removes old journals.
"""
