"""What programs see of the house rules, and of changing them."""

import json

from p2p_durak.cli import main
from p2p_durak.rules import Options, parse_card
from p2p_durak.table.api import events
from p2p_durak.ui import jsonl
from tests.text.tables import in_game

POSITION = "hands=7S,8D/7H,9S trump=H lead=0"


def test_study_shows_a_trump(capsys):
    study = ["study", POSITION, "--set", "transfer=show", "attack 7S"]
    assert main([*study, "--json"]) == 0
    assert "show 7H" in json.loads(capsys.readouterr().out)["legal"]
    assert main([*study, "show 7H", "--lang", "en"]) == 0
    assert "Shown once already: 7H" in capsys.readouterr().out


def test_a_redeal_names_its_seat_and_cards():
    cards = ["6S", "8S", "10S", "QS", "AS"]
    claimed = events.Claimed(1, tuple(map(parse_card, cards)))
    view = in_game(POSITION)
    told = jsonl._in_game(claimed, view.game, view.terms)
    assert told == ("redeal", {"seat": 1, "cards": cards})


def test_a_program_proposes_withdraws_and_plays_by_what_it_proposed(party):
    host = party.start("Anna", "host", "--bots", "1", "--interface", "127.0.0.1", "--port", "0")
    host.wait("table")
    host.say("propose deck=24 clock=30")
    assert host.wait("proposal", clock=30)["rules"] == Options(deck=24).by_name()
    host.say("withdraw")
    assert host.wait("proposal", clock=0)["rules"] == Options().by_name()
    host.say("propose transfer=show redeal=five")
    rules = host.wait("proposal", 3)["rules"]
    host.say("start")
    assert host.wait("start")["rules"] == rules == Options(transfer="show", redeal="five").by_name()
    host.wait("turn")
    assert len(host.all("deal")) == 1
