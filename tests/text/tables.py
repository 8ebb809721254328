"""Views of a table, made from a position with no peer behind them."""

from p2p_durak.rules import Options, View
from p2p_durak.table.api.views import GameView, LobbyView, Person, Stage, TableView, Terms
from tests.rules.notation import play

NAMES = ("Anna", "Boris", "Bob", "Ёж", "Élise", "{0} <b>")
PEOPLE = tuple(Person(bytes([seat]) * 32, name) for seat, name in enumerate(NAMES))
LENGTH = 40


def in_game(position, played="", under="classic", seat=None, **changes):
    """As `seat` sees it: by default, the seat that is due."""
    state = play(position, played, under)
    seat = state.turn if seat is None else seat
    game = {
        "id": b"game",
        "number": 1,
        "options": state.options,
        "players": PEOPLE[: state.seats],
        "seat": seat,
        "own": (seat,),
        "length": LENGTH,
        "stage": Stage.PLAY,
        "due": state.turn,
        "dealer": 0,
        "cap": (),
        "shuffled": (),
        "proofs": 0,
        "state": state.public(),
        "views": {seat: View.of(state, seat)},
    }
    return TableView(Terms("Kitchen", state.options), GameView(**game | changes), None)


def in_lobby(**changes):
    lobby = {
        "seats": PEOPLE,
        "gatherer": 0,
        "gathering": True,
        "seated": True,
        "wants_seat": True,
        "starting": False,
        "obstacle": None,
    }
    return TableView(Terms("Kitchen", Options()), None, LobbyView(**lobby | changes))
