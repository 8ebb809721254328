"""Every trick in a restock convicts its author, and leaves the honest replica as it was."""

import pytest
from msgspec import Struct
from msgspec.structs import asdict, replace

from p2p_durak.deck.group import IDENTITY, BadProof, G, add
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game.asides import partners
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record
from p2p_durak.table.wire.entries import Acceptance, Clash, Lock, Renew, read_signed
from tests.cheats.bench import restock_moments, snapshot
from tests.cheats.test_log import ignored
from tests.cheats.with_the_restock import INHERITING, LOCKING, RENEWING, Forger
from tests.deck.points import ORDER_8

# Whether there is an heir, and how many entries have been written.
FIRST_RENEW, LAST_RENEW, FIRST_LOCK, LAST_LOCK = ((False, written) for written in range(4))
HEIRS_RENEW, HEIRS_LOCK = (True, 1), (True, 5)
CASES = [
    pytest.param(forge, moment, id=f"{name}, at {moment[1] + 1}")
    for tricks, moments in (
        (RENEWING, (FIRST_RENEW, LAST_RENEW)),
        (INHERITING, (HEIRS_RENEW,)),
        (LOCKING, (FIRST_LOCK, LAST_LOCK, HEIRS_LOCK)),
    )
    for name, forge in tricks.items()
    for moment in moments
]


def at(moment):
    heir, written = moment
    return restock_moments(heir)[written].fork()


def check_convicts(bench, body):
    before, entry = bench.fork(), bench.entry(body)
    (caught,) = bench.log.hear(entry)
    assert caught.key == entry.key and "not made again honestly" in str(caught.what)
    assert snapshot(bench.replica) == snapshot(before.replica)
    assert bench.log.heads == before.log.heads
    assert bench.log.outcome().durak == (bench.keys.index(entry.key),)


@pytest.mark.parametrize(
    "moment", [FIRST_RENEW, LAST_RENEW, FIRST_LOCK, LAST_LOCK, HEIRS_RENEW, HEIRS_LOCK]
)
def test_the_forgers_tools_make_a_valid_entry_when_they_are_used_honestly(moment):
    bench = at(moment)
    f = Forger(bench.game)
    if moment in (FIRST_LOCK, LAST_LOCK, HEIRS_LOCK):
        body = f.locked(f.true.points)
    else:
        body = replace(f.with_slots(f.slots) if f.slots else f.true, deck=f.with_deck(f.deck).deck)
    bench.log.hear(bench.entry(body))
    assert (bench.log.length, bench.log.charges) == (moment[1] + 2, {})


@pytest.mark.parametrize(("forge", "moment"), CASES)
def test_cheat_is_convicted(forge, moment):
    bench = at(moment)
    check_convicts(bench, forge(Forger(bench.game)))


def altered(body, change):
    """`body` with each of its points and lists in turn replaced by each of `change(it)`."""
    for name, value in asdict(body).items():
        wrong = altered(value, change) if isinstance(value, Struct) else change(value)
        yield from (replace(body, **{name: each}) for each in wrong)


@pytest.mark.parametrize(("moment", "lists"), [(LAST_RENEW, 7), (HEIRS_RENEW, 3), (LAST_LOCK, 2)])
def test_a_list_of_the_wrong_length_convicts_wherever_it_is(moment, lists):
    def resized(items):
        return [(), items[:-1], (*items, items[-1])] if isinstance(items, tuple) else []

    bodies = list(altered(at(moment).honest(), resized))
    assert len(bodies) == 3 * lists
    for body in bodies:
        check_convicts(at(moment), body)


@pytest.mark.parametrize(("moment", "parts"), [(LAST_RENEW, 9), (HEIRS_RENEW, 4), (LAST_LOCK, 2)])
def test_a_bad_point_or_scalar_convicts_wherever_it_is(moment, parts):
    def spoilt(value):
        bad = (IDENTITY, add(G, ORDER_8), b"") if value else ()
        return [(*value[:-1], each) if isinstance(value, tuple) else each for each in bad]

    bodies = list(altered(at(moment).honest(), spoilt))
    assert len(bodies) == 3 * parts
    for body in bodies:
        check_convicts(at(moment), body)


@pytest.mark.parametrize("moment", [LAST_RENEW, LAST_LOCK])
def test_the_saved_game_holds_the_evidence(moment):
    bench = at(moment)
    forge = next(iter((RENEWING if moment == LAST_RENEW else LOCKING).values()))
    check_convicts(bench, forge(Forger(bench.game)))
    told = [event for update in replay(read_record(bench.saved())) for event in update.events]
    assert [event.seat for event in told if isinstance(event, events.Caught)] == [2]


def test_nobody_renews_or_locks_once_the_pool_is_made():
    bodies = [at(moment).honest() for moment in (FIRST_RENEW, FIRST_LOCK)]
    assert list(map(type, bodies)) == [Renew, Lock]
    drawing = next(b for b in restock_moments(True) if b.replica.stage is Stage.DEAL)
    for start in drawing, restock_moments()[-1]:
        for body in bodies:
            bench = start.fork()
            (caught,) = bench.log.hear(bench.entry(body))
            assert "wrong kind" in str(caught.what)
            assert snapshot(bench.replica) == snapshot(start.replica)


def test_a_seat_with_no_copies_to_lock_is_skipped():
    bench = at((True, 0)).play_on((1, 2, 3), {0: 0, 1: 3})
    bench.until(lambda bench: bench.replica.restock is None)
    assert [read_signed(item).seat for item in bench.log.items] == [0, 1, 1]


def test_someone_who_has_gone_cannot_end_the_continuation():
    bench = at(FIRST_RENEW)
    one, other = (bench.entry(body, by=1) for body in (b"a", b"b"))
    for_the_seat_due = bench.entry(bench.honest(), by=1, seat=0)
    for message in one, for_the_seat_due, Clash(one, other), bench.notice(1), bench.notice(0, by=1):
        assert ignored(bench, message)
    assert bench.log.hear(Clash(*(bench.entry(body, by=2) for body in (b"a", b"b"))))


def test_a_withdrawn_partner_is_offered_no_seat():
    bench = at((True, 0))
    assert partners(bench.log, 0) == [bench.keys[2]]
    assert partners(bench.play_on((2,), {0: 0, 1: 3, 3: 3}).log, 0) == []


def test_a_seat_that_was_inherited_is_not_given_back_to_the_leaver():
    bench = at(HEIRS_RENEW)
    assert ignored(bench, bench.entry(bench.honest(), by=1))
    assert ignored(bench, bench.notice(1))
    assert bench.log.hear(bench.notice(3, bench.acceptance(3, by=1))) == [events.Resigned(3)]


def test_a_stayer_cannot_give_notice_for_its_own_seat_if_that_is_no_stayer():
    """Such a key is in the chain as the signer of its partner's seat."""
    bench = restock_moments(True)[0].fork()
    bench.play_on((1, 3), {0: 0, 1: 3, 2: 2})
    assert ignored(bench, bench.notice(3))
    assert bench.game.asides.hear(bench.acceptance(3, by=3)) is None
    assert isinstance(bench.game.asides.hear(bench.acceptance(1, by=3)), Acceptance)
    assert bench.log.hear(bench.notice(1, by=3)) == [events.Resigned(1)]


def test_a_hand_whose_key_is_not_known_is_never_renewed_unproved():
    bench = at(FIRST_RENEW)
    seat, body = bench.log.due, bench.honest()
    slots = bench.replica.deck.slots[seat]
    with pytest.raises(BadProof):
        bench.replica.restock.renew(bench.log.context(seat), seat, None, slots, body)
