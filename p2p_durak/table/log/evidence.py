"""The evidence in one chain: entries that are invalid, and pairs signed for one place."""

from typing import NamedTuple

from p2p_durak.table.api.events import Caught, Event
from p2p_durak.table.api.views import fingerprint
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.entries import Clash, Entry, Notice, read_signed
from p2p_durak.table.wire.roster import Roster
from p2p_durak.table.wire.signing import Signed
from p2p_durak.words import Text

_NEVER = 2**53
_CLASH = Text("That costs this game and nothing more, since restoring a backup can cause it.")


class Charge(NamedTuple):
    exhibit: Signed | Clash  # an invalid entry, or two for one place
    why: Text


class Verdict(NamedTuple):
    seats: tuple[int, ...]
    last_good: int  # the index of the last item before any offence


class Evidence:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.charges: dict[tuple[bytes, bool], Charge] = {}  # by key, and whether it is a clash
        self._claimed: dict[tuple[object, ...], Signed] = {}
        self._indexes: dict[tuple[int, bytes], int] = {}  # of the item logged for a seat and after

    def earlier(self, signed: Signed, said: Entry | Notice) -> list[Signed]:
        """What this key has already signed for any place that `signed` claims."""
        return [self._claimed[claim] for claim in _claims(signed, said) if claim in self._claimed]

    def claim(self, signed: Signed, said: Entry | Notice) -> None:
        """From now on, anything else that this key signs for the same place is a clash."""
        self._claimed |= dict.fromkeys(_claims(signed, said), signed)

    def logged(self, seat: int, after: bytes, index: int) -> None:
        """Notices carry no index, so a clash of two is placed by the item that took their place."""
        self._indexes[seat, after] = index

    def charge_clash(self, clash: Clash) -> list[Event] | None:
        """For two messages of this game. Raises Garbled unless they really clash."""
        one, other = clash.one, clash.other
        if one.digest == other.digest:
            raise Garbled("a clash of one message with itself")
        if not set(_claims(one, read_signed(one))) & set(_claims(other, read_signed(other))):
            raise Garbled("a clash of messages for different places")
        one.check()
        other.check()
        return self.charge(one.key, Charge(clash, _CLASH))

    def charge(self, key: bytes, charge: Charge) -> list[Event] | None:
        """Keeps a key's earliest offence of each kind, so that a cheat cannot fill our memory."""
        kind = (key, isinstance(charge.exhibit, Clash))
        if kind in self.charges and self._index(self.charges[kind]) <= self._index(charge):
            return None
        known = any(charged == key for charged, _ in self.charges)
        self.charges[kind] = charge
        seat = self._roster.keys.index(key)
        # With the fingerprint, since a cheat may have taken a name like an honest player's.
        who = f"{self._roster.names[seat]} ({fingerprint(key)})"
        if isinstance(charge.exhibit, Clash):
            what = Text(
                "{name} signed two different entries for the same place in the game. {why}",
                name=who,
                why=charge.why,
            )
        else:
            what = Text("{name} cheated. {why}", name=who, why=charge.why)
        return [] if known else [Caught(seat, key, what)]

    def offences(self) -> tuple[tuple[Signed | Clash, int], ...]:
        return tuple((charge.exhibit, self._index(charge)) for charge in self.charges.values())

    def verdict(self, length: int) -> Verdict:
        """Who is convicted, in a log of this length."""
        # Past a fork, peers hold different histories and cannot all check an invalid entry.
        # So only the invalid entries up to the first fork count in the result.
        indexes = {kind: self._index(charge) for kind, charge in self.charges.items()}
        fork = min((index for (_, clash), index in indexes.items() if clash), default=length)
        guilty = {key for (key, clash), index in indexes.items() if clash or index <= fork}
        seats = tuple(seat for seat, key in enumerate(self._roster.keys) if key in guilty)
        return Verdict(seats, min(length, *indexes.values()) - 1)

    def _index(self, charge: Charge) -> int:
        """Where in the log the offence lies. That may be past the end, as yet or for ever."""
        exhibit = charge.exhibit
        both = (exhibit.one, exhibit.other) if isinstance(exhibit, Clash) else (exhibit,)
        indexes = [
            said.index
            if isinstance(said, Entry)
            else self._indexes.get((said.seat, said.after), _NEVER)
            for said in map(read_signed, both)
        ]
        return max(1, min(indexes))


def _claims(signed: Signed, said: Entry | Notice) -> list[tuple[object, ...]]:
    """The places that `signed` takes up. An honest key signs one thing for each."""
    place = (signed.key, said.seat, said.after)
    return [place, (signed.key, said.index)] if isinstance(said, Entry) else [place]
