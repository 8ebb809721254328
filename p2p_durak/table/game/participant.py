"""One peer's part in one game: taking in the log, writing to it, and keeping the journal."""

from collections.abc import Callable

from p2p_durak.table.api.events import Event
from p2p_durak.table.game import handover
from p2p_durak.table.game.absence import Vigil
from p2p_durak.table.game.local_game import Game
from p2p_durak.table.game.seat import Seat, secrets_for
from p2p_durak.table.journal import Books
from p2p_durak.table.links.presences import Room
from p2p_durak.table.log.chain import Clash
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.entries import Body, Handover, StopWaiting
from p2p_durak.table.wire.frames import Progress
from p2p_durak.table.wire.roster import Roster
from p2p_durak.table.wire.signing import Purpose, Signed

_BOTS_LINGER = 3.0


class Sitting:
    def __init__(
        self, roster: Roster, books: Books, room: Room, emit: Callable[[list[Event]], None]
    ) -> None:
        self.game = game = Game(roster, room.me)
        self.vigil = Vigil(game, room)
        self._books = books
        self._emit = emit
        desk = books.desk
        game.given_up, game.awaited = desk.given_up, desk.awaited
        if not desk.playing:
            return
        for seat, player in enumerate(roster.first.players):
            if player.host == room.me:
                game.identities[player.key] = books.signers[player.key]
                secrets = secrets_for(desk.seed, player.key, game.id) if desk.seed else b""
                game.seats[seat] = Seat(seat, secrets, game.log.replica)
        for seat, secrets in desk.inherited:
            game.seats[seat] = Seat(seat, secrets, game.log.replica)

    def progress(self) -> Progress:
        game, log = self.game, self.game.log
        # Our key may be on the roster when the journal with its secrets is gone.
        useless = game.given_up or (game.seat is None and game.me in game.roster.keys)
        number, given_up = game.roster.first.number, useless and log.outcome() is None
        return Progress(game.id, number, log.length, log.head, not game.live, given_up)

    def hear(self, message: Signed | Clash, accepting: bool = True) -> bool:
        """Takes in a signed message about the game, ours or not. Returns whether it was news."""
        if isinstance(message, Signed) and message.purpose is Purpose.ASIDE:
            aside = handover.hear_aside(self.game, message)
            if isinstance(aside, Handover) and accepting:
                self._take_over(aside)
            return aside is not None
        events = self.game.log.hear(message)
        if events is None:
            return False
        self._books.note(message)
        self._logged(events)
        return True

    def write(self, seat: int, body: Body) -> None:
        game = self.game
        signed, events = game.log.write(game.identities[game.key_for(seat)], seat, body)
        self._books.note(signed)
        self._logged(events)

    def restore(self, notes: list[Signed | Clash]) -> None:
        for note in notes:
            # Skipping a note could lose an entry of ours, and make us sign its place again.
            log = self.game.log
            if not (self.hear(note) or log.charges or note in log.notices.values()):
                raise Garbled("a note that has no place in the game")

    def stop_waiting(self) -> None:
        vote = StopWaiting(self.game.id, self.game.log.head)
        self.hear(self._books.identity.sign(Purpose.ASIDE, vote))

    def give_up(self, awaited: int | None) -> None:
        self.game.given_up, self.game.awaited = True, awaited
        self._books.change(given_up=True, awaited=awaited)

    def erase_secrets(self) -> None:
        for seat in self.game.seats.values():
            seat.erase()
        self._books.change(seed=None, inherited=())
        self._books.start_afresh(self.game.log)

    def resign(self) -> None:
        """Resigns the player's own seats, as often as a partner hands over another."""
        for seat in self.game.own():
            if self.game.live and (holder := self.game.log.holder(seat)):
                self.hear(handover.resignation(self.game, seat, holder))

    def at_stake(self) -> list[int]:
        """The seats here that the game still needs."""
        game = self.game
        return [seat for seat in game.held() if game.live and game.log.replica.needs(seat)]

    def part(self, elapsed: float) -> bool:
        """Works towards giving up every seat here. Returns whether that is done."""
        game, late = self.game, elapsed > handover.PATIENCE
        for seat in sorted(self.at_stake(), key=lambda seat: bool(game.level_of(seat))):
            holder = game.log.holder(seat)
            if holder is None or not game.live or self.plays_on(seat, elapsed):
                continue
            if message := handover.hand_over(game, self.vigil, seat, holder, late):
                self.hear(message, accepting=False)
        return late or not (self.at_stake() or (game.live and handover.is_promised(game)))

    def plays_on(self, seat: int, elapsed: float) -> bool:
        """Whether `seat` still writes entries, `elapsed` seconds after its player said to leave."""
        game, state = self.game, self.game.log.replica.state
        if state and not state.stock and not state.hands[seat].size:
            return True  # out, but for helping with the last refill
        # A bot that resigned at once could be due first, and lose in its owner's place.
        resigned = any(game.log.holder(own) is None for own in game.own())
        alone = game.roster.hosts == [game.me]
        return bool(game.level_of(seat)) and elapsed < _BOTS_LINGER and (resigned or alone)

    def _logged(self, events: list[Event]) -> None:
        game = self.game
        self.vigil.follow_log()
        if told := [*game.tell(events), *game.open_turn()]:
            self._emit(told)
        if notice := game.log.due_notice():
            game.log.hear(notice)
            self._logged([])

    def _take_over(self, offer: Handover) -> None:
        desk = self._books.desk
        if offer.to not in self.game.identities or desk.seed is None or desk.resigned:
            return
        if taken := handover.take_over(self.game, desk.seed, offer):
            seat, acceptance = taken
            self.game.seats[seat.number] = seat
            others = [kept for kept in desk.inherited if kept[0] != seat.number]
            self._books.change(inherited=(*others, (seat.number, seat.secrets)))
            self.hear(acceptance)
