"""Players who prove nothing against themselves, but try to spoil the evening."""

import pytest
from msgspec.structs import replace

from p2p_durak.rules import Options
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Dismiss, Play, Propose, Ready, SayText, Start
from p2p_durak.table.api.views import Reason
from p2p_durak.table.game import handover
from p2p_durak.table.keys import seal
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.series import next_first
from p2p_durak.table.peer.io import LinkUp, Received
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.entries import Clash, Entry, Handover
from p2p_durak.table.wire.frames import Address, Gathering
from p2p_durak.table.wire.roster import First, Opening, Player, check_roster
from p2p_durak.table.wire.signing import Identity, Purpose
from scripts.sim import lies
from scripts.sim.lies import in_presences as lie
from scripts.sim.world import Node
from tests.table.steps import due, move, names, play_out, stop_waiting

PUPPET = Identity(bytes(32))


def slip(node, sender, frame):
    number = next(n for n, link in node.relay.links.items() if link.key == sender.key)
    node.do(Received(number, pack(frame)))


def roster_names(node):
    return [person.name for person in node.view.game.players]


def test_secrets_handed_over_and_then_not_used_do_the_partner_no_harm(seated):
    world = seated(4, dealt=False)
    world.run_until(lambda: all(node.game for node in world.nodes))
    game = world.nodes[0].game
    seat = (game.log.replica.dealer + 3) % 4
    cheat, partner = world.nodes[seat], world.nodes[(seat + 2) % 4]
    nonce = game.roster.first.players[(seat + 2) % 4].nonce
    sealed = seal((5).to_bytes(32, "little") * 2, nonce, handover._place(game, seat, game.id))
    slip(
        partner,
        cheat,
        cheat.identity.sign(Purpose.ASIDE, Handover(game.id, seat, game.id, partner.key, sealed)),
    )
    assert partner.saved.inherited
    assert play_out(world).reason in (Reason.CARDS, Reason.DRAW)


def test_a_newcomer_who_is_never_ready_is_left_out(seated):
    world = seated(2, players=0, dealt=False)
    ann, bob = world.nodes
    ann.do(Start())
    play_out_started(world)
    lie(world.join("Idler"), lambda presence: replace(presence, ready=None))
    world.run_until(lambda: "Idler" in names(ann))
    ann.do(Ready())
    bob.do(Ready())
    world.run_until(lambda: bob.view.game.number == 2, 12)
    assert roster_names(bob) == ["Ann", "Bob"]


def play_out_started(world):
    world.run_until(lambda: all(node.view.game for node in world.nodes))
    play_out(world)


@pytest.mark.parametrize("every", [0.5, 5])
def test_changing_ones_name_buys_no_time_to_sign(seated, every):
    world = seated(2, players=3, dealt=False)
    ann = world.nodes[0]

    def renamed(presence):
        player = replace(presence.party[0], name=f"S{int(world.now / every)}")
        return replace(presence, party=(player,), consent=None)

    lie(world.join("S"), renamed)
    world.run_until(lambda: len(names(ann)) == 3, 2)
    world.join("Cy", wait=True)
    world.run_until(lambda: ann.view.game, 20)
    assert roster_names(ann) == ["Ann", "Bob", "Cy"]


def test_calling_someones_key_ones_bot_does_not_keep_them_out(seated):
    world = seated(1, players=0, dealt=False)
    ann, squatter = world.nodes[0], world.join("Squatter")
    claim = Player(Node(world, "Bob").key, "Fake", bytes(32), squatter.key, "easy")
    lie(squatter, lambda presence: replace(presence, party=(*presence.party, claim)))
    world.run_until(lambda: "Fake" in names(ann))
    world.join("Bob", levels=["easy"])
    world.run_for(2)
    assert names(ann) == ["Ann", "Squatter", "Bob", "Mishka"]


def test_a_dismissed_player_cannot_complete_the_list_that_they_held_up(seated):
    world = seated(2, players=3, dealt=False)
    ann, bob = world.nodes
    shy = world.join("Shy")
    lie(shy, lambda presence: replace(presence, consent=None))
    world.run_for(1)
    first = pack(next_first(world.charter, None, ann.lobby.candidates.gathering().players))
    signatures = [shy.presences.last(node.key).consent.signatures[0] for node in (ann, bob)]
    opening = Opening(first, (*signatures, shy.identity.signature(Purpose.FIRST, first)))
    check_roster(opening)
    ann.do(Dismiss(2))
    world.run_for(1)
    for node in (ann, bob):
        node.do(LinkUp(999, PUPPET.key, "elsewhere", False))
        node.do(Received(999, pack(opening)))
        assert node.view.game is None


@pytest.mark.parametrize(("number", "followed"), [(1, False), (2**53 - 1, False), (3, True)])
def test_a_made_up_game_must_at_least_fit_the_series(seated, number, followed):
    world = seated(2)
    ann, bob = world.nodes
    play_out(world)
    players = (bob.party[0], Player(PUPPET.key, "X", bytes(32), PUPPET.key, ""))
    first = pack(First(2, world.charter, number, bytes(32), players, (), 0, ()))
    opening = Opening(
        first, tuple(i.signature(Purpose.FIRST, first) for i in (bob.identity, PUPPET))
    )
    bob.peer._phases.begin_game(bob.lobby, check_roster(opening))
    world.run_for(8)
    assert (ann.game.id == bob.game.id) is followed


def test_another_players_addresses_cannot_fill_the_journal(seated):
    world = seated(2)
    ann, bob = world.nodes
    before = len(ann.disk)
    for count in range(1, 400):
        moved = replace(
            bob.presences.mine, serial=2**50 + count, addresses=(Address("10.0.0.1", count),)
        )
        slip(ann, bob, bob.identity.sign(Purpose.LOBBY, moved))
    assert len(ann.disk) - before < 10_000


