"""False and abused `Raise` and `Done` asides. False yields are in the gallery."""

import pytest
from msgspec.structs import replace

from p2p_durak.rules import PASS, Verb, parse_move
from p2p_durak.rules.raising import may_raise
from p2p_durak.rules.state import Hand
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave, Play, VoteToStop
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game import moves
from p2p_durak.table.log.record import read_record
from p2p_durak.table.wire import entries
from p2p_durak.table.wire.encoding import Garbled, unpack_any
from p2p_durak.table.wire.entries import Aside, Done, Raise, Yield
from p2p_durak.table.wire.frames import read_frame
from p2p_durak.table.wire.signing import Purpose
from tests.cheats.bench import bodies_in, dealt_in_pairs, raised_moments, signed_bytes
from tests.cheats.rogue import Rogue, convicted, table
from tests.cheats.stacking import THROWN, THROWN_IN_PAIRS, cards, stacked
from tests.cheats.with_the_cards import NO_PROOF, played

RULES = {"swap": "off", "cut_trick": "off"}
ATTACKER, DEFENDER, HELPER = 1, 2, 3  # on a bench of four


def bench_after(*script, **rules):
    bench = dealt_in_pairs(**RULES | rules).fork()
    for move in script:
        bench.play(move)
    return bench


def aside(bench, by, said):
    return bench.identities[by].sign(Purpose.ASIDE, said)


def hand(bench, of, /, by=None, **changes):
    said = replace(Raise(bench.log.id, bench.log.head, of), **changes)
    return aside(bench, of if by is None else by, said)


def done(bench, of, /, by=None, **changes):
    said = replace(Done(bench.log.id, bench.log.length, of), **changes)
    return aside(bench, of if by is None else by, said)


def charged(bench, body):
    """What is said of the seat due for writing `body`."""
    key = bench.keys[bench.log.due]
    (caught,) = bench.log.hear(bench.entry(body))
    assert caught.key == key
    return str(caught.what)


IGNORED = {
    "a hand signed by the defender": lambda b: hand(b, ATTACKER, by=DEFENDER),
    "a hand signed by a partner": lambda b: hand(b, ATTACKER, by=HELPER),
    "a hand for an earlier head": lambda b: hand(b, ATTACKER, head=b.log.heads[-2]),
    "a hand from another game": lambda b: hand(b, ATTACKER, game=bytes(32)),
    "a hand for an empty chair": lambda b: hand(b, ATTACKER, seat=5),
    "a hand before consent": lambda b: hand(b, HELPER),
    "a hand of the defender's partner": lambda b: hand(b, 0),
    "done for another seat": lambda b: done(b, ATTACKER, by=DEFENDER),
    "done in another game": lambda b: done(b, ATTACKER, game=bytes(32)),
    "done for an empty chair": lambda b: done(b, ATTACKER, seat=5),
    "done by the defender": lambda b: done(b, DEFENDER),
    "done before the deal": lambda b: done(b, ATTACKER, length=1),
    "done before the lead": lambda b: done(b, ATTACKER, length=b.log.length - 1),
    "done in the future": lambda b: done(b, ATTACKER, length=b.log.length + 1),
}


@pytest.mark.parametrize("name", IGNORED)
def test_a_false_aside_is_not_kept_and_does_not_shut_out_a_true_one(name):
    bench = bench_after("attack 10S")
    asides, true = bench.game.asides, [hand(bench, ATTACKER), done(bench, ATTACKER)]
    assert asides.hear(IGNORED[name](bench)) is None
    assert all(map(asides.hear, true))
    assert list(asides) == true


@pytest.mark.parametrize("make", [hand, done])
def test_a_forged_signature_is_garbled(make):
    bench = bench_after("attack 10S")
    with pytest.raises(Garbled):
        bench.game.asides.hear(replace(make(bench, ATTACKER, by=DEFENDER), key=bench.keys[1]))
    assert not list(bench.game.asides)


