"""How the hard bot looks ahead.

`judge` values a position in which every card has a place. It finishes the bout as the normal bot
would, and then asks for the side's chance of escaping: from the solver if few cards are left, and
otherwise from a small network (`chances`) that reads a list of `facts`.

`race` uses the judge to choose a move while cards are hidden, and `tree` when none is.
"""
