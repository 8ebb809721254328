"""A game in play, as a real table and a lesson both show it. `play.py` joins the parts.

An update first waits in `pacing`, so that moves are shown one at a time. When it is shown, `log`,
`remarks` and `speech` keep what they need of its events. `picture` and `banner` make the scene from
its view. `hand` makes the offers for the player's cards, and `moves` sends the one that is chosen.
"""
