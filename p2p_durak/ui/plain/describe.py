"""Scenes in sentences: what the full screen would draw."""

from p2p_durak.ui.present.offers import Offer, Sheet
from p2p_durak.ui.present.scenes import GameScene, LobbyScene, NearbyTable, Proposal, SeatScene
from p2p_durak.ui.text import proposals
from p2p_durak.ui.text.i18n import card_name, card_names, labelled, plural, tr
from p2p_durak.ui.text.results.columns import sentences
from p2p_durak.words import Text


def nearby(table: NearbyTable) -> str:
    about = Text("Table {name}. Rules: {rules}.", name=table.name, rules=table.terms)
    if table.advice:
        return labelled(table.name, table.advice)
    who = labelled(table.state.text, table.players) if table.players else table.state.text
    return tr(Text("{table} Type join {number}.", table=f"{tr(about)} {who}.", number=table.number))


def hand(game: GameScene) -> list[str]:
    if game.hand is None or game.piles is None:
        return []
    trump, cards = game.piles.trump, [each.card for each in game.hand]
    plain, trumps = [c for c in cards if c.suit != trump], [c for c in cards if c.suit == trump]
    parts = [Text("Your hand: {cards}.", cards=card_names(plain))] if plain else []
    parts += [Text("Your trumps: {cards}.", cards=card_names(trumps))] if trumps else []
    line = " ".join(map(tr, parts or [Text("You have no cards.")]))
    return [labelled(game.hand_of, line) if game.hand_of else line]


def stock(game: GameScene) -> list[str]:
    if (piles := game.piles) is None:
        return []
    if piles.turned is None:
        return [tr(Text("Trumps: {suit}. The stock is gone.", suit=piles.trump))]
    line = plural(
        "Trumps: {suit}. {n} card in the stock, ending with {card}.",
        "Trumps: {suit}. {n} cards in the stock, ending with {card}.",
        piles.stock,
        suit=piles.trump,
        card=piles.turned,
    )
    return [line]


def bout(game: GameScene) -> str:
    pairs = [
        card_name(attack)
        if card is None
        else tr(Text("{attack} beaten by {card}", attack=attack, card=card))
        for attack, card, _ in game.bout
    ]
    return tr(Text("On the table: {cards}.", cards="; ".join(pairs) or Text("nothing")))


def table(game: GameScene) -> list[str]:
    """Everything public."""
    lines = [_seat(seat) for seat in sorted(game.seats, key=lambda seat: seat.seat)]
    lines += [*stock(game), bout(game)] if game.piles else []
    return [*lines, game.banner.line.text] if game.banner.line.text else lines


def turn(game: GameScene, choices: str) -> list[str]:
    if game.asking == "lead":
        defender = next(seat for seat in game.seats if seat.defends)
        lead = Text(
            "Your lead. {name} defends with {cards}.",
            name=defender.name,
            cards=_cards(defender.cards),
        )
        return [*stock(game), *hand(game), f"{tr(lead)} {choices}."]
    question = Text("Your turn to throw in: {choices}.", choices=choices)
    if game.asking == "defend":
        question = Text("Your defence: {choices}.", choices=choices)
    return [bout(game), *hand(game), tr(question)]


def lobby_seats(lobby: LobbyScene) -> list[str]:
    lines = []
    for number, seat in enumerate(lobby.seats, 1):
        about = [tr(Text("you")) * seat.is_me, seat.notes.text, seat.level]
        about += [] if seat.is_ready and seat.is_present else [seat.readiness.text]
        lines.append(", ".join([f"{number}. {seat.name}", *filter(None, about)]))
    return lines


def proposal(proposed: Proposal | None) -> list[str]:
    return [f"{proposed.heading} {proposals.in_a_line(list(proposed.changes))}"] if proposed else []


def sheet_text(sheet: Sheet) -> list[str]:
    lines = [sheet.title, *(line.text for line in sheet.lines)]
    lines += (line for grid in sheet.grids for line in sentences(grid))
    if typing := sheet.typing:
        lines += [
            typing.note,
            typing.value and tr(Text("Enter alone keeps: {text}", text=typing.value)),
        ]
    return [line for line in lines if line]


def row(offer: Offer) -> str:
    line = labelled(offer.label, offer.value) if offer.value else offer.label
    note = offer.why_not or ("" if offer.choices else offer.note)
    return f"{line}. {note}" if note else line


def _cards(count: int) -> str:
    return plural("{n} card", "{n} cards", count)


def _seat(seat: SeatScene) -> str:
    notes = [seat.standing.text, _cards(seat.cards) if seat.cards else "", seat.role.text]
    notes += [tr(Text("team {letter}", letter=seat.team))] * bool(seat.team)
    notes += [tr(Text("wears the cap"))] * seat.has_cap
    if seat.shown is not None:
        notes.append(tr(Text("holds {cards}, shown once already", cards=seat.shown)))
    return ", ".join(
        [f"{seat.seat + 1}. {seat.name}", *filter(None, notes), *map(card_name, seat.open_hand)]
    )
