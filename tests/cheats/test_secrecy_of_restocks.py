"""What those who stay and those who left can learn together when a game is played on."""

import math

import pytest

from p2p_durak.deck import shuffle
from p2p_durak.deck.group import ORDER, G, card_point, inverse, mul, mul_each, scalar_bytes
from p2p_durak.table.api.commands import Resign
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game import local_game
from p2p_durak.table.wire.encoding import pack, unpack_any
from p2p_durak.table.wire.entries import Body, Renew, Shuffle, read_signed
from tests.cheats import spy
from tests.cheats.bench import Bench, hidden_cards, scalars_of
from tests.cheats.test_false_stayers import play_on
from tests.cheats.test_secrecy import own_seat, spellings
from tests.table.steps import due, move


def in_play(bench):
    return bench.replica.stage is Stage.PLAY


def keys_of(bench, seats):
    return [scalars_of(bench.game.seats[seat])[0] for seat in seats if seat in bench.game.seats]


def stock_of(replica):
    return [replica.deck.points[position] for position in replica.deck.undrawn]


def decks(log):
    """The author's seat and the deck, for each shuffle of a chain."""
    for entry in map(read_signed, log.items):
        match unpack_any(entry.body, Body):
            case Shuffle(deck=points):
                yield entry.seat, points
            case Renew(deck=shuffled):
                yield entry.seat, shuffled.points


def sent_in(log, honest):
    """Every point of a chain, but for the decks that no honest seat had yet shuffled."""
    sent = {word for item in log.items for word in spy.words_in(pack(item))}
    for seat, deck in decks(log):
        if seat in honest:
            break
        sent -= set(deck)
    return sent


def twice_continued(teams, departures):
    """The bench at the end of each of three chains. Cards are played and drawn in the second."""
    bench = Bench(4, duraks=(0,), deck=36, teams=teams)
    ends = [bench.until(in_play).fork()]
    for departure in departures:
        bench.play_on(*departure).until(lambda bench: bench.replica.state.bouts and in_play(bench))
        ends.append(bench.fork())
    return ends


TABLES = {
    "a stayer": ((2,), "off", [((1,), None), ((0,), None)]),
    "an heir": (
        (3,),
        "pairs",
        [((1,), {0: 0, 1: 3, 2: 2, 3: 3}), ((0,), {0: 2, 1: 3, 2: 2, 3: 3})],
    ),
}


def leaks(name):
    """For each chain: the honest secrets, the cards read by all the rest, and by everyone."""
    (me,), teams, departures = TABLES[name]
    theirs = []
    for bench in twice_continued(teams, departures):
        honest = [s for s in bench.log.seats if bench.log.key_for(s) == bench.keys[me]]
        theirs += keys_of(bench, set(range(4)) - set(honest))
        everyones = keys_of(bench, range(4))
        stock = spy.readable(stock_of(bench.replica), everyones)
        secret = {*stock.values(), *(c for seat in honest for c in hidden_cards(bench.game, seat))}
        assert stock and len(secret) > len(stock)
        sent = sent_in(bench.log, honest)
        yield secret, *({*spy.readable(sent, keys).values()} for keys in (theirs, everyones))


@pytest.mark.parametrize("name", TABLES)
def test_all_the_other_keys_old_and_new_open_neither_the_hand_nor_the_stock(name):
    for secret, read, read_with_every_key in leaks(name):
        assert read and not read & secret
        assert secret <= read_with_every_key


def test_the_same_attack_reads_an_heirs_cards_if_the_seat_keeps_the_leavers_key(monkeypatch):
    bench = Bench(4, duraks=(0,)).until(in_play)
    theirs, leavers = keys_of(bench, range(3)), bench.game.seats[1].secrets

    def read(bench):
        bench.play_on((1,), {0: 0, 1: 3, 2: 2, 3: 3}).until(in_play)
        cards = spy.readable(sent_in(bench.log, (1, 3)), theirs + keys_of(bench, (0, 2))).values()
        return set(cards) & set(hidden_cards(bench.game, 1))

    assert not read(bench.fork())
    fresh = local_game.secrets_for
    monkeypatch.setattr(
        local_game,
        "secrets_for",
        lambda seed, key, game: leavers if key == bench.keys[1] else fresh(seed, key, game),
    )
    assert len(read(bench)) == 6


