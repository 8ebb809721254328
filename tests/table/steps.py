"""Short ways to say what happens next in a world."""

from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Play, PlayOn, Ready, Resign, VoteToStop
from p2p_durak.table.api.views import Stage
from p2p_durak.table.log.record import read_record
from p2p_durak.table.peer.io import Tick


def due(world):
    """The node whose player must move, once everyone has caught up."""
    alive = [node for node in world.nodes if node.peer]
    world.run_until(
        lambda: (
            len({node.game.log.head for node in alive}) == 1
            and any(node.view.game.my_turn for node in alive)
        )
    )
    return next(node for node in alive if node.view.game.my_turn)


def move(world, times=1):
    for _ in range(times):
        node = due(world)
        node.do(Play(node.view.game.my_turn.legal[0]))


def play_out(world):
    """Bots finish the game. Returns the outcome, which all must agree on."""
    alive = [node for node in world.nodes if node.peer]
    before = [node.auto for node in alive]
    for node in alive:
        node.auto, node.prompt = True, None
        node.do(Tick())
    world.run_until(lambda: all(node.view.game.outcome and node.view.lobby for node in alive))
    for node, auto in zip(alive, before, strict=True):
        node.auto = auto
    (outcome,) = {node.view.game.outcome for node in alive}
    return outcome


def next_game(world, until=events.Dealt):
    alive = [node for node in world.nodes if node.peer]
    seen = [len(node.events(until)) for node in alive]
    for node in alive:
        node.do(Ready())
    world.run_until(lambda: all(len(n.events(until)) > k for n, k in zip(alive, seen, strict=True)))
    return alive[0].view.game


def refusal(node, command):
    """Why `command` was refused."""
    before = len(node.events(events.Refused))
    node.do(command)
    (refused,) = node.events(events.Refused)[before:]
    return str(refused.why)


def names(node):
    return [person.name for person in node.view.lobby.seats]


def others(world, *nodes):
    return [node for node in world.nodes if node not in nodes]


def seat_of(node):
    return node.view.game.seat


def scores(node):
    """Games played and lost, by name, as the players of the latest game are shown."""
    return {person.name: (person.played, person.duraks) for person in node.view.game.players}


def until_due(world, node):
    while due(world) is not node:
        move(world)


def resign(world, node):
    """`node` resigns when it is next due, and everyone sees the game end."""
    until_due(world, node)
    node.do(Resign())
    world.run_until(lambda: all(n.view.game.outcome for n in world.nodes if n.peer), 5)


def stop_waiting(world, *nodes):
    """Each votes as soon as it may, and all see the game end."""

    def have_stopped():
        for node in nodes:
            if (waiting := node.view.game.waiting) and waiting.may_abandon:
                node.do(VoteToStop())
        return all(node.view.game.outcome for node in nodes)

    terms = nodes[0].view.terms
    world.run_until(have_stopped, terms.clock + 3 * terms.grace)


def asked(world, nodes):
    """Waits until all of `nodes` are asked whether to play on."""

    def is_asked(node):
        question = node.view.game.question
        return question and question.asked

    world.run_until(lambda: all(map(is_asked, nodes)), 4 * nodes[0].view.terms.grace)


def playing_on(world, nodes, times=1):
    def has_begun(node):
        game = node.view.game
        return game.continuations == times and game.stage is Stage.PLAY

    world.run_until(lambda: all(map(has_begun, nodes)), 2 * nodes[0].view.terms.grace)


def play_on(world, nodes, times=1):
    """`nodes` are asked to play on, agree, and come to the first move."""
    asked(world, nodes)
    for node in nodes:
        node.do(PlayOn())
    playing_on(world, nodes, times)


def saved(node):
    """The outcome in the saved game of the latest game."""
    return read_record(node.records[node.view.game.id]).outcome
