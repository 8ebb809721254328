"""One player's ways to get to a table. The network is imported only for those that need it."""

import contextlib
import os
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from p2p_durak.app.pruning import prune
from p2p_durak.app.session import Session
from p2p_durak.app.storage import Storage
from p2p_durak.net.adapters import Adapters
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.store.identity import another_key, load_identity, news_of_key
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import MAX_CAPS, Foreign, Listing, Terms
from p2p_durak.table.journal import Contact, Journalled, SavedState, read_notes
from p2p_durak.table.keys import BOT_NAMES, Bot, Party
from p2p_durak.table.log.record import Record
from p2p_durak.table.peer.leaving import ALREADY_HERE
from p2p_durak.table.peer.peer import Peer
from p2p_durak.table.wire.continuation import WentOn
from p2p_durak.table.wire.encoding import Garbled, replace
from p2p_durak.table.wire.roster import MAX_SECONDS, Charter
from p2p_durak.table.wire.signing import Identity
from p2p_durak.words import MAX_NAME, Problem, Text, printable

if TYPE_CHECKING:
    from p2p_durak.net.mdns import Mdns
    from p2p_durak.net.txt_record import Advert


_INTRODUCERS = 6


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
        self.adapters = Adapters(interface or None)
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
        """Opens a table, or goes back to one of that name at which the others are waiting."""
        from p2p_durak.net.find_table import is_anyone_at, is_same_name

        latest = self._unfinished_with_others()
        if latest is None:
            return await self._open(terms, bots, solo=False)
        saved, name = latest.saved, latest.saved.charter.terms().name
        if is_same_name(name, terms.name):
            known = [address for contact in saved.contacts for address in contact.addresses]
            if await is_anyone_at(saved.charter, known, latest.typed, self.adapters):
                back = Text(
                    "The others are still at your table '{name}', so you are back at it. "
                    "To open a new one, leave this one first.",
                    name=name,
                )
                return await self.resume([back])
        new = Text(
            "This is a new table. To go back to your unfinished table '{name}', leave this one "
            "and run 'p2p-durak resume'.",
            name=name,
        )
        return await self._open(terms, bots, solo=False, warnings=[new])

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
            adverts = await find(mdns, self.adapters, target)
            if all(advert.key == self.key for advert in adverts):
                raise Problem(ALREADY_HERE)
            charter = adverts[0].charter
            journal = self._journal_for(charter)
            typed = tuple(a for advert in adverts if advert.is_typed for a in advert.addresses)
            if journal.exists():
                kept = _read(journal)
                saved = replace(kept.saved, sitting=sit or kept.saved.sitting)
                saved = saved if kept.roster else _introduced(saved, adverts)
                kept = kept._replace(saved=saved, typed=typed or kept.typed)
                peer = self._resumed(journal, kept)
            else:
                if sit and self.preview and not isinstance(target, Listing):
                    sit, queue = await self.preview(adverts[0].listing), True
                saved = _introduced(replace(self._fresh(charter), sitting=sit), adverts)
                kept = Journalled(saved, typed=typed)
                peer = self._peer(kept, games.of_table(self.home, charter, self.key), queue)
            session = await self._start(peer, kept, release, mdns, adverts)
            undo.pop_all()
        return session

    async def resume(self, warnings: Sequence[Text] = ()) -> Session:
        with contextlib.ExitStack() as undo:
            undo.callback(release := self._lock())
            latest = self._latest()
            if latest is None:
                raise Problem(Text("There is no game to go back to."))
            journal, kept = latest
            session = await self._start(
                self._resumed(journal, kept), kept, release, warnings=warnings
            )
            undo.pop_all()
        return session

    def unfinished(self) -> Listing | None:
        """The table that `resume` would go back to."""
        try:
            latest = self._latest()
        except Problem:
            return None
        if latest is None:
            return None
        saved, roster, charter = latest[1].saved, latest[1].roster, latest[1].charter
        names = roster.names if roster else (saved.name,)
        players = roster.first.players if roster else ()
        bots = tuple(place for place, player in enumerate(players) if player.level)
        return Listing(charter.series, charter.terms(), names, saved.seed is not None, bots)

    async def browse(self) -> AsyncGenerator[tuple[Listing | Foreign, ...], None]:
        """The tables nearby, whenever they change. Those that can't be joined come last."""
        from p2p_durak.net.find_table import listen
        from p2p_durak.net.mdns import Mdns
        from p2p_durak.net.txt_record import tables

        mdns, last = Mdns(), None
        try:
            async with contextlib.aclosing(listen(mdns, self.adapters)) as changes:
                async for _ in changes:
                    nearby: tuple[Listing | Foreign, ...] = tables(mdns.adverts) + mdns.foreign
                    if nearby != last:
                        yield (last := nearby)
        finally:
            await mdns.close()

    def _lock(self) -> Callable[[], None]:
        # First, since making it takes the lock too; and afresh, since it may have been restored.
        self.identity = load_identity(self.home)
        return self.home.lock()

    async def _open(
        self, terms: Terms, bots: Sequence[str], solo: bool, warnings: Sequence[Text] = ()
    ) -> Session:
        terms.options.check_seats(terms.players or max(2, 1 + len(bots)))
        if len(bots) >= min(terms.capacity, 1 + len(BOT_NAMES)):
            raise Problem(Text("That many bots would leave no seat for you."))
        if not (1 <= terms.grace <= MAX_SECONDS and 0 <= terms.clock <= MAX_SECONDS):
            raise Problem(Text("The grace time and the clock can be up to an hour."))
        if not 0 <= terms.caps <= MAX_CAPS:
            raise Problem(
                Text("A match can be played to between 1 and {most} caps.", most=MAX_CAPS)
            )
        with contextlib.ExitStack() as undo:
            undo.callback(release := self._lock())
            charter = Charter.of(terms, self.key, os.urandom(32))
            party = tuple(Bot(number, level) for number, level in enumerate(bots))
            kept = Journalled(replace(self._fresh(charter), solo=solo, bots=party))
            session = await self._start(self._peer(kept), kept, release, warnings=warnings)
            undo.pop_all()
        return session

    def _fresh(self, charter: Charter) -> SavedState:
        prune(self.home, self.identity)
        return SavedState(charter, printable(self.name, MAX_NAME) or "?", os.urandom(32))

    def _peer(
        self, kept: Journalled, records: Sequence[Record] = (), waits_for_seat: bool = False
    ) -> Peer:
        now, wall = time.monotonic(), time.time()
        return Peer(
            self.identity,
            kept,
            os.urandom,
            now,
            wall,
            habits=self.habits,
            records=records,
            waits_for_seat=waits_for_seat,
        )

    def _journal_for(self, charter: Charter) -> Journal:
        """A journal is named after the rules that its table had when this player came."""
        for journal in Journal.all(self.home):
            with contextlib.suppress(Problem):
                if _read(journal).charter.series == charter.series:
                    return journal
        return Journal.of(self.home, charter.id)

    def _latest(self) -> tuple[Journal, Journalled] | None:
        """The newest journal of a table where this player has a seat, or wants one."""
        for journal in Journal.all(self.home):
            kept = _read(journal)
            if kept.saved.sitting or kept.saved.playing:
                return journal, kept
        return None

    def _unfinished_with_others(self) -> Journalled | None:
        """What `resume` would go back to, if somebody else was there."""
        try:
            latest = self._latest()
        except Problem:  # a damaged journal must not keep anyone from opening a table
            return None
        return latest[1] if latest and latest[1].saved.contacts else None

    def _resumed(self, journal: Journal, kept: Journalled) -> Peer:
        now, wall = time.monotonic(), time.time()
        try:
            return Peer.resume(
                self.identity,
                kept,
                os.urandom,
                now,
                wall,
                habits=self.habits,
                records=games.of_table(self.home, kept.charter, self.key),
                away_for=journal.age(),
            )
        except Garbled as error:
            if _is_anothers(kept, self.identity):
                raise another_key(self.home, journal) from error
            raise journal.damaged() from error

    async def _start(
        self,
        peer: Peer,
        kept: Journalled,
        release: Callable[[], None],
        mdns: "Mdns | None" = None,
        adverts: "Sequence[Advert]" = (),
        warnings: Sequence[Text] = (),
    ) -> Session:
        mesh, saved = None, kept.saved
        if not saved.solo:
            from p2p_durak.net.listener import open_listener
            from p2p_durak.net.mdns import Mdns
            from p2p_durak.net.mesh import Mesh
            from p2p_durak.net.tls_link import listener_context

            context = listener_context(self.home.identity_file)
            listener = open_listener(self.adapters.source(), self.port, saved.port)
            if mdns is None:
                mdns = Mdns()
                await mdns.start_on(self.adapters.locals())
            hints = {advert.key: advert.addresses for advert in adverts[:_INTRODUCERS]}
            mesh = Mesh(
                self.identity,
                saved.charter,
                listener,
                context,
                mdns,
                self.adapters,
                hints,
                kept.typed,
            )
        storage = Storage(self.home, Journal.of(self.home, saved.charter.id))
        return Session(
            peer,
            saved,
            storage,
            mesh,
            release,
            auto=self.auto,
            pace=lambda: self.pace,
            games=self.games,
            warnings=[*news_of_key(self.home, self.key), *warnings],
        )


def _read(journal: Journal) -> Journalled:
    try:
        return read_notes(journal.read())
    except Garbled as error:
        raise journal.damaged() from error


def _is_anothers(kept: Journalled, identity: Identity) -> bool:
    """Whether it is the journal of a seat that `identity` does not hold."""
    if not kept.saved.playing or kept.roster is None:
        return False
    # A continuation's seed is not the one behind the roster's nonces.
    seed = None if any(isinstance(note, WentOn) for note in kept.heard) else kept.saved.seed
    return not Party(identity).is_seated(kept.roster, seed)


def _introduced(saved: SavedState, adverts: "Sequence[Advert]") -> SavedState:
    """`saved` with the peers through which the table was found."""
    contacts = tuple(Contact(advert.key, advert.addresses) for advert in adverts[:_INTRODUCERS])
    return replace(saved, introducers=tuple(contact.key for contact in contacts), contacts=contacts)
