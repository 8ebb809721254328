"""A loser with a rewritten client, who would keep the loss off the score."""

import pytest
from msgspec.structs import replace

from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave, Play, Ready, Resign, VoteToStop
from p2p_durak.table.api.views import Reason
from p2p_durak.table.keys import Bot
from p2p_durak.table.log.record import read_record
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.entries import Clash, Heir, Notice
from p2p_durak.table.wire.frames import Shut, Wish
from p2p_durak.table.wire.roster import First, Opening, check_roster
from p2p_durak.table.wire.signing import Purpose
from scripts.sim import lies
from tests.cheats.bench import next_entry
from tests.table.steps import due, move, next_game, others, play_out, scores, seat_of

GRACE = 20


def losses(node):
    return {name: lost for name, (_, lost) in scores(node).items() if lost}


def stop_when_allowed(world, *nodes, within):
    def all_stopped():
        for node in nodes:
            if (waiting := node.view.game.waiting) and waiting.may_abandon:
                node.do(VoteToStop())
        return all(node.events(events.Ended) for node in nodes)

    world.run_until(all_stopped, within)


@pytest.mark.parametrize("clock", [0, 5])
@pytest.mark.parametrize("lie", [lies.say_gone, lies.stall, lambda node: node.crash()])
def test_whatever_its_presences_say_the_seat_due_walks_out_in_time(seated, lie, clock):
    world = seated(2, grace=GRACE, clock=clock)
    cheat = due(world)
    (victim,) = others(world, cheat)
    lie(cheat)
    stop_when_allowed(world, victim, within=clock + GRACE + 6)
    victim.do(Leave())
    world.run_until(lambda: victim.closed, 15)
    assert losses(victim) == {cheat.name: 1}


@pytest.mark.parametrize("seats", [2, 3])
def test_looking_away_then_moving_and_giving_up_is_walking_out(seated, seats):
    world = seated(seats, grace=GRACE)
    cheat = due(world)
    honest = others(world, cheat)
    world.isolate(cheat)
    world.run_for(0.6 * GRACE)
    cheat.do(Play(cheat.view.game.my_turn.legal[0]))
    lies.claim_given_up(cheat)
    world.cut = set()
    world.run_for(1)
    lies.tell(cheat, lies.gave_up(cheat, blame=map(seat_of, honest)))
    for node in honest:
        node.auto, node.prompt = True, None
    world.run_until(lambda: all(node.events(events.Ended) for node in honest), 2 * GRACE)
    assert [losses(node) for node in honest] == [{cheat.name: 1}] * len(honest)


def test_telling_one_player_and_then_another_shifts_no_blame(seated):
    world = seated(3, grace=GRACE)
    cheat, one, two = world.nodes
    cheat.participant.judgement = lambda: None
    world.cut = {frozenset((one, two))}
    world.run_for(5)
    send, cheat.send = cheat.send, lambda wire, frame: b"gave-up" not in frame and send(wire, frame)
    send(
        next(w for w in cheat.links.values() if w.other(cheat) is one),
        lies.pack(lies.gave_up(cheat)),
    )
    world.run_until(lambda: one.events(events.Ended), 1)
    assert [statement.key for statement, _ in one.game.asides.gave_up()] == [cheat.key]
    world.cut = set()
    world.run_until(lambda: two.events(events.Ended), 3)
    assert losses(one) == losses(two) == {cheat.name: 1}


def test_a_wait_that_was_forgiven_cannot_be_brought_up_again(seated):
    world = seated(2, grace=GRACE)
    slow = due(world)
    (cheat,) = others(world, slow)
    length = slow.game.log.length
    world.run_for(GRACE + 5)
    move(world, 4)
    due(world)
    lies.tell(cheat, lies.gave_up(cheat, length, [seat_of(slow)]))
    world.run_until(lambda: slow.events(events.Ended), 1)
    assert losses(slow) == {cheat.name: 1}


def test_a_moments_restart_does_not_make_one_take_a_liars_word(seated):
    world = seated(2, grace=GRACE)
    victim = due(world)
    (cheat,) = others(world, victim)
    victim.crash()
    world.run_for(2)
    victim.resume()
    world.run_for(1)
    lies.tell(cheat, lies.gave_up(cheat, blame=[seat_of(victim)]))
    world.run_until(lambda: victim.events(events.Ended), 1)
    assert losses(victim) == {cheat.name: 1}


def lost_by(world, cheat):
    cheat.do(Resign())
    play_out(world)
    return others(world, cheat)


