"""Plain text at a table whose every update the test chooses."""

import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from p2p_durak.rules import parse_move
from p2p_durak.store.home import Home
from p2p_durak.store.settings import Settings, load
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import Delay, Parting, Stage, Waiting, fingerprint
from p2p_durak.ui import plain
from p2p_durak.ui.input.typed import HELP
from p2p_durak.ui.present import start
from p2p_durak.ui.text import i18n
from p2p_durak.words import Text
from tests.text.tables import LENGTH, PEOPLE, in_game, in_lobby
from tests.text.terminal import Terminal

POSITION = "hands=7S,7D,KC/8S,9D,6H/7C,8D,AC trump=H stock=9C,AH lead=0"
BEATEN = "attack 7S, beat 7S 8S"
UNKNOWN = "'{text}' is not a card or a command. Type a card like 7s or 10h, or help."


class Table(Terminal):
    """Stands in for the session too."""

    port, addresses, warnings = 4000, ("192.0.2.1:4000",), ()

    def __init__(self, home):
        super().__init__()
        self.home = home
        self.sent = asyncio.Queue()
        self.closed = False
        self._updates = asyncio.Queue()
        self.send = self.sent.put_nowait

    def sit(self, view, auto=None, **settings):
        async def opening():
            return self

        client = SimpleNamespace(habits=commands.Habits(), auto=auto, home=self.home)
        self.update(view)
        settings = Settings(**{"ascii": True} | settings)
        self.exit = asyncio.create_task(
            plain.run(client, settings, start.at_table(opening), self.console)
        )

    def update(self, view, *happened):
        self._updates.put_nowait(Update(happened, view))

    async def __aiter__(self):
        while True:
            update = await self._updates.get()
            yield update
            if any(isinstance(event, events.Closed) for event in update.events):
                return

    async def close(self):
        self.closed = True

    async def sent_nothing(self):
        self.type("say marker")
        return await self.sent.get() == commands.SayText("marker")


def at_table(test):
    def run(tmp_path):
        asyncio.run(test(Table(Home(tmp_path))))

    return run


def helper_sees(played, length=LENGTH):
    return in_game(POSITION, played, seat=2, length=length)


@at_table
async def test_a_turn_is_read_out_once_with_a_bell(table):
    view = in_game(POSITION, "attack 7S")
    table.sit(view, ascii=False)
    await table.shows("Your defence")
    assert table.lines[-3:] == [
        "On the table: 7 of spades.",
        "Your hand: 8 of spades, 9 of diamonds. Your trumps: 6 of hearts.",
        "Your defence: 1) beat 7 of spades with 8 of spades; "
        "2) beat 7 of spades with 6 of hearts; 3) take.",
    ]
    table.update(view, events.Said(0, "Anna", "hurry"))
    await table.shows("Anna: hurry")
    table.type("8s")
    assert await table.sent.get() == commands.Play(parse_move("beat 7S 8S"), LENGTH, ahead=True)
    assert table.bells == sum("Your defence" in line for line in table.lines) == 1
    await table.answers("", "Your defence")


@at_table
async def test_a_backlog_asks_only_the_last_question(table):
    table.sit(in_game(POSITION, length=1))
    table.update(in_game(POSITION, BEATEN, length=3))
    assert "1) throw 7D; 2) done; 3) stop" in await table.shows("Your lead", "Your turn")


@at_table
async def test_looking_round(table):
    table.sit(in_game(POSITION, BEATEN, cap=(1,), proofs=21))
    for word, answer in {
        "table": "2. Boris, 2 cards, defends, wears the cap",
        "look": "Trumps: hearts. 2 cards in the stock, ending with AH.",
        "hand": "Your hand: 7D KC.",
        "score": "Players and score",
        "rules": "The deck has 36 cards",
        "proofs": "checked 21 proofs",
        "help": "hint, undo",
        "hint": "can't be done now",
        "xyzzy": "not a card or a command",
    }.items():
        await table.answers(word, answer)
    assert await table.sent_nothing()


@at_table
async def test_a_throw_in_typed_before_consent_waits_and_can_be_cancelled(table):
    throw = parse_move("attack 7C")
    table.sit(helper_sees("attack 7S"))
    table.type("7c")
    assert await table.sent.get() == commands.Play(throw, LENGTH, ahead=True)
    table.update(in_game(POSITION, "attack 7S", seat=2, intents={2: (throw,)}), events.Asked(0))
    await table.shows("You will throw in 7C once you are let in.")
    table.type("cancel")
    assert await table.sent.get() == commands.TakeBack()


@at_table
async def test_a_thrower_is_told_once_what_may_be_thrown_and_hears_no_bell(table):
    view = in_game(POSITION, "attack 7S", "podkidnoy", seat=2)
    table.sit(view)
    await table.shows("You may throw in now: 7C.")
    table.update(view, events.Said(0, "Anna", "hurry"))
    await table.shows("hurry")
    table.type("done")
    assert await table.sent.get() == commands.SayDone(2, LENGTH)
    assert (table.bells, sum("You may throw" in line for line in table.lines)) == (0, 1)


