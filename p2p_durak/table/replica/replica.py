"""The rules and the deck, run over the bodies of a log. It holds no secret.

Players, spectators and `verify` all run this. Each step checks everything before it changes
anything, so an invalid body leaves the replica as it was.

The replica is always in one stage, with a queue of the seats that have yet to write in it. The
first of those is due. `apply` takes that seat's body, and starts the next stage once the queue is
empty. The stages come in this order, and a game skips those that it does not need:

    CHOOSE       a losing team says which of them deals
    SHUFFLE      each seat encrypts and shuffles the deck
    OFFER, CUT   the dealer may offer the deck to another seat, which may cut it
    DEAL         each seat takes its encryption off the cards that others draw
    CLAIM        a seat may show five of a suit, which leads back to SHUFFLE
    CALL         the seats prove who holds the lowest trump, and so leads
    SWAP, PLAY   moves, for which the rules say who is due; DEAL comes again for each refill
    OVER

A continuation begins with RESTOCK, if any hidden card is still to be drawn. A card in a hand is
known here only as a slot, which is the card under its owner's encryption alone. To play a hidden
card, its owner proves that it is in one of their slots. See "Stages" in `protocol/log.md`.
"""

from typing import assert_never

from p2p_durak.deck import shuffle
from p2p_durak.deck.group import BadProof, card_point
from p2p_durak.rules import Card, IllegalMove, Move, Options, Phase, State, Verb, deal, pack, step
from p2p_durak.rules.raising import lend, may_raise, unlent
from p2p_durak.rules.state import clockwise
from p2p_durak.rules.view import Past
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Event
from p2p_durak.table.api.views import Stage
from p2p_durak.table.replica.calls import Calls
from p2p_durak.table.replica.deck import Deck, Held, Owners
from p2p_durak.table.replica.position import Position
from p2p_durak.table.replica.restock import Restock
from p2p_durak.table.wire import entries
from p2p_durak.table.wire.entries import (
    Body,
    Call,
    Choose,
    Claim,
    Cut,
    DeckOffer,
    Lock,
    Renew,
    Shuffle,
    Unlock,
    Yield,
)
from p2p_durak.table.wire.roster import Roster
from p2p_durak.words import Problem, Text


class Foul(Problem):
    """Why an entry is invalid."""


_BAD_PROOF = {
    Stage.SHUFFLE: Text("The shuffle was not an honest one."),
    Stage.DEAL: Text("The cards being dealt were tampered with."),
    Stage.CLAIM: Text("There was no proof of holding the five cards shown."),
    Stage.CALL: Text("The claim about the lowest trump was false."),
    Stage.RESTOCK: Text("The stock was not made again honestly."),
    Stage.SWAP: Text("There was no proof of having just drawn the trump to swap."),
    Stage.PLAY: Text("There was no proof of holding the card played."),
}


def prepare(options: Options) -> None:
    """Hashes the public points ahead of the game, while nobody is waiting for them."""
    shuffle.generators(options.deck)
    for card in pack(options.deck):
        card_point(card)


