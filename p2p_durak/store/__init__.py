"""A player's files: their key, their journals, their saved games and their settings.

`home.Home` says where each one is, and has the lock that keeps two programs from playing with one
key. `identity` is that key. A `journal` lets an unfinished table be resumed, and holds the secrets
of its game. `games` are the saved games, which hold no secret, and `hands` are the player's own
cards in them. `acquaintances` remembers other players, and `settings` is a TOML file.

A journal is appended to. The others are replaced whole through `files.write_atomic`, so that a
crash leaves the old contents or the new. `disk` has what differs between systems. A failure is
raised as a `Problem` that names the file. `protocol/files.md` gives the formats.
"""
