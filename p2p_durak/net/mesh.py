"""Keeps a peer linked to the others: listening, advertising, dialling and dialling again.

The peer does no I/O. The mesh numbers each link, and posts to the peer LinkUp, then Received for
each frame, then LinkDown. The peer answers with an `Output`, and `carry_out` sends its frames,
closes the links that it names, and notes whom the peer wants a link to.

One task accepts callers, and one reads each link. `_stay_linked` does the rest, at least once a
second: it follows changes in this machine's addresses, renews the advert, and dials whoever
`DialPlan` says is due. A failed dial is not an error, as a later round tries again.
"""

import asyncio
import contextlib
import itertools
import logging
import socket
import ssl
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from p2p_durak.net.adapters import Adapters
from p2p_durak.net.addresses import spelled
from p2p_durak.net.dial_plan import REDIAL, DialPlan, is_seated, share_of
from p2p_durak.net.interfaces import Local
from p2p_durak.net.listener import accept_links, open_listener
from p2p_durak.net.mdns import Mdns
from p2p_durak.net.tls_link import BROKEN, TlsLink, cause, dial, welcome
from p2p_durak.net.txt_record import Advert
from p2p_durak.table.api.views import Listing, TableView
from p2p_durak.table.peer.io import Input, LinkDown, LinkUp, Listening, Output, Received
from p2p_durak.table.trace import who
from p2p_durak.table.wire.frames import MAX_ADDRESSES, Address
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Identity
from p2p_durak.words import Problem

_CHECK_ADDRESSES = 1.0
_MOST_REPORTS = 256

_log = logging.getLogger(__name__)

Post = Callable[[Input], Awaitable[None]]


