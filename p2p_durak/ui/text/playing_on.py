"""Wording for a game that may be finished, or is being finished, without those who left it."""

from collections.abc import Iterable

from p2p_durak.table.api.events import Continued
from p2p_durak.table.api.views import GameView, Outcome, Question, Reason
from p2p_durak.ui.text.i18n import listed, tr
from p2p_durak.words import Text

TWO_VERSIONS = Text("Play stops, since one laptop has signed two versions of the game.")


def is_over(game: GameView) -> bool:
    """Whether the game has ended, and is not about to go on."""
    return game.outcome is not None and game.question is None


def sits_out(game: GameView) -> bool:
    """Whether this player has a seat in the game, and the others are finishing it."""
    return game.seat is not None and game.continuations > 0 and not game.own


def names_at(seats: Iterable[int], game: GameView) -> str:
    return listed(game.players[seat].name for seat in seats)


def interruption(outcome: Outcome, game: GameView) -> Text:
    """An early end, told so as not to sound like the result."""
    if game.seat in outcome.walked_out and not sits_out(game):
        return Text("The others stopped waiting while you were away. It counts as a loss for you.")
    if outcome.reason is Reason.CHEATED:
        return TWO_VERSIONS if game.only_clashes else Text("Play stops on proof of cheating.")
    if outcome.reason is Reason.RESIGNED:
        return Text("Play stops for a resignation.")
    if walked_out := [seat for seat in outcome.walked_out if not game.players[seat].gone]:
        return Text("Play stops. No longer awaited: {names}.", names=names_at(walked_out, game))
    return Text("Play stops.")


def offer(question: Question, game: GameView) -> str:
    """The question itself, with what a yes would do to the cards of those who have gone."""
    lines = [Text("Play on without {names}?", names=names_at(question.gone, game))]
    lines += [
        Text("{partner} would play both hands.", partner=game.players[partner].name)
        for partner in dict.fromkeys(partner for _, partner in question.heirs)
    ]
    if not question.heirs:
        lines.append(Text("Their cards would be discarded unseen."))
    return " ".join(map(tr, lines))


def deciding(question: Question, game: GameView) -> Text:
    """For a player who has answered, or has no say."""
    gone = names_at(question.gone, game)
    if game.seat in question.gone:
        return Text("The others are deciding whether to play on without you.")
    return Text("The table is deciding whether to play on without {names}.", names=gone)


def yet_to_answer(question: Question, game: GameView) -> list[Text]:
    awaited = list(question.awaited)
    if game.waiting:  # the answer is the vote
        done = (*game.waiting.stopped, *question.gone)
        seats = (s for s, p in enumerate(game.players) if p.present and not (p.level or p.gone))
        awaited = [seat for seat in seats if seat not in done]
    others = names_at((seat for seat in awaited if seat != game.seat), game)
    return [Text("Yet to answer: {names}.", names=others)] if others else []


def continued(event: Continued, game: GameView) -> str:
    """What has become of the cards of those who have gone."""
    lines = [] if event.heirs else [Text("Play goes on.")]
    if event.withdrawn:
        names = names_at(event.withdrawn, game)
        lines = [Text("Playing on without {names}, whose cards are discarded unseen.", names=names)]
    if event.table:
        lines.append(Text("So is the table."))
    lines += [
        Text(
            "{partner} plays for {name}, with the cards that were seen and new hidden ones.",
            partner=game.players[partner].name,
            name=game.players[seat].name,
        )
        for seat, partner in event.heirs
    ]
    return " ".join(map(tr, lines))
