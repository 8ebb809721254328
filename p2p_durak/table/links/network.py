"""The parts that keep a peer in touch with the others, put together."""

from collections.abc import Iterable, Mapping

from p2p_durak.table.links.door import Door
from p2p_durak.table.links.feeds import Feeds
from p2p_durak.table.links.heartbeat import Heartbeat
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.links.relay import Relay
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.log.tally import Tally
from p2p_durak.table.wire.frames import MAX_NEIGHBOURS, Address, Frame, is_loopback
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Identity


class Network:
    def __init__(
        self,
        identity: Identity,
        charter: Charter,
        lineage: Lineage,
        tally: Tally,
        random: bytes,
        now: float,
        wall: float,
    ) -> None:
        """`random` is eight bytes for the name of this run, which begins with its time of start."""
        run = max(0, int(wall * 1000)).to_bytes(8) + random
        self.presences = presences = Presences(charter, identity.key, run, now)
        self.relay = relay = Relay(presences)
        self.feeds = Feeds(presences, relay, lineage, tally)
        self.heartbeat = Heartbeat(identity, presences, relay, wall - now)
        self.door = Door(presences, relay, charter.opener, charter.terms().private)

    def link_up(self, number: int, key: bytes, origin: str, dialled: bool) -> None:
        greeting: list[Frame] = [*self.door.admissions(), *self.heartbeat.greeting(key)]
        self.relay.link_up(number, key, origin, dialled, greeting, self.door.lets_in(key))

    def wake(self, slept: float) -> None:
        self.presences.sleep(slept)
        self.relay.drop_all(f"we were asleep for {slept:.0f} s")

    def neighbours(self) -> tuple[bytes, ...]:
        return tuple(sorted(self.presences.members & self.relay.linked_keys())[:MAX_NEIGHBOURS])

    def runs_heard(self) -> tuple[bytes, ...]:
        return (*self.presences.runs(), *self.heartbeat.twins.runs)

    def addresses_of(
        self, keys: Iterable[bytes], remembered: Mapping[bytes, tuple[Address, ...]]
    ) -> dict[bytes, tuple[Address, ...]]:
        """Where each of the others was last seen."""
        others = (key for key in sorted(keys) if key != self.presences.me)
        return {key: self._addresses(key) or remembered.get(key, ()) for key in others}

    def _addresses(self, key: bytes) -> tuple[Address, ...]:
        """Another machine must not be able to make us call the programs on this one."""
        heard = self.presences.heard.get(key)
        if heard is None:
            return ()
        is_near = is_loopback(heard.origin)
        return tuple(a for a in heard.presence.addresses if is_near or not is_loopback(a.host))

    def unlinked(self, keys: Iterable[bytes]) -> set[bytes]:
        """Those of `keys` that we have no link to, and that have not said goodbye."""
        linked = self.relay.linked_keys()
        return {key for key in keys if key not in linked and not self.presences.has_left(key)}
