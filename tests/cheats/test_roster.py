"""False first entries, an opener with two faces, and false answers to a greeting."""

import pytest
from msgspec.structs import replace

from p2p_durak.deck.group import IDENTITY
from p2p_durak.rules import Options
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Ready
from p2p_durak.table.api.views import Terms
from p2p_durak.table.log.series import next_first
from p2p_durak.table.wire import handshake
from p2p_durak.table.wire.encoding import Garbled, pack, unpack
from p2p_durak.table.wire.frames import Presence, is_presence, read_frame
from p2p_durak.table.wire.roster import Opening, Score, check_first, check_roster
from p2p_durak.table.wire.signing import Purpose, Signed, is_signed
from scripts.sim.world import World
from tests.cheats.bench import STRANGER, Bench, opening
from tests.cheats.rogue import Rogue, table
from tests.deck.points import BAD_POINTS

BENCH = Bench(4)
FIRST, (ANN, BOB, CAT, DAN) = BENCH.first, BENCH.first.players
FITS_ANYTHING = IDENTITY + bytes(32)  # R = 0 and s = 0, under a key of small order


def signed_by_all(first):
    return opening(first, [BENCH.game.identities[player.key] for player in first.players])


FALSE_FIRSTS = {
    "another version": {"version": 3},
    "no version": {"version": 0},
    "no dealer": {"dealer": None},
    "unknown rules": {"charter": replace(FIRST.charter, rules=("aces=five",))},
    "too few cards": {"charter": replace(FIRST.charter, players=6)},
    "more seats than the charter has": {"charter": replace(FIRST.charter, players=3)},
    "one seat": {"players": (ANN,)},
    "one key in two seats": {"players": (ANN, BOB, replace(BOB, name="Rob"))},
    "a bot of nobody here": {"players": (ANN, replace(BOB, level="easy", host=CAT.key))},
    "a bot that hosts itself": {"players": (ANN, replace(BOB, level="easy"))},
    "a person on another's machine": {"players": (ANN, replace(BOB, host=ANN.key))},
    "a dealer in no seat": {"dealer": 4},
    "duraks and no dealer": {"dealer": None, "duraks": (0,)},
    "a dealer who did not lose": {"duraks": (2,)},
    "duraks of two sides": {"duraks": (0, 1)},
    "one durak twice": {"duraks": (0, 0)},
    "a score before any game": {"score": (Score(ANN.key, 1, 0),)},
    "more lost than played": {"number": 3, "score": (Score(ANN.key, 1, 2),)},
}


def test_a_true_first_entry_passes():
    bot = replace(DAN, level="easy", host=ANN.key)
    for duraks in (), (0,), (0, 2):
        first = replace(FIRST, players=(ANN, BOB, CAT, bot), duraks=duraks)
        assert check_roster(signed_by_all(first)).hosts == BENCH.keys[:3]


@pytest.mark.parametrize("name", FALSE_FIRSTS)
def test_a_false_first_entry_is_refused_though_every_seat_signed_it(name):
    with pytest.raises(Garbled):
        check_roster(signed_by_all(replace(FIRST, **FALSE_FIRSTS[name])))


def test_only_version_1_may_have_no_dealer_and_no_charter_is_for_one():
    assert check_first(replace(FIRST, version=1, dealer=None))
    with pytest.raises(Garbled, match="a table for one"):
        check_first(replace(FIRST, charter=replace(FIRST.charter, players=1)))
    with pytest.raises(Garbled, match="not the dealer's side"):
        check_first(replace(FIRST, version=1, dealer=None, duraks=(0,)))


def test_every_seat_must_sign_these_very_bytes_for_this_purpose():
    true, other = signed_by_all(FIRST), signed_by_all(replace(FIRST, dealer=1))
    three, last = true.signatures[:3], true.signatures[3]
    elsewhere = BENCH.identities[3].signature(Purpose.LOBBY, true.first)
    for ending in (), (last, last), (three[0],), (other.signatures[3],), (elsewhere,):
        with pytest.raises(Garbled):
            check_roster(Opening(true.first, three + ending))


@pytest.mark.parametrize("name", BAD_POINTS)
def test_a_key_outside_the_group_signs_nothing(name):
    key = BAD_POINTS[name]
    assert not any(is_signed(key, Purpose.ENTRY, bytes([n]), FITS_ANYTHING) for n in range(16))


def test_a_key_of_small_order_gets_no_seat():
    ghost = replace(BOB, key=IDENTITY, host=IDENTITY)
    alone = opening(replace(FIRST, players=(ANN, ghost)), BENCH.identities[:1])
    with pytest.raises(Garbled):
        check_roster(Opening(alone.first, (*alone.signatures, FITS_ANYTHING)))

    world = table(2, kinds={1: Rogue})
    ann, rogue = world.nodes
    world.run_until(lambda: ann.game)
    presence = replace(rogue.presences.mine, party=(ghost,), serial=1)
    rogue.tell(ann, Signed(Purpose.LOBBY, IDENTITY, pack(presence), FITS_ANYTHING))
    world.run_for(0.05)
    assert ann.presences.last(IDENTITY) is None
    assert not ann.relay.links