@at_table
async def test_a_take_that_is_typed_as_a_card_lands_is_asked_again(table):
    table.sit(in_game(POSITION, "attack 7S"))
    await table.shows("Your defence")
    table.update(in_game(POSITION, "attack 7S 7D", length=42))
    await table.shows("beat 7D with 9D")
    await table.answers("take", "Look again before you take")
    table.type("take")
    assert await table.sent.get() == commands.Play(parse_move("take"), 42, ahead=True)


@at_table
async def test_skip_passes_for_the_whole_bout(table):
    table.sit(in_game(POSITION, BEATEN))
    table.type("skip")
    assert await table.sent.get() == commands.SayDone(0, LENGTH)
    table.update(in_game(POSITION, f"{BEATEN}, pass, attack 8D, beat 8D 9D", length=50))
    assert await table.sent.get() == commands.SayDone(0, 50)


@at_table
async def test_skip_passes_for_a_partner_s_hand_too(table):
    played = f"{BEATEN}, pass"
    views = {seat: in_game(POSITION, played, seat=seat).game.views[seat] for seat in (0, 2)}
    table.sit(in_game(POSITION, played, seat=0, own=(0, 2), views=views))
    await table.shows("Your turn to throw in")
    table.type("skip", "say marker")
    assert await table.sent.get() == commands.SayDone(2, LENGTH)


@at_table
async def test_a_setting_that_cannot_be_saved_is_said_to_hold_for_now(table):
    table.home.settings_file.write_text("theme = purple\n")
    table.sit(in_game(POSITION))
    assert "holds for now" in await table.answers("swap off", "line 1")


@at_table
async def test_no_trick_is_promised_at_a_table_without_it(table):
    view = in_game(POSITION)
    options = view.terms.options.changed(["cut_trick=off"])
    table.sit(replace(view, terms=replace(view.terms, options=options)))
    await table.answers("trick Boris", "Your lead")
    assert await table.sent.get() == commands.ArmTrick(PEOPLE[1].key)
    assert not any("you will offer" in line for line in table.lines)


@at_table
async def test_auto_pass_is_opt_in_warns_and_is_remembered(table):
    table.sit(in_game(POSITION, "attack KC, take"))
    await table.shows("Your turn to throw in: 1) no more; 2) stop.")
    assert await table.sent_nothing()
    await table.answers("autopass on", "Others can tell")
    assert await table.sent.get() == commands.SayDone(0, LENGTH)
    assert load(table.home) == Settings(auto_pass=True)
    table.update(in_game(POSITION, BEATEN, length=50))
    await table.shows("throw 7D")


@at_table
async def test_leaving_or_resigning_a_live_game_asks_first(table):
    table.sit(in_game(POSITION))
    for word, command in (("resign", commands.Resign()), ("leave", commands.Leave())):
        await table.answers(word, "1) Keep playing")
        await table.answers("7s", "You stay")
        assert await table.sent_nothing()
        table.type(word, "yes")
        assert await table.sent.get() == command
    table.type(None)
    table.update(in_lobby(), events.Closed())
    assert (await table.exit, table.closed) == (0, True)


@at_table
async def test_a_seat_that_is_out_just_leaves(table):
    table.sit(in_game("hands=7S/8S/- trump=H lead=0", seat=2))
    table.type("leave")
    assert await table.sent.get() == commands.Leave()


@at_table
async def test_the_lobby_says_what_to_do_next(table):
    table.sit(in_lobby(seats=PEOPLE[:4]))
    await table.shows("192.0.2.1:4000")
    await table.shows("We play two against two: Anna and Bob; Boris and Ёж.")
    await table.shows("1) start")
    table.update(in_lobby(seats=(replace(PEOPLE[0], me=True, ready=False), PEOPLE[5])))
    await table.shows("2. {0} <b>")
    await table.shows("1) I am ready")
    table.update(in_lobby(seated=False, gathering=False, wants_seat=False))
    await table.shows("1) sit down")
    table.update(in_lobby(seated=False, gathering=False, seats=PEOPLE[:1]))
    await table.shows("1. Anna")
    table.update(in_lobby(seated=False, gathering=False))
    await table.shows("Waiting for a seat")
    table.update(in_lobby(), events.Closed(Text("The table is full."), failed=True))
    assert (await table.exit, table.lines.count("The table is full.")) == (1, 1)


@at_table
async def test_the_cut_the_dealer_and_the_swap(table):
    table.sit(in_game(POSITION, stage=Stage.CHOOSE, state=None, views={}))
    await table.shows("Which of you deals?")
    table.update(in_game(POSITION, stage=Stage.CUT, state=None, views={}, length=50))
    await table.shows("1) decline; 2) cut the deck")
    await table.answers("swap off", "keep the six")
    assert await table.sent.get() == commands.Habits(swap=False, ask=True)
    assert not load(table.home).swap


@at_table
async def test_waiting_for_someone_who_is_away(table):
    away = Waiting(0, Delay.UNREACHABLE, 0, False, ())
    table.sit(in_game(POSITION, seat=1, waiting=away))
    await table.shows("Anna, who can't be reached")
    table.update(in_game(POSITION, seat=1, waiting=replace(away, may_abandon=True, stopped=(2,))))
    await table.shows("stopped waiting: Bob")
    table.type("abandon")
    assert await table.sent.get() == commands.VoteToStop()


