"""The lessons, and the table that they are played at.

A lesson in `lessons` is a position, a goal, and what the coach says. `lesson_table` plays it on the
rules alone, with no peer, encryption or network. It takes the commands of a bout and gives the same
updates as a real table, so `ui/present/lessons.py` shows a lesson with the code that shows a game.
"""
