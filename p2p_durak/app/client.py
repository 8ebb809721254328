"""One player's ways to get to a table. The network is imported only for those that need it."""

import contextlib
import os
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from p2p_durak.app.session import Session
from p2p_durak.app.storage import Storage
from p2p_durak.net.addresses import check_interface, local_addresses
from p2p_durak.store.home import Home
from p2p_durak.store.identity import load_identity
from p2p_durak.store.journal import Journal, tidy
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Listing, Terms
from p2p_durak.table.journal import BOT_NAMES, Bot, Contact, Desk, read_notes
from p2p_durak.table.peer.peer import Peer
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.roster import MAX_SECONDS, Charter
from p2p_durak.table.wire.signing import Identity
from p2p_durak.words import MAX_NAME, Problem, Text, printable

if TYPE_CHECKING:
    from p2p_durak.net.mdns import Mdns
    from p2p_durak.net.txt_record import Advert


class Client:
    def __init__(
        self,
        home: Home,
        name: str,
        *,
        interface: str | None = None,
        port: int | None = None,
        habits: Habits = Habits(),  # noqa: B008 (it is frozen)
        auto: str | None = None,
        pace: float = 0.0,
    ) -> None:
        self.home = home
        self.name = name
        self.interface = check_interface(interface) if interface else None
        self.port = port
        self.habits = habits
        self.auto = auto  # a bot of this level plays the player's seat
        self.pace = pace  # the least time that a bot takes over a move
        self.games = 0  # leave after this many; 0: stay
        # Shows the rules of a table found by name or address, and says whether to sit or watch.
        self.preview: Callable[[Listing], Awaitable[bool]] | None = None

    @cached_property
    def identity(self) -> Identity:
        return load_identity(self.home)

    @property
    def key(self) -> bytes:
        return self.identity.key

    async def host(self, terms: Terms, bots: Sequence[str] = ()) -> Session:
        return await self._open(terms, bots, solo=False)

    async def solo(self, terms: Terms, bots: Sequence[str]) -> Session:
        return await self._open(terms, bots, solo=True)

    async def join(
        self, target: Listing | str | None, *, sit: bool = True, queue: bool = False
    ) -> Session:
        """With a journal for the table, this takes the seat back as `resume` does."""
        from p2p_durak.net.find_table import find
        from p2p_durak.net.mdns import Mdns

        async with contextlib.AsyncExitStack() as undo:
            undo.callback(release := self._lock())
            mdns = Mdns()
            undo.push_async_callback(mdns.close)
            adverts = await find(mdns, self.interface, target)
            journal = Journal.of(self.home, adverts[0].charter.id)
            if journal.path.exists():
                peer = self._resumed(journal)
                peer.books.change(sitting=sit or peer.books.desk.sitting)
            else:
                if sit and self.preview and not isinstance(target, Listing):
                    sit, queue = await self.preview(adverts[0].listing), True
                peer = self._peer(adverts[0].charter, sitting=sit)
                peer.wishes.patient = queue
            if peer.game is None:
                adverts = adverts[:6]
                peer.books.change(
                    introducers=tuple(advert.key for advert in adverts),
                    contacts=tuple(Contact(advert.key, advert.addresses) for advert in adverts),
                )
            session = await self._start(peer, release, mdns, adverts)
            undo.pop_all()
        return session

    async def resume(self) -> Session:
        with contextlib.ExitStack() as undo:
            undo.callback(release := self._lock())
            latest = self._latest()
            if latest is None:
                raise Problem(Text("There is no game to go back to."))
            session = await self._start(self._resumed(latest[0]), release)
            undo.pop_all()
        return session

    def unfinished(self) -> Listing | None:
        """The table that `resume` would go back to."""
        try:
            latest = self._latest()
        except Problem:
            return None
        return latest[1] if latest else None

    async def browse(self) -> AsyncGenerator[tuple[Listing, ...], None]:
        from p2p_durak.net.find_table import listen
        from p2p_durak.net.mdns import Mdns
        from p2p_durak.net.txt_record import tables

        mdns, last = Mdns(), None
        try:
            async with contextlib.aclosing(listen(mdns, self.interface)) as changes:
                async for _ in changes:
                    if (nearby := tables(mdns.adverts)) != last:
                        yield (last := nearby)
        finally:
            await mdns.close()

    def _lock(self) -> Callable[[], None]:
        _ = self.identity  # making it takes the lock too
        return self.home.lock()

    async def _open(self, terms: Terms, bots: Sequence[str], solo: bool) -> Session:
        terms.options.check_seats(terms.players or max(2, 1 + len(bots)))
        if len(bots) >= min(terms.capacity, 1 + len(BOT_NAMES)):
            raise Problem(Text("That many bots would leave no seat for you."))
        if not (1 <= terms.grace <= MAX_SECONDS and 0 <= terms.clock <= MAX_SECONDS):
            raise Problem(Text("The grace time and the clock can be up to an hour."))
        with contextlib.ExitStack() as undo:
            undo.callback(release := self._lock())
            charter = Charter.of(terms, self.key, os.urandom(32))
            party = tuple(Bot(number, level) for number, level in enumerate(bots))
            session = await self._start(self._peer(charter, solo=solo, bots=party), release)
            undo.pop_all()
        return session

    def _peer(self, charter: Charter, **choices: object) -> Peer:
        tidy(self.home)
        desk = Desk(charter, printable(self.name, MAX_NAME) or "?", os.urandom(32))
        peer = Peer(self.identity, desk, os.urandom, time.monotonic(), time.time())
        peer.books.change(**choices)
        return peer

    def _latest(self) -> tuple[Journal, Listing] | None:
        """The newest journal of a table where this player has a seat, or wants one."""
        for journal in Journal.all(self.home):
            try:
                desk, roster, _ = read_notes(journal.read())
            except Garbled as error:
                raise journal.damaged() from error
            if desk.sitting or desk.playing:
                names = roster.names if roster else (desk.name,)
                playing = desk.seed is not None
                return journal, Listing(desk.charter.id, desk.charter.terms(), names, playing)
        return None

    def _resumed(self, journal: Journal) -> Peer:
        try:
            return Peer.resume(
                self.identity, journal.read(), os.urandom, time.monotonic(), time.time()
            )
        except Garbled as error:
            raise journal.damaged() from error

    async def _start(
        self,
        peer: Peer,
        release: Callable[[], None],
        mdns: "Mdns | None" = None,
        adverts: "Sequence[Advert]" = (),
    ) -> Session:
        desk, mesh = peer.books.desk, None
        peer.wishes.habits = self.habits
        if not desk.solo:
            from p2p_durak.net.listener import open_listener
            from p2p_durak.net.mdns import Mdns
            from p2p_durak.net.mesh import Mesh
            from p2p_durak.net.tls_link import listener_context

            context = listener_context(self.home.identity_file)
            listener = open_listener(self.interface, self.port, desk.port)
            if mdns is None:
                mdns = Mdns()
                await mdns.start_on(local_addresses(self.interface))
            mesh = Mesh(self.identity, desk.charter, listener, context, mdns, self.interface)
            mesh.hints = {advert.key: advert.addresses for advert in adverts}
        storage = Storage(self.home, Journal.of(self.home, desk.charter.id))
        return Session(
            peer, storage, mesh, release, auto=self.auto, pace=self.pace, games=self.games
        )
