"""The player's own cards in a game that is over: keeping them, and showing them again.

A saved game holds no secret, and the keys of its deal are erased when it ends, so it shows only the
cards that everyone saw. `hands` takes down what the player drew, for a private file beside the
saved game. `replay` runs the saved game again and puts those cards back, for the replay and the
review.
"""
