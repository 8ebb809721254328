"""After a game has ended early, agreeing whether those who stay will finish it.

A leaver's encryption is still on the stock, so the others can't simply go on drawing. They sign an
agreement that begins a new chain, called a continuation, in which they make the stock again from
the cards that nobody has shown.

`plan` works out who has gone and who would play each seat. `question` asks the player and exchanges
the signatures. `following` chooses which signed continuation to enter, if any, and `prospects` says
what would be asked while the game is still waiting. See `protocol/continuation.md`.
"""
