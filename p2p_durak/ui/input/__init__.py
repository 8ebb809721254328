"""From what a player types to a command.

`typed.read_line` is the way in, for every interface. It looks the first word up among its
English, French and Russian synonyms, and takes a line with no known word for cards. `typed_cards`
lists every set of cards that the text could mean, and `typed_moves` uses the hand and the table to
pick the move. `typed_rules` reads a proposal of other rules.

A line that is not understood, or could mean several things, raises a `Problem` that says so.
Whether a move is allowed is for the table to say. `lines` reads standard input.
"""
