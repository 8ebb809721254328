"""The place that a real table is. It shows the lobby or the game, until the table closes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import GameView, TableView
from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.present import reference
from p2p_durak.ui.present.context import Context, Place
from p2p_durak.ui.present.forms.settings import settings_offer
from p2p_durak.ui.present.game.banner import play_on_notice
from p2p_durak.ui.present.game.endings import Endings
from p2p_durak.ui.present.game.idle import own_idle_at
from p2p_durak.ui.present.game.pacing import Frame
from p2p_durak.ui.present.game.play import GamePlay, next_second
from p2p_durak.ui.present.offers import Kind, Line, Offer, Sheet, confirmation, offer, reading
from p2p_durak.ui.present.replay.replay import Replay
from p2p_durak.ui.present.scenes import PlaceScene, WaitScene
from p2p_durak.ui.present.table import talk
from p2p_durak.ui.present.table.between_games import BetweenGames, proposal_of
from p2p_durak.ui.present.table.dealing import Dealing
from p2p_durak.ui.present.table.leaving import LeavingTable
from p2p_durak.ui.present.table.lobby import lobby_scene
from p2p_durak.ui.present.table.solo import Solo
from p2p_durak.ui.present.table.waiting import Votes
from p2p_durak.ui.text import evening
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.ui.text.labels import match_label, terms_line
from p2p_durak.ui.text.narrate import result
from p2p_durak.ui.text.playing_on import is_over, sits_out
from p2p_durak.ui.text.results import ending
from p2p_durak.ui.text.results.columns import columns
from p2p_durak.ui.text.results.evening_summary import TITLE, EveningSummary
from p2p_durak.words import Text

_LAST_LOOK = 3  # times the pace, to see how the last game ended before the table goes


class Connection(Protocol):
    """The part of `app.session.Session` that is used here."""

    @property
    def port(self) -> int | None: ...

    @property
    def addresses(self) -> tuple[str, ...]: ...

    @property
    def warnings(self) -> tuple[Text, ...]: ...

    def send(self, command: Command) -> None: ...

    def skip(self, game: bytes) -> None: ...


class Table(Place):
    def __init__(self, context: Context, connection: Connection) -> None:
        self._context, self._connection, send = context, connection, connection.send
        self._is_solo = connection.port is None
        self._play = GamePlay(context, send, solo=self._is_solo, counts_down=True)
        self._endings, self._evening = Endings(), EveningSummary()
        self._between = BetweenGames(context, send, self._is_solo)
        self._votes = Votes(context, send)
        self._dealing = Dealing(context, send)
        self._leaving = LeavingTable(context, send, self._is_solo)
        self._solo = Solo(send, lambda game: connection.skip(game)) if self._is_solo else None
        self._habits = context.preferences.habits  # as the peer has them
        self._saved: tuple[bytes, Path | None] | None = None  # the last game that we saw end
        self._goes_at: float | None = None
        self.closed: events.Closed | None = None
        self.has_shown_match = False
        # A notice that stays up until something is pressed, since the log soon scrolls past it.
        self._unread = " ".join(map(tr, connection.warnings))
        for warning in connection.warnings:
            self._play.log.add(Line(tr(warning), "bad"))

    def follow(self, update: events.Update) -> None:
        """Queues an update from the session. `advance` shows it when its time has come."""
        for each in self._endings.follow(update):
            self._play.pacer.add(each)

    def advance(self) -> None:
        context, play = self._context, self._play
        is_skipped = self._solo is not None and self._solo.is_skipping
        play.is_hurried = self._leaving.has_said_so or is_skipped
        is_first = play.view is None
        for frame in play.frames():
            self._show(frame)
        if is_first and play.view:
            context.stack.say(*self._connection.warnings)  # after a resumed game, which is long
            # Plain text has now printed them, so only the full screen keeps them as a notice.
            self._unread = self._unread if context.manner.is_drawn else ""
        play.act_unasked(context.is_attended and context.stack.is_busy_over(self))
        if self._habits != context.preferences.habits:
            self._habits = context.preferences.habits
            self._connection.send(self._habits)
        if self._goes_at is not None and context.now >= self._goes_at:
            self._goes_at = None
            context.services.leave_table()

    def wake_at(self) -> float | None:
        view, game = self._play.view, self._play.game
        clocks: tuple[object, ...] = (view.lobby.patience_ends,) if view and view.lobby else ()
        if view and game:
            clocks += (game.waiting, game.question, game.deadline, own_idle_at(view))
        tick = next_second(self._context.now) if any(c is not None for c in clocks) else None
        times = (self._play.wake_at(), self._goes_at, tick)
        return min((time for time in times if time is not None), default=None)

    def touch(self) -> None:
        self._play.moves.window.hold()

    def dismiss(self) -> None:
        self._unread = ""

    def offers(self) -> list[Offer]:
        context, play, view = self._context, self._play, self._play.view
        if view is None or not (view.lobby or view.game):
            return [offer("leave", Text("leave"), context.services.leave_table, Kind.BUTTON)]
        read = reference.offers(context, self._view, self._log, self._connection.addresses)
        if self.closed:
            leave = offer("leave", Text("close"), context.services.leave_table, Kind.BUTTON)
            return [*self._looking_back(), *read, leave]
        asked = self._votes.answers() or self._dealing.answers()
        playing = [o for o in play.offers() if not (asked and o.kind is Kind.ANSWER)]
        return [
            *asked,
            *playing,
            *self._between.answers(),
            *self._looking_back(),
            *(self._solo.offers() if self._solo else ()),
            *self._between.offers(),
            *self._votes.offers(),
            *([] if self._is_solo else talk.offers(context, view, self._connection.send)),
            *read,
            talk.typed_move(self.read),
            *self._dealing.offers(),
            settings_offer(context),
            *self._leaving.offers(),
        ]

    def read(self, line: str) -> None:
        if not line or self._play.view is None:
            return
        command = read_line(line, self._view(), self._habits)
        if isinstance(command, commands.Play):
            self._play.moves.play_typed(command)
        elif isinstance(command, commands.Habits):
            self._context.preferences.change({"swap": command.swap, "redeal": command.redeal})
            self._context.stack.say(*talk.habits(self._habits, command))
        elif isinstance(command, commands.Resign) and (asked := self._leaving.resigning()):
            self._context.stack.open(partial(confirmation, asked, self.offers))
        elif not any(
            part.obey(command)
            for part in (self._leaving, self._votes, self._between, self._dealing)
        ):
            self._connection.send(command)

    def scene(self, offers: Sequence[Offer]) -> PlaceScene:
        view = self._play.view
        if view is None or not (view.lobby or view.game):
            body = WaitScene(tr(Text("Looking for the other players…")))
            return PlaceScene("", body, runs_unattended=True)
        is_playing = view.lobby.wants_seat if view.lobby else view.game and view.game.own
        is_played = self._leaving.has_said_so or self._context.preferences.played_by_bot
        needs_player = bool(is_playing) and not (is_played or self.closed)
        return replace(
            self._picture(view, offers),
            alert=self._between.alert or self._play.alert,
            needs_player=needs_player,
            runs_unattended=not needs_player,
            options=view.next_terms.options,
        )

    def _picture(self, view: TableView, offers: Sequence[Offer]) -> PlaceScene:
        game, now, is_asked = view.game, self._context.now, self._votes.question is not None
        watching = plural("{n} watching", "{n} watching", view.watchers) if view.watchers else ""
        if view.lobby and (game is None or (self._between.shows_lobby and not self.closed)):
            lobby = lobby_scene(view, view.lobby, self._connection.addresses, self._log(), now)
            return PlaceScene(view.terms.name, lobby, watching)
        if game is None:
            raise RuntimeError("a table that has no lobby has a game")
        body = replace(self._play.scene(view, game, offers, is_asked), proposal=proposal_of(view))
        if not body.first:
            body = replace(body, first=next((each.id for each in self._dealing.answers()), ""))
        deciding = play_on_notice(game, now, is_asked)
        notice = (
            (Line(self._unread, "alarm") if self._unread else None)
            or (Line(_match_result(view), "note") if view.match_losers else None)
            or self._between.hold_up()
            or deciding
            or self._play.notice()
        )
        topic = (game.question, game.waiting) if deciding else self._play.notice()
        return PlaceScene(_title(view, game, watching), body, notice=notice, topic=topic)

    def evening(self) -> Sheet | None:
        """The summing up, for a player who leaves or whose match is over."""
        grid, view = self._evening.grid(), self._play.view
        if grid is None or view is None:
            return None
        title, verdict = TITLE, self._evening.verdict()
        if view.match_losers:
            title, verdict = Text("The match"), [_match_result(view), *verdict[1:]]
        return reading("evening", title, [Line(line, "accent") for line in verdict], grids=(grid,))

    def last_words(self) -> list[str]:
        """How the last game and the evening went, for when the picture has gone."""
        game, lines = self._play.game, []
        if game and (outcome := game.outcome):
            was_seen = self._saved is not None and self._saved[0] == game.id
            left = tr(Text("You left before the end of the game."))
            lines.append(
                result(outcome, game) if was_seen or outcome.lost or outcome.durak else left
            )
        if sheet := self.evening():
            lines += ["", *columns(sheet.grids[0]), "", *(line.text for line in sheet.lines)]
        return lines

    def _view(self) -> TableView:
        if self._play.view is None:
            raise RuntimeError("there is no view before the first update")
        return self._play.view

    def _log(self) -> tuple[Line, ...]:
        return self._play.shown_log()

    def _show(self, frame: Frame) -> None:
        view, game, stack = frame.view, frame.view.game, self._context.stack
        before = self._leaving.view
        if before is None:
            stack.say(*talk.greeting(view, terms_line(view.terms), self._connection.addresses))
        self._evening.follow(view)
        for part in (self._between, self._votes, self._dealing, self._leaving, self._solo):
            if part:
                part.follow(frame.events, view)
        for event in frame.events:
            match event:
                case events.Closed():
                    self._close(event, view)
                case events.Knocked():
                    self._context.ring()
                case events.Ended(_, record) if game and not game.question:
                    self._saved = (game.id, Path(record) if record else None)
                    stack.say(*ending.lines(game), *talk.score(view, game))
                    if record:
                        stack.say(Text("Saved as {path}", path=record))
                case events.Started() | events.Rewound() if game:
                    self._begin(view, game, before.game if before else None)

    def _begin(self, view: TableView, game: GameView, last: GameView | None) -> None:
        stack = self._context.stack
        if game.own and stack.places[-1] is not self and self in stack.places:
            stack.leave(stack.places[stack.places.index(self) + 1])  # a review must wait
        if last and last.id != game.id:
            is_left_out = last.seat is not None and any(person.me for person in view.queue)
            if game.seat is not None:
                self._unread = ""
            elif is_left_out and last.outcome:
                self._unread = result(last.outcome, last)

    def _close(self, closed: events.Closed, view: TableView) -> None:
        context, self.closed = self._context, closed
        stays = context.manner.is_drawn and not self._leaving.has_said_so
        if stays and view.match_losers and not context.preferences.played_by_bot:
            self.has_shown_match = True
            context.stack.open(self.evening)
            return
        has_ended = stays and view.game is not None and view.game.outcome is not None
        self._goes_at = context.now + has_ended * _LAST_LOOK * context.preferences.settings.pace

    def _looking_back(self) -> list[Offer]:
        game = self._play.game
        if not (game and is_over(game) and self._saved and self._saved[0] == game.id):
            return []
        if (path := self._saved[1]) is None or game.seat is None or game.state is None:
            return []

        def replay(reviews: bool = False, opens_hands: bool = False) -> None:
            Replay(self._context, reviews=reviews, opens_hands=opens_hands).begin(path)

        offers = [offer("review", Text("review"), partial(replay, reviews=True), Kind.BUTTON)]
        if self._is_solo:
            label = Text("see the bots' hands")
            offers.append(offer("open-hands", label, partial(replay, opens_hands=True)))
        return offers


def _match_result(view: TableView) -> str:
    names = evening.names(view.match_losers)
    if len(view.match_losers) == 1:
        return tr(Text("The match is over, and its durak is {name}!", name=names))
    return tr(Text("The match is over, and its duraks are {names}!", names=names))


def _title(view: TableView, game: GameView, watching: str) -> str:
    parts = [view.terms.name]
    if game.number:
        parts.append(tr(Text("game {number}", number=game.number)))
    if view.terms.caps:
        parts.append(match_label(view.terms.caps))
    if game.practice:
        parts.append(tr(Text("practice")))
    if view.knocking:
        parts.append(tr(Text("at the door: {names}", names=evening.names(view.knocking))))
    if evening.has_next_seat(view):
        parts.append(tr(Text("you have a seat in the next game")))
    elif view.queue:
        parts.append(tr(Text("waiting for a seat: {names}", names=evening.names(view.queue))))
    is_watching = game.seat is None or (sits_out(game) and not game.outcome)
    is_queued = any(person.me for person in view.queue)
    parts.append(tr(Text("you are watching")) if is_watching and not is_queued else watching)
    return " · ".join(filter(None, parts))