@at_table
async def test_the_end_of_input_stops_without_leaving(table):
    table.sit(in_game(POSITION))
    table.type(None)
    assert (await table.exit, table.closed, table.sent.empty()) == (1, True, True)
    assert any("resume" in line for line in table.lines)


@at_table
async def test_a_seat_played_by_a_bot_needs_no_input(table):
    table.type(None)
    table.sit(in_game(POSITION), auto="easy")
    await table.shows("Type help")
    table.update(in_game(POSITION), events.Said(1, "Boris", "still here"))
    await table.shows("still here")
    table.update(in_lobby(), events.Closed())
    assert await table.exit == 0
    assert not any("Your lead" in line for line in table.lines)


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
def test_each_word_in_the_help_is_understood(tmp_path, lang):
    async def check():
        table = Table(Home(tmp_path))
        table.sit(in_game(POSITION, BEATEN))
        await table.shows("192.0.2.1")
        table.type("?", "say marker")
        await table.sent.get()
        first = i18n.tr(HELP[1])
        lines = table.lines[table.lines.index(first) :]
        # "Words, more words: what they do. Other words: what those do."
        named = [part.split(":")[0] for line in lines for part in line.split(". ") if ":" in part]
        words = [phrase.split()[0] for part in named for phrase in part.split(",")]
        words = [word for word in words if word.islower()]
        assert len(words) > 30
        for word in words:
            table.type(word, "no")
        table.type("say marker")
        while await table.sent.get() != commands.SayText("marker"):
            pass
        unknown = i18n.tr(Text(UNKNOWN, text="\0")).split("\0")[1]
        assert [line for line in table.lines if line.endswith(unknown)] == []

    i18n.use(lang)
    asyncio.run(check())


@at_table
async def test_an_idle_player_is_nudged_voted_on_and_at_last_left(table):
    now = time.monotonic()
    idle = Waiting(0, Delay.IDLE, now + 600, False, (), now + 900)

    def sees(**changes):
        return in_game(POSITION, seat=1, waiting=replace(idle, **changes), due_since=now - 20)

    table.sit(sees())
    await table.shows("Anna has not moved for 0:2")
    await table.shows("1) nudge")
    table.type("nudge")
    assert await table.sent.get() == commands.NudgeIdle()
    table.update(sees(stopped=(1,)))
    await table.shows("stop alone in 1")
    table.update(sees(stopped=(1,), may_abandon=True, alone=True))
    await table.shows("2) stop alone")


@at_table
async def test_the_idle_player_is_told_for_how_long_and_a_nudge_rings(table):
    view = in_game(POSITION, due_since=time.monotonic() - 14.9)
    table.sit(view)
    await table.shows("awaited for 0:1")
    table.update(view, events.Nudged(0, by=1))
    await table.shows("Boris nudges")
    assert table.bells == 2


@at_table
async def test_a_resumed_player_is_warned_last_and_asked_only_once_caught_up(table):
    table.warnings = (Text("You are back."),)
    table.sit(view := in_game(POSITION, catching_up=True))
    table.update(view, events.Started())
    await table.shows("Waiting to hear from the others")
    assert (table.lines[-3], table.bells) == ("You are back.", 0)  # and then the hand
    table.update(in_game(POSITION))
    await table.shows("Your lead")


@pytest.mark.parametrize(("answer", "trust"), [("leave bot", True), ("yes", False)])
def test_a_hand_goes_to_an_opponents_bot_only_if_its_player_says_so(tmp_path, answer, trust):
    async def leave(table):
        table.sit(in_game(POSITION, parting=Parting.MAY_TRUST))
        await table.answers("leave", "its owner could look at it")
        table.type(answer, "yes")
        assert await table.sent.get() == commands.Leave(trust)

    at_table(leave)(tmp_path)


@at_table
async def test_strangers_the_queue_and_the_door_are_read_out(table):
    stranger = replace(PEOPLE[1], walk_outs_ever=2, new_key=True)
    view = in_lobby(seats=(PEOPLE[0], stranger), patience_ends=time.monotonic() + 30)
    table.sit(replace(view, queue=PEOPLE[2:3], knocking=PEOPLE[3:4], counted_from=4))
    await table.shows("2. Boris, 2 walk-outs, new key")
    await table.shows(f"At the door: Ёж ({fingerprint(PEOPLE[3].key)})")
    await table.shows("Waiting for a seat: Bob.")
    await table.shows("0:")
    await table.answers("score", "The score counts from game 4.")
    table.type("admit ёж")
    assert await table.sent.get() == commands.AnswerKnock(PEOPLE[3].key)


@at_table
async def test_n_is_no_to_a_question_though_it_is_next_elsewhere(table):
    table.sit(in_game(POSITION, stage=Stage.CUT, state=None, views={}))
    await table.shows("Will you cut?")
    table.type("n", "say marker")
    assert await table.sent.get() == commands.AnswerCut(False)