@pytest.mark.parametrize("second_key", [False, True])
@pytest.mark.parametrize(("seats", "at"), [(2, 0), (2, 1), (3, 0), (3, 2)])
def test_a_made_up_game_changes_nobodys_line_but_its_signers(seated, seats, at, second_key):
    world = seated(seats, grace=GRACE)
    cheat = world.nodes[at]
    honest = lost_by(world, cheat)
    lies.make_up_game(cheat, second_key=second_key)
    world.run_for(2)
    for node in honest:
        node.do(Ready())
    cheat.set_habits(Habits(always_ready=True))
    world.run_until(lambda: all(n.game.live and n.game.seat is not None for n in honest), 3 * GRACE)
    for node in honest:
        assert all(scores(node)[other.name] == (1, 0) for other in honest)
        assert node.peer._tally.totals[cheat.key].lost >= 1


@pytest.mark.parametrize("second_key", [False, True])
def test_a_rival_to_an_abandoned_game_is_not_followed(seated, second_key):
    world = seated(4, grace=GRACE)
    cheat = due(world)
    honest, game = others(world, cheat), cheat.game.id
    stop_when_allowed(world, *honest, within=GRACE + 6)
    world.run_for(1)
    lies.make_up_game(cheat, rival=True, second_key=second_key)
    world.run_for(8)
    assert {node.game.id for node in honest} == {game}
    side = (cheat, world.nodes[(world.nodes.index(cheat) + 2) % 4])
    assert [losses(node) for node in honest] == [{node.name: 1 for node in side}] * 3


@pytest.mark.parametrize("after_the_next_began", [False, True])
def test_junk_from_ones_own_bot_takes_no_loss_away(seated, after_the_next_began):
    world = seated(2, "teams=off", levels=["easy"])
    cheat, victim = world.nodes
    lost_by(world, cheat)
    game = victim.game
    if after_the_next_began:
        next_game(world)
        world.run_for(1.5)
    bot = next(player.key for player in game.roster.first.players if player.level)
    lies.tell(cheat, Clash(*lies.junk(cheat, game, bot)))
    world.run_until(lambda: victim.events(events.Caught), 1)
    outcome = read_record(victim.records[game.id]).outcome
    seats = (game.roster.keys.index(cheat.key), game.roster.keys.index(bot))
    assert (outcome.reason, outcome.durak, outcome.lost) == (Reason.CHEATED, seats, seats[:1])
    assert losses(victim) == {cheat.name: 1}


def test_a_bot_that_resigns_for_its_host_loses_for_its_host(seated):
    world = seated(2, "teams=off", levels=["easy"])
    cheat, victim = world.nodes
    seat, player = next((s, p) for s, p in enumerate(cheat.game.roster.first.players) if p.level)
    due(world)
    notice = Notice(cheat.game.id, seat, cheat.game.log.holder(seat).after, None)
    cheat.participant.hear(cheat.peer._party.signers[player.key].sign(Purpose.NOTICE, notice))
    assert play_out(world).durak == (seat,)
    assert losses(victim) == {cheat.name: 1}


def clash_of_notices(node, after):
    heirs = (None, Heir(bytes(32), bytes(64)))
    notices = (Notice(node.game.id, seat_of(node), after, heir) for heir in heirs)
    return Clash(*(node.identity.sign(Purpose.NOTICE, notice) for notice in notices))


def test_clashes_of_notices_sent_in_opposite_orders_leave_one_result_and_a_next_game(seated):
    world = seated(3, "teams=off", levels=["easy"], grace=GRACE)
    cheat, *honest = world.nodes
    while due(world) is not cheat:
        move(world)
    log, bot = cheat.game.log, next(p.key for p in cheat.game.roster.first.players if p.level)
    clashes = [clash_of_notices(cheat, log.holders[0].after), clash_of_notices(cheat, bytes(32))]
    send, cheat.send = cheat.send, lambda *_: None
    cheat.do(Play(cheat.view.game.my_turn.legal[0]))
    entry = next_entry(log, cheat.game.roster.keys.index(bot), b"junk")
    late = [log.items[-1], cheat.peer._party.signers[bot].sign(Purpose.ENTRY, entry)]
    cheat.send, cheat.peer = send, None
    for node, order in zip(honest, (clashes, clashes[::-1]), strict=True):
        for clash in order:
            lies.tell(cheat, clash, node)
    world.run_for(0.5)
    for message in late:
        lies.tell(cheat, message)
    world.run_for(1)
    assert len({node.game.log.outcome() for node in honest}) == 1
    assert len({node.view.game.outcome for node in honest}) == 1
    for node in honest:
        node.do(Ready())
    world.run_until(lambda: all(node.game.roster.first.number == 2 for node in honest), 1)


