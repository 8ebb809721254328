"""The log's lines, and the rules in words."""

from dataclasses import replace
from typing import get_args

import pytest

from p2p_durak.rules import CHOICES, KEEP, PRESETS, Options, Pair, parse_card, parse_move
from p2p_durak.table.api import events as e
from p2p_durak.table.api.views import Outcome, Reason, fingerprint
from p2p_durak.ui.text import explain, i18n
from p2p_durak.ui.text.house_rules import value_label
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.words import Text
from tests.rules.notation import rules
from tests.text.tables import in_game, in_lobby

VIEW = in_game("hands=7S,7D/9S,7H/8C/8D trump=H lead=0", "attack 7S")
SIX, ACE = parse_card("6H"), parse_card("AH")
WHY = Text("The game is over.")


def moved(seat, text):
    return e.Moved(seat, parse_move(text))


def ended(reason, durak, out=(), walked_out=(), lost=None):
    return e.Ended(Outcome(reason, durak, out, b"", walked_out, lost or durak + walked_out))


LINES = [
    (e.Started(), "Game 1 begins. We play two against two: Anna and Bob; Boris and Ёж."),
    (e.DealerChosen(1), "Boris deals."),
    (e.Shuffled(0), "Anna shuffles: proof checked."),
    (e.DeckOffered(0, 1), "Anna offers the deck: Boris, cut?"),
    (e.CutAnswered(1, True), "Boris cuts, and so must deal and wear the cap!"),
    (e.CutAnswered(1, False), "Boris declines to cut."),
    (e.Dealt(0, ACE, 1, None), "Trump: A♥. Boris leads."),
    (e.Dealt(0, ACE, 1, SIX), "Trump: A♥. Boris shows 6♥ and leads."),
    (e.Claimed(1, (SIX, ACE)), "Boris shows five of a suit: 6♥ A♥. The cards are dealt again."),
    (
        e.Proposed(replace(VIEW.terms, options=Options(deck=32))),
        "Other rules are proposed. Deck: 36 → 32.",
    ),
    (e.Proposed(None), "The proposal is off: the rules stay as they are."),
    (
        e.Amended(replace(VIEW.terms, clock=30)),
        "The rules have changed. Time for a move: 30 s → no limit.",
    ),
    (e.Turn(0), None),
    (moved(0, "attack 7S"), "Anna attacks with 7♠."),
    (moved(0, "attack 7D 7C"), "Anna throws in 7♦ 7♣."),
    (moved(1, "beat 7S 9S"), "Boris beats 7♠ with 9♠."),
    (moved(1, "transfer 7H"), "Boris transfers with 7♥."),
    (moved(1, "show 7H"), "Boris transfers by showing 7♥."),
    (moved(1, "take"), "Boris takes."),
    (moved(0, "pass"), "Anna lets the others throw in."),
    (moved(0, "stop"), "Anna stops the bout."),
    (e.Moved(0, KEEP), None),
    (e.Swapped(0, SIX, ACE), "Anna swaps 6♥ for A♥."),
    (e.BoutEnded(0, 1, True, (Pair(SIX),)), "Boris picks up 1 card."),
    (e.BoutEnded(0, 1, True, (Pair(SIX, ACE), Pair(SIX))), "Boris picks up 3 cards."),
    (e.BoutEnded(0, 1, False, ()), "Beaten: Boris holds off the attack."),
    (e.Drew(0, 2), "Anna draws 2 cards."),
    (e.Drew(0, 2, (SIX, ACE)), "Anna draws 6♥ A♥."),
    (e.WentOut(0), "Anna is out of cards."),
    (e.Resigned(0), "Anna resigns."),
    (e.TakenOver(0, 2), "Anna leaves; Bob plays both hands."),
    (e.Caught(0, b"", WHY), str(WHY)),
    (ended(Reason.CARDS, (1,), (0,)), "Boris is the durak. The winners are Anna and Bob."),
    (
        ended(Reason.CARDS, (1, 3), (3, 2, 0)),
        "The duraks are Boris and Ёж. The winners are Anna and Bob.",
    ),
    (ended(Reason.DRAW, (), (0, 1)), "A draw: nobody is the durak."),
    (ended(Reason.RESIGNED, (1,)), "The game ends by resignation. Boris is the durak."),
    (ended(Reason.CHEATED, (1,)), "The game ends on proof of cheating. Boris is the durak."),
    (ended(Reason.ABANDONED, ()), "The game is abandoned."),
    (
        ended(Reason.ABANDONED, (), walked_out=(2,)),
        "The game is abandoned. Bob walked out, which counts as a loss.",
    ),
    (
        ended(Reason.ABANDONED, (), walked_out=(2, 3)),
        "The game is abandoned. Bob and Ёж walked out, which counts as a loss for each.",
    ),
    (
        ended(Reason.ABANDONED, (), walked_out=(VIEW.game.seat,)),
        "The others stopped waiting while you were away. It counts as a loss for you.",
    ),
    (
        ended(Reason.RESIGNED, (1,), lost=(2,)),
        "The game ends by resignation. Boris is the durak. It counts as a loss for: Bob.",
    ),
    (e.Nudged(0, by=1), "Boris nudges: Anna, it is your move!"),
    (e.Knocked(b"k", "{0}", True), f"{{0}} ({fingerprint(b'k')}) asks to come in and play."),
    (e.Knocked(b"k", "Eve", False), f"Eve ({fingerprint(b'k')}) asks to come in and watch."),
    (e.Asked(0), "Anna asks: what have you got?"),
    (e.Suggested(2, SIX), "Bob suggests 6♥."),
    (e.Noted(WHY), str(WHY)),
    (e.Continued((1,), (), ()), "Playing on without Boris, whose cards are discarded unseen."),
    (
        e.Continued((), ((2, 0),), ()),
        "Anna plays for Bob, with the cards that were seen and new hidden ones.",
    ),
    (e.Restocked((1,)), None),
    (e.Rewound(), "Back to an earlier move. This game is practice, and does not count."),
    (e.Refused(WHY), str(WHY)),
    (e.Closed(WHY), str(WHY)),
    (e.Closed(), None),
]


