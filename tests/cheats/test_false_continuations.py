"""A continuation that does not fit is refused, in a frame or a file, and replies are bounded."""

import itertools

import pytest
from msgspec.structs import replace

from p2p_durak.rules import Phase
from p2p_durak.rules.withdrawal import withdraw
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Reason, Stage
from p2p_durak.table.game.asides import Asides
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import Damaged, Losses, read_record, sealed
from p2p_durak.table.wire.continuation import WentOn
from p2p_durak.table.wire.encoding import Garbled, pack, unpack
from p2p_durak.table.wire.entries import Clash
from p2p_durak.table.wire.statements import Agree, Decline, Stay, state
from tests.cheats.bench import (
    STRANGER,
    agreement_on,
    moment,
    moments,
    restock_moments,
    signed_by,
    snapshot,
)
from tests.cheats.test_saved_games import covered, parts_of

TEAMS = {"seats": 4, "duraks": (0, 2)}


def three():
    """A game of three with its first bout under way."""
    bench = restock_moments()[0].fork()
    bench.game = bench.game.earlier[0]
    bench.game.asides = Asides(bench.log)
    return bench


def refusal(bench, agreement=None, continuation=None):
    continuation = continuation or signed_by(agreement, [*bench.identities, STRANGER])
    before, passed_on = snapshot(bench.fork().replica), list(bench.game.asides)
    with pytest.raises(Garbled) as raised:
        bench.game.continued(continuation)
    assert (snapshot(bench.replica), list(bench.game.asides)) == (before, passed_on)
    return str(raised.value)


def test_the_head_must_be_the_chains_own_at_that_length():
    bench = three()
    log, true = bench.log, agreement_on(bench.log, (1,))
    for lie in (
        {"game": bytes(32)},
        {"head": bytes(32)},
        {"head": log.heads[-2]},
        {"length": log.length - 1},
        {"length": log.length + 1},
        {"length": 2**53 - 1},
    ):
        assert "another history" in refusal(bench, replace(true, **lie))


def test_a_continuation_still_fits_when_the_chain_has_grown():
    bench = three()
    continuation = signed_by(agreement_on(bench.log, (1,)), bench.identities)
    table = bench.fork().game.continued(continuation)[0].log.replica.state.bout
    bench.step()
    assert bench.game.continued(continuation)[0].log.replica.state.bout == table


def test_the_first_bout_must_have_begun():
    bench = three()
    dealing = max(n for n, position in enumerate(bench.log.positions, 1) if position is None)
    for length in 1, dealing:
        assert "no leader" in refusal(bench, agreement_on(bench.log, (1,), length=length))


def test_a_game_that_the_cards_have_ended_does_not_go_on():
    bench = moments(**TEAMS)[-1].fork()
    state = bench.replica.state
    signers = {seat: seat for seat in range(4) if state.is_in_play(seat)}
    agreement = agreement_on(bench.log, state.out[:1], signers)
    assert "nothing left" in refusal(bench, agreement)
    # After a stalemate everyone still has cards, and no withdrawal may start another bout.
    drawn = three().replica.state._replace(phase=Phase.OVER, turn=None)
    assert [withdraw(drawn, (seat,)) for seat in range(3)] == [None] * 3


def test_a_game_that_the_withdrawal_itself_draws_does_not_go_on():
    """The leaver's pass ends the fiftieth idle bout, with cards still on both sides."""
    states = (bench.replica.state for bench in moments(**TEAMS) if bench.replica.state)
    for taking in (each for each in states if each.bout.taken and each.turn is not None):
        after = withdraw(taking._replace(idle_takes=0), (taking.turn,))
        if after and after.idle_takes:
            assert withdraw(taking._replace(idle_takes=49), (taking.turn,)) is None
            return
    raise AssertionError("nobody gets the chance")


@pytest.mark.parametrize("gone", [(), (1, 1), (2, 1), (1, 3), (5,)])
def test_the_seats_gone_are_some_of_the_chains_in_rising_order(gone):
    bench = three()
    assert "seats gone" in refusal(bench, agreement_on(bench.log, gone))


def test_a_seat_cannot_go_twice():
    bench = restock_moments(True)[0].fork().play_on((1, 3), {0: 0, 1: 3, 2: 2})
    assert "seats gone" in refusal(bench, agreement_on(bench.log, (3,), {0: 0, 1: 3, 2: 2}))


@pytest.mark.parametrize("seats", [(), (0,), (2, 0), (0, 0, 2), (0, 2, 5)])
def test_the_stayers_are_exactly_the_other_seats_in_play(seats):
    bench = three()
    true = agreement_on(bench.log, (1,))
    stayers = tuple(replace(true.stayers[seat > 0], seat=seat) for seat in seats)
    assert "not the seats in play" in refusal(bench, replace(true, stayers=stayers))


