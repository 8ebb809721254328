"""The tutorial: five small positions, and what the coach says in each."""

from dataclasses import dataclass

from p2p_durak.rules import Phase, State
from p2p_durak.words import Text


@dataclass(frozen=True, slots=True)
class Lesson:
    title: Text
    position: str
    opening: Text
    closing: Text
    to_the_end: bool = False  # else it lasts one bout

    def done(self, state: State) -> bool:
        # A position counts one bout as already played.
        return state.phase is Phase.OVER if self.to_the_end else state.bouts > 1

    def advice(self, state: State) -> Text:
        if self.done(state):
            return self.closing
        if state.phase is Phase.THROW_IN and state.turn == 0:
            return Text(
                "The attacker may now throw in any card whose rank is already on the table: "
                "those that fit stand higher. When you have no more to give, pass."
            )
        return self.opening


_STOCK = "stock=6D,JC,9D,KD,AC,QS,10H"

LESSONS = (
    Lesson(
        Text("Attack"),
        f"hands=6C,7D,8S,9S,JD,QH/10C,10S,KC,QD,AS,7H trump=H {_STOCK} lead=0",
        Text(
            "The last player left holding cards is the durak, the fool, so get rid of yours. "
            "You attack: choose any card with ← → and press Enter. Low ones are best."
        ),
        Text(
            "Beaten cards are discarded for good, and everyone draws back up to six from the "
            "stock. Whoever beats off an attack is the next to attack."
        ),
    ),
    Lesson(
        Text("Defend"),
        f"hands=6S,8D,10C,KC,JD,QD/7C,8S,9S,JS,AD,AS trump=H {_STOCK} lead=1",
        Text(
            "Now you are attacked. Beat the card with a higher one of the same suit. "
            "The cards that will do stand higher than the rest."
        ),
        Text("Beat with the lowest card that will do, and keep the high ones for later."),
    ),
    Lesson(
        Text("Trumps"),
        f"hands=6C,7D,8D,9C,10D,7H/KS,AS,AD,QH,JH,AH trump=H {_STOCK} lead=1",
        Text(
            "You have no spade. But the card under the stock makes hearts trumps, marked *. "
            "Any trump beats any card of another suit."
        ),
        Text("Only a higher trump beats a trump. Save them: they decide the end of the game."),
    ),
    Lesson(
        Text("Take"),
        f"hands=6C,7D,8D,9C,10D,7S/KS,KC,AD,QH,JH,AH trump=H {_STOCK} lead=1",
        Text(
            "Nothing of yours beats this card, so you must take it into your hand: press Enter. "
            "You may also take by choice, to spare a good card."
        ),
        Text(
            "The attacker may add cards of the same rank as you take, and you lose your turn "
            "to attack."
        ),
    ),
    Lesson(
        Text("The end"),
        "hands=7C,7D,AH/9C,10D,QS,KS trump=H lead=0",
        Text(
            "The stock is gone, so nobody draws: play your last card and you are safe. "
            "Mark a card with ↑ to lead two of one rank together. Press h for a hint."
        ),
        Text(
            "That is the whole game. With more players, the others may throw in too. "
            "Now try it against the bots!"
        ),
        to_the_end=True,
    ),
)
