"""One machine at a table, as a state machine made of the other packages' parts.

Start at `peer.Peer.handle`. `io` lists what it takes and returns. A frame from another machine goes
to `receiver`, and a command from the player to `router`. `phase` says whether the peer is in the
lobby or in a game, and makes every change between the two.

After an input, `results` saves any game that has ended, `members` works out whom to dial, `leaving`
says whether the player must go, and `view` makes the picture for the interface. `restoring`
rebuilds a game from its file and the journal.
"""
