"""The rules that no preset has, between real peers."""

import random

import pytest

from p2p_durak import bots
from p2p_durak.levels import LEVELS
from p2p_durak.rules import Options, Verb
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave
from p2p_durak.table.api.views import Reason, Stage, Terms
from p2p_durak.table.wire.entries import Claim, Cut, DeckOffer, Shuffle
from scripts.sim import lies
from scripts.sim.world import Node, World
from tests.bots.conftest import hasty, no_clock  # noqa: F401
from tests.cheats.bench import bodies_in
from tests.cheats.rogue import table, verify
from tests.cheats.stacking import CLAIMED, UNCLAIMED, cards, stacked
from tests.table.steps import due, move, next_game, others, play_on, play_out, seat_of
from tests.table.test_playing_on import GRACE

FIVE = cards("9S 10S JS QS KS")
# For four seats and 32 cards. The dealer claims the first, and nobody can claim the second.
FOUR = (
    "7H 8H 7D 8D 7C 8C / 9H 10H 9D 10D 9C 10C / JH QH JD QD JC QC / 9S 10S JS QS KS KD / AH",
    "7S 8S 7H 8H 7D 7C / 9S 10S 9H 8D 9D 8C / JS QS 10H 10D 9C 10C / KS JH JD QD JC QC / AH",
)


def all_dealt(world):
    world.run_until(lambda: all(node.events(events.Dealt) for node in world.nodes if node.peer))


def hand_for(deal, seat, dealer):
    *hands, _ = deal.split("/")
    return cards(hands[(seat - dealer - 1) % len(hands)])


def finish(world, folder):
    """Plays to the end, and has `verify` check what one of those who are left has saved."""
    outcome = play_out(world)
    node = next(node for node in world.nodes if node.peer)
    code, report = verify(folder, node.records[node.view.game.id])
    assert (code, report["durak"]) == (0, list(outcome.durak))
    assert outcome.reason in (Reason.CARDS, Reason.DRAW)
    return outcome


@pytest.mark.parametrize("claims", [1, 2])
def test_after_a_claim_the_same_dealer_deals_again_with_no_cut(claims, tmp_path):
    with stacked(*[CLAIMED] * claims, UNCLAIMED):
        world = table(3, redeal="five")
        world.join("Watcher", sit=False)
        all_dealt(world)
    dealer = world.nodes[0].events(events.DeckOffered)[0].dealer
    for node in world.nodes:
        *claimed, dealt = node.events(events.Claimed | events.Dealt)
        assert claimed == [events.Claimed(dealer, FIVE)] * claims
        hand = None if seat_of(node) is None else hand_for(UNCLAIMED, seat_of(node), dealer)
        assert (dealt.dealer, dealt.hand) == (dealer, hand)
    written = bodies_in(world.nodes[0].game.log)
    assert [type(body) for body in written if isinstance(body, DeckOffer | Cut)] == [DeckOffer, Cut]
    assert len({body.key for body in written if isinstance(body, Shuffle)}) == 3 * (claims + 1)
    finish(world, tmp_path)
    assert {len(node.events(events.Dealt)) for node in world.nodes} == {1}


def test_a_player_who_would_rather_not_claim_answers_as_one_who_cannot():
    with stacked(CLAIMED):
        world = table(3, redeal="five")
        for node in world.nodes:
            node.set_habits(Habits(redeal=False))
        all_dealt(world)
    for node in world.nodes:
        (dealt,) = node.events(events.Claimed | events.Dealt)
        assert dealt.hand == hand_for(CLAIMED, seat_of(node), dealt.dealer)
    written = bodies_in(world.nodes[0].game.log)
    assert [body for body in written if isinstance(body, Claim)] == [Claim((), ())] * 3


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_claims_whatever_its_host_prefers(level):
    with stacked("9S 10S JS QS KS 9H / 9C 10C JC QC KC 10H / AH"):
        world = World()
        ann = world.open("Ann", Terms("Kitchen", Options(deck=24, redeal="five"), 2), [level])
        ann.set_habits(Habits(redeal=False))
        all_dealt(world)
    assert ann.events(events.Claimed)[0].seat == 1 - seat_of(ann)


class Forgetful(Node):
    """Crashes over each entry of its own from the first claim on, before the disk has it."""

    def __init__(self, *args):
        super().__init__(*args)
        self.lost = {}

    def _write(self, out):
        log = self.game.log if self.game else None
        if log and any(isinstance(body, Claim) for body in bodies_in(log)):
            own = {n: item for n, item in enumerate(log.items) if item.key == self.key}
            unsaved = {n: item for n, item in own.items() if item.signature not in self.disk}
            if unsaved.keys() - self.lost.keys() and log.replica.state is None:
                self.lost = unsaved | self.lost
                self.crash()
                self.world.after(0.1, self.resume)
                return False
        return super()._write(out)


