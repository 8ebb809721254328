"""The four interfaces: the full screen, the browser, plain text and JSON lines.

`screen`, `web` and `plain` decide little for themselves. `present` turns a table's updates into a
scene, which has all that the player is shown and every offer that they can choose. An interface
lays the scene out, and reports which offer was chosen. `driver` runs the presenter on asyncio, and
connects it to a session from `app`.

    a key, a click or a number -> Presenter.choose -> Offer.do -> Session.send -> the peer
    the peer -> Update -> Driver -> Presenter.scene -> drawn, or read out

So a new thing to do is usually one more offer in `present`, which all three then list in their
menu. A key for it goes in `screen/kit/keys.py` and `web/words.py`, and a word in
`plain/keyboard.py`.

`jsonl` is for programs, and talks to the session without the presenter. `text` has the shared
wording, `input` reads typed commands, and `learn` has the lessons.
"""
