"""A game in play, as a real table and a lesson both show it. `play.py` joins the parts."""
