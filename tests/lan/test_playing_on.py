"""A player is killed for good, and the rest finish, with real processes."""

import pytest

from p2p_durak.cli import main
from scripts.real_games import pause_after, play_on, same_end


@pytest.mark.parametrize(
    ("seats", "rules"),
    [(3, ["deck=24"]), (4, ["teams=pairs"]), (6, ["teams=off", "deck=52", "helpers=none"])],
    ids=["three", "four in pairs", "six"],
)
def test_the_rest_finish_the_game(table, seats, rules):
    options = [word for rule in rules for word in ("--set", rule)]
    players = table(seats, "--grace", "3", *options, playing=False)
    for player in players:
        player.say("play-on")
    killed = pause_after(players, 3)
    seat, stayers = killed.wait("start")["seat"], [p for p in players if p is not killed]
    killed.kill()
    for player in stayers:
        player.wait("waiting", may_abandon=True)
        player.say("abandon")
    assert [player.wait("play_on")["gone"] for player in stayers] == [[seat]] * len(stayers)
    play_on(stayers)
    end = same_end(stayers, game=2)
    assert end["reason"] in ("cards", "draw") and end["walked_out"] == [seat]
    assert [(player.finish(), player.stderr) for player in stayers] == [(0, "")] * len(stayers)
    assert len(stayers[0].all("takeover")) == (seats == 4)
    assert main(["verify", end["record"]]) == 0
