"""Between games: being ready, the seats, the bots, and proposing other rules.

To be ready is to agree to the next game's seats and rules. So it is offered only where both can be
seen, and not in the first second after either has changed.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import partial

from p2p_durak.levels import LEVELS
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import LobbyView, Person, TableView
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Kind, Line, Offer, Sheet, closing, offer, timely
from p2p_durak.ui.present.scenes import Proposal
from p2p_durak.ui.present.table.change_rules import ChangeRules
from p2p_durak.ui.present.table.part import Part, Send
from p2p_durak.ui.text import proposals, teams
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.labels import minutes
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.words import Problem, Text

TO_READ = 1.0  # seconds


def proposal_of(view: TableView) -> Proposal | None:
    if view.lobby is None or (terms := view.lobby.proposal) is None:
        return None
    return Proposal(proposals.heading(view, terms), tuple(proposals.changes(view.terms, terms)))


def seat_id(person: Person) -> str:
    return f"seat {person.key.hex()}"


class BetweenGames(Part):
    def __init__(self, context: Context, send: Send, is_solo: bool) -> None:
        self._context, self._send, self._is_solo = context, send, is_solo
        self._in_lobby = True  # else the last game's ending stays up
        self._agreeing_to: Hashable = None
        self._changed_at = -TO_READ

    @property
    def shows_lobby(self) -> bool:
        return self._lobby is not None and (self._in_lobby or not self._context.manner.is_drawn)

    @property
    def alert(self) -> str:
        lobby = self._lobby
        is_asked = lobby and lobby.proposal and _is_awaited(lobby)
        return tr(Text("Other rules are proposed.")) if is_asked else ""

    def follow(self, happened: Sequence[events.Event], view: TableView) -> None:
        had_teams = self.view and self.view.lobby and teams.in_next_game(self.view)
        self.view, lobby = view, view.lobby
        if lobby is None:
            self._in_lobby, self._agreeing_to = False, None
            return
        if had_teams and not teams.in_next_game(view) and len(view.people) > 1:
            self._context.stack.say(teams.NO_TEAMS)  # a listener can't see that the line has gone
        if self._lobby and _is_ready(lobby) and not lobby.starting:
            # The player should see what is keeping the game, and whom they will be playing with.
            is_kept = bool(lobby.obstacle) or not all(person.ready for person in lobby.seats)
            self._in_lobby |= is_kept or self._has_other_seats
        agreeing_to = (lobby.proposal, _line_up(lobby.seats) if self._has_other_seats else None)
        if agreeing_to != (self._agreeing_to or (None, None)):
            self._changed_at = self._context.now
        self._agreeing_to = agreeing_to
        for event in happened:
            if isinstance(event, events.Proposed):
                # A proposal is shown for as long as it stands, but its end must be told.
                ended = Line(proposals.proposed(view, None), "note")
                self._context.stack.notice = None if event.terms else ended
                if lobby.seated and not lobby.gathering:
                    self._context.ring()

    def answers(self) -> list[Offer]:
        view, lobby = self.view, self._lobby
        if view is None or lobby is None:
            return []
        if _is_awaited(lobby) and self._has_other_seats and not self.shows_lobby:
            return [timely("seats", Text("see the new seats"), self._show_lobby, "changed")]
        if _is_awaited(lobby):
            label = Text("next game") if view.game else Text("I am ready")
            label = Text("agree and play") if lobby.proposal else label
            answers = [
                timely("ready", label, self._get_ready, (self._agreeing_to, self.shows_lobby))
            ]
            if lobby.proposal and not (lobby.declined or lobby.gathering):
                answers.append(
                    self._button("keep-rules", Text("keep the old rules"), commands.KeepRules())
                )
            return answers
        if not self.shows_lobby:
            return []
        if lobby.gathering and all(person.ready for person in lobby.seats):
            return [self._button("start", Text("start"), commands.Start())]
        if not (lobby.seated or lobby.wants_seat):
            return [
                offer("sit", Text("sit down"), partial(self._agree, commands.Sit()), Kind.ANSWER)
            ]
        return []

    def offers(self) -> list[Offer]:
        view, lobby, open = self.view, self._lobby, self._context.stack.open
        if view is None or lobby is None:
            is_watching = self.live_game is not None and self.live_game.seat is None
            sit = partial(self._send, commands.Sit())
            return [offer("sit", Text("Play in the next game"), sit)] if is_watching else []
        offers = []
        if not self.shows_lobby and all(each.id != "seats" for each in self.answers()):
            offers.append(offer("seats", Text("seats"), self._show_lobby, Kind.BUTTON))
        if self.shows_lobby and lobby.seated and len(lobby.seats) < view.next_terms.capacity:
            offers.append(
                offer("add-bot", Text("add a bot"), partial(open, self._bots), Kind.BUTTON)
            )
        if lobby.gathering:
            kind = Kind.BUTTON if self.shows_lobby else Kind.MENU
            offers.append(offer("propose", Text("change rules"), self._change_rules, kind))
        if self.shows_lobby and lobby.gathering and not self.answers():
            # Never first, where a second press of Enter would leave the slower players out.
            start = partial(self._send, commands.Start())
            offers.append(offer("start-now", Text("start without them"), start, Kind.BUTTON))
        for number, person in enumerate(lobby.seats if self.shows_lobby else (), 1):
            label = Text("Seat {number}: {name}", number=number, name=person.name)
            sheet = partial(self._seat, person.key)
            offers.append(offer(seat_id(person), label, partial(open, sheet), Kind.ITEM))
        return offers

    def obey(self, command: Command) -> bool:
        if isinstance(command, commands.Ready):
            self._get_ready()
        elif command == commands.Sit():
            self._agree(command)
        else:
            return False
        return True

    def hold_up(self) -> Line | None:
        """What keeps the next game, for someone who is still looking at the last one."""
        if (lobby := self._lobby) is None:
            return None
        ends = lobby.patience_ends
        left = "" if ends is None else minutes(ends - self._context.now)
        if _is_awaited(lobby):
            why = Text("The next game starts without you in {time}", time=left)
            return Line(tr(why), "note") if left else None
        return Line(f"{tr(lobby.obstacle)}  {left}".strip(), "quiet") if lobby.obstacle else None

    @property
    def _lobby(self) -> LobbyView | None:
        """None while the last game may yet go on."""
        view = self.view
        return view.lobby if view and not (view.game and view.game.question) else None

    @property
    def _has_other_seats(self) -> bool:
        game, lobby = self.view.game if self.view else None, self._lobby
        if game is None or lobby is None or not lobby.seats:
            return False
        return _line_up(lobby.seats) != _line_up(game.players)

    def _button(self, id: str, label: Text, command: Command) -> Offer:
        return timely(id, label, partial(self._send, command), id)

    def _show_lobby(self) -> None:
        self._in_lobby = True

    def _get_ready(self) -> None:
        if self._has_other_seats and not self.shows_lobby:
            self._show_lobby()
        else:
            lobby = self.view.lobby if self.view else None
            self._agree(commands.Ready(lobby.proposal if lobby else None))

    def _agree(self, command: Command) -> None:
        if self._context.now < self._changed_at + TO_READ:
            raise Problem(Text("The seats or the rules have just changed. Look again."))
        self._send(command)

    def _change_rules(self) -> None:
        form = ChangeRules(self._context, self._send, lambda: self.view, self._is_solo)
        self._context.stack.open(form.sheet)

    def _bots(self) -> Sheet:
        levels = sorted(LEVELS, key=self._context.preferences.settings.level.__ne__)
        rows = (offer(e, level_name(e), partial(self._send, commands.AddBot(e))) for e in levels)
        return Sheet("add-bot", tr(Text("Add a bot")), rows=tuple(rows))

    def _seat(self, key: bytes) -> Sheet | None:
        lobby = self._lobby
        seat = next((s for s, p in enumerate(lobby.seats) if p.key == key), None) if lobby else None
        if lobby is None or seat is None:
            return None
        person, rows = lobby.seats[seat], []

        def row(id: str, label: Text, command: Command) -> Offer:
            return offer(id, label, partial(self._send, command))

        for place, other in enumerate(lobby.seats):
            id, label = seat_id(other), Text("Change places with {name}", name=other.name)
            if place != seat and person.me:
                rows.append(row(id, label, commands.Reseat(place)))
            elif place != seat and other.me:
                rows.insert(0, row(id, Text("Take this seat"), commands.Reseat(seat)))
            elif place != seat and lobby.gathering:
                rows.append(row(id, label, commands.Reseat(place, seat)))
        if person.me:
            rows.append(row("stand", Text("Stand up and watch"), commands.Sit(False)))
        elif person.level:
            rows.append(row("dismiss", Text("Remove this bot"), commands.Dismiss(seat)))
        elif lobby.gathering:
            rows.append(row("dismiss", Text("Turn this player away"), commands.Dismiss(seat)))
        return Sheet("seat", person.name, rows=(*rows, closing(Text("Back"), "back")))


def _is_awaited(lobby: LobbyView) -> bool:
    return any(person.me and not person.ready for person in lobby.seats)


def _is_ready(lobby: LobbyView) -> bool:
    return any(person.me and person.ready for person in lobby.seats)


def _line_up(people: Iterable[Person]) -> tuple[tuple[bytes, str], ...]:
    return tuple((person.key, person.level) for person in people)
