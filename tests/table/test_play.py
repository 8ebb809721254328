"""The rules over the real protocol, and what each player is told."""

import os
import random
import subprocess
import sys

import pytest

from p2p_durak.rules import (
    CHOICES,
    KEEP,
    PRESETS,
    SWAP,
    Move,
    Options,
    Phase,
    Verb,
    View,
    deal,
    legal_moves,
    pack,
    parse_move,
    step,
)
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import AskHelpers, Habits, Play, SayText, Start, SuggestCard
from p2p_durak.table.api.views import Terms
from p2p_durak.table.journal import Note
from p2p_durak.table.peer.io import Tick
from p2p_durak.table.wire.encoding import unpack_any
from p2p_durak.table.wire.entries import Body, DeckOffer, Shuffle, Unlock, read_signed
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.ui.input.typed import read_line
from scripts.sim.world import World
from tests.table.steps import due, move, play_out, refusal


def tables():
    rng = random.Random(1)
    yield from (
        (options, seats) for options, seats in zip(PRESETS.values(), (6, 2, 3, 5), strict=True)
    )
    yield Options(teams="threes", deck=52, swap="held"), 6
    for _ in range(5):
        options = Options(**{name: rng.choice(values) for name, values in CHOICES.items()})
        yield options, rng.randint(2, 4)


def open_handed(world):
    """The same deal with every card face up, pieced together from what each seat was told."""
    dealt = [node.events(events.Dealt)[0] for node in world.nodes]
    hands = [iter(told.hand) for told in dealt]
    deck = [next(hands[seat]) for seat in deal.dealt_to(len(dealt), dealt[0].dealer)]
    options = world.nodes[0].view.terms.options
    if len(deck) < options.deck:
        draws = [iter(e for e in n.events(events.Drew) if e.cards) for n in world.nodes]
        drawn = [c for e in world.nodes[0].events(events.Drew) for c in next(draws[e.seat]).cards]
        deck += [dealt[0].turned, *drawn[: options.deck - len(deck) - 1]]
    assert sorted(deck) == list(pack(options.deck))
    return deal.open_game(options, len(dealt), dealt[0].dealer, deck)


@pytest.mark.parametrize(("options", "seats"), list(tables()))
def test_each_seat_is_told_exactly_its_part_of_an_open_handed_game(options, seats):
    world = World(seats)
    world.open("P0", Terms("T", options, seats, games=1))
    for number in range(1, seats):
        world.join(f"P{number}")
    world.run_until(world.is_over)
    world.nodes.sort(key=lambda node: node.view.game.seat)
    for seat, node in enumerate(world.nodes):
        game, turns = open_handed(world), 0
        assert node.events(events.Dealt)[0].leader == game.bout.attacker
        for event in node.events((events.Turn, events.Moved, events.Swapped)):
            if isinstance(event, events.Swapped):
                while game.turn != event.seat:
                    game = step(game, KEEP)
                game = step(game, SWAP)
                continue
            while game.phase is Phase.SWAP:
                assert legal_moves(game) == (KEEP,)
                game = step(game, KEEP)
            assert event.seat == game.turn
            if isinstance(event, events.Turn):
                assert event.legal == (View.of(game, seat).legal if event.seat == seat else None)
                turns += 1
            else:
                assert turns == 1
                game, turns = step(game, event.move), 0
        outcome = node.view.game.outcome
        assert (game.phase, game.durak, game.out) == (Phase.OVER, outcome.durak, outcome.out)
        assert all(
            (drew.cards is not None) == (drew.seat == seat) for drew in node.events(events.Drew)
        )


def test_with_no_trump_dealt_the_seat_left_of_the_dealer_leads(seated):
    world = seated(2, "deck=36", seed=250)
    dealt = [node.events(events.Dealt)[0] for node in world.nodes]
    assert not any(card.suit == told.turned.suit for told in dealt for card in told.hand)
    assert (dealt[0].shown, dealt[0].leader) == (None, (dealt[0].dealer + 1) % 2)


def test_a_dealer_who_turns_up_the_lowest_trump_as_their_own_card_leads(seated):
    world = seated(4, "deck=24", seed=13)
    dealt = world.nodes[0].events(events.Dealt)[0]
    assert dealt.turned.rank == 9 and (dealt.shown, dealt.leader) == (dealt.turned, dealt.dealer)


@pytest.mark.parametrize("swap", [True, False])
def test_the_six_swap_follows_the_standing_preference(seated, swap):
    world = seated(2, "deck=36")
    for node in world.nodes:
        node.do(Habits(swap=swap))
    play_out(world)
    turned = world.nodes[0].events(events.Dealt)[0].turned
    swaps = [(e.six.rank, e.six.suit, e.taken) for e in world.nodes[0].events(events.Swapped)]
    assert swaps == [(6, turned.suit, turned)] * swap


