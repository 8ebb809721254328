"""Gathering a roster."""

from p2p_durak.table.api import events
from p2p_durak.table.api.commands import AddBot, Dismiss, Leave, Ready, Reseat, Sit, Start
from p2p_durak.table.trace import who
from scripts.sim.world import Node
from tests.table.steps import names, next_game, play_out, refusal


def test_nothing_starts_until_the_opener_says(seated):
    world = seated(3, players=0, dealt=False)
    ann, bob, _ = world.nodes
    world.run_for(30)
    assert bob.view.game is None and names(bob) == ["Ann", "Bob", "Cy"]
    assert "gathering the table" in refusal(bob, Start())
    ann.do(Start())
    world.run_until(lambda: bob.view.game)
    assert [person.name for person in bob.view.game.players] == ["Ann", "Bob", "Cy"]
    assert all(update.view.lobby.seated for update in bob.updates[-6:] if update.view.lobby)


def test_one_player_is_not_a_game(seated):
    (ann,) = seated(1, players=0, dealt=False).nodes
    assert "at least two" in refusal(ann, Start())


def test_players_choose_their_seats_and_so_their_partners(seated):
    world = seated(4, players=0, dealt=False)
    ann, bob, _, di = world.nodes
    di.do(Reseat(2))
    world.run_until(lambda: names(bob) == ["Ann", "Bob", "Di", "Cy"])
    assert "gathering the table" in refusal(bob, Reseat(0, who=3))
    assert "Nobody is in that seat" in refusal(bob, Reseat(4))
    ann.do(Reseat(1, who=0))
    ann.do(Start())
    world.run_until(lambda: di.view.game)
    game = di.view.game
    assert [[game.players[s].name for s in team] for team in game.teams] == [
        ["Bob", "Di"],
        ["Ann", "Cy"],
    ]


def test_an_onlooker_sees_the_rules_and_then_sits(seated):
    world = seated(1, "transfer=on", players=2, dealt=False)
    bob = world.join("Bob", sit=False)
    world.run_for(5)
    assert bob.view.terms.options.transfer == "on"
    assert names(bob) == ["Ann"] and world.nodes[0].view.watchers == 1
    bob.do(Sit())
    world.run_until(lambda: bob.view.game)
    assert bob.view.game.seat == 1


def test_bots_are_marked_with_whose_machine_runs_them(seated):
    world = seated(2, players=0, dealt=False)
    ann, bob = world.nodes
    bob.do(AddBot("hard"))
    ann.do(AddBot("easy"))
    world.run_until(lambda: len(names(bob)) == 4)
    assert {(p.level, p.host) for p in bob.view.lobby.seats[2:]} == {
        ("hard", "Bob"),
        ("easy", "Ann"),
    }
    assert len(set(names(bob))) == 4  # both are called Mishka
    assert "full" in refusal(ann, AddBot("easy"))
    bob.do(Dismiss([p.host for p in bob.view.lobby.seats].index("Bob")))
    world.run_until(lambda: len(names(ann)) == 3)


def test_the_opener_turns_a_player_away_for_good(seated):
    world = seated(3, players=0, dealt=False)
    ann, bob, cy = world.nodes
    world.run_until(lambda: len(names(bob)) == 3)
    assert "gathering the table" in refusal(bob, Dismiss(2))
    ann.do(Dismiss(2))
    world.run_until(lambda: cy.closed)
    assert cy.closed.failed and "turned away" in str(cy.closed.why)
    again = world.join("Cy")
    world.run_until(lambda: again.closed)
    assert names(ann) == ["Ann", "Bob"]


def test_a_full_table_says_so_unless_one_is_willing_to_wait(seated):
    world = seated(2)
    late, patient = world.join("Cy"), world.join("Di", wait=True)
    world.run_for(10)
    assert "full" in str(late.closed.why) and late.closed.failed
    assert patient.closed is None and patient.view.game.seat is None


def test_the_opener_leaving_first_closes_the_table(seated):
    world = seated(2, players=3, dealt=False)
    world.nodes[0].do(Leave())
    world.run_until(world.is_over, 10)
    assert "opener has closed" in str(world.nodes[1].closed.why)


def test_a_joiner_who_vanishes_loses_the_seat(seated):
    world = seated(2, players=3, dealt=False)
    world.nodes[1].crash()
    world.run_until(lambda: names(world.nodes[0]) == ["Ann"], 12)


def test_a_silent_gatherer_gives_way_after_the_grace_time(seated):
    world = seated(3, grace=20)
    ann, bob, _ = world.nodes
    play_out(world)
    ann.crash()
    ended = world.now
    game = next_game(world, events.Started)
    assert 19 < world.now - ended < 23
    assert [person.name for person in game.players] == ["Bob", "Cy"] and bob.view.game.seat == 0


def test_the_gatherer_may_start_without_someone_who_is_not_ready(seated):
    world = seated(3)
    ann, bob, cy = world.nodes
    play_out(world)
    bob.do(Ready())
    world.run_for(200)
    assert "Cy" in str(ann.view.lobby.obstacle)
    ann.do(Start())
    world.run_until(lambda: cy.view.game.number == 2)
    assert cy.view.game.seat is None and len(cy.view.game.players) == 2


def test_a_seat_that_never_signs_is_dropped(seated):
    class Shy(Node):
        def boot(self, peer):
            peer._phases.lobby._signing.consent = lambda *_: None
            super().boot(peer)

    world = seated(2, players=0, dealt=False, grace=20)
    ann = world.nodes[0]
    world.join("Shy", kind=Shy)
    world.run_until(lambda: len(names(ann)) == 3)
    ann.do(Start())
    world.run_until(lambda: ann.view.game, 22)
    assert [person.name for person in ann.view.game.players] == ["Ann", "Bob"]


def test_a_gatherer_who_never_proposes_is_passed_over(seated):
    world = seated(3, grace=10)
    ann, bob, _ = world.nodes
    play_out(world)
    ann.lobby._gatherer.complete = lambda _: None
    for node in world.nodes:
        node.do(Ready())
    world.run_until(lambda: bob.view.game.number == 2, 45)
    assert "gatherer: " + who(bob.key) in bob.trace


def test_a_newcomer_joins_a_table_whose_opener_has_gone(seated):
    world = seated(3)
    play_out(world)
    world.nodes[0].do(Leave())
    world.run_until(lambda: world.nodes[0].closed)
    assert [str(note.text) for note in world.nodes[1].events(events.Noted)] == [
        "Ann has left the table."
    ]
    new = world.join("Di")
    world.run_until(lambda: "Di" in names(world.nodes[1]))
    next_game(world)
    assert [person.name for person in new.view.game.players] == ["Di", "Bob", "Cy"]


def test_a_bot_that_was_turned_away_does_not_use_up_its_owners_bots(seated):
    world = seated(2, players=0, dealt=False)
    ann, bob = world.nodes
    for _ in range(2):
        bob.do(AddBot("easy"))
        world.run_until(lambda: len(names(ann)) == 3, 2)
        ann.do(Dismiss(2))
        world.run_for(1)
        assert names(bob) == ["Ann", "Bob"] and len(bob.party) == 1
