"""Keeps a peer linked to the others: listening, advertising, dialling and dialling again."""

import asyncio
import contextlib
import itertools
import socket
import ssl
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from p2p_durak.net.addresses import dialable, local_addresses
from p2p_durak.net.listener import accept_links
from p2p_durak.net.mdns import ASK_EVERY, Mdns
from p2p_durak.net.tls_link import BROKEN, Link, dial, welcome
from p2p_durak.net.txt_record import Advert
from p2p_durak.table.api.views import Listing, TableView
from p2p_durak.table.peer.io import Input, LinkDown, LinkUp, Listening, Received
from p2p_durak.table.wire.frames import MAX_ADDRESSES, Address
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Identity

_REDIAL = 0.5
_STRANGER_WAIT = 2.0  # before dialling someone unseated, who will usually dial us
_MOST_STRANGERS = 4  # dialled at a time
_CHECK_ADDRESSES = 1.0

Post = Callable[[Input], Awaitable[None]]


class Mesh:
    def __init__(
        self,
        identity: Identity,
        charter: Charter,
        listener: socket.socket,
        context: ssl.SSLContext,
        mdns: Mdns,
        interface: str | None,
    ) -> None:
        self.port: int = listener.getsockname()[1]
        self.mdns = mdns
        self.hints: dict[bytes, tuple[Address, ...]] = {}  # where a key has answered, or might
        self._identity = identity
        self._charter = charter
        self._table = charter.id
        self._listener = listener
        self._context = context
        self._interface = interface
        self._locals = local_addresses(interface)
        self._links: dict[int, tuple[Link, bytes]] = {}
        self._numbers = itertools.count(1)
        self._wanted: dict[bytes, tuple[Address, ...]] = {}
        self._next_try: dict[bytes, float] = {}
        self._view: TableView | None = None
        self._seated = False
        self._leaving = False
        self._wake = asyncio.Event()
        mdns.on_change = self._wake.set

    @property
    def addresses(self) -> tuple[Address, ...]:
        return tuple(Address(str(x.ip), self.port) for x in self._locals[:MAX_ADDRESSES])

    async def run(self, post: Post) -> None:
        """Until cancelled. `post` hands the peer an input, and waits until it has been handled."""
        self._post = post
        async with asyncio.TaskGroup() as self._tasks:
            self._spawn(accept_links(self._listener, self._greet))
            await post(Listening(self.addresses))
            await self._keep_house()

    async def close(self) -> None:
        self._listener.close()
        for link, _ in self._links.values():
            link.close()
        await self.mdns.close()

    def carry(self, frames: list[tuple[int, bytes]], drops: list[int]) -> None:
        batches: dict[int, list[bytes]] = defaultdict(list)
        for number, frame in frames:
            batches[number].append(frame)
        for number, batch in batches.items():
            if number in self._links:
                self._links[number][0].write(*batch)
        for number in drops:
            if number in self._links:
                self._links.pop(number)[0].close()

    def steer(
        self, wanted: dict[bytes, tuple[Address, ...]], view: TableView | None, leaving: bool
    ) -> None:
        lobby_changed = view is not None and (self._view is None or view.lobby != self._view.lobby)
        if lobby_changed or wanted != self._wanted:
            self._wake.set()
        self._wanted, self._view, self._leaving = wanted, view or self._view, leaving

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.create_task(work)

    async def _keep_house(self) -> None:
        checked = asked = time.monotonic()
        while True:
            self._wake.clear()
            now = time.monotonic()
            if now - checked >= _CHECK_ADDRESSES:
                checked = now
                await self._follow_addresses()
            # In a game with everyone linked there is nobody to look for.
            looking = self._wanted or (self._view and self._view.lobby)
            if looking and now - asked >= ASK_EVERY:
                asked = now
                self.mdns.ask()
            await self._advertise()
            self._dial_the_missing(now)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_REDIAL if self._wanted else _CHECK_ADDRESSES):
                    await self._wake.wait()

    async def _follow_addresses(self) -> None:
        current = local_addresses(self._interface)
        if current == self._locals:
            return
        lost = {str(x.ip) for x in self._locals} - {str(x.ip) for x in current}
        self._locals = current
        for link, _ in list(self._links.values()):
            if link.local in lost:
                link.close()  # it would take seconds to time out
        await self._post(Listening(self.addresses))
        await self.mdns.start_on(current)

    async def _advertise(self) -> None:
        view = self._view
        if view is None:
            return
        people = view.people
        self._seated = any(person.me for person in people) and not self._leaving
        listing = Listing(
            self._table, view.terms, tuple(p.name for p in people), view.lobby is None
        )
        me = self._identity.key
        await self.mdns.advertise(Advert(me, self._charter, listing, self._seated, self.addresses))

    def _dial_the_missing(self, now: float) -> None:
        adverts = [advert for advert in self.mdns.adverts if advert.listing.id == self._table]
        linked = {key for _, key in self._links.values()} | {self._identity.key}
        members = [key for key in self._wanted if key not in linked]
        strangers = [key for key in self._strangers(adverts) if key not in (*linked, *members)]
        first_try = dict.fromkeys(members, now)
        first_try |= dict.fromkeys(strangers, now + _STRANGER_WAIT if self._seated else now)
        self._next_try = {key: self._next_try.get(key, when) for key, when in first_try.items()}
        strangers.sort(key=self._next_try.__getitem__)
        for key in (*members, *strangers[:_MOST_STRANGERS]):
            if self._next_try[key] > now:
                continue
            self._next_try[key] = now + (0.9 * _REDIAL if key in members else _STRANGER_WAIT)
            advertised = [address for a in adverts if a.key == key for address in a.addresses]
            known = (*self.hints.get(key, ()), *self._wanted.get(key, ()), *advertised)
            addresses = dialable(known, self._locals, bool(self._interface))
            for address in addresses[: 2 * MAX_ADDRESSES]:
                self._spawn(self._dial(key, address))

    def _strangers(self, adverts: list[Advert]) -> list[bytes]:
        """Whom to dial besides the players that we know."""
        if self._leaving:
            return []
        # Our firewall may keep a newcomer from dialling us.
        keys = [advert.key for advert in adverts] if self._seated else []
        if not self._links:  # those that we knew may all have gone
            keys += [*(advert.key for advert in adverts if advert.seated), *self.hints]
        return list(dict.fromkeys(keys))

    async def _dial(self, key: bytes, address: Address) -> None:
        """All of a peer's addresses race; the first to show the right key is kept."""
        try:
            greeted = await dial(address, self._interface)
        except BROKEN:
            return
        linked = any(key == other for _, other in self._links.values())
        if linked or greeted.key != key or greeted.charter != self._charter:
            greeted.link.close()
            return
        greeted.answer(self._identity)
        if key in self._wanted:
            self.hints[key] = (address,)
        await self._serve(greeted.link, key, dialled=True)

    async def _greet(self, sock: socket.socket) -> None:
        try:
            link, key = await welcome(sock, self._context, self._identity.key, self._charter)
        except BROKEN:
            sock.close()
            return
        self._spawn(self._serve(link, key, dialled=False))

    async def _serve(self, link: Link, key: bytes, dialled: bool) -> None:
        number = next(self._numbers)
        self._links[number] = (link, key)
        try:
            await self._post(LinkUp(number, key, link.origin, dialled))
            while number in self._links:
                # One frame at a time, so a fast sender fills its own buffers and not ours.
                await self._post(Received(number, await link.read()))
        except BROKEN:
            pass
        finally:
            self._links.pop(number, None)
            link.close()
        await self._post(LinkDown(number))