def followed_by_place(start):
    """Seat 2 renews last. The others guess that its shuffles left each point where it was.

    Gives the cards that they then name as its hand, and how many slots kept their places.
    """
    bench = start.fork().play_on((1,))
    before = spy.readable(start.replica.deck.slots[2], keys_of(start, [2]))
    bench.step()
    known = [*spy.readable(bench.replica.restock.deck, keys_of(bench, [0])).values()]
    bench.step()
    deck, lock = bench.replica.restock.deck, bench.honest()
    named = {known[deck.index(copy)] for copy in lock.points if copy in deck}
    after = spy.readable(bench.replica.deck.slots[2], keys_of(bench, [2]))
    return named, sum(a == b for a, b in zip(before.values(), after.values(), strict=True))


def test_neither_a_cards_place_in_the_deck_nor_when_it_was_drawn_survives(monkeypatch):
    start = Bench(3, duraks=(0,)).until(in_play)
    hand, places = set(hidden_cards(start.game, 2)), 0
    for _ in range(6):
        start.rng.random()
        named, kept = followed_by_place(start)
        assert len(named) == len(hand) and named != hand
        places += kept
    assert places <= 14  # of 36. Chance gives 6, and more than 14 once in 700 times
    monkeypatch.setattr(shuffle, "permutation", lambda size, nonce: list(range(size)))
    assert followed_by_place(start) == (hand, 6)


def dealt(order):
    """A game in which seat 2, the last to shuffle, has put the deck in `order`."""
    bench = Bench(3, duraks=(0,), swap="off").until(lambda bench: bench.log.due == 2)
    (k,), X = keys_of(bench, [2]), bench.replica.deck.points
    Y = mul_each(k, [X[j] for j in order])
    bench.step(Shuffle(mul(k, G), Y, *shuffle.prove(bench.log.context(2), k, X, Y, order, bytes)))
    return bench.until(in_play)


def test_stayers_who_vote_out_an_honest_player_cannot_tell_that_hand_from_the_stock():
    order = list(range(24))
    one = dealt(order)
    held = [one.replica.deck.points.index(slot) for slot in one.replica.deck.slots[2]]
    for mine, spare in zip(held, one.replica.deck.undrawn, strict=False):
        order[mine], order[spare] = spare, mine
    other = dealt(order)
    assert len({*hidden_cards(one.game, 2)} - {*hidden_cards(other.game, 2)}) == 5

    seen = []
    for bench in one, other:
        hand, old = hidden_cards(bench.game, 2), keys_of(bench, range(3))
        secret = {*hand, *spy.readable(stock_of(bench.replica), old).values()}
        sent = sent_in(bench.log, [2])
        bench.play_on((2,))
        start = bench.replica.restock.deck
        new = keys_of(bench.until(in_play), range(2))
        assert not secret & {*spy.readable(sent, [*old[:2], *new]).values()}
        assert secret <= {*spy.readable(sent, old).values()}  # with that player's key it would work
        # They can read the whole pool, which is only the cards that they do not hold.
        unlock = inverse(math.prod(new) % ORDER)
        assert set(mul_each(unlock, bench.replica.deck.points)) == set(map(card_point, secret))
        seen.append((secret, start, bench.replica.state, [len(pack(i)) for i in bench.log.items]))
    assert seen[0] == seen[1]


def test_no_old_or_new_secret_is_in_a_frame_a_trace_a_saved_game_or_a_later_journal(
    seated,
):
    world, secrets, shown = seated(4, "teams=off"), [], []
    stayers, keys = list(world.nodes), {}
    for times in 1, 2, None:
        move(world, 2)
        loser, earlier = due(world), list(secrets)
        for node in stayers:
            seat = own_seat(node)
            assert node.saved.seed in node.disk
            assert not any(secret in node.disk for secret in earlier)
            secrets += [node.saved.seed, seat.secrets[:32], seat.secrets[32:]]
            k = scalars_of(seat)[0]
            if node in keys:
                secrets.append(scalar_bytes(k * inverse(keys[node])))  # t
            keys[node] = k
            shown.append(repr((node.saved, seat, node.game.log.replica.restock)).encode())
        loser.do(Resign())
        stayers.remove(loser)
        if times:
            play_on(world, stayers, times)
    world.run_until(lambda: all(node.view.lobby and node.view.game.outcome for node in world.nodes))

    assert len(set(secrets)) == 3 * (4 + 3 + 2) + 3 + 2
    shown += {frame for _, _, frame in world.sent}
    for node in world.nodes:
        assert node.records[node.game.roster.id].startswith(b"p2p-durak game 3")
        assert not any(seat.secrets for game in node.game.chains for seat in game.seats.values())
        shown += [*node.records.values(), node.disk, repr((node.events(), node.view)).encode()]
        shown += [line.encode() for line in node.trace]
    everything = b"".join(shown)
    assert not [word for secret in secrets for word in spellings(secret) if word in everything]
