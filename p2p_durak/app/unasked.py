"""What a driver does for a peer without its player. The simulator follows the same rules."""

from p2p_durak.table.api.commands import Command, VoteToStop
from p2p_durak.table.api.events import Refused
from p2p_durak.table.api.prompts import Prompt
from p2p_durak.table.api.views import Delay
from p2p_durak.table.peer.io import Output

TICK = 0.5  # seconds between ticks, when the peer asks for none sooner


def unasked_commands(out: Output, auto: bool) -> list[Command]:
    """A seat that a bot plays for its owner has nobody to ask, so it stops waiting when it may.

    It never votes against a person who is here and only slow.
    """
    # To answer a refusal with the same command would go on for ever.
    is_refused = any(isinstance(e, Refused) for update in out.updates for e in update.events)
    game = out.updates[-1].view.game if out.updates and not is_refused else None
    waiting = game.waiting if game and auto else None
    return (
        [VoteToStop()] if waiting and waiting.may_abandon and waiting.why is not Delay.IDLE else []
    )


def bot_level(prompt: Prompt, auto: str | None) -> str | None:
    """The level of the bot that answers `prompt`, or None if it is for the player."""
    return prompt.level or auto