def test_a_bad_move_is_refused_with_its_reason_and_the_turn_stays_open(seated):
    world = seated(2)
    node = due(world)
    (other,) = (n for n in world.nodes if n is not node)
    view, length = node.view.game.my_turn, node.view.game.length
    theirs = other.view.game.views[other.view.game.seat].hand[-1]
    assert refusal(node, Play(Move(Verb.ATTACK, (theirs,)))) == f"{theirs} is not in your hand."
    assert "only once" in refusal(node, Play(Move(Verb.ATTACK, view.hand[:1] * 2)))
    assert "your lead" in refusal(node, Play(Move(Verb.TAKE)))
    assert "table changed" in refusal(node, Play(view.legal[0], at=length - 1))
    assert "not your turn" in refusal(other, Play(view.legal[0]))
    assert node.view.game.length == length
    node.do(Play(view.legal[0], at=length))
    assert due(world) is other


def test_table_talk_reaches_everyone_once(seated):
    world = seated(3)
    attacker = due(world)
    helper = world.nodes[(attacker.view.game.seat + 2) % 3]
    card = pack(24)[0]
    assert "Only the attacker" in refusal(helper, AskHelpers())
    attacker.do(AskHelpers())
    world.run_for(1)
    helper.do(SuggestCard(card))
    helper.do(SayText("  ну\n<b>давай</b> "))
    world.run_for(1)
    seat = helper.view.game.seat
    for node in world.nodes:
        assert node.events((events.Asked, events.Suggested, events.Said)) == [
            events.Asked(attacker.view.game.seat),
            events.Suggested(seat, card),
            events.Said(seat, helper.name, "ну <b>давай</b>"),
        ]


REPLAY = """
import hashlib, sys
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record
states = [u.view.game.state for u in replay(read_record(sys.stdin.buffer.read()))]
print(len(states), hashlib.sha256(repr(states).encode()).hexdigest())
"""


def test_one_log_gives_the_same_states_whatever_the_hash_seed(seated):
    world = seated(4, "transfer=on")
    move(world, 3)
    play_out(world)
    (record,) = world.nodes[0].records.values()
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", REPLAY], input=record, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("0", "1", "4242")
    }
    assert len(printed) == 1 and int(printed.pop().split()[0]) > 50


def test_typed_chat_that_is_too_long_is_refused_and_not_cut_short(seated):
    ann = seated(2).nodes[0]
    assert "too long" in refusal(ann, read_line("say " + "x" * 9999, ann.view))
    assert not ann.events(events.Said)


def written_in_each_step(world):
    """Fills up with the kinds of entry that a machine journals together."""
    batches = []

    def spy_on(peer, handle):
        def spied(given, now):
            out = handle(given, now)
            notes = (unpack_any(note, Note) for note in out.journal)
            mine = [n for n in notes if isinstance(n, Signed) and n.key in peer._party.signers]
            if mine:
                batches.append([type(unpack_any(read_signed(n).body, Body)) for n in mine])
            return out

        peer.handle = spied

    for node in world.nodes:
        spy_on(node.peer, node.peer.handle)
    return batches


@pytest.mark.parametrize(
    ("people", "levels", "third"),
    [(2, (), [DeckOffer, Unlock]), (1, ["easy"], [DeckOffer, Unlock, Unlock])],
)
def test_the_deal_shares_a_sync_but_a_shuffle_goes_out_at_once(seated, people, levels, third):
    world = seated(people, levels=levels, dealt=False, players=0)
    batches = written_in_each_step(world)
    world.run_for(0.5)
    world.nodes[0].do(Start())
    world.run_until(lambda: all(node.events(events.Dealt) for node in world.nodes))
    assert batches[:2] == [[Shuffle], [Shuffle]]
    assert batches[2][: len(third)] == third


def test_a_seat_that_has_resigned_writes_nothing_before_its_notice(seated):
    world = seated(2, dealt=False)
    world.run_until(lambda: any(n.game and n.peer._owes_entry() for n in world.nodes))
    peer = next(node.peer for node in world.nodes if node.peer._owes_entry())
    peer._journal.resign()
    peer.handle(Tick(), world.now)
    assert [item.purpose for item in peer._phases.game.log.items] == [Purpose.NOTICE]


def test_a_seats_view_has_every_move_so_far_and_no_card_that_was_hidden_then(seated):
    world = seated(3, "swap=off")
    move(world, 12)
    node = due(world)
    past = node.view.game.my_turn.past
    assert [made for _, made in past] == [event.move for event in node.events(events.Moved)]
    assert all(state == state.public() and step(state, made) for state, made in past)


def test_a_bot_s_illegal_move_is_named_and_the_game_goes_on(seated):
    world = seated(1, levels=["easy"])
    (ann,) = world.nodes
    ann.choose = lambda view: parse_move("beat 9S 9S")
    ann.auto, ann.prompt = True, None
    world.run_until(lambda: ann.view.game.outcome)
    assert "chose a move that is not allowed" in str(ann.events(events.Noted)[0].text)
