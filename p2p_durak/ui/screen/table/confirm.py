"""What a player is asked before a step that can cost the game."""

from p2p_durak.table.api.views import GameView
from p2p_durak.ui.screen.kit.dialogs import TextDialog
from p2p_durak.ui.screen.kit.keys import Action, Callback
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


def ask_to_resign(shell: Shell, resign: Callback) -> None:
    text = Text("If you resign, your side is the durak. You stay at the table for the next game.")
    buttons = [_play_on(), Action(None, tr(Text("Resign")), resign)]
    shell.push(TextDialog(shell, Text("Resign this game"), lambda: [(tr(text), "")], buttons))


def ask_to_leave(shell: Shell, game: GameView, leave: Callback, step_away: Callback) -> None:
    cost = Text("If you leave now, you resign and are the durak.")
    if len(game.options.side_of(game.own[0], len(game.players))) > len(game.own):
        cost = Text("If you leave now, your partner plays your hand, or else your team resigns.")
    pause = Text("If you step away, your seat is kept and you can resume.")
    text = [(tr(cost), ""), (tr(pause), "")]
    buttons = [
        _play_on(),
        Action(None, tr(Text("Leave")), leave),
        Action(None, tr(Text("Step away")), step_away),
    ]
    shell.push(
        TextDialog(shell, Text("Leave the table"), lambda: text, buttons, interrupt=step_away)
    )


def _play_on() -> Action:
    return Action(None, tr(Text("Play on")), lambda: None)
