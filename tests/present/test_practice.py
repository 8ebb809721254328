"""Practice against bots, a match, and what is offered at the end of a game."""

from pathlib import Path

import pytest

from p2p_durak.rules import Options
from p2p_durak.table.api import commands
from p2p_durak.table.api.views import Terms
from p2p_durak.ui.present.replay.replay import Replay
from scripts.sim.world import World
from tests.present.at_table import AtTable

PRACTICE = {"undo", "same-deal", "open-hands", "hint"}


def sit(folder, solo, **terms):
    node = World(3).open("Ann", Terms("Kitchen", Options(deck=24), 2, **terms), ["easy"], solo=solo)
    ann = AtTable(folder, node, solo=solo)
    while not getattr(ann.look().body, "is_deciding", False):
        pass
    return ann


def test_a_move_is_taken_back_once_the_player_has_heard_that_it_will_not_count(tmp_path):
    ann = sit(tmp_path, solo=True)
    before = ann.body
    assert "undo" not in ann.ids() and "practice" not in ann.scene.place.title
    ann.move()
    assert ann.choose("undo") == [] and "will not count" in ann.sheet.lines[0].text
    ann.choose("yes")
    assert (ann.look().body.hand, ann.body.bout) == (before.hand, before.bout)
    assert "practice" in ann.scene.place.title
    ann.move()
    assert [type(command) for command in ann.choose("undo")] == [commands.Rewind]


def test_the_same_deal_is_played_again_from_the_ending(tmp_path):
    ann = sit(tmp_path, solo=True)
    before = ann.body
    ann.play_out().choose("same-deal")
    assert (ann.look().body.hand, ann.body.piles) == (before.hand, before.piles)


@pytest.mark.parametrize(("id", "reviews"), [("review", True), ("open-hands", False)])
def test_the_review_and_the_bots_hands_open_from_the_ending(tmp_path, monkeypatch, id, reviews):
    ann, begun = sit(tmp_path, solo=True), []
    assert id not in ann.ids()
    monkeypatch.setattr(Replay, "begin", lambda replay, path: begun.append((replay._reviews, path)))
    ann.play_out().choose(id)
    assert begun == [(reviews, Path("saved"))]


def test_none_of_it_is_offered_where_another_person_could_sit(tmp_path):
    ann = sit(tmp_path, solo=False)
    while not ann.body.ending:
        assert not PRACTICE & set(ann.ids())
        ann.move()
    assert not PRACTICE & set(ann.ids())


@pytest.mark.parametrize("solo", [True, False])
def test_a_match_has_an_ending_of_its_own_and_no_second_tries(tmp_path, solo):
    ann = sit(tmp_path, solo, caps=1)
    assert "match to 1 cap" in ann.scene.place.title
    ann.move()
    assert not {"undo", "same-deal"} & set(ann.ids())
    ann.choose("resign")
    ann.choose("yes")
    assert ann.look().look().sheet.title == "The match" and not ann.has_left
    assert ann.sheet.lines[0].text == "The match is over, and its durak is Ann!"


def test_nobody_agrees_to_a_game_whose_seats_they_have_not_seen(seated, tmp_path):
    world = seated(2, players=0, dealt=False)
    world.nodes[0].do(commands.Start())
    ann, bob = (AtTable(tmp_path, node) for node in world.nodes)
    due = next(each for each in (ann.look(), bob.look()) if each.body.is_deciding)
    due.choose("resign")
    due.choose("yes")
    assert "ready" in bob.look().ids()
    ann.node.do(commands.AddBot("hard"))
    assert "ready" not in bob.look().ids()
    assert bob.type("ready") == [] and bob.body.seats[2].level == "hard"
    assert bob.choose("ready") == [commands.Ready()]
