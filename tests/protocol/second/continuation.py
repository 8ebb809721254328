"""The fit, the withdrawal and the restock of protocol/continuation.md.

`game` is always a copy of the earlier chain's `Game` as it stood at the position.
"""

from tests.protocol.second import deck
from tests.protocol.second.stages import need


def in_play(game):
    return [s for s in range(game.n) if game.size[s] or (game.stock and s not in game.withdrawn)]


def withdraw(game, gone, stayers):
    """Raises Invalid unless rules 2, 3, 4 and 6 of the fit hold."""
    need(game.leader is not None and not game.is_over())
    need(gone and gone == sorted(set(gone) & set(game.seats)))
    leavers = {s for s in in_play(game) if s in gone and s not in stayers}
    need(stayers == [s for s in in_play(game) if s not in leavers])

    game.undo()
    if game.table:
        game.goes_on()
    game.seats = stayers
    game.withdrawn |= leavers
    game.emptied = [s for s in game.emptied if s not in leavers]
    for seat in leavers:
        game.public[seat], game.size[seat], game.owed[seat] = set(), 0, 0
    for seat in set(gone) & set(stayers):
        game.K[seat], game.slots[seat] = None, []
        game.owed[seat] = game.size[seat] - len(game.public[seat])

    if game.table is None:
        need(not game.is_decided())
        game.find_leader(game.round(game.leader))
    elif game.table.defender in leavers:
        game.lose_defender()
    elif not game.goes_on():
        game.end_bout()
    need(not game.is_over() and len({min(game.side(s)) for s in in_play(game)}) > 1)


def renew(game, seat):
    key, hand, shuffled = yield from game.entry(seat, "renew")
    need((hand is None) == (not game.slots[seat]))
    if hand is not None:
        ratio, proof, slots = hand
        need(deck.renew_key(game.context, game.K[seat], ratio, key, proof))
        need(deck.shuffled("renew-slots", game.context, ratio, game.slots[seat], *slots))
    need(deck.shuffled("renew-deck", game.context, key, game.deck, *shuffled))
    game.K[seat], game.deck = key, list(shuffled[0])
    game.slots[seat] = list(hand[2][0]) if hand else []


def restock(game):
    game.deck = [deck.point("card", c) for c in game.cards if c not in game.seen]
    for seat in game.seats:
        yield from renew(game, seat)

    copies = [(seat, slot) for seat in game.seats for slot in game.slots[seat]]
    for seat in game.seats:
        if others := [i for i, (owner, _) in enumerate(copies) if owner != seat]:
            points, proof = yield from game.entry(seat, "lock")
            A = [copies[i][1] for i in others]
            need(deck.lock(game.context, game.K[seat], A, points, proof))
            for i, locked in zip(others, points, strict=True):
                copies[i] = (copies[i][0], locked)

    struck = {copy for _, copy in copies}
    game.deck = [point for point in game.deck if point not in struck]
    owners = dict(enumerate(s for s in game.seats for _ in range(game.owed[s])))
    game.stock = [None if p is None else len(owners) + i for i, p in enumerate(game.stock)]
    yield from game.draw(owners, 0)


def run(game):
    if any(game.owed) or len(game.stock) > 1:
        yield from restock(game)
    yield from game.bouts()
