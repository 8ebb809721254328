"""One short line for each thing that happens at a table.

Lines are in the present tense, where Russian verbs need no gender, and name the player even when
it is the reader, so that a name never has to be declined.
"""

from dataclasses import replace
from typing import assert_never

from p2p_durak.rules import Move, Phase, Verb
from p2p_durak.table.api import events
from p2p_durak.table.api.views import GameView, Outcome, Reason, TableView, fingerprint
from p2p_durak.ui.text import proposals
from p2p_durak.ui.text.i18n import card_names, labelled, plural, tr
from p2p_durak.ui.text.playing_on import TWO_VERSIONS, continued, interruption, names_at
from p2p_durak.ui.text.teams import line_up
from p2p_durak.words import Text

_LEVELS = {"easy": Text("easy"), "normal": Text("normal"), "hard": Text("hard")}


def narrate(event: events.Event, view: TableView) -> str | None:
    """None for what needs no line: a turn, or a departure that the player asked for."""
    line: Text | str | None
    match event:
        case events.Said(_, name):
            line = labelled(name, said(event))
        case events.Noted(why) | events.Refused(why) | events.Caught(what=why):
            line = why
        case events.Closed():
            line = event.why
        case events.Knocked(key, name, True):
            line = Text("{name} ({key}) asks to come in and play.", name=name, key=fingerprint(key))
        case events.Knocked(key, name):
            line = Text(
                "{name} ({key}) asks to come in and watch.", name=name, key=fingerprint(key)
            )
        case events.Proposed(terms):
            line = proposals.proposed(view, terms)
        case events.Amended(before):
            line = proposals.amended(before, view.terms)
        case _:
            line = _in_game(event, view.game) if view.game else None
    return tr(line) if isinstance(line, Text) else line


def said(event: events.Said) -> str:
    """A ready-made phrase is in the reader's language, and anything typed is as it was typed."""
    return tr(event.phrase) if event.phrase else event.text


def level_name(level: str) -> str:
    return tr(_LEVELS[level]) if level in _LEVELS else level


def move_name(move: Move, taken: bool = False) -> str:
    """A move as the player could type it. `taken` is whether the defender has taken."""
    cards = card_names(move.cards)
    match move.verb:
        case Verb.BEAT if len(move.cards) == 2:
            return tr(Text("beat {attack} with {card}", attack=move.cards[0], card=move.cards[1]))
        case Verb.ATTACK:
            return tr(Text("attack {cards}", cards=cards))
        case Verb.TRANSFER:
            return tr(Text("transfer {cards}", cards=cards))
        case Verb.SHOW:
            return tr(Text("show {cards}", cards=cards))
        case Verb.TAKE:
            return tr(Text("take"))
        case Verb.PASS:
            return tr(Text("no more") if taken else Text("done"))
        case Verb.STOP:
            return tr(Text("stop"))
        case Verb.BEAT | Verb.SWAP | Verb.KEEP:
            return str(move)
        case _:
            assert_never(move.verb)


def result(outcome: Outcome, game: GameView) -> str:
    """How the game ended, in a sentence or two."""
    left = [s for s in outcome.lost if game.players[s].gone and s not in outcome.durak]
    rest = replace(
        outcome,
        out=tuple(seat for seat in outcome.out if seat not in left),
        lost=tuple(seat for seat in outcome.lost if seat not in left),
        walked_out=tuple(seat for seat in outcome.walked_out if seat not in left),
    )
    if outcome.reason is Reason.ABANDONED:
        lines = _unfinished(rest, game)
    else:
        lines = _finished(rest, outcome.winners(game.options, len(game.players)), game)
    if left:
        lines.append(Text("A loss for leaving the game: {names}.", names=names_at(left, game)))
    return " ".join(map(tr, lines))


def _finished(outcome: Outcome, winners: tuple[int, ...], game: GameView) -> list[Text]:
    if not outcome.durak:
        return [Text("A draw: nobody is the durak.")]
    names = names_at(outcome.durak, game)
    if len(outcome.durak) == 1:
        lines = [Text("{name} is the durak.", name=names)]
    else:
        lines = [Text("The duraks are {names}.", names=names)]
    match outcome.reason:
        case Reason.RESIGNED:
            lines.insert(0, Text("The game ends by resignation."))
        case Reason.CHEATED:
            cheating = Text("The game ends on proof of cheating.")
            lines.insert(0, TWO_VERSIONS if game.only_clashes else cheating)
        case Reason.CARDS | Reason.DRAW:
            if len(winners) == 1:
                lines.append(Text("{name} wins.", name=names_at(winners, game)))
            elif winners:
                lines.append(Text("The winners are {names}.", names=names_at(winners, game)))
        case Reason.ABANDONED:
            pass
        case _:
            assert_never(outcome.reason)
    if hosts := [seat for seat in outcome.lost if seat not in outcome.durak]:
        lines.append(Text("It counts as a loss for: {names}.", names=names_at(hosts, game)))
    return lines


def _unfinished(outcome: Outcome, game: GameView) -> list[Text]:
    """A game that has no result in its log, though this machine may hold someone to a loss."""
    resigned = [seat for seat, p in enumerate(game.players) if p.resigned and not p.gone]
    gone = [seat for seat in outcome.walked_out if seat not in resigned]
    others = [seat for seat in gone if seat != game.seat]
    lines = []
    if game.seat in gone:
        lines.append(
            Text("The others stopped waiting while you were away. It counts as a loss for you.")
        )
    elif gone or not resigned:
        lines.append(Text("The game is abandoned."))
    if len(others) == 1:
        lines.append(
            Text("{name} walked out, which counts as a loss.", name=names_at(others, game))
        )
    elif others:
        lines.append(
            Text(
                "{names} walked out, which counts as a loss for each.", names=names_at(others, game)
            )
        )
    lines += [Text("{name} resigns.", name=game.players[seat].name) for seat in resigned]
    if rest := [seat for seat in outcome.lost if seat not in gone]:
        lines.append(Text("It counts as a loss for: {names}.", names=names_at(rest, game)))
    return lines


