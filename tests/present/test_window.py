"""The window for throwing in."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from p2p_durak.store.settings import Settings
from p2p_durak.table.api.commands import SayDone
from scripts import waiting
from tests.present.player import Player
from tests.text.tables import PEOPLE, in_game

FITS = "hands=7S,7D,KC/8S,8C,9D,6H,7H/7C,8D,AC trump=H lead=0"
NOTHING_FITS = "hands=7S,7D,KC/8S,8C,9D,6H,7H/10C,JD,AC trump=H lead=0"
BEATEN = "attack 7S, beat 7S 8S"


def among_bots(seat):
    bots = (replace(person, level="easy", host=PEOPLE[seat].name) for person in PEOPLE[:3])
    return tuple(replace(PEOPLE[s], me=True) if s == seat else b for s, b in enumerate(bots))


BOTS = among_bots(2)


class Thrower(Player):
    def __init__(self, position, is_drawn=True, seat=2, **settings):
        super().__init__(Path("never written"), is_drawn=is_drawn, **settings)
        self.position, self.seat = position, seat

    def is_done(self, now, played, watchers=0, **changes):
        """Whether "done" is then sent with no key pressed."""
        self.now, length = now, played.count(",")
        view = in_game(self.position, played, seat=self.seat, length=length, **changes)
        sent = self.show(replace(view, watchers=watchers))
        assert sent in ([], [SayDone(self.seat, length)])
        return bool(sent)


@pytest.mark.parametrize("position", [FITS, NOTHING_FITS])
@pytest.mark.parametrize("later", [BEATEN, BEATEN + ", pass"])
def test_silence_is_done_at_the_same_moment_whatever_the_hand(position, later):
    helper = Thrower(position)
    assert not helper.is_done(0, BEATEN) and not helper.is_done(Settings().window - 0.1, later)
    assert helper.is_done(Settings().window, later)


@pytest.mark.parametrize("players", [PEOPLE[:3], among_bots(0)])
def test_nothing_but_their_own_wish_says_done_for_the_attacker(players):
    played = "attack KC, beat KC 6H"
    attacker = Thrower(FITS, seat=0)
    assert not any(attacker.is_done(now, played, players=players) for now in (0, 600))
    assert attacker.body.banner.left is None
    assert Thrower(FITS, seat=0, auto_pass=True).is_done(0, played, players=players)


def test_the_window_runs_once_from_the_last_new_rank():
    helper = Thrower(FITS, window=4)
    helper.is_done(0, BEATEN)
    assert not helper.is_done(3, BEATEN + ", attack 7D, beat 7D 7H")
    assert helper.is_done(4, BEATEN + ", attack 7D, beat 7D 7H")


@pytest.mark.parametrize("news", ["beat 7D 9D", "take"])
def test_a_new_rank_or_a_take_opens_a_new_window_that_is_not_held(news):
    helper, again = Thrower(FITS, window=4), f"{BEATEN}, attack 7D, {news}"
    helper.is_done(0, BEATEN)
    helper.presenter.touch()
    assert not helper.is_done(9, BEATEN) and not helper.is_done(10, again)
    assert not helper.is_done(13, again) and helper.is_done(14, again)


def test_the_window_waits_while_the_player_is_busy():
    helper = Thrower(FITS, window=4)
    helper.is_done(0, "attack 7S")
    helper.now = 1
    helper.choose("say", after=0)
    assert not helper.is_done(20, "attack 7S") and not helper.is_done(30, BEATEN)
    helper.now = 40
    helper.back()
    helper.wait(0)
    assert not helper.is_done(43.9, BEATEN) and helper.is_done(44, BEATEN)


@pytest.mark.parametrize("how", [{"window": 0}, {"is_drawn": False}])
def test_without_a_window_the_player_is_awaited(how):
    helper = Thrower(NOTHING_FITS, **how)
    assert not any(helper.is_done(now, BEATEN + ", pass") for now in (0, 60))


def test_a_player_who_is_catching_up_does_not_pass_unseen():
    helper, due = Thrower(FITS), BEATEN + ", pass"
    assert not any(helper.is_done(now, due, catching_up=True) for now in (0, 9))
    assert not helper.is_done(9, due)


@pytest.mark.parametrize("is_drawn", [True, False])
def test_among_own_bots_a_helper_with_nothing_is_done_at_once_and_no_other_is(is_drawn):
    assert Thrower(NOTHING_FITS, is_drawn).is_done(0, BEATEN, players=BOTS)
    helper = Thrower(FITS, is_drawn)
    assert not any(helper.is_done(now, BEATEN, players=BOTS) for now in (0, 60))


@pytest.mark.parametrize(
    "others",
    [
        {"players": BOTS, "watchers": 1},
        {"players": (replace(BOTS[0], host="Ёж"), *BOTS[1:])},
        {"players": (PEOPLE[0], *BOTS[1:])},
    ],
)
def test_nobody_else_is_shown_a_quick_empty_pass(others):
    helper = Thrower(NOTHING_FITS, window=4)
    assert not helper.is_done(0, BEATEN, **others)
    assert helper.is_done(4, BEATEN, **others)


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_in_a_whole_game_a_helper_needs_no_key_to_say_nothing(seats):
    moves = waiting.game(seats, seed=1)
    keys, silent, _ = (waiting.replay(moves, way, random.Random(1)) for way in waiting.WAYS)
    assert keys.helpers_keys > silent.helpers_keys == 0
    assert keys.attackers_keys == silent.attackers_keys > 0
