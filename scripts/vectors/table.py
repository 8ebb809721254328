"""A table at which one program plays every seat, and can sign whatever it likes."""

import random
from collections.abc import Callable, Collection, Mapping
from typing import Self

from p2p_durak.rules import PASS, TAKE, Move, Options
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Stage, Terms
from p2p_durak.table.game import bodies
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.keys import nonce_for, secrets_for
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.log.record import write_record
from p2p_durak.table.log.series import next_first
from p2p_durak.table.wire.continuation import PURPOSE, Agreement, Continuation, Stayer
from p2p_durak.table.wire.encoding import pack, replace
from p2p_durak.table.wire.entries import (
    Acceptance,
    Body,
    Choose,
    Clash,
    Cut,
    Entry,
    Heir,
    Notice,
    Raise,
    Yield,
)
from p2p_durak.table.wire.roster import Charter, First, Opening, Player, check_roster
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.version import VERSION
from scripts.vectors.cast import ANNA, BORIS, NAMES, PEOPLE, WHEN, seeded

_SIGNERS = {who.key: who for person in PEOPLE for who in (person, person.bot(0))}


def seated(seats: int, secret: bytes, bots: Mapping[int, int] = {}) -> tuple[Player, ...]:
    """`bots` gives the host's seat for each seat that is a bot's."""
    players = []
    for seat in range(seats):
        host = PEOPLE[bots.get(seat, seat)]
        key, level = (host.bot(0).key, "easy") if seat in bots else (host.key, "")
        players.append(Player(key, NAMES[seat], nonce_for(secret, key), host.key, level))
    return tuple(players)


def opened(first: First) -> Opening:
    signatures = (_SIGNERS[p.key].signature(Purpose.FIRST, pack(first)) for p in first.players)
    return Opening(pack(first), tuple(signatures))


def signed(agreement: Agreement) -> Continuation:
    signatures = (_SIGNERS[s.key].signature(PURPOSE, pack(agreement)) for s in agreement.stayers)
    return Continuation(agreement, tuple(signatures))


def is_dealt(log: Log) -> bool:
    return log.replica.stage is Stage.PLAY


class Table:
    """Every seat of one game, played at random with no network."""

    def __init__(
        self,
        seed: int,
        seats: int,
        rules: str = "",
        last: Log | None = None,
        bots: Mapping[int, int] = {},
        version: int = VERSION,
    ) -> None:
        self.rng = random.Random(seed)
        terms = Terms("Кухня", Options(deck=24).changed(rules.split()))
        charter = (
            last.roster.first.charter if last else Charter.of(terms, ANNA.key, seeded("charter"))
        )
        secret = self.rng.randbytes(32)
        first = replace(next_first(charter, last, seated(seats, secret, bots)), version=version)
        self.game = game = LocalGame(check_roster(opened(first)), ANNA.key)
        self.log = game.log
        self.secrets = [secrets_for(secret, key, game.id) for key in game.roster.keys]
        for seat, key in enumerate(game.roster.keys):
            game.signs_with(_SIGNERS[key])
            game.hold(Seat(seat, self.secrets[seat], self.log.replica))

    @property
    def due(self) -> int:
        return self.log.due or 0

    def body(self) -> Body:
        game, seat, entropy = self.game, self.due, self.rng.randbytes
        if self.log.replica.stage is Stage.CUT:
            return Cut(7)
        if self.log.replica.stage is Stage.CHOOSE:
            return Choose(self.log.replica.cap[-1])
        victim = BORIS.key if self.log.roster.first.number == 1 else None
        body, view = bodies.unasked(game, seat, Habits(), victim, entropy), game.seat_view(seat)
        if body is None and view:
            bold = [move for move in view.legal if move not in (TAKE, PASS)]
            body = bodies.moved(game, seat, self.rng.choice(bold or view.legal), entropy)
        if body is None:
            raise RuntimeError("no entry is due")
        return body

    def proved(self, move: Move) -> Body:
        """`move` by the seat due, with true proofs of its cards, whether or not it is legal."""
        seat, state = self.due, self.log.replica.state
        if state is None:
            raise RuntimeError("the cards have not been dealt")
        return self.game.seats[seat].move(self.log.context(seat), state, move, self.rng.randbytes)

    def sign(self, body: bytes, seat: int | None = None) -> Signed:
        log, seat = self.log, self.due if seat is None else seat
        key, after = log.holders[seat]
        entry = Entry(log.id, log.length, log.head, seat, after, body)
        return self.game.identities[key].sign(Purpose.ENTRY, entry)

    def write(self, body: Body) -> Self:
        return self.hear(self.sign(pack(body)))

    def yielding(self, seat: int, by: int | None = None) -> Yield:
        """To a hand that the holder of `seat` has raised, or that the holder of `by` has forged."""
        log = self.log
        signer = _SIGNERS[log.holders[seat if by is None else by].key]
        return Yield(seat, signer.signature(Purpose.ASIDE, pack(Raise(log.id, log.head, seat))))

    def notice(self, seat: int, heir: int | None = None) -> Signed:
        """A resignation, or a hand-over to the player in the seat `heir`."""
        log, to = self.log, None
        key, after = log.holder(seat) or log.holders[seat]
        if heir is not None:
            who, acceptance = _SIGNERS[log.roster.keys[heir]], Acceptance(log.id, seat, after)
            to = Heir(who.key, who.signature(Purpose.ASIDE, pack(acceptance)))
        return _SIGNERS[key].sign(Purpose.NOTICE, Notice(log.id, seat, after, to))

    def run(self, until: Callable[[Log], object] = lambda log: False) -> Self:
        while self.game.live and not until(self.log):
            self.hear(self.log.due_notice() or self.sign(pack(self.body())))
        return self

    def hear(self, *messages: Signed | Clash) -> Self:
        for message in messages:
            self.game.hear(message)
            for seat in self.game.seats.values():
                seat.follow_renewal()
        return self

    def resign(self, seat: int | None = None) -> Self:
        return self.hear(self.notice(self.due if seat is None else seat))

    def agreement(self, gone: Collection[int], heirs: Mapping[int, int] = {}) -> Agreement:
        log = self.log
        position = log.positions[-1]
        seats = position.stayers(set(gone) - set(heirs)) if position else []
        keys = {s: log.roster.keys[heirs[s]] if s in heirs else log.key_for(s) for s in seats}
        stayers = tuple(Stayer(s, key, nonce_for(log.head, key)) for s, key in keys.items())
        return Agreement(log.id, log.length, log.head, tuple(sorted(gone)), stayers)

    def without(self, *gone: int, heirs: Mapping[int, int] = {}) -> Self:
        """Plays on. Unless the chain has a result, those who are gone have walked out."""
        agreement, last = self.agreement(gone, heirs), self.game
        if not self.log.outcome():
            last.give_up(agreement.gone)
        self.game, _ = last.continued(signed(agreement))
        self.log = self.game.log
        for seat in self.log.seats:
            secrets = b"" if seat in gone else last.seats[seat].secrets
            self.game.hold(self.game.new_seat(seat, secrets, agreement.head))
        return self

    def file(self, *walked_out: int) -> bytes:
        return write_record(self.log, outcome_so_far(self.log, walked_out), ANNA, WHEN)
