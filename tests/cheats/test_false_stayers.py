"""Players who lie about playing on, at a table of real honest peers."""

import pytest
from msgspec.structs import replace

from p2p_durak.table.api import events
from p2p_durak.table.api.commands import PlayOn, Resign
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record
from p2p_durak.table.wire.continuation import PURPOSE
from p2p_durak.table.wire.entries import Clash, Notice
from p2p_durak.table.wire.frames import read_frame
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.table.wire.statements import Agree, Statement, Stay, state
from scripts.sim import lies
from tests.cheats.bench import agreement_on, next_entry, signed_by
from tests.cheats.with_the_restock import RENEWING, Forger
from tests.table.steps import due, move, others, seat_of

ALONE = ("teams=off", "deck=24")


def say_yes(world, nodes):
    world.run_until(lambda: all(n.view.game.question and n.view.game.question.asked for n in nodes))
    for node in nodes:
        node.do(PlayOn())


def play_on(world, nodes, times=1):
    say_yes(world, nodes)

    def has_begun(node):
        return (node.view.game.continuations, node.view.game.stage) == (times, Stage.PLAY)

    world.run_until(lambda: all(map(has_begun, nodes)), 5)


def resigned(seated, seats=3, *rules):
    """A few cards have been played, and then the first of the nodes returned has resigned."""
    world = seated(seats, *rules)
    move(world, 2)
    loser = due(world)
    loser.do(Resign())
    world.run_until(world.all_ended)
    return world, loser, *others(world, loser)


def signed_agreements(node):
    """The id of each agreement that `node` has ever put its name to on the wire."""
    frames = map(read_frame, {frame for _, _, frame in node.world.sent})
    said = (f.read() for f in frames if isinstance(f, Statement) and f.key == node.key)
    return {each.agreement for each in said if isinstance(each, Agree)}


def offer(liar, agreement, serial):
    if question := liar.peer._phases.question:
        question.step = lambda habits: None  # or its honest half would go on to sign
    own = tuple(stayer for stayer in agreement.stayers if stayer.key == liar.key)
    lies.tell(liar, state(liar.identity, Stay(serial, replace(agreement, stayers=own))))
    liar.world.run_for(0.2)


def test_an_honest_stayer_signs_no_offer_but_its_own_plan(seated):
    world, loser, liar, ann = resigned(seated)
    say_yes(world, [ann])
    log, gone = liar.game.log, (seat_of(loser),)
    true = agreement_on(log, gone)
    for serial, false in enumerate(
        (
            agreement_on(log, gone, length=log.length - 2),  # which would take a move back
            replace(true, head=log.heads[-2]),
            replace(true, gone=tuple(sorted((*gone, seat_of(liar))))),
            agreement_on(log, gone, {seat_of(loser): seat_of(liar), seat_of(liar): seat_of(liar)}),
        )
    ):
        offer(liar, false, serial)
        assert not signed_agreements(ann)
    offer(liar, true, 9)
    assert len(signed_agreements(ann)) == 1


@pytest.mark.parametrize("crashes", [False, True])
def test_a_stayer_who_has_signed_signs_no_second_agreement(seated, crashes):
    """The liar holds the first one complete, and would choose between the two later."""
    world, loser, liar, ann = resigned(seated)
    say_yes(world, [ann])
    first = agreement_on(liar.game.log, (seat_of(loser),))
    offer(liar, first, 1)
    signed = signed_agreements(ann)
    if crashes:
        ann.crash()
        ann.resume()
        world.run_for(1)
    second = replace(first, stayers=tuple(replace(s, nonce=b"\1" * 32) for s in first.stayers))
    offer(liar, second, 2)
    assert ann.game.asides.replies.of(liar.key, Stay).serial == 2
    assert len(signed) == 1 and signed_agreements(ann) == signed


def test_a_false_signature_ends_the_question_and_the_keys_are_erased(seated):
    world, loser, liar, ann = resigned(seated)
    say_yes(world, [ann])
    offer(liar, agreement_on(liar.game.log, (seat_of(loser),)), 1)
    (agreement,) = signed_agreements(ann)
    false = liar.identity.signature(PURPOSE, b"something else")
    lies.tell(liar, state(liar.identity, Agree(liar.game.id, agreement, (false,))))
    world.run_for(0.2)
    assert (ann.view.game.continuations, ann.view.game.question, ann.saved.seed) == (0, None, None)


