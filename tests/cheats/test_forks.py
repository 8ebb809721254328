"""Two-faced players whose victims cannot compare notes at once, and evidence that comes late."""

import pytest
from msgspec.structs import replace

from p2p_durak.rules import Phase, Verb
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Resign
from p2p_durak.table.api.views import Reason, Stage
from p2p_durak.table.wire.entries import Notice, read_signed
from p2p_durak.table.wire.signing import Purpose
from tests.cheats.bench import require
from tests.cheats.rogue import Rogue, Trick, convicted, table, verify
from tests.cheats.tricks import due, phase
from tests.cheats.with_the_cards import hand, played


def two_leads(r):
    return [r.entry(played(r, Verb.ATTACK, card)) for card in hand(r)[:2]]


def two_shuffles(r):
    return [r.entry(r.duty()) for _ in range(2)]


def entry_and_resignation(r):
    notice = Notice(r.log.id, r.seat, r.log.holders[r.seat].after, None)
    return [r.entry(r.duty()), r.identity.sign(Purpose.NOTICE, notice)]


@pytest.mark.parametrize(
    ("who", "when", "forge"),
    [
        (1, due(Stage.SHUFFLE), two_shuffles),
        (0, phase(Phase.LEAD, lambda r: len(hand(r)) > 1), two_leads),
        (2, due(Stage.DEAL), entry_and_resignation),
    ],
)
def test_a_fork_across_a_partition_convicts_when_it_heals(who, when, forge, tmp_path):
    world = table(3, kinds={who: Rogue})
    rogue = world.nodes[who]

    def split(r):
        world.cut = {frozenset(r.others)}
        return forge(r)

    rogue.trick = Trick(lambda r: when(r) and is_level(r), split, "two different")
    world.run_until(lambda: rogue.struck_at)
    world.run_for(6)
    one, other = (node.game.log for node in rogue.others)
    assert one.heads[rogue.struck_at] != other.heads[rogue.struck_at]
    assert not any(node.events(events.Caught) for node in rogue.others)
    world.cut = set()
    convicted(rogue.others, rogue.known, [rogue.key], tmp_path, "two different")


def is_level(rogue):
    return all(n.game and n.game.log.head == rogue.log.head for n in rogue.others)


def test_evidence_reaches_a_spectator_and_a_player_with_no_link_to_the_cheat(tmp_path):
    world = table(3, kinds={1: Rogue})
    watcher = world.join("Watcher", sit=False)
    rogue, remote = world.nodes[1:3]
    world.cut = {frozenset((rogue, remote)), frozenset((rogue, watcher))}
    rogue.trick = Trick(due(Stage.DEAL), lambda r: r.entry(b"nonsense"), "made no sense")
    world.run_until(lambda: rogue.struck_at)
    convicted(rogue.others, rogue.known, [rogue.key], tmp_path, "made no sense")


def resigned_game(**choices):
    """Ann has resigned the first game, in which Cat, who is dishonest, has shuffled."""
    world = table(3, kinds={2: Rogue})
    ann, _, rogue = world.nodes
    for node in world.nodes:
        node.set_habits(Habits(**choices))
    world.run_until(lambda: ann.game and len(ann.game.log.replica.deck.keys) == 3)
    game = ann.game
    ann.do(Resign())
    world.run_until(world.all_ended)
    require(game.outcome.reason is Reason.RESIGNED, game.outcome)
    return world, game, rogue


def ann_seat(game):
    return game.roster.names.index("Ann")


def rival(rogue, game):
    true = next(item for item in game.log.items if item.key == rogue.key)
    return rogue.identity.sign(Purpose.ENTRY, replace(read_signed(true), body=b""))


def second_game(world):
    world.run_until(lambda: all(len(node.events(events.Started)) == 2 for node in world.nodes))
    return world.nodes[0].game


def test_evidence_after_the_end_corrects_the_result_and_moves_no_cap(tmp_path):
    world, game, rogue = resigned_game()
    assert verify(tmp_path, rogue.others[0].records[game.id])[0] == 0
    rogue.tell(rogue.others[1], rival(rogue, game))
    convicted(rogue.others, game, [rogue.key], tmp_path, "two different", [ann_seat(game)])
    for node in world.nodes:
        node.do(Habits(always_ready=True))
    world.run_until(lambda: all(len(node.events(events.Started)) == 2 for node in rogue.others))
    first = rogue.others[0].game.roster.first
    assert (first.players[first.dealer].name, len(first.players)) == ("Ann", 3)
    assert {line.key for line in first.score if line.duraks} == {rogue.key}


def test_evidence_after_the_next_game_is_pinned_changes_the_tally_but_not_the_pin(tmp_path):
    world, game, rogue = resigned_game(always_ready=True)
    second = second_game(world)
    for node in world.nodes:
        node.auto = False
    world.run_for(1.5)  # until everyone knows that everyone has moved on
    rogue.tell(rogue.others[1], rival(rogue, game))
    convicted(rogue.others, game, [rogue.key], tmp_path, "two different", [ann_seat(game)])
    for node in rogue.others:
        assert node.game.id == second.id
        assert node.game.live
        game = node.view.game
        assert [p.name for p, lost in zip(game.players, game.pinned, strict=True) if lost] == [
            "Ann"
        ]
        assert {person.name for person in game.players if person.duraks} == {"Ann", "Cat"}


def test_nothing_from_the_last_game_counts_in_the_next():
    world, game, rogue = resigned_game(always_ready=True)
    second = second_game(world)
    assert game.log.items[-1].purpose is Purpose.NOTICE
    for message in game.roster.opening, *game.log.items:
        for node in rogue.others:
            rogue.tell(node, message)
    world.run_until(lambda: all(n.game.log.replica.state for n in world.nodes), 10)
    for node in rogue.others:
        assert node.game.id == second.id
        assert not node.events(events.Caught)
        assert len(node.events(events.Resigned)) == 1


def test_the_checks_in_the_helpers_fire_under_any_optimisation(tmp_path):
    world = table(2, kinds={0: Rogue})
    rogue = world.nodes[0]
    rogue.trick = Trick(due(Stage.SHUFFLE), lambda r: r.entry(b"nonsense"), "made no sense")
    world.run_until(lambda: rogue.struck_at)
    with pytest.raises(AssertionError, match="made no sense"):
        convicted(rogue.others, rogue.known, [rogue.key], tmp_path, "some other reason")
    with pytest.raises(AssertionError):
        assert rogue.struck_at is None
