"""The lessons: a position each, and what the coach says in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from p2p_durak.rules import (
    Move,
    Options,
    Phase,
    State,
    Verb,
    pack,
    parse_card,
    parse_position,
    preset,
)
from p2p_durak.rules.deal import dealt_to, open_game
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Advice(NamedTuple):
    """What to do, and how that is done in each interface."""

    what: Text
    on_screen: Text | None = None
    typed: Text | None = None

    def worded(self, *, typed: bool) -> str:
        how = self.typed if typed else self.on_screen
        return " ".join(tr(text) for text in (self.what, how) if text)


_THROW_IN = Advice(
    Text(
        "You may now throw in any card whose rank is already on the table. "
        "When you have no more to give, say done."
    )
)


MISSED = Advice(Text("That was allowed, but it is not what this lesson is about. Try it again."))

Goal = Callable[[Sequence[Move], State], bool]  # given the pupil's moves, and how it ended


def _made(*verbs: Verb) -> Goal:
    return lambda moves, _: any(move.verb in verbs for move in moves)


def _beat_off(_: Sequence[Move], state: State) -> bool:
    return state.last_bout is not None and not state.last_bout.taken


@dataclass(frozen=True, slots=True)
class Lesson:
    title: Text
    start: State
    opening: Advice
    closing: Advice
    goal: Goal
    throwing: Advice = _THROW_IN
    script: tuple[str, ...] = ()  # moves that the others make as soon as they can
    defender_waits: bool = False  # for the pupil to throw in out of turn
    to_the_end: bool = False  # else it lasts one bout

    def done(self, state: State) -> bool:
        return state.phase is Phase.OVER if self.to_the_end else state.bouts > self.start.bouts

    def advice(self, state: State, played: Sequence[Move]) -> Advice:
        if self.done(state):
            return self.closing if self.goal(played, state) else MISSED
        if state.phase is Phase.THROW_IN and state.turn == 0:
            return self.throwing
        return self.opening


def heading(number: int) -> str:
    title, count = LESSONS[number].title, len(LESSONS)
    return tr(
        Text("Lesson {number} of {count}: {title}", number=number + 1, count=count, title=title)
    )


def _dealt(options: Options, *hands: str) -> State:
    """The first bout of a real game, in which the pupil has dealt `hands` and turned up 10♥."""
    cards = [map(parse_card, hand.split()) for hand in hands]
    top = [*(next(cards[seat]) for seat in dealt_to(len(hands), 0)), parse_card("10H")]
    rest = [card for card in pack(options.deck) if card not in top]
    return open_game(options, len(hands), 0, top + rest)


_SIMPLE = preset("prostoy")
_JOIN_IN = Advice(
    Text(
        "With three or more players, the others may throw in too: any rank that is on the "
        "table, at any moment. Throw in your 8 while the defender is still thinking."
    )
)

LESSONS = (
    Lesson(
        Text("Attack"),
        _dealt(_SIMPLE, "6C 7D 8S 9S JD 7H", "10C 10S KC QD AS QH"),
        Advice(
            Text(
                "The last player left holding cards is the durak, the fool, so get rid of yours. "
                "Attack with any card: low ones are best."
            ),
            Text("Click it, or choose with ← → and Enter."),
            Text("Type the number of a move, or a card such as 6c."),
        ),
        Advice(
            Text(
                "Beaten cards are discarded for good, and everyone draws back up to six from the "
                "stock. Whoever beats off an attack is the next to attack."
            )
        ),
        goal=_made(Verb.ATTACK),
    ),
    Lesson(
        Text("Defend"),
        _dealt(_SIMPLE, "6S 8D 10C KC JD QD", "7C 8S 9S JS AD AS"),
        Advice(
            Text("Now you are attacked. Beat the card with a higher one of the same suit."),
            Text("The cards that will do stand higher than the rest."),
        ),
        Advice(Text("Beat with the lowest card that will do, and keep the high ones for later.")),
        goal=_beat_off,
    ),
    Lesson(
        Text("Trumps"),
        _dealt(_SIMPLE, "6C 7D 8D 9C 10D 7H", "KS AS AD 6H JH AH"),
        Advice(
            Text(
                "You have no spade. But the card under the stock makes hearts trumps, "
                "and any trump beats any card of another suit."
            ),
            Text("Trumps are marked *."),
        ),
        Advice(
            Text("Only a higher trump beats a trump. Save them: they decide the end of the game.")
        ),
        goal=_beat_off,
    ),
    Lesson(
        Text("Take"),
        _dealt(_SIMPLE, "6C 7D 8D 9C 10D 7S", "KS KC AD QH JH AH"),
        Advice(
            Text(
                "Nothing of yours beats this card, so you must take it into your hand. "
                "You may also take by choice, to spare a good card."
            ),
            Text("Press Enter."),
        ),
        Advice(
            Text(
                "The attacker may add cards of the same rank as you take, and you lose your turn "
                "to attack."
            )
        ),
        script=("attack KS", "attack KC"),
        goal=_made(Verb.TAKE),
    ),
    Lesson(
        Text("Throwing in"),
        _dealt(preset("podkidnoy"), "6C 7S 8D JC KC AS", "8S 6H 9C JD KD AD", "QS 10D 7C 9D AC QH"),
        _JOIN_IN,
        Advice(
            Text("The bout ends when the attacker and all the helpers are done."),
            Text(
                "With other people, a helper who says nothing for a few seconds after a new rank "
                "is done. Touch a card to take your time."
            ),
            Text(
                "On the full screen, a helper who says nothing for a few seconds is done. "
                "Plain text has no countdown: the table waits for your answer."
            ),
        ),
        defender_waits=True,
        goal=_made(Verb.ATTACK),
    ),
    Lesson(
        Text("Consent"),
        _dealt(
            preset("podkidnoy").changed(["consent=on"]),
            "6C 7D 8S 9S JD 6H",
            "10C 10S QD KC AS QH",
            "10D QC 7C 8C KS AD",
        ),
        Advice(
            Text(
                "Under the classic rules, the others throw in only if the attacker lets them. "
                "The attacker is you: play a card."
            )
        ),
        Advice(
            Text(
                "Let them in when you want the defender buried in cards. Stop when the others "
                "would only be rid of their worst ones."
            )
        ),
        throwing=Advice(
            Text("Now choose: done lets the others throw in, and stop ends the bout at once."),
            Text("Ask tells you what they have."),
            Text("Type ask to hear what they have."),
        ),
        script=("attack 10D", "attack QC"),
        goal=_made(Verb.PASS, Verb.STOP),
    ),
    Lesson(
        Text("Transfer"),
        _dealt(preset("perevodnoy"), "9S JD 6C 7C 8C QC", "9D KD KS AS 10C AC"),
        Advice(
            Text(
                "Under the perevodnoy rules, you may add a card of the attack's rank instead of "
                "beating it, and the next player must beat both."
            ),
            Text("Choose the button that transfers with your 9."),
            Text("Choose the transfer with your 9."),
        ),
        Advice(
            Text(
                "You can transfer only before you have beaten a card, and only to a player who "
                "holds enough cards to answer."
            )
        ),
        goal=_made(Verb.TRANSFER),
    ),
    Lesson(
        Text("The end"),
        parse_position("hands=7C,7D,AH/9C,10D,JS,QS,KS trump=H lead=0", _SIMPLE),
        Advice(
            Text("The stock is gone, so nobody draws: play your last card and you are safe."),
            Text("A button under your cards leads two of one rank together. The menu has a hint."),
            Text("Type 7c 7d to lead both together, or hint for a hint."),
        ),
        Advice(Text("That is the whole game. Now try it against the bots!")),
        to_the_end=True,
        goal=lambda _, state: state.durak == (1,),
    ),
)
