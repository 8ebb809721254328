"""Moves that were chosen on this machine, and can't be written until their seat is due.

That is a card thrown out of turn, or any move of a seat that has just yielded. No other machine
learns of an intent, so one that lapses shows no card. An intent is never turned into another move:
it is written as it was chosen, or its player is told why not.

An `Intent` keeps the state in which its move was chosen. After each entry, `Intents.follow`
compares that with the present state, and drops the move if it is no longer possible or would now
mean something else. A beat names both of its cards, so it survives another card being thrown in. A
take does not, since the player would pick up a card that they had not seen. `moves.carry_out`
writes the intents that are left.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from p2p_durak.rules import IllegalMove, Move, State, Verb, fits, step
from p2p_durak.rules.raising import (
    as_if_due,
    is_same_defence,
    is_same_table,
    lend,
    may_raise,
    may_throw_in,
    unlent,
)
from p2p_durak.words import Problem, Text

NOT_YOUR_TURN = Text("It's not your turn.")
_TABLE_CHANGED = Text("The table changed before that move was made. Look again.")


@dataclass(slots=True)
class Intent:
    move: Move
    chosen_in: State
    by_bot: bool = False  # a bot is simply asked again whenever the table changes
    taken_back: bool = False  # but a hand was already raised for it, and may yet be yielded to


def why_too_late(intent: Intent, now: State) -> Text | None:
    """Why the move no longer means what it did when it was chosen."""
    move, then = intent.move, intent.chosen_in
    if is_same_table(then, now):
        return None
    if move.verb is Verb.ATTACK and then.bout.table:
        return _against_late_throw(move, then, now)
    if move.verb is Verb.BEAT and is_same_defence(then, now) and not now.bout.taken:
        return None  # it names both of its cards
    if move.verb is Verb.TAKE and is_same_defence(then, now) and not now.bout.taken:
        return Text("Another card came first. Look again before you take.")
    return _TABLE_CHANGED


def _against_late_throw(move: Move, then: State, now: State) -> Text | None:
    ended = now.last_bout if now.bouts == then.bouts + 1 else None
    bout = now.bout if is_same_defence(then, now) else ended
    if bout and bout.room < len(move.cards) <= then.bout.room:
        return Text("Too late: another card took the last place. Yours stays in your hand, unseen.")
    if now.bouts != then.bouts:
        return Text("Too late: the bout is over. Your card stays in your hand, unseen.")
    if bout is None:
        return Text("The attack was transferred, so your card stays in your hand, unseen.")
    if move.cards and fits(then, move.cards[0]) and not fits(now, move.cards[0]):
        return Text("{card} no longer fits, so it stays in your hand, unseen.", card=move.cards[0])
    return None


def check_early(move: Move, seat: int, own: State, ahead: bool) -> None:
    """Raises Problem unless `seat`, which is not due in `own`, may choose `move` now."""
    state = unlent(own)
    if state.turn != seat:
        if move.verb in (Verb.ATTACK, Verb.PASS) and may_raise(state, seat):
            state = lend(state, seat)
        elif move.verb is Verb.ATTACK and ahead and may_throw_in(state, seat):
            state = as_if_due(state, seat)
        else:
            raise Problem(NOT_YOUR_TURN)
    step(state, move)


def is_legal(move: Move, state: State) -> bool:
    try:
        step(state, move)
    except IllegalMove:
        return False
    return True


class Intents:
    def __init__(self) -> None:
        self._waiting: dict[int, list[Intent]] = {}

    def seats(self) -> list[int]:
        return [seat for seat, intents in self._waiting.items() if intents]

    def of(self, seat: int) -> Sequence[Intent]:
        return self._waiting.get(seat, ())

    def add(self, seat: int, intent: Intent) -> None:
        waiting = self._waiting.setdefault(seat, [])
        for other in waiting:
            if other.move == intent.move and other.taken_back:
                other.taken_back = False
                return
            if other.move == intent.move or set(other.move.held) & set(intent.move.held):
                raise Problem(Text("That move is already on its way."))
        waiting.append(intent)

    def remove(self, seat: int, intent: Intent) -> None:
        self._waiting[seat].remove(intent)

    def take_back(self, seat: int, raised_for: Intent | None) -> None:
        """A raised hand is a promise, so its card is still played if the seat due yields to it."""
        self._waiting[seat] = [raised_for] if raised_for else []
        if raised_for:
            raised_for.taken_back = True

    def follow(self, own_state: Callable[[int], State]) -> list[Text]:
        """To be called after each entry. Drops what has lapsed, and gives players the reasons."""
        reasons = []
        for seat in self.seats():
            now = own_state(seat)
            is_yielded_to = now.bout.lent_by is not None and now.turn == seat
            for intent in list(self._waiting[seat]):
                why = why_too_late(intent, now) or _against_waiting(intent.move, seat, now)
                is_stale = intent.by_bot and not is_same_table(intent.chosen_in, now)
                if why or is_stale or (intent.taken_back and not is_yielded_to):
                    self.remove(seat, intent)
                if why and not (intent.by_bot or intent.taken_back):
                    reasons.append(why)
        return reasons


def _against_waiting(move: Move, seat: int, now: State) -> Text | None:
    try:
        check_early(move, seat, now, ahead=True)
    except Problem as problem:
        return problem.text
    return None
