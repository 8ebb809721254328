"""What a peer says of itself in its mDNS TXT record. None of it is trusted: links check keys."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from p2p_durak.rules import BadRules
from p2p_durak.table.api.views import Foreign, Listing
from p2p_durak.table.wire.encoding import Garbled, pack, unpack
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.roster import Charter
from p2p_durak.version import VERSION
from p2p_durak.words import MAX_NAME, printable

SERVICE = "_p2p-durak._tcp.local."
_PIECE = 240  # a TXT item holds 255 bytes, its name included
_PIECES = 8


@dataclass(frozen=True, slots=True)
class Advert:
    key: bytes
    charter: Charter
    listing: Listing
    seated: bool
    addresses: tuple[Address, ...] = ()
    is_typed: bool = False  # not heard over mDNS: it answered at an address that the player gave


def write_txt(advert: Advert) -> dict[bytes, bytes]:
    charter, listing = pack(advert.charter), advert.listing
    txt = {
        b"v": b"%d" % VERSION,
        b"name": listing.terms.name.encode(),
        b"key": advert.key.hex().encode(),
        b"state": b"guest" if not advert.seated else b"playing" if listing.playing else b"open",
    }
    for number, start in enumerate(range(0, len(charter), _PIECE)):
        txt[b"c%d" % number] = charter[start : start + _PIECE]
    if listing.bots:
        txt[b"bots"] = b"".join(b"%d" % seat for seat in listing.bots)
    return txt | {b"p%d" % seat: name.encode() for seat, name in enumerate(listing.players)}


def read_txt(
    txt: Mapping[bytes, bytes | None], addresses: tuple[Address, ...]
) -> Advert | Foreign | None:
    def item(name: bytes) -> bytes:
        return txt.get(name) or b""

    def text(name: bytes) -> str:
        return printable(item(name).decode(errors="replace"), MAX_NAME + 5) or "?"

    if not item(b"v").isdigit() or len(item(b"v")) > 9:
        return None
    version = int(item(b"v"))
    foreign = Foreign(text(b"name"), version < VERSION, item(b"state") != b"guest")
    if version != VERSION:
        return foreign
    try:
        key = bytes.fromhex(item(b"key").decode())
        charter = unpack(b"".join(item(b"c%d" % number) for number in range(_PIECES)), Charter)
        terms = charter.terms()
    except (ValueError, Garbled):
        return None
    except BadRules:
        return foreign
    seats = [seat for seat in range(6) if b"p%d" % seat in txt]
    players = tuple(text(b"p%d" % seat) for seat in seats)
    bots = tuple(place for place, seat in enumerate(seats) if b"%d" % seat in item(b"bots"))
    listing = Listing(charter.series, terms, players, item(b"state") == b"playing", bots)
    seated = item(b"state") in (b"open", b"playing")
    return Advert(key, charter, listing, seated, addresses) if len(key) == 32 else None


def tables(adverts: Iterable[Advert]) -> tuple[Listing, ...]:
    """One for each table that has someone seated, in a steady order."""
    found: dict[bytes, Listing] = {}
    for advert in sorted(
        adverts, key=lambda advert: (advert.key != advert.charter.opener, advert.key)
    ):
        if advert.seated:
            found.setdefault(advert.listing.id, advert.listing)
    return tuple(sorted(found.values(), key=lambda table: (table.terms.name.casefold(), table.id)))


def foreign_tables(adverts: Iterable[Advert | Foreign]) -> tuple[Foreign, ...]:
    """Likewise for those that can't be joined. Namesakes count as one."""
    found = {advert for advert in adverts if isinstance(advert, Foreign) and advert.seated}
    return tuple(sorted(found, key=lambda table: (table.name.casefold(), table.id)))
