"""Tables of positions: a name, a position, the moves played from it, and what must then be so."""

import pytest

from p2p_durak.rules import legal_moves, parse_move, parse_position, preset, study


def rules(text):
    """`podkidnoy deck=24`: a preset and changes to it."""
    name, *changes = text.split()
    return preset(name).changed(changes)


def moves(text):
    return [parse_move(move) for move in text.split(",") if move.strip()]


def play(position, played="", under="classic"):
    return study(parse_position(position, rules(under)), moves(played))


def listed(cards):
    return ",".join(map(str, cards)) or "-"


FACTS = {
    "turn": lambda state: state.turn,
    "legal": lambda state: ", ".join(map(str, legal_moves(state))),
    "hands": lambda state: "/".join(listed(sorted(hand.known)) for hand in state.hands),
    "stock": lambda state: listed(state.stock),
    "table": lambda state: listed(state.bout.cards),
    "bout": lambda state: f"{state.bout.attacker} attacks {state.bout.defender}",
    "limit": lambda state: state.bout.limit,
    "drew": lambda state: " ".join(f"{draw.seat}:{listed(draw.cards)}" for draw in state.draws),
    "out": lambda state: list(state.out),
    "durak": lambda state: list(state.durak) if state.turn is None else "not over",
}


def facts(state, names):
    return {name: FACTS[name](state) for name in names}


def case(name, position, played="", under="classic", **expected):
    return pytest.param(position, played, under, expected, id=name)


def table(*cases):
    """A test that plays each case and compares the facts that it names."""

    @pytest.mark.parametrize(("position", "played", "under", "expected"), cases)
    def test(position, played, under, expected):
        assert expected
        assert facts(play(position, played, under), expected) == expected

    return test
