"""What a player can tell a peer. One that cannot be carried out is answered with `Refused`."""

from dataclasses import dataclass

from p2p_durak.rules import Card, Move, Options
from p2p_durak.table.api.views import Terms


@dataclass(frozen=True, slots=True)
class Habits:
    """Standing preferences, which answer for the player so that no pause gives a hand away."""

    swap: bool = True
    ask: bool = False  # wait for `ChooseDealer` and `AnswerCut`; else deal oneself, and decline
    always_ready: bool = False  # later games start unasked
    play_on: bool = False  # agree to finish any game without those who leave it
    redeal: bool = True  # claim a new deal with five of a suit, where the rules allow
    live: bool = True  # throw in out of turn, and yield to others who do

    @property
    def awaits_whole_game(self) -> bool:
        """False for a program that has not asked to play on, to which an early end is the end."""
        return self.play_on or not self.always_ready


@dataclass(frozen=True, slots=True)
class Play:
    """A move of a bout, in turn or out of it. It is refused if it has come to mean another."""

    move: Move
    at: int | None = None  # the `GameView.length` at which it was chosen
    ahead: bool = False  # a throw-in that must wait, as for the attacker's consent, may do so


@dataclass(frozen=True, slots=True)
class SayDone:
    """A standing pass, until a new rank is laid or the defender takes. It lets the helpers in."""

    seat: int
    at: int | None = None  # as in `Play`


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Forget the moves that are waiting. A hand that is already raised may still be answered."""


@dataclass(frozen=True, slots=True)
class Rewind:
    """In a solo game, go back to an earlier moment. From then on the game is only practice."""

    length: int | None = None  # a `GameView.length`; None for the first lead


@dataclass(frozen=True, slots=True)
class ChooseDealer:
    seat: int


@dataclass(frozen=True, slots=True)
class ArmTrick:
    """When this player next deals, offer the deck to the player with this key."""

    victim: bytes | None


@dataclass(frozen=True, slots=True)
class AnswerCut:
    accept: bool


@dataclass(frozen=True, slots=True)
class SayText:
    text: str


@dataclass(frozen=True, slots=True)
class SayPhrase:
    """A ready-made phrase, which each player reads in their own language."""

    number: int  # its place in `PHRASES`, from 0


@dataclass(frozen=True, slots=True)
class AskHelpers:
    """As the attacker, ask the helpers what they have."""


@dataclass(frozen=True, slots=True)
class SuggestCard:
    card: Card


@dataclass(frozen=True, slots=True)
class Resign:
    """Lose this game, and stay at the table."""


@dataclass(frozen=True, slots=True)
class Leave:
    """Leave the table. `GameView.parting` says what that does to a game in play."""

    trust: bool = False  # the seat may go to a partner that is a bot on an opponent's machine


@dataclass(frozen=True, slots=True)
class KeepWaiting:
    """Give the absent seat another grace time."""


@dataclass(frozen=True, slots=True)
class VoteToStop:
    """Vote to abandon the game. After a second grace time, abandon it without the others."""


@dataclass(frozen=True, slots=True)
class PlayOn:
    """Finish the game without those who have gone, or with False, prefer a new one.

    While a seat is overdue, either answer is also a vote to stop waiting for it.
    """

    agreed: bool = True


@dataclass(frozen=True, slots=True)
class NudgeIdle:
    """Remind the player who is holding the game up."""


@dataclass(frozen=True, slots=True)
class AnswerKnock:
    """At a private table, let in someone who is knocking, or with False, turn them away."""

    key: bytes
    welcome: bool = True


@dataclass(frozen=True, slots=True)
class Sit:
    """Ask for a seat in the next game, or with False, only watch it."""

    wanted: bool = True


@dataclass(frozen=True, slots=True)
class Ready:
    """Between games. The next starts when every seat is ready."""

    proposal: Terms | None = None  # the one that the player has seen, and so agrees to


@dataclass(frozen=True, slots=True)
class Propose:
    """The gatherer asks for other rules or another clock, and is ready to play by them.

    To propose those in force withdraws a proposal.
    """

    options: Options
    clock: int


@dataclass(frozen=True, slots=True)
class KeepRules:
    """Answers a proposal: ready for the next game, but only by the rules in force."""


@dataclass(frozen=True, slots=True)
class Start:
    """The gatherer starts the game with those who are here and ready."""


@dataclass(frozen=True, slots=True)
class Reseat:
    """Change places with whoever is in `seat`. The gatherer may move `who`, another seat."""

    seat: int
    who: int | None = None


@dataclass(frozen=True, slots=True)
class AddBot:
    level: str


@dataclass(frozen=True, slots=True)
class Dismiss:
    """Remove one's own bot, or as the gatherer, turn anyone away."""

    seat: int


Command = (
    Habits | Play | SayDone | TakeBack | Rewind | ChooseDealer | ArmTrick | AnswerCut
    | SayText | SayPhrase | AskHelpers | SuggestCard | Resign | Leave | KeepWaiting | VoteToStop
    | PlayOn | NudgeIdle | AnswerKnock | Sit | Ready | Propose | KeepRules | Start | Reseat
    | AddBot | Dismiss
)  # fmt: skip
