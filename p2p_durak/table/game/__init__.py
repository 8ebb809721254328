"""One game as this machine plays it: its seats' secrets, its entries, and who is away.

`local_game.LocalGame` is the state: the public log, with a `seat.Seat` for each seat whose secrets
are here. `participant.Participant` changes that state and keeps the journal up to date.

Entries come from two places. `moves` writes those that a player or a bot chooses in a bout, and
`author` the rest, such as shuffles. Both get their contents from `bodies`. A move that is chosen
before its seat is due waits in `intents`. `asides` and `throwers` keep the signed messages that are
about the game but not in its log.

When a machine goes or stalls, `handover` passes its seat to a partner, `absence` times the wait,
and `giving_up` decides that the game can't go on and who is to blame. `catch_up` keeps a restarted
machine from writing too soon. `replay` checks a saved game, and `rewinding` takes moves back in
solo play.
"""
