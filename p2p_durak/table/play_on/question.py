"""The question of playing on, from the end of a chain until it is settled.

No machine leads. Each makes its own `Plan` from its record of who has gone, and the game goes on
only if the plans of all who would play are the same. There are three messages:

    Stay           each stayer's machine offers its part of its own plan, and may renew the offer
    Agree          once all the offers fit its plan, it signs their sum, and nothing else after it
    Continuation   anyone who holds all the signatures puts them together

One `Decline` or `Lapse`, or a grace time without all the signatures, settles it the other way.
A `Decline` is a player's no. A `Lapse` says that the question has closed for some other reason.

The peer calls `Poll.step` as it settles after an input. Our replies go in the journal, so that a
restarted machine signs nothing against them. The game's secrets are kept only while `needs_secrets`
is true. See "Agreeing" in `protocol/continuation.md`.
"""

from collections.abc import Callable

from p2p_durak.table.api import views
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.keys import Party, nonce_for
from p2p_durak.table.links.network import Network
from p2p_durak.table.play_on.plan import Plan, is_played_out, plan
from p2p_durak.table.play_on.prospects import absent
from p2p_durak.table.wire.continuation import PURPOSE, Agreement, Continuation, Stayer
from p2p_durak.table.wire.encoding import Garbled, pack
from p2p_durak.table.wire.statements import Agree, Decline, Lapse, Reply, Stay, state
from p2p_durak.words import Problem, Text

_PROGRAM_ANSWERS = 0.25  # seconds for a program to answer `end`
_SHORTEST = 10.0  # a person needs longer to answer than the shortest grace time
_NOT_AGREED = Text("Not everyone has agreed to play on, so this game is over.")


