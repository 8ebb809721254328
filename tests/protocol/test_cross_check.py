"""The two verifiers agree: under every pair of option values, and on what the simulator plays."""

import random

import pytest

from p2p_durak.rules import CHOICES, Options
from p2p_durak.table.api.commands import Habits, Leave, Resign
from p2p_durak.table.api.views import Stage, Terms
from p2p_durak.table.wire.entries import Claim, DeckOffer
from scripts.sim.world import World
from tests.protocol.lockstep import Lockstep, play_rows
from tests.protocol.readers import by_the_game, by_the_second
from tests.protocol.toy_group import use_toy_group

RARE = {
    "shows", "shows after playing on", "second showings refused", "first transfers refused",
    "bouts of more than six", "later bouts held to five", "bouts ended by a take", "claims",
    "leads from the durak", "illegal moves signed", "continuations of a later deal",
    "continuations that do not fit", "games played to the end", "false yields signed",
    "yields by a defender", "yields by a thrower", "yields after a take", "helpers let in",
    "yields after playing on", "yields where transfers are played", "bouts ended by a raiser",
    "yields undone by a hand-over", "yields undone by playing on",
}  # fmt: skip


@pytest.fixture
def toy_group(monkeypatch):
    use_toy_group(monkeypatch)


def played(seed, seats):
    """A world whose one game is over, after up to three players have gone."""
    rng, world = random.Random(seed), World(seed)
    world.throwing = 0.8
    rules = [f"{name}={rng.choice(values)}" for name, values in CHOICES.items()]
    options = Options().changed([*rules, f"deck={24 if seats == 3 else 36}"])
    world.open("P0", Terms("Kitchen", options, players=seats, games=1, grace=5))
    for number in range(1, seats):
        world.join(f"P{number}")
    for node in world.nodes:
        node.set_habits(Habits(always_ready=True, play_on=True))
    world.run_until(lambda: all(node.game and node.game.log.replica.state for node in world.nodes))
    for node in rng.sample(world.nodes, min(3, seats - 2)):
        at = node.game.length + rng.randrange(25) if node.peer else 0
        world.run_until(lambda node=node, at=at: not node.peer or node.game.length >= at)
        if rng.random() < 0.5:
            node.crash()
        else:
            node.do(rng.choice([Resign(), Leave()]))
    world.run_until(world.is_over)
    return world


@pytest.mark.parametrize(("seed", "seats"), [(0, 3), (1, 3)])
def test_they_agree(seed, seats):
    files = (data for node in played(seed, seats).nodes for data in node.records.values())
    data = max(files, key=len)
    found = by_the_game(data)
    assert found == by_the_second(data)
    assert len(found["chains"]) > 1
    assert b"\xa5yield" in data


@pytest.mark.usefixtures("toy_group")
def test_they_agree_under_every_pair_of_values():
    met = play_rows(seed=0, most_moves=100)
    # Few of those tables have a partner to hand over to, or a bout that can pass six cards.
    met += Lockstep(7, 4, "deck=36 limit=hand throw_in=at-least").run(150)
    met += Lockstep(5, 6, "deck=36 teams=threes limit=hand consent=off").run(100)
    assert RARE - set(met) == set()


@pytest.mark.usefixtures("toy_group")
@pytest.mark.parametrize("after_a_loss", [False, True])
@pytest.mark.parametrize(
    ("seats", "rules", "claimants", "cut_at"),
    [
        (2, "", (0, 0, -1), 0),
        (3, "later_lead=from-durak", (-1, 1), 5),
        (4, "", (-1, 0), 23),  # a full deal, in which the dealer has only five hidden cards
        (5, "deck=32 swap=held", (-1,), 0),
    ],
)
def test_they_agree_on_who_claims_and_what_follows(seats, rules, claimants, cut_at, after_a_loss):
    game = Lockstep(1, seats, f"redeal=five {rules}", after_a_loss)
    game.table.claimants, game.table.cut_at = claimants, cut_at
    for number, claimant in enumerate(claimants, 1):
        game.run_to(Stage.CLAIM)
        for _ in range(claimant % seats):
            assert game.write(Claim((), ()))
        assert game.write(game.table.body())
        assert game.replica.deal_number == number + 1
    game.run_to(Stage.PLAY)
    game.move()


def spoilt(claim, cards=slice(None), proofs=slice(None)):
    return Claim(claim.cards[cards], claim.proofs[proofs])


@pytest.mark.usefixtures("toy_group")
@pytest.mark.parametrize(
    ("write", "valid"),
    [
        (lambda claim, five, _: claim(five[::-1]), True),
        (lambda claim, *_: claim([]), True),
        (lambda claim, five, _: claim(five[:4]), False),
        (lambda claim, five, _: claim([*five[:4], five[0]]), False),
        (lambda claim, five, _: claim([*five, five[0]]), False),
        (lambda claim, five, other: claim([*five[:4], other]), False),
        (lambda claim, five, _: spoilt(claim(five), cards=slice(0)), False),
        (lambda claim, five, _: spoilt(claim(five), proofs=slice(4)), False),
        (lambda claim, five, _: spoilt(claim(five), proofs=slice(None, None, -1)), False),
        (lambda claim, five, _: Claim((0, *five[1:]), claim(five).proofs), False),
        (lambda *_: DeckOffer(None), False),
    ],
)
def test_they_agree_on_odd_claims(write, valid):
    game = Lockstep(2, 2, "redeal=five")
    game.table.claimants = (0,)
    game.run_to(Stage.CLAIM)
    *five, other = sorted(game.table.hand(), key=lambda card: card % 4)
    assert game.write(write(game.table.claim, five, other)) == valid
