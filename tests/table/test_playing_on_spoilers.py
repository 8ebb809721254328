"""What a rewritten client can do with a continuation."""

from msgspec.structs import replace

from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Leave, PlayOn, Resign, VoteToStop
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record, sealed
from p2p_durak.table.wire.continuation import PURPOSE, Agreement, Continuation, Stayer
from p2p_durak.table.wire.encoding import pack, unframed
from p2p_durak.table.wire.entries import Clash, Entry, Notice
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.table.wire.statements import Stay
from scripts.sim import lies
from tests.table.steps import asked, due, move, others, play_on, scores, seat_of, until_due
from tests.table.test_playing_on import GRACE, finish


def freeze(liar):
    """From now on the liar only says that it is here, and whatever the test sends for it."""
    liar.peer._phases.play_on_if_agreed = lambda habits: False


def signed_by(agreement, nodes):
    signers = {key: signer for node in nodes for key, signer in node.peer._party.signers.items()}
    signatures = (signers[s.key].signature(PURPOSE, pack(agreement)) for s in agreement.stayers)
    return Continuation(agreement, tuple(signatures))


def test_a_signature_held_back_puts_no_loss_on_one_who_declined_and_went_home(seated):
    world = seated(4, "teams=off", grace=GRACE)
    loser = due(world)
    ann, bob, liar = others(world, loser)
    loser.do(Resign())
    asked(world, [ann, bob, liar])
    liar.peer._phases.question._sign_if_all_offer = lambda *_: None
    for node in (ann, bob, liar):
        node.do(PlayOn())
    world.run_for(1)
    offers = [ann.game.asides.replies.of(node.key, Stay).offer for node in (ann, bob, liar)]
    stayers = sorted((s for offer in offers for s in offer.stayers), key=lambda s: s.seat)
    # Ann and Bob have sent these signatures, so the liar holds them.
    held_back = signed_by(replace(offers[0], stayers=tuple(stayers)), [ann, bob, liar])
    freeze(liar)
    world.run_until(lambda: not ann.view.game.question and not bob.view.game.question, 2 * GRACE)
    ann.do(Leave())
    world.run_until(lambda: ann.closed)
    lies.tell(liar, held_back, bob)
    world.run_for(4 * GRACE)
    assert scores(bob)[ann.name] == (1, 0)


def test_more_evidence_takes_no_loss_back_in_a_continuation(seated):
    world = seated(4, "teams=off", grace=GRACE)
    loser = due(world)
    ann, cheat, friend = others(world, loser)
    loser.do(Resign())
    play_on(world, [ann, cheat, friend])
    move(world, 2)
    due(world)
    log, seat = cheat.game.log, seat_of(cheat)
    nonsense = Entry(log.id, log.length, log.head, seat, log.holders[seat].after, b"nonsense")
    lies.tell(cheat, cheat.identity.sign(Purpose.ENTRY, nonsense))
    world.run_for(1)
    assert scores(ann)[cheat.name] == (1, 1)
    lies.tell(friend, Clash(*lies.junk(friend, friend.game, friend.key)))
    world.run_for(1)
    assert scores(ann)[friend.name] == scores(ann)[cheat.name] == (1, 1)


def test_one_machine_cannot_continue_a_game_for_ever(seated):
    """A seat can be named as gone and be its own heir, so the chains need never get smaller."""
    world = seated(2, "teams=off", levels=["easy"], grace=GRACE)
    liar, ann = world.nodes
    until_due(world, ann)
    freeze(liar)
    ann.do(Resign())
    world.run_for(1)
    keys = ann.game.roster.keys
    stayers = tuple(Stayer(s, key, bytes(32)) for s, key in enumerate(keys) if key != ann.key)
    gone = (seat_of(ann),)
    for _ in range(20):
        log = ann.game.log
        length = 1 if log.before else log.length
        agreement = Agreement(log.id, length, log.heads[length - 1], gone, stayers)
        lies.tell(liar, signed_by(agreement, [liar]))
        world.run_for(0.2)
        first, chain = stayers[0], agreement.id
        notice = Notice(chain, first.seat, chain, None)
        lies.tell(liar, liar.peer._party.signers[first.key].sign(Purpose.NOTICE, notice))
        world.run_for(0.2)
        gone = (first.seat,)
    assert len(ann.game.chains) <= len(keys)


def test_evidence_in_an_earlier_chain_stands_whatever_the_cover_says(seated):
    world = seated(3, grace=GRACE)
    cheat = due(world)
    ann, bob = others(world, cheat)
    lies.tell(cheat, Clash(*lies.junk(cheat, cheat.game, cheat.key)))
    world.run_for(0.5)
    cheat.crash()
    play_on(world, [ann, bob])
    finish(world)
    data = ann.records[ann.view.game.id]
    _, *frames = unframed(data[data.index(b"\n") + 1 : -64])
    cover = replace(read_record(data).cover, head=bytes(32))
    updates = replay(read_record(sealed([pack(cover), *frames], ann.identity, 3)))
    assert any(isinstance(e, events.Caught) for update in list(updates) for e in update.events)


def test_a_restart_during_the_question_keeps_the_keys_when_the_heir_is_out(seated):
    """The plan is first made before anyone has been heard, and so without its heir."""
    world = seated(4, "deck=24", seed=2, grace=GRACE)
    while (seat_of(leaver := due(world)) + 2) % 4 not in leaver.view.game.state.out:
        move(world)
    state = leaver.view.game.state
    ann = next(node for node in others(world, leaver) if state.is_in_play(seat_of(node)))
    leaver.crash()
    asked(world, [ann])
    for node in others(world, leaver):
        node.do(VoteToStop())
    world.run_for(2)
    assert ann.view.lobby and ann.view.game.question and ann.saved.seed
    ann.crash()
    ann.resume()
    world.run_for(2)
    assert ann.saved.seed and ann.view.game.question
