"""Playing on, in words: asked in plain text, told to programs, and read back from a saved game."""

import asyncio
import json
from dataclasses import replace

import pytest

from p2p_durak.cli import main
from p2p_durak.store.games import summary
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import Delay, Outcome, Question, Reason, Waiting
from p2p_durak.table.log.record import write_record
from p2p_durak.table.wire.entries import Clash
from p2p_durak.ui.jsonl import Conversation
from p2p_durak.ui.present.game.endings import Endings
from p2p_durak.ui.present.start import at_replay
from p2p_durak.ui.text.narrate import narrate, result
from p2p_durak.words import Text
from scripts.sim import lies
from tests.table.steps import due, move, others, play_on, play_out, seat_of
from tests.text.tables import PEOPLE, in_game, in_lobby
from tests.text.terminal import read_out
from tests.text.test_plain_table import POSITION, at_table
from tests.text.test_stats import tables

RESIGNED = Outcome(Reason.RESIGNED, (0,), (), b"", lost=(0,))
ASKED = Question((0,), (), True, (1, 2))


def stopped(question=ASKED, **changes):
    game = in_game(POSITION, seat=2, outcome=RESIGNED, due=None, question=question, **changes).game
    return replace(in_lobby(), game=game)


@at_table
async def test_plain_text_asks_once_and_holds_the_result_back(table):
    table.sit(in_game(POSITION, seat=2))
    table.update(stopped(), events.Ended(RESIGNED, "saved"))
    await table.shows("Yet to answer: Boris.")
    await table.shows("Play on without Anna?")
    table.update(stopped(replace(ASKED, awaited=(2,))))
    await table.answers("hand", "Your hand")
    table.type("play-on")
    assert await table.sent.get() == commands.PlayOn()
    assert sum("Play on without" in line for line in table.lines) == 1
    assert not any("durak" in line for line in table.lines)
    table.update(stopped(None))
    await table.shows("Anna is the durak")
    await table.shows("Saved as saved")


@at_table
async def test_abandon_answers_the_question_too(table):
    waiting = Waiting(0, Delay.UNREACHABLE, 0, True, ())
    table.sit(in_game(POSITION, seat=2, waiting=waiting, question=ASKED))
    await table.shows("1) keep waiting; 2) play on; 3) new game")
    table.update(in_game(POSITION, seat=2, waiting=replace(waiting, stopped=(1,)), question=ASKED))
    await table.shows("stopped waiting: Boris")
    table.type("abandon")
    assert await table.sent.get() == commands.PlayOn(False)
    assert sum("Play on without" in line for line in table.lines) == 1


def test_the_result_is_told_even_if_the_next_game_begins_first():
    def updates():
        yield Update((events.Ended(RESIGNED),), stopped())
        yield Update((events.Started(),), in_game(POSITION, id=b"next", number=2))

    endings = Endings()
    told = (each for update in updates() for each in endings.follow(update))
    early, end, start = (narrate(each.events[0], each.view) for each in told)
    assert "durak" not in early and "Anna is the durak" in end and "Game 2" in start


def test_a_leaver_loses_a_game_that_the_others_draw():
    players = (replace(PEOPLE[0], gone=True), *PEOPLE[1:3])
    game = in_game(POSITION, players=players, continuations=1).game
    line = result(Outcome(Reason.DRAW, (), (1, 2), b"", (0,), (0,)), game)
    assert line == "A draw: nobody is the durak. A loss for leaving the game: Anna."


def test_a_saved_game_is_read_through_its_continuation(seated, tmp_path, capsys):
    world = seated(3, grace=10)
    move(world, 2)
    cheat = due(world)
    stayers, seat = others(world, cheat), seat_of(cheat)
    lies.tell(cheat, Clash(*lies.junk(cheat, cheat.game, cheat.key)))
    world.run_for(0.5)
    cheat.crash()
    play_on(world, stayers)
    outcome, saver = play_out(world), stayers[0]
    path = tmp_path / "game"
    path.write_bytes(saver.records[saver.view.game.id])

    assert main(["verify", str(path), "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["reason"], [each["seat"] for each in report["evidence"]]) == ("cards", [seat])

    game = summary(path)
    rows = {row.split()[0]: row.split()[-6:] for row in tables([game])[3:6]}
    for each, person in enumerate(game.players):
        games, _, lost, *_ = rows[person.name]
        assert (games, lost) == ("1", str(int(each in (seat, *outcome.durak))))
    drawn = replace(game, outcome=Outcome(Reason.DRAW, (), (), b"", lost=(seat,)))
    (row,) = (row for row in tables([drawn])[3:6] if row.startswith(cheat.name))
    assert row.split()[1:5] == ["1", "0", "1", "0"]

    lines = read_out(at_replay(path), "end")
    *story, last = (
        line for line in lines if not line.startswith("Order") and "is left with" not in line
    )
    assert "is left with" in lines[len(story) + 1]
    assert any(line.startswith(f"Playing on without {cheat.name}") for line in story)
    assert not any("is the durak" in line for line in story)
    assert "is the durak" in last and last.endswith(f"leaving the game: {cheat.name}.")

    # A false cover must not turn the evidence into a damaged file.
    path.write_bytes(write_record(saver.game.log, replace(outcome, durak=()), saver.identity, 0))
    assert main(["verify", str(path)]) == 1
    assert "whole and sound" not in capsys.readouterr().out


@pytest.mark.parametrize("play_on", [False, True])
def test_only_a_program_that_asked_is_told_why_play_does_not_go_on(play_on, capsys):
    class Told:
        async def __aiter__(self):
            yield Update((events.Ended(RESIGNED),), stopped())
            yield Update((events.Noted(Text("Boris would rather not.")),), stopped(None))

    habits = commands.Habits(always_ready=True, play_on=play_on)
    asyncio.run(Conversation(Told(), habits, auto=False, watching=False)._tell())
    kinds = [json.loads(line)["event"] for line in capsys.readouterr().out.splitlines()]
    assert kinds == (["end", "note", "table"] if play_on else ["end", "table"])
