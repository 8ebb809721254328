"""Why the next game has not begun, in a sentence."""

from p2p_durak.table.api.views import Person
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.words import Names, Text


def obstacle(lobby: Lobby, seats: tuple[Person, ...], presences: Presences) -> Text | None:
    candidates = lobby.candidates

    def names(keys: list[bytes]) -> Names:
        return Names(person.name for person in seats if person.key in keys)

    if candidates.gatherer() is None and candidates.last:
        return Text("Nobody wants a seat in the next game yet.")
    if not seats:
        return Text("Waiting to hear from the table.")
    if len(seats) < (2 if candidates.last else max(2, candidates.terms.players)):
        return Text("Waiting for more players.")
    late = [person.key for person in seats if not person.ready and not person.level]
    behind = [k for k in late if (p := presences.here(k)) and not candidates.is_in_this_lobby(p)]
    if behind and behind == late:
        if (gathering := candidates.gathering()) and gathering.first:
            return None  # they have begun the game, whose first entry is on its way
        return Text("Waiting for {names} to catch up with the table.", names=names(behind))
    if late:
        return Text("Waiting for {names}.", names=names(late))
    if lobby.is_disputed and (gatherer := candidates.gatherer()):
        return Text(
            "Another account of the last game comes from {names}. Settling it.",
            names=names([gatherer]),
        )
    if unsigned := candidates.unsigned():
        return Text("Waiting for {names} to sign the list of seats.", names=names(unsigned))
    return None