def test_an_entry_lost_in_a_crash_in_the_claims_or_the_second_deal_is_written_again_the_same():
    with stacked(CLAIMED):
        world = table(3, kinds=dict.fromkeys(range(3), Forgetful), redeal="five")
        world.run_until(lambda: all(n.peer and n.events(events.Dealt) for n in world.nodes))
    lost = {index: item for node in world.nodes for index, item in node.lost.items()}
    written = bodies_in(world.nodes[0].game.log)
    claim = next(n for n, body in enumerate(written) if isinstance(body, Claim) and body.cards)
    # The first round of claims, then the shuffles, the unlocks and the second round.
    assert lost.keys() >= set(range(claim - 2, claim + 9))
    for node in world.nodes:
        assert {index: node.game.log.items[index] for index in lost} == lost
        assert not node.events(events.Caught)


@pytest.mark.parametrize(("deal", "shuffled"), [(1, True), (2, False), (2, True)])
def test_a_hand_over_in_either_deal_gives_the_partner_the_second_hand(deal, shuffled, tmp_path):
    with stacked(*FOUR):
        world = table(4, deck=32, redeal="five", cut_trick="off")
        world.run_until(lambda: all(node.game for node in world.nodes))
        dealer = world.nodes[0].game.log.replica.dealer
        # In the first deal it is the one with the claim, which its partner must then make.
        seat = dealer if deal == 1 else (dealer + 2) % 4
        by_seat = {node.game.seat: node for node in world.nodes}
        leaver, partner = by_seat[seat], by_seat[(seat + 2) % 4]
        replica = leaver.game.log.replica
        world.run_until(
            lambda: replica.deal_number == deal and (seat in replica.deck.keys) == shuffled
        )
        leaver.do(Leave())
        world.run_until(lambda: leaver.closed)
        all_dealt(world)
    order = [events.TakenOver, events.Claimed][:: 1 if deal == 1 else -1]
    told = partner.events(events.TakenOver | events.Claimed | events.Dealt)
    assert list(map(type, told)) == [*order, events.Dealt]
    assert set(partner.view.game.views[seat].hand) == set(hand_for(FOUR[1], seat, dealer))
    partner.crash()
    partner.resume()
    finish(world, tmp_path)


@pytest.mark.parametrize("teams", ["off", "pairs"])
def test_those_who_stay_play_on_after_a_second_deal(seated, teams, tmp_path):
    with stacked(*FOUR):
        world = seated(4, "deck=32", "redeal=five", f"teams={teams}", grace=GRACE)
    move(world, 3)
    leaver = due(world)
    stayers = others(world, leaver)
    hands = [node.view.game.views[seat_of(node)].hand for node in stayers]
    leaver.crash()
    play_on(world, stayers)
    for node, hand in zip(stayers, hands, strict=True):
        assert len(node.events(events.Claimed)) == 1
        assert set(node.events(events.Restocked)[0].hand) == set(hand)
    stayers[0].crash()
    stayers[0].resume()
    assert seat_of(leaver) in finish(world, tmp_path).lost


def test_walking_out_before_the_second_shuffle_is_a_loss():
    """Only before its first shuffle can a player say that it never began the game."""
    with stacked(CLAIMED):
        world = table(3, redeal="five")
        world.run_until(lambda: all(node.game for node in world.nodes))
        quitter = next(n for n in world.nodes if n.game.seat != n.game.log.replica.dealer)
        world.run_until(lambda: quitter.events(events.Claimed))
        assert quitter.game.log.replica.stage is Stage.SHUFFLE
        lies.claim_given_up(quitter)
        honest = others(world, quitter)
        world.run_until(lambda: all(node.events(events.Ended) for node in honest))
    assert {node.events(events.Ended)[0].outcome.lost for node in honest} == {(seat_of(quitter),)}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_second_game_is_led_from_under_the_durak(seated, seats):
    world = seated(seats, "later_lead=from-durak", "deck=24", "draw=off")
    outcome = play_out(world)
    next_game(world)
    for node in world.nodes:
        dealt = node.events(events.Dealt)[1]
        assert dealt.dealer in outcome.durak
        assert (dealt.leader, dealt.shown) == ((dealt.dealer + 1) % seats, None)


class Host(Node):
    """Plays each bot at its own level, and shows a trump for its player whenever it can."""

    def choose(self, view):
        if level := self.prompt.level:
            return bots.choose(view, level, random.Random(self.game.log.length))
        return next((m for m in view.legal if m.verb is Verb.SHOW), None) or super().choose(view)


@pytest.mark.usefixtures("hasty")
def test_two_games_with_every_level_of_bot_and_every_new_rule(tmp_path):
    options = Options(
        deck=32,
        teams="off",
        draw="off",
        transfer="show",
        first_transfer="off",
        first_bout="5-until-beaten",
        limit="hand",
        after_take="off",
        later_lead="from-durak",
        redeal="five",
    )
    world = World()
    with stacked(FOUR[0]):
        ann = world.open("Ann", Terms("Kitchen", options, 4, 2), LEVELS, kind=Host)
        world.run_until(lambda: world.all_ended(2))
    assert len(ann.events(events.Claimed)) >= 2
    assert Verb.SHOW in {moved.move.verb for moved in ann.events(events.Moved)}
    for data, ended in zip(ann.records.values(), ann.events(events.Ended), strict=True):
        code, report = verify(tmp_path, data)
        assert (code, report["reason"]) == (0, Reason.CARDS)
        assert report["durak"] == list(ended.outcome.durak)
