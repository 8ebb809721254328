"""The presenter decides what a player is shown and offered, once, for every interface.

An interface asks `Presenter.scene` for a frozen picture and lays it out. Everything that the
player can do is an `Offer` in that picture, and the interface turns a key, a click or a typed
number into `Presenter.choose`. It keeps its cursor, and nothing else.

The player is always at one *place*: the home page, a table, a replay or a lesson. Each has a
folder or a module here, and gives its own scene and offers. A menu, a form or a page of text is a
*sheet*, which lies over the place until it is answered. `context.py` has what the places share.

Nothing here touches a terminal, a socket or an event loop, or reads a clock. `ui/driver.py` tells
the presenter the time, feeds it a table's updates, and does its slow work on another thread.
"""
