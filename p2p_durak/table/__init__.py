"""The protocol, as one machine at a table runs it. It does no I/O and reads no clock.

`peer.peer.Peer` is given one input at a time, with the time, and returns what to store, send and
show. So the same code runs on a real network and in the simulator. The rest are its parts, and each
imports only those on the lines below its own:

    peer                     takes each input, and moves between the lobby and a game
    lobby, play_on, recall   the next game; finishing one without a leaver; past hands
    game                     one game, with the secrets of this machine's seats
    journal                  what must be remembered after a crash
    links, keys              who is here and what to send them; this machine's keys
    log                      the signed history of a game, and the score that follows from it
    replica                  the rules and the deck's checks, run over that history
    wire, trace              the messages and their encoding; the lines for `--log`
    api                      the commands, events and views that an interface uses

Some words are used throughout:

    machine    one running program, named by its player's public key
    host       the machine that runs a seat; a bot has its own key, and its owner as host
    charter    a table's terms, such as its rules and its grace time
    roster     a game's first entry, signed by every seat; it is sent as an `Opening`
    due        said of the one seat that may write the log's next entry
    chain      one log; a game has one, and one more each time it goes on without a leaver
    presence   a machine's signed account of itself, which it repeats every second
    gatherer   the machine that draws up the list of players for the next game
    grace      how long a seat may hold a game up before the others may stop waiting

Anyone can make any number of keys, which comments put as "keys cost nothing". So whatever is kept
for a key that has no seat is limited.
"""
