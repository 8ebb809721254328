"""Forged hand-overs and acceptances. Seats 0 and 2 are partners, and seat 2 is leaving."""

import pytest
from msgspec.structs import replace

from p2p_durak.deck.group import ORDER
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Reason, Stage
from p2p_durak.table.game import handover
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.keys import seal
from p2p_durak.table.wire.encoding import Garbled, unpack_any
from p2p_durak.table.wire.entries import Acceptance, Aside, Handover, Heir, Notice, StopWaiting
from p2p_durak.table.wire.signing import Purpose, labelled
from tests.cheats.bench import STRANGER, Bench, moment, restock_moments
from tests.cheats.rogue import Rogue, Trick, table


@pytest.fixture
def bench():
    return moment(Stage.PLAY, 4)


def sealed_for(game, of, heir, secrets, **changes):
    after, player = game.log.holder(of).after, game.roster.first.players[heir]
    sealed = seal(secrets, player.nonce, labelled("handover", game.id, bytes([of]), after))
    return replace(Handover(game.id, of, after, player.key, sealed), **changes)


def offer(bench, heir=0, secrets=None, **changes):
    return sealed_for(bench.game, 2, heir, secrets or bench.game.seats[2].secrets, **changes)


def heard(bench, aside, by=2):
    return bench.game.asides.hear(bench.identities[by].sign(Purpose.ASIDE, aside))


def test_a_true_hand_over_passes_the_seat_on(bench):
    assert heard(bench, offer(bench))
    seat, accepted = handover.take_over(bench.game, bench.seeds[0], offer(bench))
    assert seat.secrets == bench.game.seats[2].secrets
    assert bench.log.hear(bench.notice(2, accepted)) == [events.TakenOver(2, 0)]


FALSE_ACCEPTANCES = {
    "an opponent's": lambda b: b.acceptance(2, by=1),
    "the leaver's own": lambda b: b.acceptance(2, by=2),
    "a stranger's": lambda b: STRANGER.sign(Purpose.ASIDE, accepting(b)),
    "signed by the leaver for the partner": lambda b: replace(b.acceptance(2, 2), key=b.keys[0]),
    "of another game": lambda b: b.acceptance(2, 0, game=bytes(32)),
    "of another seat": lambda b: b.acceptance(2, 0, seat=0),
    "of an earlier place": lambda b: b.acceptance(2, 0, after=b.log.id),
    "signed for another purpose": lambda b: b.identities[0].sign(Purpose.CHAT, accepting(b)),
}


def accepting(bench):
    return Acceptance(bench.log.id, 2, bench.log.holders[2].after)


@pytest.mark.parametrize("name", FALSE_ACCEPTANCES)
def test_a_notice_with_a_false_acceptance_is_a_resignation(bench, name):
    assert bench.log.hear(bench.notice(2, FALSE_ACCEPTANCES[name](bench))) == [events.Resigned(2)]


def test_a_seat_never_goes_back_to_a_key_that_left_it(bench):
    bench.log.hear(bench.notice(2, bench.acceptance(2, by=0)))
    back = bench.notice(2, bench.acceptance(2, by=2), by=0)
    assert bench.log.hear(back) == [events.Resigned(2)]


def test_partners_who_leave_at_the_same_moment_may_each_take_the_other_seat(bench):
    crossed = [bench.notice(seat, bench.acceptance(seat, by=2 - seat)) for seat in (0, 2)]
    told = [event for notice in crossed for event in bench.log.hear(notice)]
    assert told == [events.TakenOver(0, 2), events.TakenOver(2, 0)]


def handed_over():
    """Seat 0, which is due, now belongs to the player of seat 2."""
    bench = Bench(4)
    bench.log.hear(bench.notice(0, bench.acceptance(0, by=2)))
    return bench


def test_after_a_hand_over_evidence_convicts_the_key_that_signed():
    for signer, body in (0, handed_over().honest()), (2, b"nonsense"):
        bench = handed_over()
        entry = bench.entry(body, by=signer, seat=0, after=bench.log.holders[0].after)
        assert [caught.seat for caught in bench.log.hear(entry)] == [signer]
        assert bench.log.outcome().durak == (signer,)


def test_an_heir_may_write_for_both_seats_without_clashing():
    bench = handed_over().until(lambda bench: bench.replica.stage is Stage.OFFER)
    log = Bench(4).log
    for item in bench.log.items:
        log.hear(item)
    assert (log.head, log.charges) == (bench.log.head, {})


