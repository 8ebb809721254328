"""The list of saved games, and one of them read out a move at a time."""

import asyncio
from pathlib import Path

from p2p_durak.store.hands import recalled
from p2p_durak.store.home import Home
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Update
from p2p_durak.table.recall.replay import Recalled
from p2p_durak.ui.control.endings import as_saved
from p2p_durak.ui.control.review import NOTHING_FOUND, Review
from p2p_durak.ui.input.typed import Vocabulary
from p2p_durak.ui.plain import describe
from p2p_durak.ui.plain.console import Console
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.ui.text.results import ending
from p2p_durak.ui.text.results.saved_games import latest, no_hand
from p2p_durak.words import Problem, Text

_WORDS = Vocabulary(
    next="n suivant дальше",
    bout="assaut заход кон",
    back="retour назад",
    table="стол",
    hand="cards main рука карты",
    review="hint analyse разбор",
    end="all fin конец",
    quit="q exit leave quitter выйти выход",
)
_HELP = Text(
    "Enter: next move. bout: to the end of the bout. Also: back, hand, table, review, end, quit."
)
_NONE = Text("There is no saved game yet.")
_LISTED = 10


def list_games(home: Home, how_many: str) -> list[Text]:
    games = latest(home, _number(how_many, _LISTED))
    lines = [
        Text(
            "{number}. {when}, {players}. {result}",
            number=number,
            when=game.when,
            players=game.players,
            result=game.result,
        )
        for number, game in enumerate(games, 1)
    ]
    return [*lines, Text("Type replay and a game's number.")] if lines else [_NONE]


def find_game(home: Home, number: str) -> Path:
    """By its number in the list, or else the last game."""
    place = _number(number, 1)
    games = latest(home, place)
    if len(games) < place:
        raise Problem(Text("There is no such game. Type games for the list.") if games else _NONE)
    return games[-1].path


def _number(text: str, default: int) -> int:
    if text and not (text.isdecimal() and len(text) < 7 and int(text)):
        raise Problem(Text("That takes a number from 1 up, or nothing."))
    return int(text or default)


async def step_through(path: Path, console: Console) -> None:
    """With no input left, reads out the rest. Raises Problem if the game is not sound."""
    game = await asyncio.to_thread(recalled, path)
    steps = [update for update in as_saved(game.updates) if _lines(update)]
    place, review = 0, Review(game)
    line: str | None = ""
    console.say(describe.terms(steps[0].view.terms), _HELP)
    console.say(no_hand(game.why_no_hand) if game.why_no_hand else None, *_lines(steps[0]))
    while not _is_last(steps[place]):
        line = await console.read()
        word = "end" if line is None else _WORDS.meaning(line or "next")
        if word == "quit":
            return
        if word == "back":
            place = max(0, place - 1)
            console.say(*_lines(steps[place]))
        elif word == "table":
            console.say(*describe.table(steps[place].view), *_hands(steps[place]))
        elif word == "hand":
            console.say(*(_hands(steps[place]) or [tr(Text("There is nothing to show yet."))]))
        elif word == "review":
            await _read_out(review, game, console)
        elif word is None:
            console.say(_HELP)
        while word in ("next", "bout", "end") and not _is_last(steps[place]):
            place += 1
            console.say(*_lines(steps[place]))
            if word == "next" or (word == "bout" and _has(steps[place], events.BoutEnded)):
                break
    if line is not None and not (game.why_no_hand or review.is_done):
        console.say(Text("Type review to go through your moves, or press Enter to finish."))
        if _WORDS.meaning(await console.read() or "") == "review":
            await _read_out(review, game, console)


async def _read_out(review: Review, game: Recalled, console: Console) -> None:
    """All the remarks at once, each under the table as it then was."""
    if game.why_no_hand:
        console.say(no_hand(game.why_no_hand))
        return
    console.say(None if review.is_done else Text("Looking through your moves…"))
    while not review.is_done:
        await asyncio.to_thread(review.judge_next)
    updates = list(as_saved(game.updates))
    for remark in review.remarks:
        before = updates[remark.decision.at - 1]
        console.say(review.heading(remark), *describe.table(before.view), *_hands(before))
        console.say(remark.advice)
    console.say(None if review.remarks else NOTHING_FOUND)


def _lines(update: Update) -> list[str]:
    game = update.view.game
    lines = [line for event in update.events if (line := narrate(event, update.view))]
    if game and _is_last(update):
        return lines + ending.lines(game)
    is_due = game and game.my_turn and _has(update, events.Turn)
    return lines + _hands(update) if is_due or _has(update, events.Dealt) else lines


def _hands(update: Update) -> list[str]:
    game = update.view.game
    return describe.hands(game) if game and game.views else []


def _is_last(update: Update) -> bool:
    return _has(update, events.Ended) and not (update.view.game and update.view.game.question)


def _has(update: Update, kind: type) -> bool:
    return any(isinstance(event, kind) for event in update.events)