@pytest.mark.parametrize("crashes", [False, True])
def test_nobody_switches_to_a_rival_after_cards_have_been_played(seated, crashes):
    world, loser, liar, ann = resigned(seated)
    log = liar.game.log
    play_on(world, [liar, ann])
    move(world, 2)
    due(world)
    head, signed = ann.game.log.head, signed_agreements(ann)
    if crashes:
        ann.crash()
        ann.resume()
        world.run_for(1)
    # It fits, and has every signature that it needs.
    rival = agreement_on(log, (seat_of(ann),), length=log.length - 1)
    lies.tell(liar, signed_by(rival, [liar.identity, loser.identity]))
    offer(liar, agreement_on(log, (seat_of(loser),)), 2**52)
    assert [node.game.log.head for node in world.nodes] == [head] * 3
    assert signed_agreements(ann) == signed == {ann.game.id}


def follow(world, liars, agreement):
    """Whether each of the other nodes follows what `liars` have signed among themselves."""
    lies.tell(liars[0], signed_by(agreement, [liar.identity for liar in liars]))
    world.run_for(0.5)
    return [bool(node.view.game.continuations) for node in others(world, *liars)]


def test_two_players_cannot_make_two_others_sit_and_watch(seated):
    world, loser, liar, ann, bob = resigned(seated, 4, *ALONE)
    log = liar.game.log
    agreement = agreement_on(log, sorted(map(seat_of, (ann, bob))))
    assert follow(world, [liar, loser], agreement) == [False, False]
    assert ann.view.game.question.asked and ann.saved.seed


def test_two_players_cannot_do_it_while_the_game_is_in_play(seated):
    world = seated(3)
    ann, *liars = world.nodes
    assert follow(world, liars, agreement_on(ann.game.log, (seat_of(ann),))) == [False]
    assert ann.game.live


@pytest.mark.parametrize("how", ["resigns", "cheats"])
def test_two_players_cannot_do_it_by_a_signature_that_is_out_of_the_game(seated, how):
    world = seated(3)
    loser = due(world)
    liar, ann = others(world, loser)
    if how == "resigns":
        loser.do(Resign())
    else:
        lies.tell(loser, Clash(*lies.junk(loser, loser.game, loser.key)))
    world.run_until(world.all_ended)
    assert follow(world, [liar, loser], agreement_on(ann.game.log, (seat_of(ann),))) == [False]


@pytest.mark.parametrize("named", ["both partners", "one partner", "a signer"])
def test_two_opponents_cannot_take_their_partners_seats(seated, named):
    """The first of them resigns, so that the game has ended and the partner has a loss."""
    world, loser, *_ = resigned(seated, 4, "deck=24")
    one, other, *partners = ((seat_of(loser) + step) % 4 for step in range(4))
    gone = {"both partners": sorted(partners), "one partner": partners[:1], "a signer": [other]}
    signers = {seat: one if seat % 2 == one % 2 else other for seat in range(4)}
    liars = [loser, next(node for node in world.nodes if seat_of(node) == other)]
    assert follow(world, liars, agreement_on(loser.game.log, gone[named], signers)) == [False] * 2


def test_a_seat_taken_without_being_named_as_gone_counts_against_a_continuation(seated):
    world = seated(4, "deck=24")
    staller = due(world)
    one, other = seat_of(staller), (seat_of(staller) + 1) % 4
    lies.stall(staller)
    for node in others(world, staller):
        node.participant.record_giving_up((one,))
    world.run_for(0.5)
    signers = {seat: one if seat % 2 == one % 2 else other for seat in range(4)}
    liars = [staller, next(node for node in world.nodes if seat_of(node) == other)]
    assert all(node.view.game.outcome for node in others(world, *liars))
    assert follow(world, liars, agreement_on(staller.game.log, [one], signers)) == [False] * 2


