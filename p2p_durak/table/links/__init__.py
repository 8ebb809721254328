"""Who is here, and passing on to each neighbour what it lacks.

A link is a connection to another machine, which is then a neighbour. Here it is only a number:
`p2p_durak.net` owns the sockets. Two machines may have no link to each other, so messages are
signed by their authors, and neighbours pass them on.

Each machine keeps announcing its state in a presence. `heartbeat` sends ours and takes in the
others', and `presences` keeps the latest of each. `feeds` reads in them what each neighbour lacks
of a game, and sends it. `relay` has the open links and the frames that are queued for them. `door`
guards a private table, and `twins` notices a second program with our key. `network.Network` holds
all of these. See `protocol/links.md`.
"""