class Mesh:
    def __init__(
        self,
        identity: Identity,
        charter: Charter,
        listener: socket.socket,
        context: ssl.SSLContext,
        mdns: Mdns,
        adapters: Adapters,
        hints: dict[bytes, tuple[Address, ...]],
        typed: tuple[Address, ...],
    ) -> None:
        self.port: int = listener.getsockname()[1]
        self.mdns = mdns
        self._hints = hints  # where a key has answered, or might
        self._typed = typed
        self._identity = identity
        self._charter = charter
        self._table = charter.series
        self._listener = listener
        self._context = context
        self._adapters = adapters
        self._locals = adapters.locals()
        self._source = adapters.source()  # the address that the listener is bound to, if just one
        self._links: dict[int, tuple[TlsLink, bytes]] = {}
        self._numbers = itertools.count(1)
        self._wanted: dict[bytes, tuple[Address, ...]] = {}
        self._former: dict[bytes, tuple[Address, ...]] = {}
        self._was_online = False
        self._in_use: set[int] = set()  # the adapters on which we last had links to other machines
        self._told: Listening | None = None
        self._plan = DialPlan(identity.key)
        self._reported: set[str] = set()
        self._view: TableView | None = None
        self._leaving = False
        self._wake = asyncio.Event()
        mdns.on_change = self._wake.set

    @property
    def addresses(self) -> tuple[Address, ...]:
        """For our own player to see. The others are told fewer."""
        return self._at(self._locals)

    def _at(self, ours: list[Local]) -> tuple[Address, ...]:
        return tuple(Address(str(x.ip), self.port) for x in ours[:MAX_ADDRESSES])

    async def run(self, post: Post, is_repeat: Callable[[bytes], bool]) -> None:
        """Until cancelled. `post` hands the peer an input, and waits until it has been handled."""
        self._post, self._is_repeat = post, is_repeat
        async with asyncio.TaskGroup() as self._tasks:
            self._accepting = self._tasks.create_task(accept_links(self._listener, self._greet))
            await self._announce_addresses()
            await self._stay_linked()

    async def close(self) -> None:
        self._listener.close()
        for link, _ in self._links.values():
            link.close()
        await self.mdns.close()

    def carry_out(self, out: Output) -> None:
        """Sends a peer's frames, closes the links that it is done with, and dials whom it wants."""
        batches: dict[int, list[bytes]] = defaultdict(list)
        for number, frame in out.frames:
            batches[number].append(frame)
        for number, batch in batches.items():
            if number in self._links:
                self._links[number][0].write(*batch)
        for number, why in out.drops:
            if number in self._links:
                self._links.pop(number)[0].close(why)
        view = out.updates[-1].view if out.updates else None
        lobby_changed = view is not None and (self._view is None or view.lobby != self._view.lobby)
        if lobby_changed or out.wanted != self._wanted:
            self._wake.set()
        self._wanted, self._view, self._leaving = out.wanted, view or self._view, out.leaving
        self._former, self._charter = out.former, out.charter or self._charter

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.create_task(work)

    async def _stay_linked(self) -> None:
        checked = time.monotonic()
        while True:
            self._wake.clear()
            now = time.monotonic()
            if now - checked >= _CHECK_ADDRESSES:
                checked = now
                await self._follow_addresses()
                await self._tell_addresses()
                await self.mdns.follow(self._locals)
            # In a game with everyone linked there is nobody to look for.
            if self._wanted or (self._view and self._view.lobby):
                self.mdns.keep_looking()
            self._advertise()
            self._dial_the_missing(now)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(REDIAL if self._wanted else _CHECK_ADDRESSES):
                    await self._wake.wait()

    async def _follow_addresses(self) -> None:
        """If this machine's addresses have changed, listens at the new ones."""
        current = self._adapters.locals()
        if current == self._locals:
            return
        if self._source and self._source != current[0].host:
            try:
                await self._listen_at(current[0].host)
            except Problem as problem:  # the next round tries again
                self._report(str(problem))
                return
        lost = {str(x.ip) for x in self._locals} - {str(x.ip) for x in current}
        self._locals = current
        for link, _ in list(self._links.values()):
            if link.local in lost:
                link.close("our address has gone")  # it would take seconds to time out
        await self._announce_addresses()

    async def _listen_at(self, source: str) -> None:
        listener = open_listener(source, None, self.port)
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()
        self._listener, self._source, self.port = listener, source, listener.getsockname()[1]
        self._accepting = self._tasks.create_task(accept_links(listener, self._greet))

    async def _announce_addresses(self) -> None:
        _log.info("listening at %s", ", ".join(map(spelled, self.addresses)))
        await self._tell_addresses()

    async def _tell_addresses(self) -> None:
        """A presence goes to the whole table, so it names only the adapters that the table uses."""
        scopes = {str(x.ip): x.scope for x in self._locals}
        far = (link for link, _ in self._links.values() if link.origin not in scopes)
        self._in_use = {scopes[link.local] for link in far if link.local in scopes} or self._in_use
        shared = [x for x in self._locals if x.scope in self._in_use]
        shared = shared or [x for x in self._locals if x.scope == self._locals[0].scope]
        # A machine that never had a network may still have players on it, over loopback.
        online = any(local.is_joined for local in self._locals)
        self._was_online |= online
        listening = Listening(self._at(shared), online or not self._was_online)
        if listening != self._told:
            self._told = listening
            await self._post(listening)

    def _advertise(self) -> None:
        view = self._view
        if view is None:
            return
        people = () if view.terms.private else view.people
        seated = is_seated(view, self._leaving)
        names = tuple(person.name for person in people)
        bots = tuple(place for place, person in enumerate(people) if person.level)
        listing = Listing(self._table, view.terms, names, view.lobby is None, bots)
        me = self._identity.key
        self.mdns.advertise(Advert(me, self._charter, listing, seated, self.addresses))

    def _dial_the_missing(self, now: float) -> None:
        adverts = [advert for advert in self.mdns.adverts if advert.listing.id == self._table]
        # A key that has restarted may have two adverts for a while. A seated one counts.
        advertised = {a.key: a.seated for a in sorted(adverts, key=lambda advert: advert.seated)}
        due = self._plan.due(
            now,
            wanted=self._wanted,
            linked={key for _, key in self._links.values()},
            advertised=advertised,
            introducers=self._hints,
            former=self._former,
            seated=is_seated(self._view, self._leaving),
            leaving=self._leaving,
        )
        for key in due:
            # What was heard last comes first: after a change of network, all the rest is stale.
            known = (
                *(address for a in reversed(adverts) if a.key == key for address in a.addresses),
                *self._hints.get(key, ()),
                *(self._former | self._wanted).get(key, ()),
            )
            addresses = self._adapters.dialable(known, self._typed, self._locals)
            if not addresses:
                self._report(f"no address is known for {who(key)}")
            for address in share_of(addresses, self._plan.attempts[key]):
                self._spawn(self._dial(key, address))

    async def _dial(self, key: bytes, address: Address) -> None:
        """Tries one address. A peer's are all tried at once, and the first link made is kept."""
        try:
            greeted = await dial(address, self._source)
        except BROKEN as error:
            self._report(f"can't reach {who(key)} at {spelled(address)}: {cause(error)}")
            return
        if greeted.key != key or greeted.charter.series != self._table:
            self._report(f"{spelled(address)} is not {who(key)} at this table")
            greeted.link.close()
        elif any(key == other for _, other in self._links.values()):
            greeted.link.close()
        else:
            greeted.answer(self._identity)
            if key in self._wanted:
                self._hints[key] = (address,)
            await self._serve(greeted.link, key, dialled=True)

    async def _greet(self, sock: socket.socket, origin: str) -> None:
        try:
            link, key = await welcome(sock, self._context, self._identity.key, self._charter)
        except BROKEN as error:
            self._report(f"a caller from {origin} did not finish the handshake: {cause(error)}")
            sock.close()
            return
        self._spawn(self._serve(link, key, dialled=False))

    async def _serve(self, link: TlsLink, key: bytes, dialled: bool) -> None:
        """Passes a link's frames to the peer until the link fails or the peer drops it."""
        number = next(self._numbers)
        self._links[number] = (link, key)
        self._reported.clear()
        name = f"link {number} {'to' if dialled else 'from'} {who(key)} at {link.remote}"
        _log.info("%s made", name)
        try:
            await self._tell_addresses()  # first, since a link begins with our presence
            await self._post(LinkUp(number, key, link.origin, dialled))
            while number in self._links:
                # One frame at a time, so a fast sender fills its own buffers and not ours.
                await self._post(Received(number, *await link.read_past(self._is_repeat)))
        except BROKEN as error:
            link.close(cause(error))
        finally:
            self._links.pop(number, None)
            link.close("we have left the table")
            _log.info("%s lost: %s", name, link.why_closed)
        await self._post(LinkDown(number))

    def _report(self, failure: str) -> None:
        """We dial twice a second, so each failure is logged only once until a link is made."""
        if failure not in self._reported and len(self._reported) < _MOST_REPORTS:
            self._reported.add(failure)
            _log.info("%s", failure)