@pytest.mark.parametrize(("event", "line"), LINES, ids=[type(e).__name__ for e, _ in LINES])
def test_each_event_in_each_language(event, line):
    assert narrate(event, VIEW) == line
    for lang in ("fr", "ru"):
        i18n.use(lang)
        assert (narrate(event, VIEW) != line) == (line is not None)


def test_no_event_is_forgotten():
    assert {e.Said, *(type(event) for event, _ in LINES)} == set(get_args(e.Event))


def test_a_resignation_that_never_reached_the_log_is_not_told_as_walking_out():
    players = tuple(replace(p, resigned=seat == 2) for seat, p in enumerate(VIEW.game.players))
    view = replace(VIEW, game=replace(VIEW.game, players=players))
    assert narrate(ended(Reason.ABANDONED, (), lost=(0, 2)), view) == (
        "Bob resigns. It counts as a loss for: Anna and Bob."
    )


def test_chat_stays_text_and_needs_no_game():
    assert narrate(e.Said(None, "{name}", "{0} %s"), in_lobby()) == "{name}: {0} %s"


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
@pytest.mark.parametrize("name", CHOICES)
def test_each_value_of_each_option_is_explained_and_labelled_differently(lang, name):
    i18n.use(lang)
    variants = [replace(Options(transfer="on"), **{name: value}) for value in CHOICES[name]]
    assert len({tuple(explain.explain(options)) for options in variants}) == len(variants)
    assert len({explain.brief(options) for options in variants}) == len(variants)
    assert len({value_label(name, value) for value in CHOICES[name]}) == len(variants)


def test_rules_that_cannot_arise_are_not_explained():
    text = " ".join(explain.explain(rules("classic helpers=none deck=24 teams=threes")))
    assert "consent" not in text and "partner" not in text and "the 9 of trumps" in text


def test_brief():
    assert explain.brief(Options()) == "Classic"
    assert explain.brief(rules("podkidnoy transfer=on deck=52")) == "Perevodnoy (deck: 52)"
    assert set(explain.PRESET_LABELS) == set(explain.PRESET_NOTES) == set(PRESETS)