def _in_game(event: events.Event, game: GameView) -> Text | str | None:
    def who(seat: int) -> str:
        return game.players[seat].name

    match event:
        case events.Started():
            names = names_at(range(len(game.players)), game)
            if teams := line_up(game.options, [person.name for person in game.players]):
                return Text("Game {number} begins. {teams}", number=game.number, teams=teams)
            return Text("Game {number} begins: {names}.", number=game.number, names=names)
        case events.DealerChosen(seat):
            return Text("{name} deals.", name=who(seat))
        case events.Shuffled(seat):
            return Text("{name} shuffles: proof checked.", name=who(seat))
        case events.DeckOffered(dealer, seat):
            return Text(
                "{dealer} offers the deck: {name}, cut?", dealer=who(dealer), name=who(seat)
            )
        case events.CutAnswered(seat, True):
            return Text("{name} cuts, and so must deal and wear the cap!", name=who(seat))
        case events.CutAnswered(seat):
            return Text("{name} declines to cut.", name=who(seat))
        case events.Claimed(seat, cards):
            return Text(
                "{name} shows five of a suit: {cards}. The cards are dealt again.",
                name=who(seat),
                cards=card_names(cards),
            )
        case events.Dealt(_, turned, leader, None):
            return Text("Trump: {turned}. {name} leads.", turned=turned, name=who(leader))
        case events.Dealt(_, turned, leader, shown):
            return Text(
                "Trump: {turned}. {name} shows {card} and leads.",
                turned=turned,
                name=who(leader),
                card=shown,
            )
        case events.Moved(seat, move):
            return _moved(who(seat), move, game)
        case events.Swapped(seat, six, taken):
            return Text("{name} swaps {six} for {card}.", name=who(seat), six=six, card=taken)
        case events.BoutEnded(_, defender, True, table):
            count = sum(card is not None for pair in table for card in pair)
            return plural(
                "{name} picks up {n} card.", "{name} picks up {n} cards.", count, name=who(defender)
            )
        case events.BoutEnded(_, defender):
            return Text("Beaten: {name} holds off the attack.", name=who(defender))
        case events.Drew(seat, _, cards) if cards:
            return Text("{name} draws {cards}.", name=who(seat), cards=card_names(cards))
        case events.Drew(seat, count):
            return plural(
                "{name} draws {n} card.", "{name} draws {n} cards.", count, name=who(seat)
            )
        case events.WentOut(seat):
            return Text("{name} is out of cards.", name=who(seat))
        case events.Resigned(seat):
            return Text("{name} resigns.", name=who(seat))
        case events.TakenOver(seat, partner):
            return Text(
                "{name} leaves; {partner} plays both hands.", name=who(seat), partner=who(partner)
            )
        case events.Ended(outcome):
            return interruption(outcome, game) if game.question else result(outcome, game)
        case events.Continued():
            return continued(event, game)
        case events.Asked(seat):
            return Text("{name} asks: what have you got?", name=who(seat))
        case events.Suggested(seat, card):
            return Text("{name} suggests {card}.", name=who(seat), card=card)
        case events.Nudged(seat, by):
            return Text("{by} nudges: {name}, it is your move!", by=who(by), name=who(seat))
        case events.Rewound():
            return Text("Back to an earlier move. This game is practice, and does not count.")
        case events.Turn() | events.Restocked():
            return None
        case (
            events.Said() | events.Noted() | events.Refused() | events.Caught() | events.Closed()
            | events.Knocked() | events.Proposed() | events.Amended()
        ):  # fmt: skip
            return None  # these need no game, so `narrate` words them itself
        case _:
            assert_never(event)


def _moved(name: str, move: Move, game: GameView) -> Text | None:
    cards = card_names(move.cards)
    match move.verb:
        case Verb.ATTACK if _opens_bout(move, game):
            return Text("{name} attacks with {cards}.", name=name, cards=cards)
        case Verb.ATTACK:
            return Text("{name} throws in {cards}.", name=name, cards=cards)
        case Verb.BEAT:
            attack, card = move.cards
            return Text("{name} beats {attack} with {card}.", name=name, attack=attack, card=card)
        case Verb.TRANSFER:
            return Text("{name} transfers with {cards}.", name=name, cards=cards)
        case Verb.SHOW:
            return Text("{name} transfers by showing {cards}.", name=name, cards=cards)
        case Verb.TAKE:
            return Text("{name} takes.", name=name)
        case Verb.PASS if game.state and game.state.phase is Phase.DEFEND:
            return Text("{name} lets the others throw in.", name=name)
        case Verb.PASS:
            return Text("{name} passes.", name=name)
        case Verb.STOP:
            return Text("{name} stops the bout.", name=name)
        case Verb.SWAP | Verb.KEEP:
            return None  # a swap has an event of its own, and declining one is not news
        case _:
            assert_never(move.verb)


def _opens_bout(move: Move, game: GameView) -> bool:
    # A lead cannot end its bout, so it is still the first thing on the table.
    table = game.state.bout.table if game.state else ()
    return bool(table) and table[0].attack in move.cards
