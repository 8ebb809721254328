"""The rules and the deck, as anyone can run them over the bodies of a log.

`replica.Replica` is the public state of one chain. The log checks who signed an entry, and the
replica checks what it says. Its parts keep the encrypted cards (`deck`), the search for the lowest
trump (`calls`), and the making of a new stock after a player has gone (`restock`). `position` is
what a continuation takes over.

The proofs are in `p2p_durak.deck` and the rules in `p2p_durak.rules`. This package decides which of
them applies to each entry.
"""
