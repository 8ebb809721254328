"""A second verifier, which follows the words of protocol/ and shares no code with the game.

If it disagrees with the vectors, the specification is wrong or has left something out.
"""
