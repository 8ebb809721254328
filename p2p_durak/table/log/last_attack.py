"""A saved game's epaulettes, read from its last few moves, since statistics can't replay them all.

Like the cover, this is believed without checking any proof.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from p2p_durak.deck.group import card_point
from p2p_durak.rules import Card, Suit, Verb, pack
from p2p_durak.rules.epaulettes import Epaulettes, sixes
from p2p_durak.table.api.views import Reason
from p2p_durak.table.log.record import Content, Record
from p2p_durak.table.wire.continuation import WentOn
from p2p_durak.table.wire.encoding import Garbled, unframed, unpack, unpack_any
from p2p_durak.table.wire.entries import Body, Entry, MoveBody, Unlock, Yield
from p2p_durak.table.wire.signing import Purpose, Signed

_MARK = b"\x93\xa7went-on"  # how every such frame begins


def epaulettes_in(record: Record) -> Epaulettes | None:
    deck = record.roster.terms.options.deck
    with suppress(Garbled):  # `verify` says what is wrong with such a file
        taken = _last_take(record) if record.outcome.reason is Reason.CARDS else None
        if taken and taken[0] in record.outcome.durak and sixes(deck, taken[1], None):
            cards = sixes(deck, taken[1], _trump(record))
            return Epaulettes(taken[0], cards) if cards else None
    return None


def _last_take(record: Record) -> tuple[int, set[Card]] | None:
    """Who took the last bout, and its unbeaten cards. None if it was beaten off.

    Until a take, an attack that follows no yield is made only when all else is beaten. So the
    unbeaten cards are among the last such attack before the take, and what was added to it.
    """
    taker, laid, beaten = None, set[int](), set[int]()
    # The deal comes before any move, so every move has an entry before it.
    for (entry, move), (earlier, before) in pairwise(_latest_first(record)):
        if not isinstance(move, MoveBody):
            continue
        if move.verb is Verb.TAKE:
            taker = entry.seat
        elif move.verb is Verb.BEAT and taker is None:
            return None
        elif move.verb is Verb.BEAT:
            beaten.update(move.cards[:1])
        elif move.verb in (Verb.ATTACK, Verb.TRANSFER):
            laid.update(move.cards)
        follows = (earlier.game, earlier.index + 1) == (entry.game, entry.index)
        is_in_turn = not (follows and isinstance(before, Yield))
        if move.verb is Verb.ATTACK and taker is not None and is_in_turn:
            return taker, set(map(Card, laid - beaten))
    return None


def _trump(record: Record) -> Suit | None:
    """The turned card is the only one that an unlock leaves with no layer on it."""
    cards = {card_point(card): card for card in pack(record.roster.terms.options.deck)}
    unlocks = (body for _, body in _latest_first(record) if isinstance(body, Unlock))
    return next((cards[p].suit for body in unlocks for p in body.points if p in cards), None)


def _latest_first(record: Record) -> Iterator[tuple[Entry, Body]]:
    """Each entry and its body, less those that came after the head at which play went on."""
    frames = list(unframed(record.frames))
    marks = (unpack(frame, WentOn) for frame in frames if frame.startswith(_MARK))
    agreed = [mark.continuation.agreement for mark in marks]
    lengths = {agreement.game: agreement.length for agreement in agreed}
    for frame in reversed(frames):
        content = unpack_any(frame, Content)
        if isinstance(content, Signed) and content.purpose is Purpose.ENTRY:
            entry = unpack(content.payload, Entry)
            if entry.index < lengths.get(entry.game, entry.index + 1):
                yield entry, unpack_any(entry.body, Body)