def test_a_guest_cannot_have_the_log_sent_over_and_over(seated):
    world = seated(2)
    ann, guest = world.nodes[0], world.join("Guest", sit=False)
    world.run_for(2)
    presence, sent = guest.presences.mine, len(world.sent)
    start = replace(presence.progress, length=1, head=presence.progress.game)
    for count in range(100):
        asking = replace(presence, serial=2**50 + count, progress=start if count % 2 else None)
        if any(link.key == guest.key for link in ann.relay.links.values()):
            slip(ann, guest, guest.identity.sign(Purpose.LOBBY, asking))
    first_entry = pack(ann.game.log.items[0])
    assert 0 < sum(frame == first_entry for *_, frame in world.sent[sent:]) <= 16


def test_claiming_to_have_given_up_is_just_walking_away(seated):
    world = seated(2, grace=20)
    honest = due(world)
    (loser,) = (node for node in world.nodes if node is not honest)
    lie(
        loser,
        lambda presence: replace(presence, progress=replace(presence.progress, given_up=True)),
    )
    lies.stall(loser)
    honest.do(Play(honest.view.game.my_turn.legal[0]))
    stop_waiting(world, honest)
    assert honest.view.game.outcome.walked_out == (loser.view.game.seat,)


def test_clashes_heard_early_give_one_result_in_either_order(seated):
    world = seated(2)
    move(world, 6)
    game, bob = world.nodes[0].game, world.nodes[1]

    def clash(index):
        entries = (
            Entry(game.id, index, bytes(32), 1, bytes([index]) * 32, b) for b in (b"a", b"b")
        )
        return Clash(*(bob.identity.sign(Purpose.ENTRY, entry) for entry in entries))

    for order in ((9, 5), (5, 9)):
        log = Log(game.roster)
        for message in (*map(clash, order), *game.log.items):
            log.hear(message)
        assert log.outcome().head == game.log.heads[4]


def test_a_spectator_cannot_speak_as_a_player(seated):
    world = seated(2)
    ann, guest = world.nodes[0], world.join("Guest", sit=False)
    lie(guest, lambda presence: replace(presence, party=(replace(presence.party[0], name="Bob"),)))
    world.run_for(2)
    guest.do(SayText("I resign"))
    world.run_for(1)
    (said,) = ann.events(events.Said)
    assert said.seat is None and said.name.startswith("[") and said.name.endswith("] Bob")


@pytest.mark.parametrize("others", [1, 3])
def test_a_player_who_is_needed_keeps_the_seat_though_slow_to_sign(seated, others):
    world = seated(others, players=others + 1, dealt=False)
    slow = world.join("Slow")
    lie(
        slow,
        lambda presence: replace(presence, consent=presence.consent if world.now > 15 else None),
    )
    world.run_until(lambda: slow.updates and slow.view.game, 25)
    assert slow.view.game.seat == others
    assert 15 < world.now < 17


def test_strangers_who_gather_during_a_break_cannot_turn_the_players_away(seated):
    world = seated(2, grace=10)
    players = list(world.nodes)
    play_out(world)
    listed = Gathering(world.charter, (), tuple(node.key for node in players), None)
    for name in ("X", "Y"):
        lie(world.join(name, wait=True), lambda p: replace(p, gathering=listed, consent=None))
    world.run_for(15)
    assert [node.closed for node in players] == [None, None]


def test_a_stream_of_fresh_keys_holds_the_next_game_up_only_for_a_while(seated):
    world = seated(2, "deck=36", players=0, dealt=False)
    ann, bob = world.nodes
    ann.do(Start())
    play_out_started(world)

    def crowd(number):
        if number < 30:
            stranger = world.join(f"S{number}", wait=True)
            lie(stranger, lambda presence: replace(presence, consent=None))
            world.after(12, stranger.crash)
            world.after(3, lambda: crowd(number + 1))

    crowd(0)
    world.run_for(1)
    ann.do(Ready())
    bob.do(Ready())
    world.run_until(lambda: bob.view.game.number == 2, 20)
    assert roster_names(bob) == ["Ann", "Bob"]


def test_a_gatherer_s_second_key_cannot_lead_two_others_away(seated):
    world = seated(3, grace=10)
    cheat, *honest = world.nodes
    play_out(world)
    world.run_for(1)
    game = cheat.game.id
    lies.make_up_game(cheat, second_key=True)
    world.run_for(15)
    assert {node.game.id for node in honest} == {game}
    for node in honest:
        node.do(Ready())
    world.run_until(lambda: all(n.game.live and n.game.seat is not None for n in honest), 2)


def test_the_opener_cannot_lead_two_others_away_with_a_rival_first_game(seated):
    world = seated(3, grace=10)
    cheat, *honest = world.nodes
    play_out(world)
    world.run_for(1)
    game = cheat.game.id
    lies.make_up_game(cheat, rival=True, second_key=True)
    world.run_for(15)
    assert {node.game.id for node in honest} == {game}


def test_a_proposal_that_nobody_wants_does_not_hold_the_table(seated):
    world = seated(3, grace=10)
    cheat, *honest = world.nodes
    play_out(world)
    for node in honest:
        node.do(Ready())
    world.run_for(1)
    for _ in range(12):
        if cheat.lobby and cheat.view.lobby.gathering:
            cheat.do(Propose(Options(deck=24, transfer="on"), 0))
        world.run_for(2)
    assert all(node.game.roster.first.number == 2 for node in honest)
    assert honest[0].view.terms.options.transfer == "off"
