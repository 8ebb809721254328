"""What anyone can check of a game. Nothing here holds or imports a secret.

`chain.Log` orders the signed entries of a game, and has the replica check each one. `evidence`
keeps any entry that convicts its author. If those who stay finish a game without a leaver, they do
it in a new log: `replies` keeps what they signed about that, and `continuation` begins it. `losses`
says who has lost, and `record` is the saved file.

Three modules look across games. `lineage` keeps first entries, each of which names the game before.
`series` works out the next first entry, with the score that all its players sign. `tally` is the
score by this machine's own records, which also count walking out.

See `protocol/log.md`, and for the two scores `protocol/lobby.md` and `protocol/evening.md`.
"""