class Poll:
    def __init__(
        self,
        participant: Participant,
        party: Party,
        journal: JournalWriter,
        network: Network,
        tell: Callable[[Text], None],
    ) -> None:
        self._game = game = participant.game
        self._replies = game.asides.replies
        self._party = party
        self._journal = journal
        self._network = network
        self._presences = network.presences
        self._tell = tell
        self._answer = True if self._replies.of(game.me, Stay) else participant.answer_given()
        self._opened_at = self._presences.now
        self._ends = self._opened_at + max(game.roster.terms.grace, _SHORTEST)
        # Someone who is overdue has gone, even if they are not to be blamed for it.
        overdue = participant.absence.wait_at(game.log.length).overdue if game.given_up else ()
        # So has anyone whom the others gave up on while we were away, unless they are back.
        missing = (key for key in game.asides.named() if not self._presences.here(key))
        self._left = {*overdue, *missing} - {game.me}
        self._plan = self._make_plan()
        self.is_open = self._plan is not None

    @property
    def needs_secrets(self) -> bool:
        """Whether a seat here may yet play on with the keys that it has."""
        return self.has_signed or (self.is_open and any(map(self._keeps_key, self._own_seats())))

    @property
    def has_signed(self) -> bool:
        return self.is_open and self._replies.of(self._game.me, Agree) is not None

    def view(self) -> views.Question | None:
        if not self.is_open or self._plan is None:
            return None
        roster, ours = self._game.roster, self._plan
        awaited = [m for m in ours.machines(roster) if not self._offer_of(m, ours)]
        asked = self._is_asked() and self._answer is None
        seats = tuple(map(roster.keys.index, awaited))
        return views.Question(ours.gone, ours.heirs(roster), asked, seats, self._ends)

    def answer(self, plays_on: bool) -> None:
        if not self._is_asked():
            raise Problem(Text("You have no cards in this game, so it is for the others to say."))
        self._answer = plays_on

    def prefer_new_game(self) -> None:
        """To be ready for the next game is to say no, unless it is not ours to say."""
        if self._is_asked():
            self._answer = False

    def step(self, habits: Habits) -> None:
        """Says what we have to say now. The replies may then hold a continuation."""
        if not self.has_signed:
            self._plan = self._make_plan()
        ours, may_reply = self._plan, bool(self._own_seats()) and not self.has_signed
        wanted = self._is_wanted(habits) if may_reply else None
        if ours is None or is_played_out(self._game.log) or (may_reply and not self._is_able()):
            self._close(None)
        elif wanted is False:
            self._close(None, Decline)
        elif why := self._why_not(ours):
            self._close(why)
        else:
            if wanted:
                self._offer(ours)
            self._sign_if_all_offer(ours, may_reply)

    def close(self) -> None:
        """For a player who is leaving. That is no refusal: the others may go on without them."""
        self.is_open = False

    def _make_plan(self) -> Plan | None:
        game, presences, outcome = self._game, self._presences, self._game.outcome
        # Whoever comes back after saying goodbye comes without their keys.
        self._left |= set(filter(presences.has_left, game.roster.hosts))
        walked_out = [game.roster.keys[seat] for seat in outcome.walked_out] if outcome else []
        return plan(game.log, walked_out, self._left | absent(game.roster, presences))

    def _own_seats(self) -> list[int]:
        if self._plan is None or self._game.seat is None:
            return []
        return [seat for seat, _ in self._plan.seats_of(self._game.roster, self._game.me)]

    def _keeps_key(self, seat: int) -> bool:
        return self._plan is not None and seat not in self._plan.gone

    def _is_asked(self) -> bool:
        ours = self._plan
        return bool(
            self.is_open and ours and self._own_seats() and self._game.me in ours.keys.values()
        )

    def _is_able(self) -> bool:
        seats, kept = self._game.seats, filter(self._keeps_key, self._own_seats())
        has_keys = all(seat in seats and seats[seat].secrets for seat in kept)
        return has_keys and not self._has_closed(self._game.me)

    def _has_closed(self, machine: bytes) -> bool:
        return bool(self._replies.of(machine, Decline) or self._replies.of(machine, Lapse))

    def _is_wanted(self, habits: Habits) -> bool | None:
        """This machine's answer, or None while its player is thinking."""
        if self._answer is not None or habits.play_on:
            return self._answer is not False
        if habits.always_ready:
            # A program that has not asked for more expects the next game.
            return False if self._presences.now >= self._opened_at + _PROGRAM_ANSWERS else None
        return None if self._is_asked() else True  # bots always play on

    def _why_not(self, ours: Plan) -> Text | None:
        roster = self._game.roster
        others = [machine for machine in ours.machines(roster) if machine != self._game.me]
        for machine in others:
            if self._replies.of(machine, Decline):
                name = roster.names[roster.keys.index(machine)]
                return Text("{name} would rather have a new game.", name=name)
        is_over = self._presences.now >= self._ends or any(map(self._has_gone_on, others))
        return _NOT_AGREED if is_over else None

    def _has_gone_on(self, machine: bytes) -> bool:
        """Someone who comes back a game later is sent no replies, and goes by the presences."""
        progress = self._presences.progress(machine)
        is_later = progress is not None and progress.number > self._game.roster.first.number
        return is_later or self._has_closed(machine)

    def _close(self, why: Text | None, reply: type[Decline | Lapse] = Lapse) -> None:
        if self._own_seats() and not self._has_closed(self._game.me):
            self._say(reply(self._game.id))
        self.is_open = False
        if why:
            self._tell(why)

    def _offer_of(self, machine: bytes, ours: Plan) -> Agreement | None:
        said = self._replies.of(machine, Stay)
        fits = said and ours.is_offered(self._game.roster, machine, said.offer)
        return said.offer if said and fits else None

    def _offer(self, ours: Plan) -> None:
        game, seed = self._game, self._journal.saved.next_seed
        if not self._offer_of(game.me, ours):
            seats = ours.seats_of(game.roster, game.me)
            stayers = tuple(Stayer(seat, key, nonce_for(seed, key)) for seat, key in seats)
            offer = Agreement(ours.game, ours.length, ours.head, ours.gone, stayers)
            self._say(Stay(self._network.heartbeat.next_serial(), offer))

    def _sign_if_all_offer(self, ours: Plan, may_sign: bool) -> None:
        offers = [self._offer_of(m, ours) for m in ours.machines(self._game.roster)]
        if not all(offers):
            return
        stayers = (stayer for offer in offers if offer for stayer in offer.stayers)
        in_order = tuple(sorted(stayers, key=lambda stayer: stayer.seat))
        agreement = Agreement(ours.game, ours.length, ours.head, ours.gone, in_order)
        if may_sign:
            self._sign(agreement)
        self._put_together(agreement)

    def _sign(self, agreement: Agreement) -> None:
        own, payload = self._own_seats(), pack(agreement)
        signers = (self._party.signers[s.key] for s in agreement.stayers if s.seat in own)
        signatures = tuple(signer.signature(PURPOSE, payload) for signer in signers)
        self._say(Agree(self._game.id, agreement.id, signatures))

    def _put_together(self, agreement: Agreement) -> None:
        machines = [self._game.roster.host_of(stayer.key) for stayer in agreement.stayers]
        given = {}
        for machine in machines:
            said = self._replies.of(machine, Agree)
            if said is None or said.agreement != agreement.id:
                return
            given[machine] = iter(said.signatures)
        signatures = tuple(next(given[machine], bytes(64)) for machine in machines)
        try:
            self._replies.hear_continuation(Continuation(agreement, signatures))
        except Garbled:
            self._close(_NOT_AGREED)

    def _say(self, said: Reply) -> None:
        statement = state(self._party.identity, said)
        if self._replies.hear(statement, said):
            self._journal.note_reply(statement)