class Replica:
    def __init__(self, roster: Roster) -> None:
        first = roster.first
        self.options = roster.terms.options
        self.seats = len(first.players)
        self.dealer = (
            first.dealer if first.dealer is not None else int.from_bytes(roster.id) % self.seats
        )
        self.cap = first.duraks
        self.deal_number = 1  # goes up with each claim of five of a suit
        self.deck = Deck(self.options.deck, self.seats)
        self.calls = Calls([])
        self.dealt: State | None = None  # from the deal on
        self.state: State | None = None  # from the moment the leader is known
        self.past: Past = ()  # the moves of this chain, for bots to draw conclusions from
        self.proofs = 0
        self.turns = 0  # grows each time that the rules give a seat the turn
        self.restock: Restock | None = None  # while one is under way
        self._stayers: list[int] = []
        self._restocked: list[Event] = []  # to be told when the continuation's first draws are done
        self._follows_loss = bool(first.duraks)
        self._out: tuple[int, ...] = ()
        # The stage, and the seats that have yet to write in it.
        self.stage, self._queue = Stage.CHOOSE, [self.dealer]
        if len(self.cap) < 2:
            self._begin_shuffles()

    @property
    def due(self) -> int | None:
        return self._queue[0] if self._queue else None

    @property
    def is_dealing(self) -> bool:
        """Whether the first lead is yet to come, and the next entry waits for no person."""
        return self.state is None and self.stage not in (Stage.CHOOSE, Stage.CUT)

    def needs(self, seat: int) -> bool:
        """Whether `seat` may yet be due."""
        if self.state is None or seat in self._queue:
            return True
        if self.restock or self._restocked:
            return seat in self._stayers
        return self.stage is not Stage.OVER and self.state.is_in_play(seat)

    def awaits_key(self, seat: int) -> bool:
        """Whether `seat` has yet to publish its first key in this chain.

        Until it does, it may not have meant to play. A claim does not bring that excuse back.
        """
        if self.restock:
            return seat in self._stayers and not self.restock.has_renewed(seat)
        return self.state is None and self.deal_number == 1 and seat not in self.deck.keys

    def position(self) -> Position | None:
        if self.state is None:
            return None
        deck, drawing = self.deck, self.stage in (Stage.DEAL, Stage.RESTOCK)
        owed = tuple(s for s in deck.owners.values() if s is not None) if drawing else ()
        return Position(self.state, dict(deck.keys), tuple(deck.slots), owed, self._out, drawing)

    def go_on(
        self, earlier: "Replica", start: Position, stayers: list[int], restocked: list[Event]
    ) -> list[Event]:
        """Makes a new replica a continuation's. `restocked` is told when play is about to go on."""
        self.dealer, self.cap, self.proofs = earlier.dealer, earlier.cap, earlier.proofs
        self.deal_number, deck = earlier.deal_number, self.deck
        self.state = state = start.state
        deck.keys, deck.slots, self._out = dict(start.keys), list(start.slots), start.told_out
        self._stayers, self._restocked = stayers, restocked
        # These are positions in the pool, which will be the deck.
        deck.begin_draw(dict(enumerate(start.owed)))
        deck.undrawn = [len(start.owed) + n for n in range(state.stock.count(None))]
        if not (deck.owners or deck.undrawn):
            return self._refilled(state)
        self.restock = Restock(set(pack(self.options.deck)) - state.seen)
        self.stage, self._queue = Stage.RESTOCK, list(stayers)
        return []

    def to_prove(self, state: State, seat: int, move: Move) -> Held:
        """Each card of `move` that needs a proof, with the slots that it may have come from."""
        cards, slots = move.held, self.deck.slots[seat]
        if move.verb is Verb.SWAP:
            cards, slots = (state.lowest_trump,), slots[self.deck.fresh[seat] :]
        return [(card, slots) for card in cards if card not in state.hands[seat].known]

    def apply(self, context: bytes, body: Body) -> list[Event]:
        """Takes `body` from the seat due, or raises Foul."""
        try:
            happened = self._take(context, self._queue[0], body)
        except BadProof as error:
            raise Foul(_BAD_PROOF[self.stage]) from error
        if happened is None:
            raise Foul(Text("The entry was of the wrong kind for that point in the game."))
        return happened

    def undo_yield(self) -> None:
        if self.state and self.state.bout.lent_by is not None:
            self._make_due(unlent(self.state))

    def _take(self, context: bytes, seat: int, body: Body) -> list[Event] | None:
        """None if this is not the stage for such a body."""
        stage = self.stage
        match body:
            case Choose():
                return self._choose(body) if stage is Stage.CHOOSE else None
            case Shuffle():
                return self._shuffle(context, seat, body) if stage is Stage.SHUFFLE else None
            case DeckOffer():
                return self._offer(seat, body) if stage is Stage.OFFER else None
            case Cut():
                return self._cut(seat, body) if stage is Stage.CUT else None
            case Unlock():
                return self._unlock(context, seat, body) if stage is Stage.DEAL else None
            case Claim():
                dealt = self.dealt if stage is Stage.CLAIM else None
                return self._claim(context, seat, body, dealt) if dealt else None
            case Call():
                dealt = self.dealt if stage is Stage.CALL else None
                return self._call(context, seat, body, dealt) if dealt else None
            case entries.MoveBody():
                state = self.state if stage in (Stage.PLAY, Stage.SWAP) else None
                return self._move(context, seat, body, state) if state else None
            case Yield():
                state = self.state if stage is Stage.PLAY else None
                return self._yield(body, state) if state else None
            case Renew():
                restock = self.restock if self.awaits_key(seat) else None
                return self._renew(context, seat, body, restock) if restock else None
            case Lock():
                restock = None if self.awaits_key(seat) else self.restock
                return self._lock(context, seat, body, restock) if restock else None
            case _:
                assert_never(body)

    def _choose(self, body: Choose) -> list[Event]:
        if body.dealer not in self.cap:
            raise Foul(Text("The dealer must be one of the losing team."))
        self.dealer = body.dealer
        self._begin_shuffles()
        return [events.DealerChosen(self.dealer)]

    def _begin_shuffles(self) -> None:
        self.stage, self._queue = Stage.SHUFFLE, clockwise(self.dealer, self.seats)

    def _shuffle(self, context: bytes, seat: int, body: Shuffle) -> list[Event]:
        self.deck.shuffle(context, seat, body)
        if self._proved_last():
            if self.options.cut_trick == "on" and self.deal_number == 1:
                self.stage, self._queue = Stage.OFFER, [self.dealer]
            else:
                self._begin_deal()
        return [events.Shuffled(seat)]

    def _proved_last(self) -> bool:
        """Counts the proof of the seat due, and says whether that ends the stage's round."""
        self.proofs += 1
        del self._queue[0]
        return not self._queue

    def _offer(self, seat: int, body: DeckOffer) -> list[Event]:
        if body.to is None:
            self._begin_deal()
            return []
        if body.to == seat or body.to >= self.seats:
            raise Foul(Text("The deck can be offered only to another player."))
        self.stage, self._queue = Stage.CUT, [body.to]
        return [events.DeckOffered(seat, body.to)]

    def _cut(self, seat: int, body: Cut) -> list[Event]:
        if body.at >= self.options.deck:
            raise Foul(Text("The cut was outside the deck."))
        if body.at:
            self.deck.cut(body.at)
            self.dealer, self.cap = seat, (seat,)
        self._begin_deal()
        return [events.CutAnswered(seat, bool(body.at))]

    def _begin_deal(self) -> None:
        turned = deal.turned_position(self.options, self.seats)
        self.deck.undrawn = list(range(turned + 1, self.options.deck))
        owners: Owners = dict(enumerate(deal.dealt_to(self.seats, self.dealer)))
        self._begin_unlocks(owners | {turned: None}, self.dealer)

    def _begin_unlocks(self, owners: Owners, first: int) -> None:
        deck, seats = self.deck, clockwise(first, self.seats)
        deck.begin_draw(owners)
        self.stage = Stage.DEAL
        self._queue = [seat for seat in seats if seat in deck.keys and deck.to_unlock(seat)]

    def _unlock(self, context: bytes, seat: int, body: Unlock) -> list[Event]:
        self.deck.unlock(context, seat, body)
        if not self._proved_last():
            return []
        faces = self.deck.end_draw()
        if self.state:
            return self._refilled(self.state)
        self.dealt = deal.deal(self.options, self.seats, self.dealer, faces)
        if self.options.redeal == "off":
            return self._find_leader(self.dealt)
        self.stage, self._queue = Stage.CLAIM, clockwise(self.dealer + 1, self.seats)
        return []

    def _claim(self, context: bytes, seat: int, body: Claim, dealt: State) -> list[Event]:
        cards = tuple(map(Card, body.cards))
        if cards and not deal.is_redeal_claim(dealt, cards):
            raise Foul(Text("A new deal takes five cards of one suit that is not trumps."))
        held = [(card, self.deck.slots[seat]) for card in cards]
        self.deck.check_holding(context, seat, held, body.proofs)
        self.proofs += len(cards)
        if not cards:
            del self._queue[0]
            return [] if self._queue else self._find_leader(dealt)
        self.deal_number += 1
        self.deck, self.dealt = Deck(self.options.deck, self.seats), None
        self._begin_shuffles()
        return [events.Claimed(seat, cards)]

    def _find_leader(self, dealt: State) -> list[Event]:
        leader = deal.leader_after_loss(self.options, self.seats, self.dealer, len(self.cap))
        if self._follows_loss and leader is not None:
            return self._lead(dealt, leader, None)
        self.calls = Calls(deal.trumps_to_call(dealt))
        return self._next_call(dealt)

    def _next_call(self, dealt: State) -> list[Event]:
        trumps = self.calls.trumps
        if not trumps:
            return self._lead(dealt, (self.dealer + 1) % self.seats, None)
        if (holder := deal.holder(dealt, trumps[0])) is not None:
            return self._lead(dealt, holder, trumps[0])
        self.stage, self._queue = Stage.CALL, clockwise(self.dealer + 1, self.seats)
        return []

    def _call(self, context: bytes, seat: int, body: Call, dealt: State) -> list[Event]:
        card, deck = self.calls.trumps[0], self.deck
        holds = self.calls.answer(context, seat, deck.keys[seat], deck.slots[seat], body)
        self.proofs += body.blinding is not None
        last = self._proved_last()
        if holds:
            return self._lead(dealt.with_public(seat, card), seat, card)
        if not last:
            return []
        del self.calls.trumps[0]
        return self._next_call(dealt)

    def _lead(self, dealt: State, leader: int, shown: Card | None) -> list[Event]:
        turned = self.deck.points[deal.turned_position(self.options, self.seats)]
        self._make_due(deal.first_lead(dealt, leader))
        return [events.Dealt(self.dealer, self.deck.cards[turned], leader, shown)]

    def _move(
        self, context: bytes, seat: int, body: entries.MoveBody, before: State
    ) -> list[Event]:
        move = Move(body.verb, tuple(map(Card, body.cards)))
        try:
            state = step(before, move)
        except IllegalMove as error:
            why = Text(
                "The move '{move}' broke the rules: {why}", move=str(move)[:40], why=error.text
            )
            raise Foul(why) from error
        self.deck.check_holding(context, seat, self.to_prove(before, seat, move), body.proofs)
        self.proofs += len(body.proofs)
        self.past += ((before, move),)
        self._make_due(state)
        if before.phase is Phase.SWAP:
            if move.verb is Verb.SWAP and before.turned:
                return [events.Swapped(seat, before.lowest_trump, before.turned)]
            return []
        if state.bouts == before.bouts or state.last_bout is None:
            return [events.Moved(seat, move)]
        bout = state.last_bout
        ended = events.BoutEnded(bout.attacker, bout.defender, bout.taken, bout.table)
        return [events.Moved(seat, move), ended, *self._begin_refill(state, seat)]

    def _yield(self, body: Yield, state: State) -> list[Event]:
        if not may_raise(state, body.seat):
            raise Foul(Text("The turn was given to a seat that may not throw in."))
        self._make_due(lend(state, body.seat))
        return []

    def _renew(self, context: bytes, seat: int, body: Renew, restock: Restock) -> list[Event]:
        deck = self.deck
        deck.slots[seat] = restock.renew(context, seat, deck.keys.get(seat), deck.slots[seat], body)
        deck.keys[seat] = body.key
        if not self._proved_last():
            return []
        self._queue = [stayer for stayer in self._stayers if restock.to_lock(stayer)]
        return [] if self._queue else self._draw_from_pool(restock)

    def _lock(self, context: bytes, seat: int, body: Lock, restock: Restock) -> list[Event]:
        restock.lock(context, seat, self.deck.keys[seat], body)
        return self._draw_from_pool(restock) if self._proved_last() else []

    def _draw_from_pool(self, restock: Restock) -> list[Event]:
        self.deck.points, self.restock = restock.pool(), None
        self._begin_unlocks(self.deck.owners, 0)
        return [] if self._queue or self.state is None else self._refilled(self.state)

    def _begin_refill(self, state: State, first: int) -> list[Event]:
        drawers = [draw.seat for draw in state.draws for card in draw.cards if card is None]
        self._begin_unlocks({self.deck.undrawn.pop(0): seat for seat in drawers}, first)
        return [] if self._queue else self._refilled(state)

    def _refilled(self, state: State) -> list[Event]:
        gone, self._out = [seat for seat in state.out if seat not in self._out], state.out
        self._make_due(state)
        restocked, self._restocked = self._restocked, []
        if restocked:
            # An heir's first cards come before those of any refill, and are no part of it.
            refill = {draw.seat: draw.cards.count(None) for draw in state.draws}
            for seat, slots in enumerate(self.deck.slots):
                self.deck.fresh[seat] = len(slots) - refill.get(seat, 0)
        drawn = [events.Drew(draw.seat, len(draw.cards)) for draw in state.draws]
        return [*restocked, *drawn, *map(events.WentOut, gone)]

    def _make_due(self, state: State) -> None:
        self.state, self.turns = state, self.turns + 1
        self.stage = {Phase.SWAP: Stage.SWAP, Phase.OVER: Stage.OVER}.get(state.phase, Stage.PLAY)
        self._queue = [] if state.turn is None else [state.turn]
