"""Finding the table that a player asked for, by name or by address."""

import asyncio
import contextlib
import socket
import unicodedata
from collections.abc import AsyncGenerator

from p2p_durak.net.adapters import Adapters
from p2p_durak.net.addresses import is_numeric, parse_address, spelled
from p2p_durak.net.mdns import ANNOUNCE_EVERY, Mdns
from p2p_durak.net.tls_link import BROKEN, Greeted, dial
from p2p_durak.net.txt_record import Advert, tables
from p2p_durak.rules import BadRules
from p2p_durak.table.api.views import Foreign, Listing
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.handshake import OtherVersion
from p2p_durak.table.wire.roster import Charter
from p2p_durak.version import VERSION
from p2p_durak.words import MAX_NAME, Problem, Text, printable

SEARCH = 8.0
_NAMESAKES = 0.3  # once a table answers, seconds to wait for another of the same name
_JOINABLE = 2.0  # once a table of another version answers, seconds to wait for one of ours
_HEAR_ALL = ANNOUNCE_EVERY + 0.3  # seconds in which even a peer that hears no question speaks
_TRIES = 4
_LOOK_EVERY = 0.5


async def listen(mdns: Mdns, adapters: Adapters) -> AsyncGenerator[None, None]:
    """Yields at the start and whenever what `mdns` has heard changes."""
    changed, loop = asyncio.Event(), asyncio.get_running_loop()
    mdns.on_change = changed.set
    await mdns.start_on(adapters.locals())
    changed.set()
    while True:
        mdns.keep_looking()
        again = loop.time() + _LOOK_EVERY
        while loop.time() < again:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(again):
                    await changed.wait()
            if changed.is_set():
                changed.clear()
                yield
        await mdns.follow(adapters.locals())


async def find(mdns: Mdns, adapters: Adapters, target: Listing | str | None) -> list[Advert]:
    """The adverts of the seated peers at the table that `target` names; with None, at any one.

    Text that could be a host's name is tried first as a table's name. Raises Problem if no table
    fits, or several do. `mdns` is left running, for the mesh to use.
    """
    address = parse_address(target.strip()) if isinstance(target, str) else None
    if address and is_numeric(address):
        await mdns.start_on(adapters.locals())
        return [await ask_address(address, adapters)]
    clock = asyncio.get_running_loop().time
    end = clock() + (_HEAR_ALL if address else SEARCH)
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout_at(end) as deadline:
            async with contextlib.aclosing(listen(mdns, adapters)) as changes:
                found = False
                async for _ in changes:
                    if not found and (found := bool(_matching(mdns, target))):
                        if isinstance(target, Listing):
                            break
                        deadline.reschedule(clock() + _NAMESAKES)
                    elif not found and _foreign(mdns, target):
                        deadline.reschedule(end := min(end, clock() + _JOINABLE))
    matches = _matching(mdns, target)
    if len(matches) == 1:
        return [a for a in mdns.adverts if a.listing.id == matches[0].id and a.seated]
    if matches:
        choices = "; ".join(_described(mdns, table) for table in matches)
        why = Text(
            "Several tables fit. Join one by its name or address: {choices}", choices=choices
        )
        raise Problem(why)
    if foreign := _foreign(mdns, target):
        raise Problem(foreign[0].advice)
    if address:
        return [await ask_address(address, adapters)]
    raise Problem(
        Text(
            "No such table was found. Open one with 'host', or join by the address on the "
            "opener's screen. If that fails too, run 'p2p-durak doctor'."
        )
    )


async def is_anyone_at(
    charter: Charter, known: list[Address], typed: tuple[Address, ...], adapters: Adapters
) -> bool:
    """Whether some peer announces that table, or answers for it at an address where one was."""

    async def announced() -> bool:
        mdns = Mdns()
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(mdns.close)
            changes = await stack.enter_async_context(contextlib.aclosing(listen(mdns, adapters)))
            async for _ in changes:
                if any(advert.listing.id == charter.series for advert in mdns.adverts):
                    return True
        return False

    async def answers(address: Address) -> bool:
        with contextlib.suppress(*BROKEN):
            return (await race([address], adapters)).charter.series == charter.series
        return False

    addresses = adapters.dialable(known, typed)
    tries = [asyncio.create_task(work) for work in (announced(), *map(answers, addresses))]
    try:
        with contextlib.suppress(TimeoutError):
            for finished in asyncio.as_completed(tries, timeout=_HEAR_ALL):
                if await finished:
                    return True
        return False
    finally:
        for task in tries:
            task.cancel()
        await asyncio.wait(tries)


def is_same_name(name: str, other: str) -> bool:
    one, two = (unicodedata.normalize("NFKC", printable(x, MAX_NAME)) for x in (name, other))
    return one.casefold() == two.casefold()


def _matching(mdns: Mdns, target: Listing | str | None) -> list[Listing]:
    nearby = tables(mdns.adverts)
    if isinstance(target, Listing):
        return [table for table in nearby if table.id == target.id]
    if target is not None:
        return [table for table in nearby if is_same_name(table.terms.name, target)]
    return [table for table in nearby if table.has_room] or list(nearby)


def _foreign(mdns: Mdns, target: Listing | str | None) -> list[Foreign]:
    if isinstance(target, Listing):
        return []
    return [table for table in mdns.foreign if target is None or is_same_name(table.name, target)]


def _described(mdns: Mdns, table: Listing) -> str:
    where = next(
        (
            a.addresses[0]
            for a in mdns.adverts
            if a.listing.id == table.id and a.seated and a.addresses
        ),
        None,
    )
    return f"{table.terms.name} ({', '.join(table.players)}) {spelled(where) if where else ''}"


async def ask_address(address: Address, adapters: Adapters) -> Advert:
    """Asks whoever is at `address` which table they are at."""
    typed = await _resolved(address)
    failure: BaseException = OSError()
    for attempt in range(_TRIES if typed else 0):
        await asyncio.sleep(0.3 * attempt)
        try:
            # Our own address may have become usable since the last attempt.
            greeted = await race(adapters.dialable(typed, typed), adapters)
            terms = greeted.charter.terms()
        except OtherVersion as other:
            raise Problem(Foreign(spelled(address), other.version < VERSION).advice) from None
        except BadRules:
            raise Problem(Foreign(spelled(address)).advice) from None
        except BROKEN as error:
            failure = error
            continue
        listing = Listing(greeted.charter.series, terms, (), False)
        return Advert(
            greeted.key, greeted.charter, listing, True, (greeted.address,), is_typed=True
        )
    raise Problem(
        Text(
            "No table answers at {address}. Check the address and port on the opener's screen, "
            "then run 'p2p-durak doctor' on both laptops.",
            address=spelled(address),
        )
    ) from failure


async def race(addresses: list[Address], adapters: Adapters) -> Greeted:
    """The first greeting from any of `addresses`, with its link closed."""

    async def probe(address: Address) -> Greeted | BaseException:
        try:
            greeted = await dial(address, adapters.source())
        except BROKEN as error:
            return error
        greeted.link.close()
        return greeted

    probes = [asyncio.create_task(probe(address)) for address in addresses]
    failure: BaseException = OSError("no address")
    try:
        for finished in asyncio.as_completed(probes):
            result = await finished
            if isinstance(result, Greeted):
                return result
            if not isinstance(failure, OtherVersion):
                failure = result
    finally:
        for task in probes:
            task.cancel()
    raise failure


async def _resolved(address: Address) -> list[Address]:
    if is_numeric(address):
        return [address]
    try:
        loop = asyncio.get_running_loop()
        found = await loop.getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return [Address(str(info[4][0]), address.port) for info in found]