def test_after_evidence_machines_whose_records_differ_take_the_gatherer_s_word(seated):
    world = seated(3, grace=GRACE)
    _, two, cheat = world.nodes
    lies.tell(cheat, Clash(*lies.junk(cheat, cheat.game, cheat.key)))
    world.run_until(lambda: all(node.view.lobby for node in world.nodes), 1)
    true = two.game.log.outcome()
    two.game.log.outcome = lambda: type(true)(true.reason, (0, 2), true.out, true.head)
    assert next_game(world).cap == (2,)
    assert two.view.game.pinned == (0, 0, 1)


def gatherer_claims(node, **changes):
    signing = node.lobby._signing
    honest = signing.first
    signing.first = lambda players: replace(honest(players), **changes)


@pytest.mark.parametrize(
    "claim", [{"dealer": 1, "duraks": (1,)}, {"duraks": ()}, {"score": ()}, {"number": 3}]
)
def test_after_a_plain_end_the_gatherer_s_word_counts_for_nothing(seated, claim):
    world = seated(3, grace=GRACE)
    cheat, *honest = world.nodes
    lost_by(world, cheat)
    gatherer_claims(cheat, **claim)
    for node in world.nodes:
        node.do(Ready())
    world.run_for(2)
    assert "Another account of the last game comes from Ann" in str(honest[0].view.lobby.obstacle)
    world.run_until(lambda: all(node.game.live for node in honest), 5 * GRACE)
    assert honest[0].game.roster.first.score[0].duraks == 1


@pytest.mark.parametrize("claim", [{"score": ()}, {"dealer": 5}, {"duraks": (0, 1)}])
def test_even_after_a_walk_out_the_gatherer_cannot_rewrite_earlier_games(seated, claim):
    world = seated(2, grace=GRACE)
    cheat, victim = world.nodes
    lost_by(world, cheat)
    next_game(world)
    lies.stall(cheat)
    lies.tell(cheat, lies.gave_up(cheat))
    cheat.participant.record_giving_up(())
    world.run_until(lambda: cheat.lobby and victim.lobby, 1)
    gatherer_claims(cheat, **claim)
    for node in world.nodes:
        node.do(Ready())
    world.run_for(5)
    assert victim.lobby and victim.presences.mine.consent is None


def test_a_loser_cannot_shed_the_cap_by_signing_another_first_entry(seated):
    world = seated(2, grace=GRACE)
    cheat, victim = world.nodes[1], world.nodes[0]
    lost_by(world, cheat)
    lies.in_presences(
        cheat,
        lambda p: (
            replace(p, consent=p.consent and replace(p.consent, game=bytes(32)))
            if world.now < 10
            else p
        ),
    )
    assert next_game(world).cap == (1,) and world.now > 10
    assert victim.game.roster.first.score


def test_a_shut_frame_does_not_make_the_opponent_resign(seated):
    world = seated(2, grace=GRACE)
    cheat = due(world)
    (victim,) = others(world, cheat)
    lies.in_presences(cheat, lambda p: replace(p, wish=Wish.GONE))
    world.run_for(1.6)
    lies.tell(cheat, Shut(True))
    world.run_for(0.2)
    cheat.auto, cheat.prompt = True, None
    world.run_for(15)
    assert (victim.closed, losses(victim)) == (None, {})


def test_a_gatherer_cannot_restart_its_passing_over_by_standing_up_for_an_instant(seated):
    world = seated(3, grace=5)
    cheat, *honest = world.nodes
    lost_by(world, cheat)
    world.run_for(1)
    lies.in_presences(cheat, lambda p: replace(p, ready=True, gathering=None))
    for node in honest:
        node.do(Ready())
    for _ in range(12):
        world.run_for(20)
        lies.blip(cheat, lambda p: replace(p, wish=Wish.WATCH))
    assert [node.game.roster.first.number for node in honest] == [2, 2]


def test_an_unready_player_cannot_restart_its_time_by_seeming_elsewhere(seated):
    world = seated(3, grace=5)
    *honest, cheat = world.nodes
    lost_by(world, cheat)
    world.run_for(1)
    lies.in_presences(cheat, lambda p: replace(p, progress=None))
    for node in honest:
        node.do(Ready())
    for _ in range(30):
        world.run_for(8)
        lies.blip(cheat, lambda p: p)
    assert [node.game.roster.first.number for node in honest] == [2, 2]


