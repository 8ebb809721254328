"""Things that are said at every table. Each is sent as its place here, so the order is fixed."""

from p2p_durak.words import Text

PHRASES: tuple[Text, ...] = (
    Text("Well played!"),
    Text("Go on, take them!"),
    Text("Thanks a lot!"),
    Text("Ouch!"),
    Text("Who dealt this?"),
    Text("One moment…"),
    Text("Wake up!"),
    Text("One more game?"),
)
