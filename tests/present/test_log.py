"""At a real table nobody may look through the discards."""

from dataclasses import replace

import pytest

from p2p_durak.rules import parse_move, step
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Outcome, Reason
from tests.rules.notation import play
from tests.text.tables import PEOPLE, in_game

POSITION = "hands=6S,9C,10D,AS/7S,8C,JD,AD trump=H lead=0"
BOUTS = ["attack 6S", "beat 6S 7S", "pass", "attack 8C", "beat 8C 9C", "pass", "attack 10D"]
FIRST, SECOND, THIRD = "7♠", "9♣", "10♦"


def watch(anna, moves, **changes):
    anna.show(in_game(POSITION, seat=0, **changes), events.Started())
    anna.show(in_game(POSITION, seat=0, **changes), events.Said(1, "Boris", "good luck"))
    for count, move in enumerate(map(parse_move, moves), 1):
        before = play(POSITION, ", ".join(moves[: count - 1]), "classic")
        told, after = [events.Moved(before.turn, move)], step(before, move)
        if after.bouts > before.bouts:
            bout = after.last_bout
            told.append(events.BoutEnded(bout.attacker, bout.defender, bout.taken, bout.table))
        view = in_game(POSITION, ", ".join(moves[:count]), seat=0, length=count, **changes)
        anna.show(view, *told)
    return view


def named(anna):
    """The bouts that the log beside the table has. The whole log's sheet has the same."""
    beside = " ".join(line.text for line in anna.body.log)
    anna.choose("log")
    assert " ".join(line.text for line in anna.sheet.lines) == beside and "good luck" in beside
    anna.back()
    return [card for card in (FIRST, SECOND, THIRD) if card in beside]


@pytest.mark.parametrize(
    ("count", "shown"), [(3, [FIRST]), (5, [FIRST, SECOND]), (6, [SECOND]), (7, [SECOND, THIRD])]
)
def test_with_other_people_only_the_last_bout_and_the_one_on_the_table_are_shown(
    player, count, shown
):
    anna = player()
    watch(anna, BOUTS[:count])
    assert named(anna) == shown


def test_the_whole_log_comes_back_at_the_end(player):
    anna = player()
    view, outcome = watch(anna, BOUTS), Outcome(Reason.RESIGNED, (1,), (), b"")
    anna.show(replace(view, game=replace(view.game, outcome=outcome)), events.Ended(outcome))
    assert named(anna) == [FIRST, SECOND, THIRD]


@pytest.mark.parametrize("how", [{"solo": True}, {"full_log": True}, {}])
def test_it_is_whole_alone_or_among_bots_or_by_choice(player, how):
    anna, among_bots = (
        player(**how),
        (replace(PEOPLE[0], me=True), replace(PEOPLE[1], level="easy")),
    )
    watch(anna, BOUTS, **{} if how else {"players": among_bots})
    assert named(anna) == [FIRST, SECOND, THIRD]
