"""The choices before a deal: which of a losing team deals, and the cut trick."""

from collections.abc import Sequence
from functools import partial

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import Stage, TableView
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Offer, Sheet, offer, timely
from p2p_durak.ui.present.table.part import Part, Send
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Dealing(Part):
    def __init__(self, context: Context, send: Send) -> None:
        self._context, self._send = context, send
        self._victim: bytes | None = None  # who will be offered the deck when this player deals

    def follow(self, happened: Sequence[events.Event], view: TableView) -> None:
        self.view, own = view, view.game.own if view.game else ()
        if any(isinstance(e, events.DeckOffered) and e.dealer in own for e in happened):
            self._victim = None

    def answers(self) -> list[Offer]:
        game = self.live_game
        if game is None or game.due is None or game.due not in game.own:
            return []
        answers: list[tuple[str, Text, Command]] = []
        if game.stage is Stage.CUT:
            answers = [
                ("no-cut", Text("decline"), commands.AnswerCut(False)),
                ("cut", Text("cut the deck"), commands.AnswerCut(True)),
            ]
        elif game.stage is Stage.CHOOSE:
            side = sorted(game.options.side_of(game.due, len(game.players)), key=game.due.__ne__)
            answers = [
                (
                    f"dealer {s}",
                    Text("{name} deals", name=game.players[s].name),
                    commands.ChooseDealer(s),
                )
                for s in side
            ]
        return [timely(id, label, partial(self._send, do), game.id) for id, label, do in answers]

    def offers(self) -> list[Offer]:
        if not self._has_trick:
            return []
        return [
            offer("trick", Text("The cut trick"), partial(self._context.stack.open, self._trick))
        ]

    def obey(self, command: Command) -> bool:
        if isinstance(command, commands.ArmTrick):
            self._arm(command.victim)
        return isinstance(command, commands.ArmTrick)

    @property
    def _has_trick(self) -> bool:
        return self.view is not None and self.view.terms.options.cut_trick == "on"

    def _arm(self, victim: bytes | None) -> None:
        self._send(commands.ArmTrick(victim))
        if self._has_trick:  # or else the table says why not
            self._victim = victim
            promise = Text("When you next deal, you will offer the deck.")
            self._context.stack.say(promise if victim else Text("You will deal without the trick."))

    def _trick(self) -> Sheet:
        note = Text(
            "When you next deal, offer this player the deck. "
            "If they cut, they must deal and wear the cap."
        )

        def row(name: str, key: bytes | None) -> Offer:
            label, id = f"{name} ✓" if key == self._victim else name, key.hex() if key else "nobody"
            return offer(id, label, partial(self._arm, key), note=tr(note) if key else "")

        others = [person for person in self.view.people if not person.me] if self.view else []
        rows = (*(row(each.name, each.key) for each in others), row(tr(Text("Nobody")), None))
        return Sheet("trick", tr(Text("The cut trick")), rows=rows)
