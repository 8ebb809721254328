"""What the table shows that no view holds: who asked, who threw what, and how a bout ended."""

from p2p_durak.rules import PASS, STOP, Card, Verb
from p2p_durak.table.api import events
from p2p_durak.ui.present.game.pacing import Frame
from p2p_durak.ui.present.offers import Line
from p2p_durak.ui.text.i18n import card_name, tr
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.words import Text


class Remarks:
    """What each seat has said since the last card was laid, and how the bout ended."""

    def __init__(self) -> None:
        self.words: dict[int, str] = {}
        self.headline: Line | None = None
        self.throwers: dict[Card, int] = {}  # only of the attacks that were seen to be laid
        self.shown: dict[int, Card] = {}  # by seat, the trump that has transferred this bout
        self.claim: events.Claimed | None = None  # until the deal that stands

    def follow(self, frame: Frame) -> None:
        game = frame.view.game
        if self.headline:
            self.words.clear()
        self.headline = None
        for event in frame.events:
            match event:
                case events.Claimed():
                    self.claim = event
                case events.Moved(seat, move) if move.verb is Verb.SHOW:
                    self.words.clear()
                    self.shown = {seat: move.cards[0]}
                case events.Started() | events.Ended() | events.Continued() | events.Rewound():
                    self.words.clear()
                case events.Moved(seat, move) if move == STOP:
                    self.words[seat] = tr(Text("stops"))
                case events.Moved(seat, move) if move == PASS:
                    self.words.pop(seat, None)  # the seat's role says that it is done
                case events.Moved(seat, move):
                    self.words.clear()
                    self.throwers = self.throwers | dict.fromkeys(move.played, seat)
                case events.Asked(seat):
                    self.words[seat] = tr(Text("asks"))
                case events.Suggested(seat, card):
                    self.words[seat] = card_name(card) + "?"
                case events.BoutEnded() if game and game.due is None and not game.outcome:
                    self.headline = Line(narrate(event, frame.view) or "", "note")
        attacks = [pair.attack for pair in game.state.bout.table] if game and game.state else []
        self.throwers = {card: seat for card, seat in self.throwers.items() if card in attacks}
        laid = game.state.bout.cards if game and game.state else ()
        self.shown = {seat: card for seat, card in self.shown.items() if laid and card not in laid}
        if game and (game.state or game.outcome):
            self.claim = None
