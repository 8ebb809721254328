"""The tally and the saved games count the epaulettes that the rules give."""

import random
from types import SimpleNamespace

import pytest

from p2p_durak.rules import Options, legal_moves, open_game, pack, step
from p2p_durak.rules.epaulettes import epaulettes
from p2p_durak.rules.raising import lend, throws
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Terms
from p2p_durak.table.log import last_attack
from p2p_durak.table.log.record import read_record
from p2p_durak.table.wire import entries
from scripts.sim.world import Node, World
from tests.bots.tables import random_options


def keeping_sixes(legal, deck, rng):
    """Plays a lowest card only as a last resort, so that many games end with one."""
    lowest = pack(deck)[0].rank
    plays = [move for move in legal if move.cards and move.held[0].rank != lowest]
    return rng.choice(plays if plays and rng.random() < 0.9 else legal)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_last_moves_give_the_unbeaten_cards_under_any_rules(seats, monkeypatch):
    rng, taken = random.Random(seats), 0
    monkeypatch.setattr(last_attack, "_latest_first", lambda record: reversed(record.moves))
    for _ in range(30):
        options, bodies = random_options(rng, seats), [(0, None)]
        state = open_game(options, seats, 0, rng.sample(pack(options.deck), options.deck))
        while state.turn is not None:
            if throws(state, raiser := rng.randrange(seats)):
                bodies.append((state.turn, entries.Yield(raiser, b"")))
                state = lend(state, raiser)
            move = keeping_sixes(legal_moves(state), options.deck, rng)
            bodies.append((state.turn, entries.MoveBody(move.verb, move.cards, ())))
            state = step(state, move)
        moves = [
            (SimpleNamespace(game=b"", index=index, seat=seat), body)
            for index, (seat, body) in enumerate(bodies)
        ]
        bout = state.last_bout
        expected = (bout.defender, set(bout.unbeaten)) if bout.taken else None
        assert last_attack._last_take(SimpleNamespace(moves=moves)) == expected
        taken += bout.taken
    assert 0 < taken < 30


class Hoarder(Node):
    def choose(self, view):
        rng = random.Random(f"{self.world.seed}/{self.game.length}")
        return keeping_sixes(view.legal, view.state.options.deck, rng)


def test_an_evening_s_epaulettes_are_in_the_files_and_survive_a_crash():
    world = World(2)
    ann = world.open("Ann", Terms("K", Options(deck=24), players=2), kind=Hoarder)
    world.join("Bob", kind=Hoarder)
    world.run_until(lambda: world.all_ended(2))
    ann.set_habits(Habits())
    ends = [u.view.game for u in ann.updates if any(isinstance(e, events.Ended) for e in u.events)]
    worn = [epaulettes(game.state) for game in ends]
    assert any(worn) and not all(worn)
    assert [last_attack.epaulettes_in(read_record(ann.records[g.id])) for g in ends] == worn
    counts = {person.name: 0 for person in ends[0].players}
    for game, each in zip(ends, worn, strict=True):
        if each:
            counts[game.players[each.seat].name] += len(each.cards)
    for _ in range(2):
        assert {person.name: person.epaulettes for person in ann.view.game.players} == counts
        ann.crash()
        ann.resume()
        world.run_for(1)
