"""A scene of every screen, from the presenter with no socket under it."""

import json
import shutil
from dataclasses import replace
from unittest.mock import patch

from p2p_durak.rules import Options, pack, parse_move
from p2p_durak.store.home import Home
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Delay, Outcome, Question, Reason, Stage, Terms, Waiting
from p2p_durak.ui.present import start
from p2p_durak.ui.present.context import Manner
from p2p_durak.ui.present.home import records
from p2p_durak.ui.text.results.stats import counted
from p2p_durak.ui.web.scene_data import scene_data
from p2p_durak.ui.web.words import help_lines
from tests.present.player import Player
from tests.present.staged import NAMES, listing, lobby, person
from tests.present.walk import FROZEN
from tests.text.tables import in_game
from tests.text.test_stats import BORIS, ME, game

HANDS = ["6D,9C,JS,QD,KH,AS", "7S,7D,7C,8D,8C,10S", "8S,QS,9D,10C,AD,6H"]
MORE = ["6S,6C,9S,JD,JC,7H", "10D,QC,KS,KD,8H,9H", "KC,AC,10H,JH,QH,AH"]
BOUT = "attack 7S 7D, beat 7S 8S"


class Relay:
    """Stands in for the program's socket, and shows the page whatever scene it is given."""

    def __init__(self, page, address):
        self.page, self.chosen, self._count = page, [], 0
        page.route_web_socket("**/socket", self._connect)
        page.goto(address)
        page.wait_for_function("() => document.querySelector('#pictures').children.length === 3")

    def show(self, scene, settings):
        self._count += 1
        data = scene_data(scene, settings)
        mark = "\u200b" * (self._count % 2)  # to see in the title that it is up
        data["words"] = data["words"] | {"durak": data["words"]["durak"] + mark}
        before = self.page.title()
        while not hasattr(self, "_socket"):
            self.page.evaluate("0")
        self._socket.send(json.dumps({"scene": data, "cues": []}))
        self.page.wait_for_function("before => document.title !== before", arg=before)

    def _connect(self, socket):
        socket.on_message(lambda message: self.chosen.append(json.loads(message).get("id")))
        self._socket = socket


def table(seats, played=BOUT, seat=2, hands=None, **changes):
    hands = (hands or [*HANDS, *MORE])[:seats] if seats > 2 else [HANDS[2], HANDS[1]]
    stock = "" if seats == 6 else "stock=KC,AC,10H,JH,QH,AH"
    players = tuple(person(each, me=each == seat % seats) for each in range(seats))
    players = (*players[:-1], replace(players[-1], level="hard" * (seats > 3), host=NAMES[0]))
    view = in_game(
        f"hands={'/'.join(hands)} trump=H {stock} lead=1",
        played,
        seat=seat % seats,
        **{"players": players, "proofs": 40, "cap": (1,)} | changes,
    )
    return replace(view, terms=replace(view.terms, name="Kitchen"))


def screens(folder):
    """Each screen's name, and a player who is looking at it."""
    for games in FROZEN.parents[1].glob("v*/*/games"):
        shutil.copytree(games, Home(folder).games_dir, dirs_exist_ok=True)

    def player(view=None, *happened, first=start.at_home, then=(), **how):
        each = Player(folder, window=0, **how)
        each.context.manner = Manner(is_terminal=False, help=help_lines)
        each.show(view, *happened) if view else each.begin(first)
        for id in then:
            each.choose(id)
        each.wait(1)
        return each

    yield "home", player()
    nearby = player()
    nearby.sight([listing("Kitchen", NAMES[1:3]), listing("Balcony", NAMES[3:], playing=True)])
    yield "nearby", nearby
    nearby.choose(nearby.body.tables[0].offer)
    yield "preview", nearby
    yield "name", player(first=start.named_first(start.at_home))
    for path in ("host", "host house-rules", "settings", "games", "learn", "help"):
        yield path.split()[-1], player(then=path.split())
    results = [game((ME, BORIS), (n,), (1 - n,)) for n in map(int, "0100110101110111101011")]
    with patch.object(records, "statistics", lambda home: counted(results)):
        statistics = player(then=["stats"])
    yield "stats", statistics
    yield "lesson", player(then=["learn", "lesson 5"])
    yield (
        "replay",
        player(
            first=start.at_replay(next((FROZEN / "games").glob("*.durak"))),
            then=["next-bout"] * 3 + ["next-step"] * 3,
        ),
    )
    seats = (person(0), person(1, ready=False), person(2, level="hard", host="Anna"), person(3))
    yield "lobby", player(replace(lobby(*seats), knocking=(person(4),)))
    yield "door", player(replace(lobby(*seats), knocking=(person(4),)), then=["door"])
    other = Terms("Kitchen", Options(transfer="show"), clock=30)
    yield "proposal", player(lobby(person(0, ready=False), person(1), proposal=other))
    yield "shuffle", player(table(4, state=None, views={}, stage=Stage.SHUFFLE, shuffled=(0, 1)))
    for count in (2, 4, 6):
        told = (events.Moved(1, parse_move("attack 7S 7D")), events.Said(1, NAMES[1], "Take them!"))
        yield f"seats-{count}", player(table(count), *told)
    long = "attack 7S 7D 7C, beat 7S 8S, beat 7D 9D, beat 7C 10C, attack 8D 8C"
    yield "long-bout", player(table(6, long))
    yield "which", player(table(4, "attack 7S 7D"), then=["card 6H"])
    yield "lead", player(table(4, "", seat=1))
    yield "menu", player(table(4), then=["menu"])
    yield "phrases", player(table(4), then=["phrases"])
    heap = ",".join(map(str, pack(36)[:30]))
    yield "thirty", player(in_game(f"hands={heap}/KD,KC,AS,AH trump=H lead=0", players=seats[:2]))
    away = Waiting(1, Delay.UNREACHABLE, 0, True, ())
    asked = Question((1,), (), True, (0, 2))
    yield "vote", player(table(3, "", waiting=away, question=asked))
    lost = Outcome(Reason.CARDS, (1,), (0, 2), b"", lost=(1,))
    people = tuple(person(s, played=3, duraks=2 * (s == 1)) for s in range(3))
    over = in_game(
        "hands=-/9H,JS,QD,KC,AS/- trump=H lead=0",
        seat=0,
        outcome=lost,
        due=None,
        players=people,
    ).game
    over = lobby(replace(people[0], ready=False), *people[1:], game=over)
    ending = player(table(3))
    ending.show(over, events.Ended(lost, "saved"))
    ending.wait(1)
    yield "ending", ending
    ending.show(replace(over, match_losers=people[1:2]), events.Closed())
    yield "match", ending