def test_a_seat_that_is_out_neither_stays_nor_is_withdrawn():
    bench = next(b for b in moments(**TEAMS) if b.log.out and b.replica.stage is Stage.PLAY).fork()
    out, everyone = bench.log.out[0], {seat: seat for seat in range(4)}
    assert "not the seats in play" in refusal(bench, agreement_on(bench.log, (out,), everyone))
    assert bench.play_on(bench.log.out).replica.state.withdrawn == ()


def test_a_stayers_key_is_of_its_own_side():
    bench = moment(Stage.PLAY, **TEAMS)
    for signers in {0: 0, 1: 2, 2: 2, 3: 3}, {0: 1, 2: 2, 3: 3}:
        assert "not of its side" in refusal(bench, agreement_on(bench.log, (1,), signers))
    true = agreement_on(bench.log, (1,))
    stayers = (replace(true.stayers[0], key=STRANGER.key), *true.stayers[1:])
    assert "not of its side" in refusal(bench, replace(true, stayers=stayers))


def test_two_sides_must_be_left():
    for bench in three(), moment(Stage.PLAY, **TEAMS):
        for gone in itertools.combinations(bench.log.seats, 2):
            if bench.replica.seats == 3 or gone in ((0, 2), (1, 3)):
                assert "nothing left" in refusal(bench, agreement_on(bench.log, gone))


def test_what_is_told_names_only_the_seats_that_went_and_no_earlier_bout():
    def is_leading(bench):
        state = bench.replica.state
        return bench.replica.stage is Stage.PLAY and state.bouts and not state.bout.table

    bench = next(filter(is_leading, moments(**TEAMS))).fork()
    agreement = agreement_on(bench.log, (0, 1), {1: 3, 2: 2, 3: 3})
    _, happened = bench.game.continued(signed_by(agreement, bench.identities))
    assert happened == [events.Continued((0,), ((1, 3),), ())]


def forgeries(bench):
    true = signed_by(agreement_on(bench.log, (1,)), bench.identities)
    one, other = true.signatures
    older = agreement_on(bench.log, (1,), length=bench.log.length - 1)
    misused = bench.identities[2].signature("statement", pack(true.agreement))
    for signatures in (), (one,), (one, other, other), (other, one), (one, one), (one, misused):
        yield replace(true, signatures=signatures)
    yield replace(true, agreement=older)


def test_every_stayer_must_have_signed_that_agreement_for_that_purpose():
    bench = three()
    for forged in forgeries(bench):
        assert "sign" in refusal(bench, continuation=forged)
        with pytest.raises(Garbled):
            bench.game.asides.replies.hear_continuation(forged)
    assert not bench.game.asides.replies.continuations()


def test_one_continuation_is_kept_for_each_set_of_this_games_signers():
    bench = three()
    replies, true = bench.game.asides.replies, agreement_on(bench.log, (1,))

    def hear(agreement):
        return replies.hear_continuation(signed_by(agreement, [*bench.identities, STRANGER]))

    strangers = (true.stayers[0], replace(true.stayers[1], key=STRANGER.key))
    assert not hear(replace(true, game=bytes(32)))
    assert not hear(replace(true, stayers=strangers))
    # Junk that one player signs alone must not crowd out the true one.
    junk = [replace(true, length=n, stayers=true.stayers[:1]) for n in range(1, 6)]
    assert list(map(hear, junk)) == [True, False, False, False, False]
    assert hear(true)
    assert not hear(replace(true, length=1))
    assert [kept.agreement for kept in replies.continuations()] == [junk[0], true]


def hear(bench, identity, said):
    return bench.game.asides.replies.hear(state(identity, said), said)


def replies_to(log):
    return Stay(1, agreement_on(log, (1,))), Agree(log.id, bytes(32), ()), Decline(log.id)


def test_a_reply_counts_only_if_a_machine_of_this_game_has_signed_it_for_this_chain():
    bench = three()
    ann, bob, _ = bench.identities
    for said, foreign in zip(replies_to(bench.log), replies_to(moments(2)[0].log), strict=True):
        assert not hear(bench, STRANGER, said)
        assert not hear(bench, ann, foreign)
        with pytest.raises(Garbled):
            bench.game.asides.replies.hear(replace(state(bob, said), key=ann.key), said)
    assert not list(bench.game.asides)


def test_a_machines_first_signature_and_refusal_stand():
    bench = three()
    ann, bob, _ = bench.identities
    _, agree, decline = replies_to(bench.log)
    assert hear(bench, ann, agree) and hear(bench, ann, decline) and hear(bench, bob, agree)
    assert not hear(bench, ann, replace(agree, agreement=b"\1" * 32))
    assert not hear(bench, ann, decline)
    assert bench.game.asides.replies.of(ann.key, Agree) == agree
    assert bench.game.asides.replies.of(bob.key, Decline) is None


