"""Durak for two to six laptops in one room: no server, and nobody can peek.

Every player runs the same program. The players' machines shuffle an encrypted deck together, write
each step of the game into one signed log, and each check all of it. `protocol/README.md` is the
specification.

A package imports only those on the lines below its own:

    cli           reads the command line, and starts an interface or prints a report
    ui            the full screen, the browser's page, plain text and JSON lines
    app           runs a peer on asyncio, with its files, its links and its bots
    net           finds tables by mDNS, and keeps TLS links to the other machines
    store, bots   the player's files; the computer players
    table         the protocol, as a state machine that does no I/O
    rules, deck   the card game; the encrypted deck and its proofs
    words, levels, version

A move goes from an interface to `app.session.Session` as a `Command`. The session gives it to
`table.peer.peer.Peer`, writes to disk what the peer says to keep, and only then sends the peer's
frames. The interface gets back an `Update`, which says what happened and how the table now looks.

A sentence for the player is a `words.Text`, which is translated when it is shown. A failure that
the player should be told of is raised as a `words.Problem`.
"""

__version__ = "2.0.0"
