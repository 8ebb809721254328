"""Whatever could cost the game is asked about first."""

import pytest

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Parting
from tests.present.test_moves import ATTACKED, POSITION, helper
from tests.text.tables import in_game, in_lobby


@pytest.mark.parametrize(
    ("word", "command"), [("leave", commands.Leave()), ("resign", commands.Resign())]
)
@pytest.mark.parametrize("how", ["choose", "type"])
def test_what_could_cost_the_game_is_sent_only_once_confirmed(player, how, word, command):
    bob = player(window=0)
    bob.show(helper(ATTACKED))
    for withdraw in (
        bob.back,
        lambda: bob.choose("no"),
        lambda: bob.show(helper(ATTACKED, id=b"next"), events.Started()),
    ):
        getattr(bob, how)(word)
        assert bob.sheet.id == "confirm"
        withdraw()
        bob.choose("yes")
        assert bob.sent == []
    getattr(bob, how)(word)
    assert bob.choose("yes") == [command]


def test_leaving_asks_again_if_it_has_stopped_being_free(player):
    boris = player()
    boris.show(in_game(POSITION, seat=1, parting=Parting.GIVES_UP))
    boris.choose("leave")
    boris.show(in_game(POSITION, ATTACKED, parting=Parting.RESIGNS))
    assert (boris.choose("yes"), boris.choose("yes")) == ([], [commands.Leave()])


def test_a_player_who_is_out_is_asked_while_the_game_needs_their_machine(player):
    bob = player()
    bob.show(in_game("hands=7S/8S/- trump=H lead=0", seat=2, parting=Parting.RESIGNS))
    assert (bob.choose("leave"), bob.sheet.id) == ([], "confirm")


def test_leaving_a_lobby_needs_no_confirmation(player):
    anna = player()
    anna.show(in_lobby())
    assert (anna.choose("leave"), anna.sheet) == ([commands.Leave()], None)
