"""Short descriptions of people and tables."""

from collections.abc import Sequence
from math import ceil

from p2p_durak.rules import Options, nearest_preset
from p2p_durak.table.api.views import Listing, Person, Terms
from p2p_durak.ui.text.explain import PRESET_LABELS, brief
from p2p_durak.ui.text.i18n import listed, plural, tr
from p2p_durak.words import Text


def team_letter(options: Options, seat: int, seats: int) -> str:
    """Empty where each plays alone."""
    sides = len(options.sides(seats))
    return "ABC"[seat % sides] if sides < seats else ""


def bot_tag(person: Person) -> str:
    return tr(Text("{host}'s bot", host=person.host)) if person.level else ""


def losses(person: Person) -> str:
    return tr(Text("durak {lost} of {played}", lost=person.duraks, played=person.played))


def score(person: Person) -> str:
    if not person.walked_out:
        return losses(person)
    return f"{losses(person)}, {plural('{n} walk-out', '{n} walk-outs', person.walked_out)}"


def minutes(count: float) -> str:
    """A number of seconds, as a clock shows it."""
    return "{}:{:02}".format(*divmod(max(0, ceil(count)), 60))


def terms_line(terms: Terms, *, short: bool = False) -> str:
    """`short` only counts the house rules."""
    preset, changes = nearest_preset(terms.options)
    parts = [brief(terms.options)]
    if short and changes:
        parts = [tr(PRESET_LABELS[preset]), plural("{n} change", "{n} changes", len(changes))]
    if terms.clock:
        parts.append(tr(Text("{seconds} s a move", seconds=terms.clock)))
    if terms.games:
        parts.append(plural("{n} game", "{n} games", terms.games))
    if terms.caps:
        parts.append(match_label(terms.caps))
    if terms.private:
        parts.append(tr(Text("private")))
    return " · ".join(parts)


def match_label(caps: int) -> str:
    return plural("match to {n} cap", "match to {n} caps", caps)


def address_line(addresses: Sequence[str]) -> str:
    return tr(Text("Join from the list, or by address: {where}", where=", ".join(addresses)))


def easiest(addresses: Sequence[str]) -> list[str]:
    """The one to read out. They come likeliest first, but nobody can type a link-local one."""
    return sorted(addresses, key=lambda address: address.startswith("[fe80"))[:1]


def table_state(table: Listing) -> str:
    if table.terms.private:  # its advert names nobody, so the seats can't be counted
        return tr(Text("private")) + (f", {tr(Text('playing'))}" if table.playing else "")
    state = Text("open") if table.has_room else Text("playing") if table.playing else Text("full")
    return f"{len(table.players)}/{table.terms.capacity} {tr(state)}"


def table_players(table: Listing) -> str:
    return listed(
        tr(Text("{name} (bot)", name=name)) if place in table.bots else name
        for place, name in enumerate(table.players)
    )


def seconds(count: float) -> str:
    return tr(Text("{seconds} s", seconds=f"{count:g}"))