def test_a_hand_in_a_padded_encoding_is_not_kept_to_get_the_yielder_convicted():
    bench = bench_after("attack 10S")
    padded = hand(bench, ATTACKER).payload[:-1] + bytes([0xCC, ATTACKER])
    with pytest.raises(Garbled):
        bench.game.asides.hear(signed_bytes(bench.identities[ATTACKER], Purpose.ASIDE, padded))


def test_asides_lapse_and_cannot_be_replayed():
    bench = bench_after("attack 10S", "beat 10S KS", "attack 10D", consent="off")
    asides, said = bench.game.asides, [hand(bench, HELPER), done(bench, HELPER)]
    assert all(map(asides.hear, said))
    assert not any(map(asides.hear, said))
    bench.play("beat 10D KD")  # no new rank
    assert (list(asides), asides.hear(said[0])) == (said[1:], None)
    bench.play("attack 10C")
    bench.play("beat 10C JC")
    assert not any(map(asides.hear, said))
    assert not list(asides)


def test_a_done_that_has_lapsed_cannot_be_brought_back():
    bench = bench_after("attack QS", throw_in="at-least")
    asides, said = bench.game.asides, done(bench, HELPER)
    assert asides.hear(said)
    bench.play("beat QS KS")
    bench.play("pass")
    bench.play("attack QD")
    bench.play("beat QD 10H")
    assert not list(asides)
    bench.play("pass")
    bench.play("attack QC")
    bench.play("beat QC QH")
    assert asides.hear(said) is None


def test_a_waiting_notice_keeps_a_hand_down_but_cannot_make_a_yield_false():
    bench = bench_after("attack 10S")
    raised = hand(bench, ATTACKER)
    bench.log.hear(bench.notice(ATTACKER, bench.acceptance(ATTACKER, HELPER)))
    assert bench.game.asides.hear(raised) is None
    bench.step(Yield(ATTACKER, raised.signature))
    bench.log.hear(bench.log.due_notice())
    assert (bench.log.due, bench.log.charges) == (DEFENDER, {})


def test_a_raiser_cannot_pass_the_turn_on_to_another_hand():
    bench = bench_after("attack 10S", consent="off").yield_to(HELPER)
    assert "may not throw in" in charged(bench, bench.yielding(ATTACKER))


@pytest.mark.parametrize(("verb", "rules"), [(Verb.STOP, {}), (Verb.PASS, {"consent": "off"})])
def test_the_attacker_cannot_raise_a_hand_to_stop_or_to_pass_for_nothing(verb, rules):
    bench = bench_after("attack 10S", **rules).yield_to(ATTACKER)
    assert "only throw in a card" in charged(bench, entries.MoveBody(verb, (), ()))


def test_the_attacker_can_let_the_helpers_in_only_once():
    bench = bench_after("attack 10S").yield_to(ATTACKER)
    bench.play("pass")
    assert "only throw in" in charged(bench.yield_to(ATTACKER), entries.MoveBody(Verb.PASS, (), ()))


def test_no_hand_is_yielded_to_without_room():
    bench = bench_after("attack 9H", consent="off", throw_in="at-least", first_bout=5)
    bench.yield_to(ATTACKER).play("attack 10S 10D 10C")
    bench.yield_to(ATTACKER).play("attack JS")
    assert "may not throw in" in charged(bench, bench.yielding(HELPER))


def test_no_hand_is_yielded_to_without_cards():
    bench = bench_after("attack 10S", "beat 10S KS", consent="off")
    bench.replica.state = bench.replica.state.with_hand(HELPER, Hand())
    assert "may not throw in" in charged(bench, bench.yielding(HELPER))


def test_no_hand_is_kept_during_a_restock():
    bench = raised_moments()[2].fork().play_on((1,))
    raisers = [seat for seat in bench.log.seats if may_raise(bench.replica.state, seat)]
    assert raisers
    assert bench.game.asides.hear(hand(bench, raisers[0])) is None


