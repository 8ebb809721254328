"""Resigning and leaving. The player is told what either will cost, and asked first."""

from dataclasses import replace
from functools import partial

from p2p_durak.table.api import commands
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import Parting
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Kind, Line, Offer, Sheet, closing, offer
from p2p_durak.ui.present.table.part import Part, Send
from p2p_durak.ui.text.evening import cost_of_leaving
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text

_COSTS_NOTHING = (Parting.FREE, Parting.GIVES_UP)


class LeavingTable(Part):
    def __init__(self, context: Context, send: Send, is_solo: bool) -> None:
        self._context, self._send, self._is_solo = context, send, is_solo
        self.has_said_so = False

    def offers(self) -> list[Offer]:
        kind = Kind.BUTTON if self.view and self.view.lobby else Kind.MENU
        leave = offer("leave", Text("leave the table"), self._ask, kind)
        return [*filter(None, [self.resigning()]), leave]

    def resigning(self) -> Offer | None:
        game = self.live_game
        if game is None or not game.is_at_stake:
            return None
        cost = Text(
            "If you resign, your side is the durak. You stay at the table for the next game."
        )
        resign = partial(self._send, commands.Resign())
        return offer("resign", Text("Resign this game"), resign, confirm=tr(cost), meaning=game.id)

    def obey(self, command: Command) -> bool:
        if isinstance(command, commands.Leave):
            self._ask(command.trust)
        return isinstance(command, commands.Leave)

    def _ask(self, trust: bool = False) -> None:
        game = self.live_game
        if self.has_said_so:
            self._context.services.leave_table()  # asked twice, so don't wait for the table
        # A player who is out may still run a bot that the others are playing with.
        elif game and (game.is_at_stake or not (game.parting is Parting.FREE or self._is_solo)):
            self._context.stack.open(partial(self._question, game.id, game.parting, trust))
        else:
            self._leave(Parting.FREE, trust)

    def _question(self, asked_in: bytes, parting: Parting, trust: bool) -> Sheet | None:
        game = self.view.game if self.view else None
        if game is None or game.id != asked_in:
            return None
        pause = Text(
            "If you step away, your seat is kept and you can resume. "
            "If the others stop waiting first, you lose."
        )
        ways = [offer("yes", Text("Leave"), partial(self._leave, parting, trust))]
        if parting is Parting.MAY_TRUST:
            # A bare yes means what was typed.
            ways = [
                offer(
                    "yes" if trusts == trust else id, label, partial(self._leave, parting, trusts)
                )
                for id, label, trusts in (
                    ("trust", Text("Trust the bot"), True),
                    ("resign", Text("Resign"), False),
                )
            ]
        step_away = offer("step-away", Text("Step away"), self._context.services.leave_table)
        cost = cost_of_leaving(game if game.outcome else replace(game, parting=parting))
        lines = (Line(tr(cost)), Line(""), Line(tr(pause)))
        buttons = (closing(Text("Keep playing"), "no"), *ways, step_away)
        return Sheet("confirm", tr(Text("Leave the table")), lines, buttons=buttons)

    def _leave(self, told: Parting, trust: bool) -> None:
        """If leaving has come to cost more than the player was told, they are asked again."""
        game = self.live_game
        if game and game.is_at_stake and game.parting not in (told, *_COSTS_NOTHING):
            self._ask(trust)
            return
        self.has_said_so = True
        self._send(commands.Leave(trust))
        self._context.stack.notice = Line(tr(Text("Leaving…")), "quiet")
