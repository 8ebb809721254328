"""A scene as JSON. `page/scene.d.ts` describes the result for the page.

Fields keep their names. A card is its notation, such as "10H", and a suit its letter.
"""

from dataclasses import fields, is_dataclass
from typing import Any

from p2p_durak.rules import Card, Suit, Verb
from p2p_durak.store.settings import Settings
from p2p_durak.ui.present.offers import Offer
from p2p_durak.ui.present.scenes import Cue, GameScene, Piles, Scene, SeatScene
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.ui.web import words
from p2p_durak.words import Text

_LEFT_OUT = {"do", "on_back", "meaning", "settle", "move", "options"}  # only Python can use them
_COMPARED = {"topic", "deal", "turn"}  # the page only asks whether they have changed
_LOG_LINES = 80


def scene_data(scene: Scene, settings: Settings) -> dict[str, Any]:
    data: dict[str, Any] = _plain(scene)
    data["place"]["body"]["kind"] = type(scene.place.body).__name__
    lang = i18n.language()
    look = {"lang": lang, "theme": settings.theme, "four_colour": settings.four_colour}
    return data | look | {"words": words.labels(lang), "deck": words.deck(lang), "keys": words.KEYS}


def cue_data(cue: Cue) -> str | None:
    """What to announce, or None for the bell."""
    return i18n.spoken(cue.line.text) if cue.line else None


def _plain(value: Any) -> Any:
    if type(value) in (str, bool, int):
        return value
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, Suit):
        return value.letter
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [field.name for field in fields(value)] if is_dataclass(value) else value._fields
        kept = {name: _field(name, getattr(value, name)) for name in names if name not in _LEFT_OUT}
        return kept | _extras(value)
    return [_plain(each) for each in value] if isinstance(value, tuple | frozenset) else value


def _field(name: str, value: Any) -> Any:
    if name in _COMPARED:
        return "" if value is None else str(hash(value))
    return _plain(value[-_LOG_LINES:] if name == "log" else value)


def _extras(value: object) -> dict[str, Any]:
    """What the page would otherwise need a rule or a sentence for."""
    match value:
        case Offer(id=id, move=move, label=label):
            # One button has several meanings, and a screen reader looks for it by one name.
            if id == "done" and label != tr(Text("done")):
                label = tr(Text("done: {meaning}", meaning=label))
            onto = str(move.cards[0]) if move and move.verb is Verb.BEAT else None
            held = _plain(move.held) if move else []
            label = label[:1].upper() + label[1:]
            return {"label": label, "spoken": i18n.spoken(label), "held": held, "onto": onto}
        case SeatScene(cards=count, team=team):
            return {
                "holds": plural("{n} card", "{n} cards", count),
                "team_name": tr(Text("team {letter}", letter=team)) if team else "",
            }
        case Piles(trump, _, stock, discards):
            return {
                "trump_name": i18n.labelled(tr(Text("Trumps")), i18n.suit_name(trump)),
                "stock_name": tr(Text("stock {count}", count=stock)),
                "discards_name": tr(Text("discard {count}", count=discards)),
            }
        case GameScene(banner=banner):
            return {"spoken": i18n.spoken(banner.line.text)}
        case _:
            return {}