def test_a_spectator_follows_the_table_but_not_a_head_that_is_not_the_logs(seated):
    world, loser, *stayers = resigned(seated, 4, *ALONE)
    true = agreement_on(loser.game.log, (seat_of(loser),))
    false = replace(
        agreement_on(loser.game.log, sorted(map(seat_of, (loser, stayers[2])))), head=bytes(32)
    )
    assert follow(world, stayers[:2], false) == [False, False]
    assert follow(world, stayers, true) == [True]


def test_nobody_follows_a_continuation_of_a_game_that_the_cards_have_ended(seated):
    """It would give the durak another go from an earlier head."""
    world = seated(3, auto=True)
    length = world.nodes[0].game.log.length
    world.run_until(world.all_ended)
    durak = next(n for n in world.nodes if seat_of(n) in n.view.game.outcome.durak)
    agreement = agreement_on(durak.game.log, (seat_of(durak),), length=length)
    assert follow(world, others(world, durak), agreement) == [False]


def test_the_others_play_on_after_a_cheat_has_told_two_stories(seated):
    world = seated(3)
    cheat = due(world)
    stayers, log = others(world, cheat), cheat.game.log
    seat, view, fork = cheat.game.seats[seat_of(cheat)], cheat.view.game.my_turn, log.head
    for node, lead in zip(stayers, view.legal, strict=False):
        body = seat.move(log.context(seat.number), log.replica.state, lead, bytes)
        lies.tell(
            cheat, cheat.identity.sign(Purpose.ENTRY, next_entry(log, seat.number, body)), node
        )
    cheat.peer = None
    world.cut = {frozenset(stayers)}  # or one story might overtake the other
    world.run_until(lambda: all(node.game.log.head != fork for node in stayers))
    world.cut = set()
    play_on(world, stayers)
    assert len({node.game.chains[0].log.head for node in stayers}) == 2
    for node in stayers:
        assert node.game.log.before.continuation.agreement.head == fork
        assert [caught.key for caught in node.events(events.Caught)] == [cheat.key]
    move(world, 2)
    assert due(world).game.log.length > 5


def test_the_others_play_on_again_after_a_cheat_in_the_restock(seated):
    world, loser, cheat, *stayers = resigned(seated, 4, "teams=off")
    hands = [node.view.game.views[seat_of(node)].hand for node in stayers]
    cheat.peer._write_unasked = lambda: False
    say_yes(world, [cheat, *stayers])
    world.run_until(lambda: cheat.game.earlier and cheat.game.due_here() is not None, 5)
    body = RENEWING["a slot is borrowed from the leaver"](Forger(cheat.game))
    entry = next_entry(cheat.game.log, seat_of(cheat), body)
    lies.tell(cheat, cheat.identity.sign(Purpose.ENTRY, entry))
    play_on(world, stayers, times=2)
    assert [node.view.game.views[seat_of(node)].hand for node in stayers] == hands
    for node in loser, *stayers:
        assert [caught.key for caught in node.events(events.Caught)] == [cheat.key]
    stayers.sort(key=lambda node: node.view.game.my_turn is None)
    stayers[0].do(Resign())
    world.run_until(lambda: all(node.view.game.outcome for node in stayers), 5)
    *_, last = replay(read_record(stayers[1].records[stayers[1].game.roster.id]))
    assert set(last.view.game.outcome.lost) == set(map(seat_of, (loser, cheat, stayers[0])))


def test_the_one_who_left_cannot_stop_the_others(seated):
    world, loser, *stayers = resigned(seated)
    play_on(world, stayers)
    game, seat = stayers[0].game, seat_of(loser)
    junk = lies.junk(loser, game, loser.key)
    notice = loser.identity.sign(Purpose.NOTICE, Notice(game.id, seat, game.id, None))
    for frame in *junk, Clash(*junk), notice, lies.gave_up(loser, blame=map(seat_of, stayers)):
        lies.tell(loser, frame)
    world.run_for(0.5)
    move(world, 2)
    for node in stayers:
        assert node.game.live and not node.events(events.Caught)
        assert not list(node.game.asides)