def test_a_machine_has_32_offers_which_neither_replays_nor_forgeries_use_up():
    bench = three()
    ann, bob, _ = bench.identities
    offer, agree, _ = replies_to(bench.log)
    assert hear(bench, ann, agree) and hear(bench, ann, replace(offer, serial=5))
    for serial in 4, 5:
        assert not hear(bench, ann, replace(offer, serial=serial))
    late = replace(offer, serial=99)
    with pytest.raises(Garbled):
        bench.game.asides.replies.hear(replace(state(bob, late), key=ann.key), late)
    heard = [hear(bench, ann, replace(offer, serial=serial)) for serial in range(6, 40)]
    assert heard == [True] * 31 + [False] * 3
    assert hear(bench, bob, offer)
    assert len(bench.game.asides) == 3


def told(parts, version=3):
    data = sealed(parts, three().identities[0], version)
    return [event for update in replay(read_record(data)) for event in update.events]


def marked(parts, at, **changes):
    return [*parts[:at], pack(replace(unpack(parts[at], WentOn), **changes)), *parts[at + 1 :]]


def older(bench):
    """All that were asked have signed it, but the entries that follow are not its own."""
    return signed_by(agreement_on(bench.log, (1,), length=bench.log.length - 1), bench.identities)


EDITS = {
    "the mark left out": lambda p, at: [*p[:at], *p[at + 1 :]],
    "the mark repeated": lambda p, at: [*p[: at + 1], *p[at:]],
    "the mark too early": lambda p, at: [*p[: at - 1], p[at], p[at - 1], *p[at + 1 :]],
    "the mark too late": lambda p, at: [*p[:at], p[at + 1], p[at], *p[at + 2 :]],
    "a signature missing": lambda p, at: marked(p, at, continuation=next(forgeries(three()))),
    "another continuation": lambda p, at: marked(p, at, continuation=older(three())),
    "a walk-out from a seat that is not there": lambda p, at: marked(p, at, walked_out=(3,)),
    "a walk-out that the losses lack": lambda p, at: marked(p, at, walked_out=(1,)),
    "an entry of the restock left out": lambda p, at: [*p[: at + 1], *p[at + 2 :]],
    "the continuation left out": lambda p, at: p[:at],
    "an earlier entry repeated at the end": lambda p, at: [*p, p[at - 1]],
    "a cover that says that Cat lost": lambda p, at: covered(p, reason=Reason.CARDS, durak=(2,)),
}


@pytest.mark.parametrize("name", EDITS)
def test_the_saver_cannot_doctor_a_game_that_went_on(name):
    bench = restock_moments()[2]
    parts = parts_of(bench.saved())
    at = len(parts) - bench.log.length
    assert unpack(parts[at], WentOn) and sealed(parts, bench.identities[0], 3) == bench.saved()
    with pytest.raises(Damaged):
        told(EDITS[name](parts, at))


def test_a_seat_that_is_not_there_cannot_walk_out_in_a_mark_even_beside_evidence():
    bench = restock_moments()[0].fork()
    bench.log.hear(bench.entry(b"nonsense"))
    parts = parts_of(bench.saved())
    assert told(parts)
    with pytest.raises(Damaged):
        told(marked(parts, len(parts) - 2, walked_out=(3,)))


def test_a_mark_has_no_place_in_an_older_format():
    parts = parts_of(restock_moments()[0].saved())
    assert any(isinstance(event, events.Continued) for event in told(parts))
    with pytest.raises(Damaged):
        told(parts, version=2)


def with_late_evidence():
    bench = restock_moments()[1].fork()
    bench.game.hear_late(Clash(*(three().entry(body, by=1) for body in (b"a", b"b"))))
    return parts_of(bench.saved())


def test_evidence_that_comes_after_the_game_has_gone_on_is_saved_and_costs_a_loss():
    parts = with_late_evidence()
    assert [event.seat for event in told(parts) if isinstance(event, events.Caught)] == [1]
    assert 1 in unpack(parts[1], Losses).lost and 1 in told(parts)[-1].outcome.lost


def test_a_move_that_comes_after_the_game_has_gone_on_is_not_told():
    bench = restock_moments()[1].fork()
    before = told(parts_of(bench.saved()))
    assert bench.game.hear_late(three().step())
    assert told(parts_of(bench.saved())) == before


def test_evidence_in_an_earlier_chain_stands_whatever_the_cover_says():
    parts = with_late_evidence()
    assert told(covered(parts, reason=Reason.CARDS, durak=(2,))) == told(parts)


def test_a_game_has_fewer_continuations_than_seats():
    """Partners who keep taking each other's seats would otherwise never run out of leavers."""
    bench = restock_moments(True)[0].fork()
    signers = {0: 0, 1: 3, 2: 2, 3: 3}
    while len(bench.log.chains) < 4:
        bench.play_on((1,), signers)
    assert "as many continuations" in refusal(bench, agreement_on(bench.log, (1,), signers))
