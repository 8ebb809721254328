"""The log's and the replica's own checks, each with a message that only it stops."""

import itertools

import pytest
from msgspec.structs import replace

from p2p_durak.deck import holding
from p2p_durak.deck.group import card_point
from p2p_durak.rules import SWAP, Verb
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Reason, Stage
from p2p_durak.table.wire import entries
from p2p_durak.table.wire.encoding import Garbled, unpack_any
from p2p_durak.table.wire.entries import (
    Body,
    Choose,
    Clash,
    Cut,
    DeckOffer,
    Entry,
    Yield,
    read_signed,
)
from p2p_durak.table.wire.signing import Purpose
from tests.cheats.bench import (
    STRANGER,
    Bench,
    house_moments,
    moment,
    moments,
    raised_moments,
    restock_moments,
    scalars_of,
    snapshot,
)

TEAMS = {"seats": 4, "duraks": (0, 2)}


def charge(bench, message):
    """What the one player convicted by `message` is charged with. The replica stays as it was."""
    before = snapshot(bench.fork().replica)
    (caught,) = bench.log.hear(message)
    assert isinstance(caught, events.Caught)
    assert caught.key == (message.one if isinstance(message, Clash) else message).key
    assert bench.log.outcome().durak == (caught.seat,)
    assert snapshot(bench.replica) == before
    return str(caught.what)


def ignored(bench, message):
    before = bench.fork().log
    told = bench.log.hear(message)
    after = (bench.log.heads, bench.log.notices, bench.log.charges)
    return told is None and after == (before.heads, before.notices, before.charges)


def kinds_of_entry():
    """For each kind of body, a moment at which it is due and a true one."""
    found = {}
    rare = restock_moments(), house_moments(), raised_moments()
    for history in moments(2), moments(**TEAMS)[:2], *rare:
        for before, after in itertools.pairwise(history):
            body = unpack_any(read_signed(after.log.items[-1]).body, Body)
            found.setdefault(type(body), (before, body))
    return found


def misplaced(bench, body):
    """The charge for writing `body`. A yield gets a true hand, so that only its stage is wrong."""
    body = bench.yielding(bench.log.due) if isinstance(body, Yield) else body
    return charge(bench.fork(), bench.entry(body))


def test_each_kind_of_entry_convicts_at_every_other_stage():
    kinds = kinds_of_entry()
    assert len(kinds) == len(Body.__args__)
    for (before, _), (_, body) in itertools.permutations(kinds.values(), 2):
        if before.replica.stage is not Stage.PLAY or not isinstance(body, entries.MoveBody | Yield):
            assert "wrong kind" in misplaced(before, body)


def test_a_refill_takes_no_move_or_call():
    refill = next(b for b in moments(2) if b.replica.state and b.replica.stage is Stage.DEAL)
    for before, body in kinds_of_entry().values():
        if before.replica.stage is not Stage.DEAL:
            assert "wrong kind" in misplaced(refill, body)


@pytest.mark.parametrize("dealer", [1, 3, 5])
def test_the_losing_team_cannot_make_someone_else_deal(dealer):
    bench = Bench(**TEAMS)
    assert "losing team" in charge(bench, bench.entry(Choose(dealer)))


def test_the_last_card_is_still_inside_the_deck():
    bench = moment(Stage.CUT)
    assert bench.log.hear(bench.entry(Cut(23))) == [events.CutAnswered(1, True)]


def swap(just_drawn):
    """A swap by a seat that holds the trump, with a true proof over the slots that include it."""
    for seed in range(40):
        bench = Bench(2, seed, duraks=(0,)).until(lambda bench: bench.replica.state)
        while bench.replica.state.stock:
            state, seat = bench.replica.state, bench.log.due
            six, mine = state.lowest_trump, bench.game.seats[seat]
            holds = bench.replica.stage is Stage.SWAP and six in mine.view(state).hand
            # Another seat's hidden draw must not pass for this one's.
            telling = just_drawn or len(state.draws) == 2
            if holds and telling and (six in mine.latest_draw(state)) is just_drawn:
                slots = bench.replica.deck.slots[seat][
                    bench.replica.deck.fresh[seat] * just_drawn :
                ]
                k, context = scalars_of(mine)[0], bench.log.context(seat)
                proof = holding.prove(context, k, card_point(six), slots, bytes)
                return bench, bench.entry(entries.MoveBody(Verb.SWAP, (), (proof,)))
            bench.step()
    raise AssertionError("nobody gets the chance")


