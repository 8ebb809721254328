"""A game in play, whether at a real table or in a lesson."""
