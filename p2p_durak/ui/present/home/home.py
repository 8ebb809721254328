"""The home page: every way to sit down at a table, and the tables nearby.

This is the first thing that is drawn, so whatever it opens is imported only when it is opened.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from p2p_durak.table.api.views import Foreign, Listing, Terms
from p2p_durak.ui.present.context import Context, Opening, Place
from p2p_durak.ui.present.forms.settings import settings_offer
from p2p_durak.ui.present.offers import Field, Kind, Line, Offer, offer
from p2p_durak.ui.present.preferences import LocalPlayer
from p2p_durak.ui.present.scenes import HomeScene, NearbyTable, PlaceScene
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.labels import table_players, table_state, terms_line
from p2p_durak.words import MAX_NAME, Text, printable


class HomePlace(Place):
    is_home = True

    def __init__(self, context: Context, player: LocalPlayer) -> None:
        self._context, self._player = context, player
        self._tables: Sequence[Listing | Foreign] = ()
        self._unfinished: Listing | None = None
        self._problem: Text | None = None
        self._numbers: dict[
            bytes, int
        ] = {}  # a table keeps its own, so `join 2` means what was said

    def begin(self) -> None:
        self._context.stack.enter(self)
        self._look_around()

    def scene(self, offers: Sequence[Offer]) -> PlaceScene:
        none = Text("None yet. A table appears here as soon as someone on this network opens one.")
        no_tables = Line(tr(self._problem or none), "bad" if self._problem else "faint")
        body = HomeScene(
            self._player.name,
            tuple(_nearby(table, self._numbers[table.id]) for table in self._tables),
            no_tables,
        )
        return PlaceScene(self._player.name, body)

    def offers(self) -> list[Offer]:
        context, player = self._context, self._player

        def button(id: str, label: Text, do: Callable[..., object], **more: Any) -> Offer:
            return offer(id, label, do, Kind.BUTTON, **more)

        where = tr(Text("It is shown on the screen of whoever opened the table."))
        offers = [
            button("solo", Text("Play against bots"), partial(self._new_table, alone=True)),
            button("host", Text("Open a table"), partial(self._new_table, alone=False)),
            button("address", Text("Join by address"), self._join_at, field=Field(), note=where),
            button("learn", Text("Learn to play"), self._learn),
            button("stats", Text("Statistics"), self._statistics),
            button("games", Text("Replay a game"), self._saved_games),
            settings_offer(context, with_name=True, kind=Kind.BUTTON),
            offer("doctor", Text("Check the network"), self._doctor),
            button("leave", Text("Quit"), context.services.exit),
        ]
        if context.manner.is_terminal and context.manner.is_drawn:
            offers.insert(3, button("web", Text("Play in the browser"), self._go_to_browser))
        if self._unfinished:
            label = Text("Resume: {table}", table=self._unfinished.terms.name)
            offers.insert(0, button("resume", label, partial(self._go_to, player.resume)))
        for table in self._tables:
            name = table.name if isinstance(table, Foreign) else table.terms.name
            offers.append(offer(table_id(table), name, partial(self._look_at, table), Kind.ITEM))
        return offers

    def read(self, line: str) -> None:
        from p2p_durak.ui.present.home.typed import TypedAtHome

        nearby = {str(self._numbers[t.id]): t for t in self._tables if isinstance(t, Listing)}
        gone = set(map(str, self._numbers.values())) - set(nearby)
        TypedAtHome(self._context, self._player, self._go_to, nearby, gone).obey(line)

    def _go_to(self, opening: Opening) -> None:
        from p2p_durak.ui.present.table.visit import Visit

        self._context.services.stop_browsing()
        Visit(self._context, self._look_around).begin(opening)

    def _look_around(self) -> None:
        def found(tables: Sequence[Listing | Foreign]) -> None:
            self._tables, self._problem = sorted(tables, key=_place), None
            for table in tables:
                self._numbers.setdefault(table.id, len(self._numbers) + 1)

        self._tables, self._unfinished = (), self._player.unfinished()
        self._context.services.browse(found, partial(setattr, self, "_problem"))

    def _look_at(self, table: Listing | Foreign) -> None:
        from p2p_durak.ui.present.table.visit import preview

        if isinstance(table, Foreign):
            self._context.stack.tell(table.advice)
            return

        def answer(sits: bool) -> None:
            self._go_to(partial(self._player.join, table, sit=sits, queue=sits))

        self._context.stack.open(partial(preview, self._context, table, answer))

    def _join_at(self, address: str) -> None:
        if address:
            self._go_to(partial(self._player.join, address, queue=True))

    def _new_table(self, *, alone: bool) -> None:
        from p2p_durak.ui.present.forms.new_table import NewTable

        def done(terms: Terms, bots: Sequence[str]) -> None:
            self._go_to(partial(self._player.solo if alone else self._player.host, terms, bots))

        name = printable(tr(Text("{name}'s table", name=self._player.name)), MAX_NAME)
        self._context.stack.open(NewTable(self._context, name, done, alone=alone).sheet)

    def _go_to_browser(self) -> None:
        self._context.goes_to_browser = True
        self._context.services.exit()

    def _learn(self) -> None:
        from p2p_durak.ui.present.lessons import show_lessons

        show_lessons(self._context)

    def _statistics(self) -> None:
        from p2p_durak.ui.present.home.records import show_statistics

        show_statistics(self._context, self._player.home)

    def _saved_games(self) -> None:
        from p2p_durak.ui.present.home.records import show_saved_games

        show_saved_games(self._context, self._player.home)

    def _doctor(self) -> None:
        from p2p_durak.ui.present.home.records import show_findings

        show_findings(self._context)


def table_id(table: Listing | Foreign) -> str:
    return f"table {table.id.hex()}"


def _nearby(table: Listing | Foreign, number: int) -> NearbyTable:
    if isinstance(table, Foreign):
        state = Line(tr(Text("other version")), "faint")
        older, newer = Text("This table needs an update."), Text("Update p2p-durak on this laptop.")
        advice = tr(older if table.is_older else newer)
        return NearbyTable(table_id(table), number, table.name, state, "", "", False, advice)
    is_open = table.has_room and not table.terms.private
    state = Line(table_state(table), "good" if is_open else "faint")
    terms = terms_line(table.terms)
    return NearbyTable(
        table_id(table),
        number,
        table.terms.name,
        state,
        table_players(table),
        terms,
        table.playing,
        "",
    )


def _place(table: Listing | Foreign) -> tuple[int, str, bytes]:
    if isinstance(table, Foreign):
        return 2, table.name, table.id
    return 0 if table.has_room else 1, table.terms.name, table.id
