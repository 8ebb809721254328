"""The player's own hand in a replay, and the private file that it comes from."""

import json
import sys

import pytest

from p2p_durak.store import games
from p2p_durak.store.hands import recalled, save_hands
from p2p_durak.store.home import Home
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Leave, Resign
from p2p_durak.table.api.views import Streaks
from p2p_durak.table.game.replay import replay
from tests.table.steps import due, move, next_game, others, play_on, play_out, seat_of, until_due
from tests.table.test_playing_on import GRACE


def stored(node, folder):
    """The path of the node's latest game, saved as the product saves it."""
    game = node.view.game.id
    path = games.save(Home(folder / node.name), game, node.records[game])
    for hands in node.hands:
        save_hands(path, hands)
    return path


def check(node, folder):
    """Before each of its moves, the replay has the very view that the player had."""
    game = recalled(stored(node, folder))
    assert game.why_no_hand is None
    live = (update.view.game for update in node.updates if update.view.game)
    had = {each.length: each.my_turn for each in live if each.my_turn}
    decisions = list(game.decisions())
    for at, view, made in decisions:
        assert view == had[game.updates[at - 1].view.game.length] and made in view.legal
    turns = {length for length in had if length < game.updates[-1].view.game.length}
    assert len(decisions) >= len(turns) - node.view.game.continuations and decisions
    return game


def test_each_player_gets_their_own_hand_back_and_no_bots(seated, tmp_path):
    world = seated(2, levels=["easy"])
    play_out(world)
    for node in world.nodes:
        game = check(node, tmp_path)
        told = [
            e for u in game.updates for e in u.events if isinstance(e, events.Dealt | events.Drew)
        ]
        assert told == node.events(events.Dealt | events.Drew)
        assert {seat for hands in node.hands for _, seat in hands.drawn} == {seat_of(node)}


def test_a_hand_taken_over_is_shown_from_then_on_though_the_heir_restarts(seated, tmp_path):
    world = seated(4)
    move(world, 6)
    leaver = due(world)
    seat = seat_of(leaver)
    heir = world.nodes[(seat + 2) % 4]
    leaver.do(Leave())
    world.run_until(lambda: leaver.closed, 1)
    assert due(world) is heir
    heir.crash()
    heir.resume()
    play_out(world)
    updates = check(heir, tmp_path).updates
    taken = next(u for u in updates if events.TakenOver(seat, seat_of(heir)) in u.events)
    first = next(u for u in updates if seat in u.view.game.views)
    assert first is taken
    assert recalled(stored(leaver, tmp_path)).why_no_hand is None


@pytest.mark.parametrize("teams", ["pairs", "off"])
def test_a_game_that_went_on_and_was_resumed_after_its_first_keys_were_erased(
    seated, tmp_path, teams
):
    world = seated(4, f"teams={teams}", grace=GRACE)
    move(world, 12)
    leaver = world.nodes[0]
    until_due(world, leaver)
    leaver.crash()
    stayers, heir = others(world, leaver), world.nodes[2]
    play_on(world, stayers)
    move(world, 3)
    heir.crash()
    heir.resume()
    play_out(world)
    assert len({chain for chain, _ in heir.hands[-1].drawn}) == 1
    for node in (heir, stayers[0]):
        seen = check(node, tmp_path).decisions()
        assert (0 in {each.view.seat for each in seen}) == (node is heir and teams == "pairs")
    chains = json.loads(stored(heir, tmp_path).with_suffix(".hand").read_bytes())["drawn"]
    assert len({each["chain"] for each in chains}) == 2


def test_a_bad_file_gives_a_spectators_replay_and_says_why(seated, tmp_path):
    world = seated(2)
    move(world, 8)
    ann, bob = world.nodes
    ann.do(Resign())
    play_out(world)
    path, theirs = stored(ann, tmp_path), stored(bob, tmp_path).with_suffix(".hand").read_bytes()
    private = path.with_suffix(".hand")
    assert sys.platform == "win32" or private.stat().st_mode & 0o777 == 0o600
    assert games.saved_games(Home(tmp_path / ann.name)) == [path]
    good, public = json.loads(private.read_bytes()), list(replay(games.load(path)))
    (drawn,) = good["drawn"]
    cards = drawn["cards"]

    def changed(**fields):
        return json.dumps(good | fields).encode()

    def holding(cards):
        return changed(drawn=[drawn | {"cards": cards}])

    for data, why in [
        (b"", "damaged"),
        (b"\xff" + changed()[:-9], "damaged"),
        (b"[" * 9999, "damaged"),
        (changed(game="zz"), "damaged"),
        (holding(["1X"]), "damaged"),
        (changed(version=2), "newer"),
        (b" " * 70_000, "too large"),
        (theirs, "another player"),
        (changed(game="0" * 64), "another game"),
        (holding(json.loads(theirs)["drawn"][0]["cards"]), "does not fit"),
        (holding([cards[1], *cards[1:]]), "does not fit"),
        (holding(["2S", *cards[1:]]), "does not fit"),
        (changed(drawn=[]), "does not fit"),
        (None, "no .hand file"),
    ]:
        private.write_bytes(data) if data is not None else private.unlink()
        game = recalled(path)
        assert why in str(game.why_no_hand) and game.updates == public


def test_streaks_follow_the_tally_over_a_restart(seated):
    world = seated(2, "cut_trick=off")
    ann, bob = world.nodes
    for loser in (ann, ann, bob):
        loser.do(Resign())
        play_out(world)
        next_game(world)
    ann.crash()
    ann.resume()
    due(world)
    streaks = {person.name: person.streaks for person in ann.view.game.players}
    assert streaks == {ann.name: Streaks(0, 1, 2, 1), bob.name: Streaks(1, 0, 1, 2)}