def test_an_empty_chair_has_no_raiser():
    assert bench_after("attack 10S").log.raiser(5) is None


def test_a_game_of_version_1_has_no_hands_and_no_yields():
    bench = bench_after("attack 10S", version=1)
    raised = hand(bench, ATTACKER)
    assert bench.game.asides.hear(raised) is None
    assert "had not raised" in charged(bench, Yield(ATTACKER, raised.signature))


def led(lead, deal=THROWN, **rules):
    """Live peers, from the attacker round to the helper, who move only when told to."""
    seats = deal.count("/")
    with stacked(deal):
        world = table(seats, 0, dict.fromkeys(range(seats), Rogue), consent="off", **RULES | rules)
        for node in world.nodes:
            node.auto = False
        world.run_until(lambda: all(n.game and n.replica.stage is Stage.PLAY for n in world.nodes))
    nodes = sorted(world.nodes, key=lambda node: (node.seat - node.log.due) % seats)
    play(nodes[0], lead)
    return nodes


def settle(node):
    node.world.run_for(0.2)


def play(node, move):
    node.do(Play(parse_move(move)))
    settle(node)


def say(rogue, *saids):
    for node in rogue.others:
        for said in saids:
            rogue.tell(node, rogue.identity.sign(Purpose.ASIDE, said))
    settle(rogue)


def bluff(rogue):
    """Raises a hand with no card that fits, and is yielded to."""
    say(rogue, Raise(rogue.log.id, rogue.log.head, rogue.seat))
    assert {node.log.due for node in rogue.world.nodes} == {rogue.seat}
    assert not rogue.game.seat_view(rogue.seat).legal


def nobody_is_blamed(nodes):
    return not any(node.events(events.Caught | events.Ended) for node in nodes)


def asides_sent(nodes):
    sent = [(by, to, read_frame(frame)) for by, to, frame in nodes[0].world.sent if by in nodes]
    signed = [(*ends, f) for *ends, f in sent if getattr(f, "purpose", None) is Purpose.ASIDE]
    return [(by, to, unpack_any(frame.payload, Aside)) for by, to, frame in signed]


def test_forged_and_stale_asides_make_no_honest_peer_yield_or_pass():
    attacker, defender, rogue = led("attack 10S")
    log = rogue.log
    length, forged = log.length, Raise(log.id, log.head, attacker.seat)
    say(rogue, forged, Raise(log.id, log.heads[-2], rogue.seat))
    assert defender.log.length == length
    play(defender, "beat 10S KS")
    say(rogue, replace(forged, seat=rogue.seat), Done(log.id, log.length, attacker.seat))
    assert (attacker.log.length, attacker.log.due) == (length + 1, attacker.seat)
    assert not asides_sent([attacker, defender])
    assert nobody_is_blamed(rogue.others)


def test_a_hand_that_is_ignored_still_has_its_turn(monkeypatch):
    attacker, rogue, helper = led("attack QS")
    is_live = moves._is_live
    monkeypatch.setattr(moves, "_is_live", lambda g, *a: g is not rogue.game and is_live(g, *a))
    play(helper, "attack QD")
    assert (list(rogue.game.asides.throwers.hands), rogue.log.due) == ([helper.seat], rogue.seat)
    attacker.set_habits(Habits(live=False))
    play(rogue, "take")
    play(attacker, "pass")
    assert helper.state.bout.cards == cards("QS QD")
    assert not any(isinstance(body, Yield) for body in bodies_in(helper.log))
    assert nobody_is_blamed(rogue.others)


