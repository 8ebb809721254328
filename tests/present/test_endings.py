"""What the end of a game gives away, and skipping to it."""

from dataclasses import replace

import pytest

from p2p_durak.rules import parse_card
from p2p_durak.table.api import events
from tests.present.staged import Staged


def test_no_card_is_shown_that_a_leaver_may_have_held(player):
    anna = player()
    table = Staged(anna, "hands=-/9C,10D/- trump=H lead=0")
    table.end()
    assert anna.body.ending.left.cards == (parse_card("9C"), parse_card("10D"))
    public, unseen = table.last.game.state, {parse_card("6S")}
    public = public._replace(seen=public.seen - unseen, discard=public.discard - unseen)
    table.tell(view=replace(table.last, game=replace(table.last.game, state=public)))
    assert anna.body.ending.left[:3] == ("Boris is left with 2 cards", (), 2)


def test_skipping_ends_the_pauses_of_one_game_only(player):
    anna = player(solo=True, pace=600)
    table = Staged(anna, "hands=-/6S,7C/9S,8D trump=H lead=1")
    start = table.state
    table.move("attack 6S", "beat 6S 9S")
    anna.choose("skip")
    assert "skip" not in anna.ids() and anna.skipped == table.view().game.id
    table.move("pass", "attack 8D", "take")
    assert anna.body.ending
    table.state = start
    table.tell(events.Started(), id=b"next", number=2)
    assert "skip" in anna.ids()


@pytest.mark.parametrize(("hands", "solo"), [("-/6S/9S", False), ("7C/6S/9S", True)])
def test_no_skipping_with_others_there_or_cards_in_hand(player, hands, solo):
    anna = player(solo=solo)
    Staged(anna, f"hands={hands} trump=H lead=1")
    assert "skip" not in anna.ids()