class TwoFaced(Rogue):
    """An opener who shows the last to arrive the seats in another order."""

    def send(self, wire, frame):
        signed = read_frame(frame)
        last = wire.other(self) is self.world.nodes[-1]
        if self.peer and last and is_presence(frame) and signed.key == self.key:
            presence = unpack(signed.payload, Presence)
            if listed := presence.gathering:
                players = listed.players[::-1]
                first = listed.first and next_first(listed.charter, None, players)
                shown = replace(presence, gathering=replace(listed, players=players, first=first))
                frame = pack(self.identity.sign(Purpose.LOBBY, shown))
        super().send(wire, frame)


def test_players_shown_different_rosters_sign_different_games_and_none_begins():
    world = table(3, kinds={0: TwoFaced})
    opener, *honest = world.nodes
    # Or one could pass the true list on to the other before the false one arrives.
    world.cut = {frozenset(honest)}
    world.run_until(lambda: all(n.presences.mine and n.presences.mine.consent for n in honest))
    consents = {node.key: node.presences.mine.consent for node in honest}
    assert len({consent.game for consent in consents.values()}) == 2
    opener.peer = None
    for node in honest:
        first = next_first(world.charter, None, node.lobby.candidates.gathering().players)
        assert first.id == consents[node.key].game
        signatures = {key: consent.signatures[0] for key, consent in consents.items()}
        signatures[opener.key] = opener.identity.signature(Purpose.FIRST, pack(first))
        opener.tell(node, Opening(pack(first), tuple(signatures[p.key] for p in first.players)))
    world.run_for(2)
    for node in honest:
        assert not node.events(events.Started | events.Caught)
        assert opener.key not in [link.key for link in node.relay.links.values()]


def test_a_player_who_was_shown_different_rules_signs_for_no_others():
    world = World()
    opener = world.open("Ann", Terms("Gallery", Options(deck=24), 3))
    bob = world.join("Bob")
    world.charter = replace(world.charter, rules=("deck=24", "transfer=on"))
    cat = world.join("Cat")
    cat.set_habits(Habits())
    world.run_for(30)
    assert cat.view.lobby.proposal == opener.view.terms
    assert opener.game is bob.game is None and not cat.events(events.Started)
    cat.do(Ready(cat.view.lobby.proposal))
    world.run_until(lambda: cat.game, 1)
    assert cat.view.terms == opener.view.terms


@pytest.mark.parametrize("lie", ["charter", "dealer", "number"])
def test_an_opener_cannot_change_what_was_signed(lie):
    world = table(2, kinds={0: Rogue})
    opener, bob = world.nodes
    world.run_until(lambda: bob.presences.mine and bob.presences.mine.consent)
    opener.peer = None
    true = next_first(world.charter, None, bob.lobby.candidates.gathering().players)
    lies = {
        "charter": replace(true.charter, rules=("deck=24", "swap=off")),
        "dealer": 1 - true.dealer,
        "number": 2,
    }
    false = pack(replace(true, **{lie: lies[lie]}))
    theirs = bob.presences.mine.consent.signatures
    opener.tell(bob, Opening(false, (opener.identity.signature(Purpose.FIRST, false), *theirs)))
    world.run_for(0.1)
    assert bob.game is None
    mine = opener.identity.signature(Purpose.FIRST, pack(true))
    assert check_roster(Opening(pack(true), (mine, *theirs))).id == true.id


def test_a_hello_is_good_for_one_table_listener_and_nonce():
    expected = (FIRST.charter.series, ANN.key, bytes(32))
    true = handshake.hello(STRANGER, *expected)
    assert handshake.check_hello(true, *expected) == STRANGER.key
    false = [
        handshake.hello(STRANGER, *expected[:n], BOB.key, *expected[n + 1 :]) for n in range(3)
    ]
    false += [pack(STRANGER.sign(Purpose.CHAT, handshake.Hello(*expected)))]
    false += [pack(replace(unpack(true, Signed), key=BOB.key))]
    false += [pack(replace(unpack(true, Signed), key=IDENTITY, signature=FITS_ANYTHING))]
    for data in false:
        with pytest.raises(Garbled):
            handshake.check_hello(data, *expected)


def test_a_greeting_of_another_version_is_told_apart():
    true = handshake.greeting(bytes(32), FIRST.charter)
    assert handshake.read_greeting(true) == (bytes(32), FIRST.charter)
    with pytest.raises(handshake.OtherVersion):
        handshake.read_greeting(pack(replace(unpack(true, handshake.Greeting), version=3)))