def test_a_trump_just_drawn_can_be_swapped():
    bench, entry = swap(just_drawn=True)
    assert SWAP in bench.game.seat_view(bench.log.due).legal
    assert [type(event) for event in bench.log.hear(entry)] == [events.Swapped]


def test_a_trump_held_since_the_deal_cannot_be_swapped_after_a_refill():
    bench, entry = swap(just_drawn=False)
    assert SWAP not in bench.game.seat_view(bench.log.due).legal
    assert "just drawn" in charge(bench, entry)


def test_an_entry_after_the_end_convicts():
    bench = moments(2)[-1].fork()
    assert "out of turn" in charge(bench, bench.entry(DeckOffer(None), by=1))


def test_an_entry_for_a_seat_that_is_not_there_convicts():
    bench = moment(Stage.OFFER)
    assert "out of turn" in charge(bench, bench.entry(DeckOffer(None), seat=5))


def test_the_seat_due_cannot_write_at_an_earlier_index():
    bench = moment(Stage.OFFER)
    entry = bench.entry(DeckOffer(None), index=2, previous=bench.log.heads[1])
    assert "out of turn" in charge(bench, entry)
    assert bench.log.outcome().head == bench.log.heads[1]


def test_nobody_else_can_write_for_the_seat_due():
    bench = moment(Stage.OFFER)
    entry = bench.entry(DeckOffer(None), by=1, seat=0, after=bench.log.holders[0].after)
    assert "own next one" in charge(bench, entry)


def test_an_entry_on_a_history_that_we_lack_proves_nothing():
    bench = moment(Stage.OFFER)
    for changes in {"index": 0}, {"index": 4}, {"index": 2**53 - 1}, {"previous": bytes(32)}:
        assert ignored(bench, bench.entry(DeckOffer(None), **changes))


def test_an_honest_entry_that_comes_early_or_from_another_branch_blames_nobody():
    one, other = Bench(), Bench()
    other.rng.random()
    for bench in one, other:
        bench.step()
    reply = other.step()
    assert ignored(Bench(), reply)
    assert ignored(one, reply)


def test_an_entry_of_another_game_or_by_a_stranger_is_ignored():
    bench = moment(Stage.OFFER)
    assert ignored(bench, bench.entry(DeckOffer(None), game=bytes(32)))
    assert ignored(bench, STRANGER.sign(Purpose.ENTRY, read_signed(bench.entry(DeckOffer(None)))))


@pytest.mark.parametrize("purpose", sorted(set(Purpose) - {Purpose.ENTRY, Purpose.NOTICE}))
def test_what_was_signed_for_another_purpose_is_no_entry_or_notice(purpose):
    bench = moment(Stage.OFFER)
    for true in bench.entry(DeckOffer(None)), bench.notice(0):
        signed = bench.identities[0].sign(purpose, read_signed(true))
        for message in signed, replace(signed, purpose=true.purpose):
            with pytest.raises(Garbled):
                bench.log.hear(message)


def test_a_second_signature_on_the_same_entry_is_no_clash():
    bench = moment(Stage.OFFER)
    true = bench.log.items[0]
    assert ignored(bench, replace(true, signature=bytes(64)))
    assert true.digest == replace(true, signature=bytes(64)).digest


def test_a_clash_needs_two_true_signatures_by_one_player_for_one_place_in_this_game():
    bench = moment(Stage.OFFER)
    one, other = bench.entry(DeckOffer(None)), bench.entry(DeckOffer(1))
    forged, theirs = replace(other, signature=one.signature), bench.entry(DeckOffer(1), by=1)
    for pair in (one, one), (one, forged), (forged, one), (one, theirs), (one, bench.log.items[0]):
        with pytest.raises(Garbled):
            bench.log.hear(Clash(*pair))
    foreign = bench.entry(DeckOffer(1), game=bytes(32))
    assert ignored(bench, Clash(one, foreign))
    assert ignored(bench, Clash(foreign, one))
    assert "two different" in charge(bench, Clash(one, other))


def test_a_clash_convicts_without_the_history_behind_it():
    far = {"index": 99, "previous": bytes(32)}
    bench = Bench()
    one, other = (bench.entry(b"", by=1, after=bytes([n]) * 32, **far) for n in (1, 2))
    assert "two different" in charge(bench, Clash(one, other))


