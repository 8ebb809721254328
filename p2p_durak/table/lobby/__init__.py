"""Between games: agreeing on who plays the next one.

A game begins when all its seats have signed the same first entry. One machine, the gatherer, draws
up the list of players and collects the signatures. Each machine works out for itself who that is,
so a table outlasts the player who opened it.

`lobby.Lobby` joins the parts. `candidates` says who may sit and who gathers, and `allowances` how
long each may still keep the others waiting. `gatherer` is the gatherer's work, and `signing` is
every machine's check of it. `following` decides whether to go to a game that others have begun.
`wishes` has the player's choices, and `obstacle` says what is being waited for. See
`protocol/lobby.md`.
"""
