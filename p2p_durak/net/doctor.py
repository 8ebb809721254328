"""Finds out why tables are not seen or reached, and says what to do on this system."""

import asyncio
import contextlib
import errno
import socket
import sys
from collections.abc import AsyncGenerator
from typing import NamedTuple

from p2p_durak.net.adapters import Adapters
from p2p_durak.net.addresses import DEFAULT_PORT, spelled
from p2p_durak.net.find_table import listen, race
from p2p_durak.net.interfaces import Local
from p2p_durak.net.listener import open_listener
from p2p_durak.net.mdns import Mdns
from p2p_durak.net.tls_link import BROKEN
from p2p_durak.net.txt_record import Advert
from p2p_durak.words import Problem, Text, printable

_MDNS = ("224.0.0.251", 5353)
_MOST_PROBES = 24
_ECHO = 0.3  # the least that we listen, so that our own question can come back

FIREWALL = {
    "linux": Text(
        "If a firewall is on, allow UDP 5353 and TCP {port}: 'sudo ufw allow 5353/udp' and "
        "'sudo ufw allow {port}/tcp', or 'sudo firewall-cmd --add-service=mdns "
        "--add-port={port}/tcp'.",
        port=DEFAULT_PORT,
    ),
    "darwin": Text(
        "In System Settings, under Privacy & Security, give your terminal Local Network access; "
        "under Network, Firewall, allow incoming connections for Python."
    ),
    "win32": Text(
        "In Windows Settings, make this Wi-Fi a private network; in Windows Security, under "
        "Firewall, allow Python on private networks."
    ),
}
_ISOLATED = Text(
    "Guest Wi-Fi and some hotspots keep laptops apart. If joining by address fails too, use "
    "another network, such as a phone's hotspot."
)


class Finding(NamedTuple):
    fine: bool
    what: Text
    advice: tuple[Text, ...] = ()


async def examine(
    adapters: Adapters, wait: float, platform: str = sys.platform
) -> AsyncGenerator[Finding, None]:
    ours, firewall = adapters.locals(), FIREWALL.get(platform, FIREWALL["linux"])
    for finding in (*_addresses(adapters), _port(adapters.source())):
        yield finding
    mdns = Mdns()
    try:
        with contextlib.suppress(TimeoutError):
            async with contextlib.aclosing(listen(mdns, adapters)) as heard:
                await anext(heard)  # it has started, and asked
                async with asyncio.timeout(max(wait, _ECHO)):
                    async for _ in heard:
                        pass
        adverts = [advert for advert in mdns.adverts if advert.seated][:_MOST_PROBES]
        if mdns.trouble:
            advice = Text("Another program may hold UDP port 5353. Close it, or join by address.")
            yield Finding(False, mdns.trouble, (advice,))
        for table in mdns.foreign:
            yield Finding(False, table.advice)
        is_heard, is_deaf = bool(adverts or mdns.foreign), mdns.is_deaf
    finally:
        await mdns.close()
    multicast = _multicast(ours, firewall)
    if is_deaf and all(finding.fine for finding in multicast):
        what = Text("This machine hears no multicast, not even its own.")
        multicast.append(Finding(False, what, (firewall,)))
    for finding in multicast:
        # Whatever some adapter says, multicast works if a table has been heard.
        yield Finding(True, finding.what) if is_heard else finding
    for finding in await asyncio.gather(*(_reach(a, adapters, firewall) for a in adverts)):
        yield finding
    if not is_heard:
        advice = Text("If one is open, multicast is blocked: join by the address on its screen.")
        yield Finding(True, Text("No table is being announced."), (advice, firewall, _ISOLATED))


def _addresses(adapters: Adapters) -> list[Finding]:
    ours = adapters.locals()
    is_offline = not adapters.is_pinned and all(local.is_loopback for local in ours)
    findings = []
    if adapters.failure:
        what = Text("This machine's adapters can't be listed: {why}.", why=adapters.failure)
        advice = Text("Join by address, or pass --interface ADDRESS.")
        findings.append(Finding(False, what, (advice,)))
    for local in adapters.unusable():
        what = Text("The address {address} can't be used yet.", address=_described(local))
        advice = Text("If this lasts, the cable is out or another machine has that address.")
        findings.append(Finding(not is_offline, what, (advice,)))
    if is_offline:
        advice = Text("Join the same Wi-Fi as the others. Until then, 'solo' still works.")
        return findings or [Finding(False, Text("This machine is on no network."), (advice,))]
    listed = ", ".join(map(_described, ours))
    findings += [Finding(True, Text("This machine's addresses: {addresses}.", addresses=listed))]
    if len({local.adapter for local in ours if not local.ip.is_link_local}) > 1:
        what = Text("Some of them may belong to a VPN or to containers.")
        advice = Text("If the others can't be reached, pause the VPN or pass --interface ADDRESS.")
        findings.append(Finding(True, what, (advice,)))
    return findings


def _described(local: Local) -> str:
    return f"{local.ip} ({printable(local.adapter)})" if local.adapter else str(local.ip)


def _port(interface: str | None) -> Finding:
    try:
        open_listener(interface, DEFAULT_PORT).close()
    except Problem:
        what = Text("Port {port} is in use, perhaps by a table of yours.", port=DEFAULT_PORT)
        advice = Text("A new table will take another port, and show it in its address.")
        return Finding(True, what, (advice,))
    return Finding(True, Text("Port {port} is free.", port=DEFAULT_PORT))


def _multicast(ours: list[Local], firewall: Text) -> list[Finding]:
    """zeroconf hides errors in sending, and macOS reports a missing permission as one.

    An unplugged adapter does no harm, so it is a problem only if none of the likely ones can send.
    """
    fours = [local for local in ours if local.ip.version == 4]
    findings, likely = [], [local for local in fours if local.is_joined] or fours
    for local in likely:
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
                sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, local.ip.packed)
                sock.sendto(bytes(12), _MDNS)  # a DNS query with no question in it
        except OSError as error:
            what = Text(
                "Multicast can't be sent from {address}: {why}.",
                address=local.ip,
                why=error.strerror,
            )
            findings.append(Finding(False, what, (firewall,)))
    return findings if len(findings) == len(likely) else [Finding(True, f.what) for f in findings]


async def _reach(advert: Advert, adapters: Adapters, firewall: Text) -> Finding:
    table = advert.listing.terms.name
    try:
        greeted = await race(adapters.dialable(advert.addresses), adapters)
    except BROKEN as error:
        where = ", ".join(map(spelled, advert.addresses))
        what = Text(
            "A player at '{table}' does not answer at {address}.", table=table, address=where
        )
        if isinstance(error, OSError) and error.errno == errno.EHOSTUNREACH:
            return Finding(False, what, (firewall, _ISOLATED))
        advice = Text("Run 'doctor' there. One firewall does no harm, but two can't play alone.")
        return Finding(False, what, (advice, firewall, _ISOLATED))
    where = spelled(greeted.address)
    return Finding(
        True, Text("A player at '{table}' answers at {address}.", table=table, address=where)
    )
