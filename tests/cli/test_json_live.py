"""Programs that throw in out of turn, as real processes."""

import pytest

from scripts.players import Party

LOOPBACK = ("--interface", "127.0.0.1")


def lead_with_a_mate(party, *options):
    """Two programs, just after a lead of which the attacker holds another card."""
    for attempt in range(20):
        rules = ("--rules", "podkidnoy", "--set", "deck=24", "--players", "2")
        host = party.start(f"a{attempt}", "host", *rules, "--live", *LOOPBACK, playing=False)
        address = f"127.0.0.1:{host.wait('listening')['port']}"
        guest = party.start(f"b{attempt}", "join", address, *options, *LOOPBACK, playing=False)
        seats = {player.wait("start")["seat"]: player for player in (host, guest)}
        leader = seats[host.wait("turn")["seat"]]
        pairs = [m.split()[1:] for m in leader.wait("turn")["legal"] if len(m.split()) == 3]
        if pairs:
            leader.say(f"attack {pairs[0][0]}")
            defender = guest if leader is host else host
            defender.wait("turn", 2)
            return leader, defender, f"attack {pairs[0][1]}"
        host.kill(), guest.kill()
    raise AssertionError("no hand had a pair")


@pytest.mark.parametrize("verb", ["attack", "throw"])
def test_a_throw_arrives_as_an_ordinary_move_and_a_late_one_costs_nothing(tmp_path, verb):
    with Party(tmp_path) as party:
        leader, defender, throw = lead_with_a_mate(party, "--live")
        assert throw in leader.wait("may_throw")["legal"]
        leader.say(throw.replace("attack", verb))
        for player in (leader, defender):
            assert player.wait("move", 2)["move"] == throw
            player.wait("turn", 4)
            turns = player.all("turn")
            assert [turn["seat"] for turn in turns[:2]] * 2 == [turn["seat"] for turn in turns]
            assert "legal" not in turns[2]
        assert throw not in leader.wait("may_throw", 2)["legal"]
        leader.say(throw)
        leader.wait("error")
        for player in (leader, defender):
            player.play_on()
        assert leader.wait("end")["head"] == defender.wait("end")["head"]
        assert leader.all("may_throw")[-1]["legal"] == [] or len(leader.all("start")) > 1


def test_without_the_option_each_turn_is_answered_by_one_move(tmp_path):
    with Party(tmp_path) as party:
        rules = ("--rules", "podkidnoy", "--bots", "2", "--level", "easy", "--games", "1")
        player = party.start("a", "solo", *rules)
        assert player.finish() == 0
        seat = player.wait("start")["seat"]
        own = [e for e in player.events if e["event"] in ("turn", "move") and e["seat"] == seat]
        assert ["legal" in event for event in own] == [True, False] * (len(own) // 2)
        assert not player.all("may_throw") and not player.all("error")


def test_a_move_written_as_a_throw_never_becomes_the_next_lead(tmp_path):
    with Party(tmp_path) as party:
        leader, defender, attack = lead_with_a_mate(party, "--live")
        throw = attack.replace("attack", "throw")
        defender.say("take")
        leader.wait("turn", 3)
        leader.say("pass")
        lead = leader.wait("turn", 4)["legal"][0]
        leader.say(throw)
        assert "Too late" in leader.wait("error", timeout=10)["message"]
        leader.say(lead)
        assert defender.wait("turn", 5) and defender.all("move")[-1]["move"] == lead
