"""Separate processes on separate hosts find each other and play."""

import pytest

from scripts.real_games import pause_after, play_on, played_out, same_end


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_they_find_each_other_and_finish_with_one_head(table, seats):
    players = table(seats, "--rules", "podkidnoy")
    played_out(players)
    hands = [card for player in players for card in player.wait("deal")["hand"]]
    assert len(set(hands)) == 6 * seats


def test_a_series_in_pairs_outlives_its_opener(lan, party, table):
    opener, *others = table(4, playing=False, games=3)
    pause_after([opener, *others], 0)
    newcomer = party.start("New", "join", "Кухня", "--wait", prefix=lan.add_host().prefix)
    assert "next game" in newcomer.wait("note")["message"]
    opener.on_end = "leave"
    play_on([opener, *others])
    first = same_end([opener, *others])
    assert opener.finish() == 0

    for game in (2, 3):
        assert same_end(others, game)["head"] == newcomer.wait("end", game - 1)["head"]
    before, start = others[0].wait("start", 1), others[0].wait("start", 2)
    assert start["teams"] == [[0, 2], [1, 3]]
    assert start["players"] == ["New", *before["players"][1:]]
    assert start["score"] == [0, *(int(seat in first["durak"]) for seat in (1, 2, 3))]
    assert [player.finish() for player in (*others, newcomer)] == [0] * 4


def test_a_partner_takes_over(table):
    players = table(4, playing=False)
    leaver = pause_after(players, 3)
    seat = leaver.wait("start")["seat"]
    leaver.say("leave")
    assert leaver.finish() == 0
    rest = [player for player in players if player is not leaver]
    partner = next(p for p in rest if p.wait("start")["seat"] == (seat + 2) % 4)
    assert partner.wait("takeover", seat=seat)["hand"]
    play_on(rest)
    played_out(rest)
    assert {turn["seat"] for turn in partner.all("turn") if "legal" in turn} == {
        seat,
        (seat + 2) % 4,
    }
    assert not any("hand" in p.wait("takeover") for p in rest if p is not partner)


def test_a_spectator_comes_late_and_sees_no_hand(lan, party, table):
    players = table(2, playing=False)
    pause_after(players, 6)
    watcher = party.start("Watcher", "watch", prefix=lan.add_host().prefix)
    watcher.wait("turn", 7)
    play_on(players)
    played_out([*players, watcher])
    assert [e["move"] for e in watcher.all("move")] == [e["move"] for e in players[0].all("move")]
    assert not any(e.get("hand") or e.get("cards") or e.get("legal") for e in watcher.events)