def test_two_notices_for_one_place_convict():
    bench = moment(Stage.OFFER)
    bench.log.hear(bench.notice(1))
    after = bench.log.holders[1].after
    hedged = moment(Stage.OFFER).notice(1, bench.acceptance(0, 0), after=after)
    assert "two different" in charge(bench, hedged)


def test_playing_on_after_resigning_convicts():
    bench = moment(Stage.OFFER)
    bench.log.hear(bench.notice(1))
    bench.step()
    assert "two different" in charge(bench, bench.entry(Cut(0)))


def test_a_notice_counts_once_and_only_for_its_author_at_their_latest_entry():
    bench = moment(Stage.OFFER)
    for wrong in bench.notice(1, by=0), bench.notice(1, seat=5), bench.notice(1, after=bytes(32)):
        assert ignored(bench, wrong)
    notice = bench.notice(1)
    assert bench.log.hear(notice) == [events.Resigned(1)]
    assert ignored(bench, notice)
    assert bench.log.outcome() is None
    bench.step()
    assert ignored(bench, bench.log.items[0])
    bench.log.hear(notice)
    assert (bench.log.outcome().reason, bench.log.outcome().durak) == (Reason.RESIGNED, (1,))


def test_a_cheat_is_announced_once_and_cannot_fill_our_memory():
    bench = moment(Stage.OFFER)
    first = bench.entry(b"nonsense", by=1)
    charge(bench, first)
    bench.step()
    for number in range(20):
        assert ignored(bench, bench.entry(b"nonsense", after=bytes([number]) * 32))
    earlier = bench.entry(b"", index=1, previous=bench.log.id, after=bytes(32))
    assert bench.log.hear(earlier) == []
    assert [charge.exhibit for charge in bench.log.charges.values()] == [earlier]


def verdicts(start, messages):
    """The outcomes of hearing `messages` in every order, twice over as a relay would send them."""
    outcomes = set()
    for order in itertools.permutations(messages):
        log = start.fork().log
        for message in order * 2:
            log.hear(message)
        outcomes.add(log.outcome())
    return outcomes


def test_two_cheats_are_both_convicted_in_any_order():
    bench = Bench(3)
    (outcome,) = verdicts(
        bench, [bench.entry(b"", by=1), bench.entry(b"", by=2), bench.fork().step()]
    )
    assert outcome.durak == (1, 2)


def test_a_cheat_cannot_hide_behind_an_earlier_one():
    bench = Bench(3)
    early = bench.entry(b"", by=2)
    bench.step()
    (outcome,) = verdicts(bench, [early, bench.entry(b"")])
    assert outcome.durak == (1, 2)


def test_each_seat_is_told_out_once():
    end = moments(**TEAMS)[-1].log
    log = Bench(**TEAMS).log
    told = [event for item in end.items for event in log.hear(item)]
    assert tuple(e.seat for e in told if isinstance(e, events.WentOut)) == end.outcome().out


def test_an_invalid_entry_and_a_valid_one_give_one_result_in_any_order():
    bench = moment(Stage.OFFER)
    false, true = bench.entry(b""), bench.entry(DeckOffer(None))
    assert len(verdicts(bench, [false, true])) == 1
    bench.log.hear(false)
    bench.log.hear(true)
    assert bench.log.length == read_signed(true).index


def test_an_offence_on_one_branch_of_a_fork_does_not_split_the_result():
    bench = moment(Stage.OFFER)
    branch = bench.fork()
    one, other = branch.step(), bench.entry(DeckOffer(None))
    (outcome,) = verdicts(bench, [one, other, branch.entry(b"nonsense")])
    assert outcome.durak == (0,)


def test_a_clash_past_another_fork_still_counts():
    bench = Bench(3)
    clashes = [
        Clash(*(bench.entry(body, by=seat, index=seat) for body in (b"a", b"b"))) for seat in (1, 2)
    ]
    (outcome,) = verdicts(bench, clashes)
    assert outcome.durak == (1, 2)


def test_a_signed_payload_that_is_no_entry_at_all_costs_only_the_link():
    bench = Bench()
    with pytest.raises(Garbled):
        bench.log.hear(bench.identities[0].sign(Purpose.ENTRY, DeckOffer(None)))
    assert isinstance(read_signed(bench.step()), Entry)
