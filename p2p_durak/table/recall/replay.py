"""A saved game as its saver saw it, with their own cards put back, and a solo game's bots'."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from p2p_durak.rules import Card, Move, State, View, pack
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Event, Update
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.replay import steps
from p2p_durak.table.log.record import Record
from p2p_durak.table.recall.hands import Hands
from p2p_durak.words import Text

_MISFIT = Text("The file with your hand does not fit this game.")


class Decision(NamedTuple):
    at: int  # the update that tells of the move
    view: View  # what the player knew just before it
    move: Move


@dataclass(frozen=True, slots=True)
class Recalled:
    updates: list[Update]
    why_no_hand: Text | None  # set if the updates are a spectator's

    def decisions(self) -> Iterator[Decision]:
        """Each move of a bout that the player made, for their own seat or a partner's."""
        for at, (before, update) in enumerate(pairwise(self.updates), 1):
            view = before.view.game.my_turn if before.view.game else None
            for event in update.events:
                if view and isinstance(event, events.Moved) and event.seat == view.seat:
                    yield Decision(at, view, event.move)


class _Misfit(Exception):
    """The cards cannot be those that were drawn in this game."""


def recall(record: Record, hands: Hands | Text) -> Recalled:
    """`hands` may be the reason that there are none. Raises Damaged as `replay` does.

    No hand is shown unless it fits the game from its first entry to its last.
    """
    saver = record.cover.saver
    if saver not in record.roster.keys:
        hands = Text("This game was saved by a spectator.")
    elif isinstance(hands, Hands) and (hands.game, hands.player) != (record.roster.id, saver):
        hands = Text("The file with the hand is from another game or another player.")
    public, own = [], []
    for game, update in steps(record):
        public.append(update)
        if isinstance(hands, Hands):
            try:
                own.append(_as_held(update, game, hands))
            except _Misfit:
                hands = _MISFIT
    if not any(update.view.game and update.view.game.state for update in public):
        return Recalled(public, Text("The game ended before the first lead."))
    if isinstance(hands, Text):
        return Recalled(public, hands)
    if not any(update.view.game and update.view.game.views for update in own):
        return Recalled(public, _MISFIT)
    return Recalled(own, None)


def _as_held(update: Update, game: LocalGame, hands: Hands) -> Update:
    shown, position = update.view.game, game.log.replica.position()
    if shown is None or position is None:
        return update
    me, state = game.roster.keys.index(hands.player), position.state
    views, open_hands, latest, held = {}, {}, {}, set[Card]()
    is_alone = game.roster.hosts == [hands.player]
    for seat, slots in enumerate(position.slots):
        cards = hands.drawn.get((game.id, seat))
        is_own = seat == me or game.log.key_for(seat) == hands.player
        # The file stops short if entries came after the keys were erased.
        if not (is_own or is_alone) or cards is None or len(cards) < len(slots):
            continue
        cards = cards[: len(slots)]
        _check(cards, state, state.hands[seat].hidden - position.owed.count(seat), held)
        held.update(set(cards) - state.seen)
        turned = [card for d in state.draws if d.seat == seat for card in d.cards if card]
        latest[seat] = (*cards[game.log.replica.deck.fresh[seat] :], *turned)
        seen = View.build(state, seat, cards, latest[seat], game.log.replica.past)
        if is_own:
            views[seat] = seen
        else:
            open_hands[seat] = seen.hand
    own = tuple(seat for seat in views if game.log.key_for(seat) == hands.player)

    def told(event: Event) -> Event:
        if isinstance(event, events.Dealt) and me in own:
            return replace(event, hand=latest[me])
        if isinstance(event, events.Drew) and event.seat in own:
            return replace(event, cards=latest[event.seat])
        return event

    shown = replace(shown, seat=me, own=own, views=views, open_hands=open_hands)
    view = replace(update.view, game=shown)
    return Update(tuple(map(told, update.events)), view)


def _check(cards: tuple[Card, ...], state: State, hidden: int, elsewhere: set[Card]) -> None:
    """The count goes wrong once the seat plays a card that is not here, or another shows one."""
    unseen = set(cards) - state.seen
    is_sound = len(set(cards)) == len(cards) and set(cards) <= set(pack(state.options.deck))
    if not is_sound or len(unseen) != hidden or unseen & elsewhere:
        raise _Misfit