def test_secrets_that_are_not_the_seats_own_are_not_accepted():
    # Until a seat has made a call, there is no b to hold it to.
    deals = (Bench(4, seed).until(lambda b: b.replica.state) for seed in range(20))
    bench = next(bench for bench in deals if 2 in bench.replica.calls.blinded)
    true, theirs = bench.game.seats[2].secrets, bench.game.seats[1].secrets
    wrapped = (int.from_bytes(true[:32], "little") + ORDER).to_bytes(32, "little")
    for secrets in (
        theirs[:32] + true[32:],
        true[:32] + theirs[32:],
        wrapped + true[32:],
        true + b"\0",
    ):
        assert handover.take_over(bench.game, bench.seeds[0], offer(bench, secrets=secrets)) is None


def test_zero_is_no_secret_even_before_the_seat_has_published_anything():
    bench = Bench(4)
    true, big = bench.game.seats[2].secrets, ORDER.to_bytes(32, "little")
    assert Seat(2, true, bench.replica).is_sound()
    for bad in bytes(32), big:
        for secrets in bad + true[32:], true[:32] + bad:
            assert not Seat(2, secrets, bench.replica).is_sound()


def test_sealed_secrets_open_only_for_their_addressee_and_place(bench):
    to_opponent = offer(bench, to=bench.keys[1])
    assert handover.take_over(bench.game, bench.seeds[1], to_opponent) is None
    for changes in {"after": bytes(32)}, {"sealed": b""}, {"sealed": bytes(112)}:
        assert handover.take_over(bench.game, bench.seeds[0], offer(bench, **changes)) is None


def test_an_aside_that_does_not_bear_on_the_game_is_not_kept(bench):
    assert heard(bench, offer(bench, heir=1)) is None
    assert heard(bench, offer(bench, heir=2)) is None
    assert heard(bench, offer(bench), by=1) is None
    for changes in {"game": bytes(32)}, {"after": bytes(32)}, {"seat": 5}:
        assert heard(bench, replace(offer(bench), **changes)) is None
        assert heard(bench, replace(accepting(bench), **changes)) is None
    assert heard(bench, StopWaiting(bench.log.id, bench.log.heads[-2])) is None
    assert bench.game.asides.hear(STRANGER.sign(Purpose.ASIDE, accepting(bench))) is None
    with pytest.raises(Garbled):
        bench.game.asides.hear(replace(bench.acceptance(2, by=2), key=bench.keys[0]))
    assert not bench.game.asides


def test_an_aside_is_kept_once(bench):
    for aside in offer(bench), accepting(bench), StopWaiting(bench.log.id, bench.log.head):
        assert heard(bench, aside) == aside
        assert heard(bench, aside) is None


@pytest.mark.parametrize("gone", ["the leaver has resigned", "the partner has", "it has left"])
def test_no_seat_is_offered_by_or_to_a_player_who_has_gone(bench, gone):
    offered = offer(bench)
    accepted = bench.acceptance(0, by=2) if gone == "it has left" else None
    bench.log.hear(bench.notice(2 if "leaver" in gone else 0, accepted))
    assert heard(bench, offered) is None


def partner_of(rogue):
    key = rogue.game.roster.keys[(rogue.seat + 2) % 4]
    return next(node for node in rogue.others if node.key == key)


def test_an_honest_partner_cannot_be_saddled_with_a_seat():
    """Holding a seat without its true keys, they could be made to sign a false proof."""

    def false_secrets(r):
        aside = sealed_for(r.game, r.seat, (r.seat + 2) % 4, b"\1".ljust(32, b"\0") * 2)
        return r.identity.sign(Purpose.ASIDE, aside)

    world = table(4, kinds={1: Rogue})
    rogue = world.nodes[1]
    rogue.trick = Trick(lambda r: len(r.replica.deck.keys) == 4, false_secrets, "")
    world.run_until(lambda: rogue.struck_at)
    log, seat, partner = rogue.log, rogue.seat, partner_of(rogue)
    rogue.peer = None
    world.run_for(0.2)
    asides = [unpack_any(s.payload, Aside) for s in partner.game.asides]
    assert [type(aside) for aside in asides] == [Handover]

    notice = Notice(log.id, seat, log.holders[seat].after, Heir(partner.key, bytes(64)))
    rogue.tell(partner, rogue.identity.sign(Purpose.NOTICE, notice))
    world.run_until(world.all_ended, 10)
    for node in rogue.others:
        assert node.events(events.Ended)[0].outcome.reason is Reason.RESIGNED
        assert not node.events(events.TakenOver | events.Caught)


def test_a_seal_that_does_not_open_hands_over_no_seat_even_one_that_has_no_key_yet():
    bench = restock_moments(True)[0].fork().play_on((2,), {0: 0, 1: 3, 2: 0, 3: 3})
    assert 2 not in bench.replica.deck.keys
    assert handover.take_over(bench.game, bench.seeds[0], offer(bench, sealed=bytes(112))) is None