@pytest.mark.parametrize("seats", [2, 3])
def test_a_move_made_within_the_grace_time_is_no_walk_out(seated, seats):
    world = seated(seats, grace=GRACE)
    slow = due(world)
    length = slow.game.log.length
    world.run_for(GRACE - 4)
    move(world)
    cheat = due(world)
    assert cheat is not slow
    lies.stall(cheat)
    world.run_for(GRACE + 10)  # the cheat is itself overdue now
    lies.tell(cheat, lies.gave_up(cheat, length))
    world.run_for(1)
    honest = others(world, cheat)
    assert [losses(node) for node in honest] == [{cheat.name: 1}] * len(honest)


@pytest.mark.parametrize("ending", ["vote", "statement"])
def test_keeping_a_restarted_player_catching_up_is_walking_out(seated, ending):
    world = seated(2, grace=GRACE)
    victim = due(world)
    (cheat,) = others(world, victim)
    lies.stall(cheat)
    victim.crash()
    lies.in_presences(cheat, lambda p: replace(p, progress=None))
    world.run_for(1)
    victim.resume()
    world.run_for(2)
    victim.do(Play(victim.game.seat_view(victim.game.seat).legal[0]))
    world.run_for(GRACE + 5)
    if ending == "vote":
        victim.do(VoteToStop())
    else:
        lies.tell(cheat, lies.gave_up(cheat))
    world.run_until(lambda: victim.events(events.Ended), 5)
    assert losses(victim) == {cheat.name: 1}


def test_six_seconds_away_does_not_make_one_take_the_word_of_the_seat_due(seated):
    world = seated(2, grace=60)
    cheat = due(world)
    (victim,) = others(world, cheat)
    victim.crash()
    world.run_for(6)
    victim.resume()
    world.run_for(51)
    lies.tell(cheat, lies.gave_up(cheat, blame=[seat_of(victim)]))
    world.run_until(lambda: victim.events(events.Ended), 1)
    assert losses(victim) == {cheat.name: 1}


def test_a_detour_does_not_let_one_player_lead_a_working_table_away(seated):
    world = seated(4, grace=GRACE)
    *honest, cheat = world.nodes
    lost_by(world, cheat)
    world.run_for(1)
    game = cheat.game.id
    heartbeat = cheat.peer._network.heartbeat
    heartbeat._send(replace(heartbeat._said, progress=None))
    lies.make_up_game(cheat, second_key=True)
    world.run_for(3)
    assert {node.game.id for node in honest} == {game}


def test_a_huge_game_number_does_not_shut_newcomers_out(seated):
    world = seated(3, grace=5)
    cheat, *honest = world.nodes
    lost_by(world, cheat)
    world.run_for(1)
    peer = cheat.peer
    me, bot = peer._party.players(cheat.name, (Bot(4, "easy"),), cheat.saved.next_seed)
    bot = replace(bot, host=bot.key, level="")
    first = pack(First(2, world.charter, 2**32 - 1, bytes(32), (me, bot), (), 0, ()))
    signers = (peer._party.signers[p.key] for p in (me, bot))
    opening = Opening(first, tuple(s.signature(Purpose.FIRST, first) for s in signers))
    peer._phases.begin_game(cheat.lobby, check_roster(opening))
    cheat.do(Resign())
    world.run_for(3)
    cheat.do(Leave())
    for node in honest:
        node.do(Ready())
    world.run_until(lambda: all(n.game.live and n.game.seat is not None for n in honest), 60)
    di = world.join("Di", wait=True)
    world.run_for(2)
    honest[0].do(Resign())
    for node in honest:
        node.auto, node.prompt = True, None
    world.run_for(40)
    assert di.view.lobby.seated if di.view.lobby else di.game.seat is not None


def test_saying_goodbye_does_not_vouch_for_a_game_that_a_second_key_names(seated):
    world = seated(3, grace=GRACE)
    *honest, cheat = world.nodes
    lost_by(world, cheat)
    world.run_for(1)
    game = cheat.game.id
    lies.in_presences(cheat, lambda p: replace(p, wish=Wish.GONE))
    lies.make_up_game(cheat, second_key=True)
    puppet = world.join("Puppet", sit=False)
    puppet.peer._phases.begin_game(puppet.lobby, cheat.game.roster)
    world.run_for(4)
    assert {node.game.id for node in honest} == {game}
