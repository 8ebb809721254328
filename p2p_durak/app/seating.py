"""Starting a session at a table. The network is imported only where it is needed."""

import contextlib
import os
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from p2p_durak.app import journals
from p2p_durak.app.player import Profile
from p2p_durak.app.pruning import prune
from p2p_durak.app.session import Session
from p2p_durak.app.storage import Storage
from p2p_durak.net.adapters import Adapters
from p2p_durak.store import games
from p2p_durak.store.identity import another_key, load_identity, news_of_key
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.views import MAX_CAPS, Listing, Terms
from p2p_durak.table.journal import Contact, Journalled, SavedState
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


class Seating:
    def __init__(self, player: Profile, adapters: Adapters) -> None:
        self._player = player
        self._home = player.home
        self._adapters = adapters

    @cached_property
    def identity(self) -> Identity:
        return load_identity(self._home)

    @property
    def key(self) -> bytes:
        return self.identity.key

    async def host(self, terms: Terms, bots: Sequence[str] = ()) -> Session:
        from p2p_durak.net.find_table import is_anyone_at, is_same_name

        latest = journals.unfinished_with_others(self._home)
        if latest is None:
            return await self._open(terms, bots, solo=False)
        saved, name = latest.saved, latest.saved.charter.terms().name
        if is_same_name(name, terms.name):
            known = [address for contact in saved.contacts for address in contact.addresses]
            if await is_anyone_at(saved.charter, known, latest.typed, self._adapters):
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
        from p2p_durak.net.find_table import find
        from p2p_durak.net.mdns import Mdns

        async with contextlib.AsyncExitStack() as undo:
            undo.callback(release := self._lock())
            mdns = Mdns()
            undo.push_async_callback(mdns.close)
            adverts = await find(mdns, self._adapters, target)
            if all(advert.key == self.key for advert in adverts):
                raise Problem(ALREADY_HERE)
            charter = adverts[0].charter
            journal = journals.journal_for(self._home, charter)
            typed = tuple(a for advert in adverts if advert.is_typed for a in advert.addresses)
            if journal.exists():
                kept = journals.read(journal)
                saved = replace(kept.saved, sitting=sit or kept.saved.sitting)
                saved = saved if kept.roster else _introduced(saved, adverts)
                kept = kept._replace(saved=saved, typed=typed or kept.typed)
                peer = self._resumed(journal, kept)
            else:
                if sit and self._player.preview and not isinstance(target, Listing):
                    sit, queue = await self._player.preview(adverts[0].listing), True
                saved = _introduced(replace(self._fresh(charter), sitting=sit), adverts)
                kept = Journalled(saved, typed=typed)
                peer = self._peer(kept, games.of_table(self._home, charter, self.key), queue)
            session = await self._start(peer, kept, release, mdns, adverts)
            undo.pop_all()
        return session

    async def resume(self, warnings: Sequence[Text] = ()) -> Session:
        with contextlib.ExitStack() as undo:
            undo.callback(release := self._lock())
            latest = journals.latest_journal(self._home)
            if latest is None:
                raise Problem(Text("There is no game to go back to."))
            journal, kept = latest
            session = await self._start(
                self._resumed(journal, kept), kept, release, warnings=warnings
            )
            undo.pop_all()
        return session

    def _lock(self) -> Callable[[], None]:
        # First, since making it takes the lock too; and afresh, since it may have been restored.
        self.identity = load_identity(self._home)
        return self._home.lock()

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
        prune(self._home, self.identity)
        return SavedState(charter, printable(self._player.name, MAX_NAME) or "?", os.urandom(32))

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
            habits=self._player.habits,
            records=records,
            waits_for_seat=waits_for_seat,
        )

    def _resumed(self, journal: Journal, kept: Journalled) -> Peer:
        now, wall = time.monotonic(), time.time()
        try:
            return Peer.resume(
                self.identity,
                kept,
                os.urandom,
                now,
                wall,
                habits=self._player.habits,
                records=games.of_table(self._home, kept.charter, self.key),
                away_for=journal.age(),
            )
        except Garbled as error:
            if _is_anothers(kept, self.identity):
                raise another_key(self._home, journal) from error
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

            context = listener_context(self._home.identity_file)
            listener = open_listener(self._adapters.source(), self._player.port, saved.port)
            if mdns is None:
                mdns = Mdns()
                await mdns.start_on(self._adapters.locals())
            hints = {advert.key: advert.addresses for advert in adverts[:_INTRODUCERS]}
            mesh = Mesh(
                self.identity,
                saved.charter,
                listener,
                context,
                mdns,
                self._adapters,
                hints,
                kept.typed,
            )
        storage = Storage(self._home, Journal.of(self._home, saved.charter.id))
        return Session(
            peer,
            saved,
            storage,
            mesh,
            release,
            auto=self._player.auto,
            pace=lambda: self._player.pace,
            games=self._player.games,
            warnings=[*news_of_key(self._home, self.key), *warnings],
        )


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
