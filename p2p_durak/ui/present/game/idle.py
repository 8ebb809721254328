"""When to show how long the seat due has kept the others waiting."""

from p2p_durak.table.api.views import TableView

_LONG = 15  # seconds, as for `Delay.IDLE`


def own_idle_at(view: TableView) -> float | None:
    """When this player will have been due for long. The table itself only says so of others."""
    game = view.game
    if game is None or game.due_since is None or game.due not in game.own:
        return None
    if game.catching_up or game.deadline is not None:
        return None
    if not game.stage.is_a_choice:
        return None
    if all(person.me or person.level for person in game.players):
        return None
    return game.due_since + min(_LONG, view.terms.grace)
