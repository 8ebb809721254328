"""The pauses that let an eye follow the game."""

from p2p_durak.rules import Pair, parse_card
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Stage
from p2p_durak.ui.present.game.pacing import Pacer, frames
from tests.present.staged import Script, Staged

POSITION = "hands=9S,10S,KD/7S,7D,8C,JS trump=H stock=6H lead=1"
FOR_EVER = 3600


class Paced(Script):
    def __init__(self, position):
        self.pacer = Pacer()
        super().__init__(position)

    def deliver(self, update):
        self.pacer.add(update)

    def shown(self, pace):
        """The frames that come without any wait."""
        return list(iter(lambda: self.pacer.take(0, pace), None))


def test_the_last_card_of_a_bout_is_seen_before_the_table_is_cleared():
    table = Paced(POSITION)
    table.move("attack 7S", "beat 7S 9S", "pass")
    _, theirs, mine, laid, cleared = table.shown(0)
    assert theirs.pause > laid.pause == mine.pause == 0
    assert isinstance(laid.events[-1], events.BoutEnded)
    assert laid.view.game.state.bout.table == (Pair(parse_card("7S"), parse_card("9S")),)
    assert laid.view.game.my_turn is None
    assert cleared.view.game.state.bout.table == ()
    assert cleared.pause > theirs.pause


def test_another_player_s_card_waits_its_turn(player):
    anna = player(pace=2)
    table = Staged(anna, POSITION)
    table.tell(events.Dealt(0, parse_card("6H"), 1, None))
    table.move("attack 7S")
    assert not anna.body.bout and anna.presenter.wake_at() == anna.now + 2
    anna.wait(2)
    assert anna.body.bout


def test_a_long_backlog_is_not_played_out_slowly():
    table = Paced("hands=AS/6S,7S,8S,9S,10S,JS,QS,KS trump=H lead=1")
    for rank in ("6", "7", "8", "9", "10", "J", "Q"):
        table.move(f"attack {rank}S", "take", *["pass"] * (rank != "6"))
    assert len(table.shown(FOR_EVER)) == 1 + 20 + 7
    assert table.pacer.is_caught_up


def test_the_five_cards_of_a_redeal_are_held_in_sight():
    view = Paced(POSITION).view(state=None, views={}, stage=Stage.SHUFFLE)
    claimed = events.Claimed(1, tuple(map(parse_card, ("6S", "8S", "10S", "QS", "AS"))))
    assert frames(None, events.Update((claimed,), view))[-1].pause >= 3
