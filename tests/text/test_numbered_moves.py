"""A number makes the move that was listed with it, and never another."""

import asyncio
from pathlib import Path
from types import SimpleNamespace

import pytest

from p2p_durak.rules import parse_move
from p2p_durak.store.home import Home
from p2p_durak.table.api.commands import Play
from p2p_durak.table.api.events import Refused, Update
from p2p_durak.ui.plain import numbers
from p2p_durak.ui.plain.keyboard import Keyboard
from p2p_durak.ui.plain.reader import Reader
from p2p_durak.ui.text import i18n
from p2p_durak.words import Problem, Text
from tests.present.player import Player
from tests.text.tables import LENGTH, in_game
from tests.text.terminal import Terminal
from tests.text.test_plain_table import Table

POSITION = "hands=6S,7D,8C,9S,10C,JD,QD,KC/8S,9D,6H/7C,8D,AC trump=H stock=9C,AH lead=0"
BEATEN = "attack 6S, beat 6S 8S"


class Listener(Player):
    """Plain text on a clock that the test moves."""

    def __init__(self, view):
        super().__init__(Path("never written"), is_drawn=False)
        i18n.set_card_style("spoken" if i18n.language() != "en" else "symbols")
        self.terminal = Terminal()
        driver = SimpleNamespace(
            presenter=self.presenter,
            clock=lambda: self.now,
            scene=lambda: self.scene,
            ended=SimpleNamespace(done=bool),
        )
        self.reader = Reader(driver, self.terminal.console)
        self.keyboard = Keyboard(driver, self.reader, self.terminal.console)
        self.hear(view)

    def hear(self, view, wait=1.0):
        self.show(view)
        self.reader.tell()
        self.now += wait

    def types(self, line):
        """The move that is sent. The table refuses it, so that another can be tried."""
        self.keyboard.obey(line)
        self.reader.tell()
        if not self.sent:
            raise Problem(Text("{said}", said=self.terminal.lines[-1]))
        self.table.follow(Update((Refused(Text("No.")),), self.table._play.view))
        self.wait(0)
        return str(getattr(self.sent.pop(), "move", "pass"))


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
@pytest.mark.parametrize(
    "played", ["", "attack 8C", "attack 6S", BEATEN], ids=["lead", "transfer", "beat", "throw"]
)
def test_each_number_and_the_words_beside_it_make_the_same_move(lang, played):
    i18n.use(lang)
    player = Listener(view := in_game(POSITION, played, "perevodnoy"))
    own, choices = view.game.my_turn, player.terminal.lines[-1].partition("1) ")[2]
    listed = [choice.split(") ") for choice in f"1) {choices[:-1]}".split("; ")]
    made = [player.types(f"#{number}") for number, _ in listed]
    assert made == [player.types(words) for _, words in listed]
    assert sorted(made) == sorted(str(move) for move in own.legal if len(move.played) <= 1)


def test_a_number_that_could_be_a_card_too_is_asked_about():
    player = Listener(in_game(POSITION))
    assert player.types("2") == "attack 7D"
    assert player.types("10") == "attack 10C"  # there is no tenth move
    with pytest.raises(Problem, match="Type #7 for 'attack Q♦', or the card with its suit: 7♦"):
        player.types("7")
    assert [player.types(line) for line in ("#7", "№7", "7d")] == ["attack QD"] * 2 + ["attack 7D"]
    for line in ("0", "#9", "11"):
        with pytest.raises(Problem, match="no such move"):
            player.types(line)


def test_a_number_from_an_old_list_is_neither_a_move_nor_a_card():
    player = Listener(in_game(POSITION))
    player.types("1")
    player.hear(in_game(POSITION, "attack 6S", seat=0, length=LENGTH + 1))
    for line in ("1", "8"):
        with pytest.raises(Problem, match="No moves are on offer"):
            player.types(line)


def test_a_number_typed_before_its_list_does_nothing():
    player = Listener(in_game(POSITION))
    player.types("1")
    player.hear(in_game(POSITION, BEATEN, length=LENGTH + 2), wait=0.1)
    with pytest.raises(Problem, match=r"list has changed.*1\) throw 8♣"):
        player.types("1")
    player.now += 1
    assert player.types("1") == "attack 8C"


def test_after_the_clock_has_moved_for_the_player_the_first_number_does_nothing():
    player = Listener(in_game(POSITION))
    player.hear(in_game(POSITION, BEATEN, length=LENGTH + 2), wait=5)
    with pytest.raises(Problem, match="list has changed"):
        player.types("2")
    assert player.types("2") == "pass"


def test_a_number_at_a_table_is_sent_for_that_very_moment(tmp_path, monkeypatch):
    async def play(table):
        table.sit(in_game(POSITION, "attack 6S"))
        await table.shows("1) beat 6S with 8S; 2) beat 6S with 6H; 3) take.")
        table.type("2")
        return await table.sent.get()

    monkeypatch.setattr(numbers, "SETTLE", 0)
    assert asyncio.run(play(Table(Home(tmp_path)))) == Play(parse_move("beat 6S 6H"), LENGTH, True)