@pytest.mark.parametrize(
    ("verb", "names", "why"),
    [
        (Verb.ATTACK, "10D", NO_PROOF),
        (Verb.ATTACK, "QD", "matches no rank"),
        (Verb.PASS, "", "only throw in a card"),
    ],
)
def test_a_bluffer_who_moves_is_convicted(verb, names, why, tmp_path):
    *honest, rogue = led("attack 10S")
    bluff(rogue)
    game, body = rogue.game, played(rogue, verb, *cards(names))
    for node in honest:
        rogue.tell(node, body)
    rogue.peer = None
    convicted(honest, game, [rogue.key], tmp_path, why)
    assert {node.events(events.Ended)[0].outcome.lost for node in honest} == {(game.seat,)}


def test_a_bluffer_who_stalls_has_walked_out():
    *honest, rogue = led("attack 10S")
    world, game = rogue.world, rogue.game
    bluff(rogue)
    world.run_for(game.roster.first.charter.grace + 1)
    for node in honest:
        node.set_habits(Habits())
        node.do(VoteToStop())
    world.run_until(lambda: all(game.id in node.records for node in honest), 5)
    for node in honest:
        outcome = read_record(node.records[game.id]).outcome
        assert outcome.walked_out == outcome.lost == (game.seat,)
        assert not node.events(events.Caught)


def test_a_bluffer_cannot_strand_the_partner_who_takes_the_seat_over():
    partner, defender, rogue, _ = led("attack 10S", THROWN_IN_PAIRS)
    seat, honest = rogue.seat, rogue.others
    bluff(rogue)
    rogue.do(Leave())
    rogue.world.run_until(lambda: rogue.closed, 10)
    assert {node.log.due for node in honest} == {defender.seat}
    play(defender, "take")
    play(partner, "pass")
    assert (partner.game.due_here(), partner.game.seat_view(seat).legal) == (seat, (PASS,))
    assert nobody_is_blamed(honest)


def test_a_flood_of_asides_is_neither_kept_nor_passed_on():
    attacker, defender, rogue = led("attack 10S")
    play(defender, "beat 10S KS")
    play(attacker, "attack 10D")
    play(defender, "beat 10D KD")  # so that several lengths make a `Done` that stands
    attacker.set_habits(Habits(live=False))  # or a yield would clear the hands
    log, honest = rogue.log, rogue.others
    hands = [Raise(log.id, head, seat) for head in log.heads[-8:] for seat in range(4)]
    dones = [Done(log.id, log.length - n, seat) for n in range(-2, 6) for seat in range(4)]
    say(rogue, *(hands + dones) * 2)
    kept = [Raise(log.id, log.head, rogue.seat), Done(log.id, log.length, rogue.seat)]
    for node in honest:
        assert [unpack_any(signed.payload, Aside) for signed in node.game.asides] == kept
    passed_on = asides_sent(honest)
    assert {said for *_, said in passed_on} == set(kept)
    assert len(passed_on) == len(set(passed_on))
    assert nobody_is_blamed(honest)


def race(card):
    """The attacker and the helper throw for the last place at once. Gives what was sent."""
    attacker, defender, helper = led("attack 9H", throw_in="at-least", first_bout=5)
    world = helper.world
    play(attacker, "attack 10S 10D 10C")
    world.isolate(defender)
    attacker.do(Play(parse_move("attack JS")))
    helper.do(Play(parse_move(f"attack {card}")))
    settle(helper)
    assert set(attacker.game.asides.throwers.hands) == {attacker.seat, helper.seat}
    world.cut = {frozenset((defender, helper))}
    world.run_until(lambda: helper.events(events.Refused), 5)
    world.cut = set()
    play(defender, "take")
    world.run_until(lambda: all(node.events(events.BoutEnded) for node in world.nodes), 5)
    assert "took the last place" in str(helper.events(events.Refused)[0])
    (card,) = cards(card)
    assert card in helper.game.seat_view(helper.seat).hand
    assert all(card not in node.state.seen for node in world.nodes)
    return [(by.name, to.name, frame) for by, to, frame in world.sent]


def test_a_card_that_loses_the_race_leaves_no_trace_in_any_frame():
    """Frames that are the same, byte for byte, whichever card it was cannot hold it."""
    assert race("QD") == race("AS")
