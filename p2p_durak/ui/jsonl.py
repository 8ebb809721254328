"""`--json`: moves as lines on standard input, events as JSON objects on standard output."""

import asyncio
import json
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from p2p_durak.rules import Move, Verb, parse_move
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Command, Habits, Leave, Play, PlayOn, Ready, Resign, Rewind
from p2p_durak.table.api.views import Delay, GameView, TableView, Terms, Waiting, fingerprint
from p2p_durak.ui.input.lines import stdin_lines
from p2p_durak.ui.input.typed import read_line
from p2p_durak.words import Problem, Text

if TYPE_CHECKING:
    from p2p_durak.app.session import Session

Fields = dict[str, object]
_BOUT_VERBS = set(Verb) - {Verb.SWAP, Verb.KEEP}


def say(event: str, **fields: object) -> None:
    print(json.dumps({"event": event, "time": time.time(), **fields}), flush=True)


def names(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]


class Conversation:
    def __init__(self, session: "Session", habits: Habits, auto: bool, watching: bool) -> None:
        self._session = session
        self._habits = habits
        self._auto = auto
        self._watching = watching
        self._view: TableView | None = None
        self._seats: list[str] | None = None
        self._waiting: tuple[object, ...] | None = None
        self._obstacle: Text | None = None
        self._throws: dict[int, tuple[Move, ...]] = {}  # by own seat, as last told
        self._follows = True  # false while a game goes on that has ended for this program
        self._opened = asyncio.Event()
        self._asked = asyncio.Event()  # set while an own turn is open and unanswered

    async def run(self) -> int:
        session = self._session
        if session.port is not None:
            say("listening", port=session.port, addresses=session.addresses)
        for warning in session.warnings:
            say("note", message=str(warning))
        reader, teller = asyncio.create_task(self._read()), asyncio.create_task(self._tell())
        try:
            done, _ = await asyncio.wait([reader, teller], return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            reader.cancel()
            teller.cancel()

    async def _read(self) -> int:
        await self._opened.wait()
        async for line in stdin_lines():
            try:
                if line.strip():
                    self._session.send(self._command(line))
            except Problem as problem:
                say("error", message=str(problem))
        # Staying would look to the others like a player who is thinking, for ever.
        await self._asked.wait()
        raise Problem(Text("Standard input ended, and it is your turn. 'resume' goes back."))

    def _command(self, line: str) -> Command:
        command: Command
        verb, *cards = line.lower().split()
        # A live program's move is for the table that it was last told of.
        game = self._view.game if self._view and self._habits.live else None
        if verb == "throw" and game:
            # A late `attack` can't be told from a lead, so this word is only ever a throw-in.
            if not (game.state and game.state.bout.table):
                raise Problem(
                    Text("Too late: the bout is over. Your card stays in your hand, unseen.")
                )
            command = Play(parse_move(" ".join([Verb.ATTACK, *cards])), game.length)
        elif verb in _BOUT_VERBS or self._view is None:
            command = Play(parse_move(line), game.length if game else None)
        else:
            command = read_line(line, self._view, self._habits)
        if isinstance(command, Rewind):
            raise Problem(Text("Moves can't be taken back with --json."))
        if isinstance(command, PlayOn) and command.agreed:
            command = replace(self._habits, play_on=True)
        if isinstance(command, Ready) and self._view and self._view.lobby:
            command = Ready(self._view.lobby.proposal)
        if isinstance(command, Habits):
            self._habits = command
        elif isinstance(command, Play | Resign | Leave):
            self._asked.clear()
        return command

    async def _tell(self) -> int:
        failed = False
        async for update in self._session:
            told = self._without_playing_on(update)
            view = self._view = update.view
            self._opened.set()
            game = view.game
            # Someone waiting for a seat is not told the game that they are waiting out.
            told_game = game if game and (game.seat is not None or self._watching) else None
            told_game = told_game if self._follows else None
            for event in told:
                if said := _anytime(event, view) or (
                    told_game and _in_game(event, told_game, view.terms)
                ):
                    say(said[0], **said[1])
                if (
                    isinstance(event, events.Turn | events.Refused)
                    and game
                    and game.my_turn
                    and not self._auto
                ):
                    self._asked.set()
                failed |= isinstance(event, events.Closed) and event.failed
            if not (game and game.my_turn):
                self._asked.clear()
            if told_game and self._habits.live:
                self._tell_throws(told_game)
            self._tell_changes(view, told_game.waiting if told_game else None)
        if self._view:
            _tell_match(self._view)
        return int(failed)

    def _without_playing_on(self, update: events.Update) -> list[events.Event]:
        """The events, less any that would be news to a program that has not asked to play on."""
        before, game = self._view.game if self._view else None, update.view.game
        if game is None or not game.continuations:
            self._follows = True
        elif any(isinstance(event, events.Started | events.Continued) for event in update.events):
            # A stayer that has resumed without the option must still be told of its turns.
            self._follows = bool(game.own) or (self._follows and self._habits.play_on)
        lapsed = before and before.outcome and before.question and not (game and game.question)
        if lapsed and not (self._habits.play_on and self._follows):
            return [event for event in update.events if not isinstance(event, events.Noted)]
        return list(update.events)

    def _tell_throws(self, game: GameView) -> None:
        # While a resumed game is retold, its old openings are no use.
        seats = () if game.catching_up else game.own
        throws = {seat: moves for seat in seats if (moves := game.throws(seat))}
        for seat in sorted({*throws, *self._throws}):
            if throws.get(seat) != self._throws.get(seat):
                say("may_throw", seat=seat, legal=names(throws.get(seat, ())))
        self._throws = throws

    def _tell_seats(self, view: TableView) -> None:
        if view.game and view.game.question and self._habits.play_on:
            return  # a program that answered this with `start` would refuse to play on
        seats = [person.name for person in view.lobby.seats] if view.lobby else None
        if seats and seats != self._seats:
            terms, rules = view.terms, view.terms.options.by_name()
            say("table", name=terms.name, players=seats, rules=rules, caps=terms.caps)
        if seats or self._follows:
            self._seats = seats

    def _tell_changes(self, view: TableView, waiting: Waiting | None) -> None:
        self._tell_seats(view)
        # Someone outside a private table hears nothing else of it.
        lobby = view.lobby
        obstacle = lobby.obstacle if lobby and view.terms.private and not lobby.seated else None
        if obstacle and obstacle != self._obstacle:
            say("note", message=str(obstacle))
        self._obstacle = obstacle
        status = (waiting.seat, waiting.why, waiting.may_abandon) if waiting else None
        if waiting and status != self._waiting:
            if waiting.why is Delay.IDLE:
                say("idle", seat=waiting.seat, may_abandon=waiting.may_abandon)
            else:
                say("waiting", seat=waiting.seat, why=waiting.why, may_abandon=waiting.may_abandon)
        self._waiting = status


def _tell_match(view: TableView) -> None:
    if view.game and view.match_losers:
        durak = [view.game.players.index(person) for person in view.match_losers]
        say("match", caps=view.terms.caps, durak=durak)


def _anytime(event: events.Event, view: TableView) -> tuple[str, Fields] | None:
    match event:
        case events.Said(seat, name, text):
            return "chat", {"seat": seat, "text": text, "name": name}
        case events.Refused(why) | events.Closed(Text() as why, True):
            return "error", {"message": str(why)}
        case events.Noted(why) | events.Closed(Text() as why, False):
            return "note", {"message": str(why)}
        case events.Caught(seat, key, what):
            return "cheat", {"seat": seat, "key": key.hex(), "message": str(what)}
        case events.Proposed(proposal):
            terms = proposal or view.terms
            return "proposal", {"rules": terms.options.by_name(), "clock": terms.clock}
        case events.Knocked(key, name, wants_seat):
            return "knock", {
                "name": name,
                "fingerprint": fingerprint(key),
                "wants_seat": wants_seat,
            }
    return None


def _in_game(event: events.Event, game: GameView, terms: Terms) -> tuple[str, Fields] | None:
    match event:
        case events.Started():
            return "start", {
                "game": game.id.hex(),
                "number": game.number,
                "seat": game.seat,
                "players": [person.name for person in game.players],
                "fingerprints": [fingerprint(person.key) for person in game.players],
                "teams": game.teams,
                "rules": game.options.by_name(),
                "caps": terms.caps,
                "score": game.pinned,
                "tally": [person.duraks for person in game.players],
            }
        case events.Claimed(seat, shown):
            return "redeal", {"seat": seat, "cards": names(shown)}
        case events.Dealt(dealer, turned, leader, _, hand):
            fields: Fields = {"dealer": dealer, "turned": str(turned), "leader": leader}
            return "deal", fields | {"hand": names(hand or ())}
        case events.Turn(seat, legal):
            return "turn", {"seat": seat} | ({} if legal is None else {"legal": names(legal)})
        case events.Moved(seat, move):
            return "move", {"seat": seat, "move": str(move)}
        case events.Swapped(seat):
            return "move", {"seat": seat, "move": "swap"}
        case events.Drew(seat, count, cards):
            fields = {"seat": seat, "count": count}
            return "draw", fields | ({} if cards is None else {"cards": names(cards)})
        case events.Ended(outcome, record):
            return "end", {
                "durak": outcome.durak,
                "out": outcome.out,
                "walked_out": outcome.walked_out,
                "reason": outcome.reason,
                "head": outcome.head.hex(),
                "record": record,
            }
        case events.Restocked(gone, hand):
            return "play_on", {"gone": gone, "hand": names(hand or ())}
        case events.Asked(seat):
            return "ask", {"seat": seat}
        case events.Suggested(seat, card):
            return "suggest", {"seat": seat, "card": str(card)}
        case events.Nudged(seat, by):
            return "nudge", {"seat": seat, "by": by}
        case events.Resigned(seat):
            return "resign", {"seat": seat}
        case events.TakenOver(seat, partner):
            own = game.views.get(seat) if seat in game.own else None
            fields = {"seat": seat, "partner": partner}
            return "takeover", fields | ({"hand": names(own.hand)} if own else {})
        case (
            events.DealerChosen() | events.Shuffled() | events.DeckOffered()
            | events.CutAnswered() | events.BoutEnded() | events.WentOut() | events.Continued()
            | events.Amended() | events.Rewound()
        ):  # fmt: skip
            return None  # not part of the format in docs/programs.md
        case (
            events.Said() | events.Noted() | events.Refused() | events.Caught() | events.Closed()
            | events.Knocked() | events.Proposed()
        ):  # fmt: skip
            return None  # these need no game, so `_anytime` has them
        case _:
            assert_never(event)
