"""Someone with a link to a live peer, who sends exactly what a test says."""

from msgspec.structs import replace

from p2p_durak.rules import Options
from p2p_durak.table.api.views import Terms
from p2p_durak.table.peer.io import LinkUp, Received
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.frames import Presence, Say, Wish
from p2p_durak.table.wire.roster import Player
from p2p_durak.table.wire.signing import Identity, Purpose
from scripts.sim.world import World


def lobby():
    return World().open("Ann", Terms("Kitchen", Options()))


class Guest:
    def __init__(self, host, number=0, origin="somewhere", name="Guest"):
        self.host, self.link, self.serial = host, number, 0
        self.table = host.world.charter.series
        self.identity = Identity(number.to_bytes(32))
        self.player = Player(self.identity.key, name, bytes(32), self.identity.key, "")
        host.do(LinkUp(number, self.identity.key, origin, False))

    @property
    def is_linked(self):
        return self.link in self.host.relay.links

    def send(self, data):
        self.host.do(Received(self.link, data))

    def presence(self, **changes):
        self.serial += 1
        presence = Presence(
            table=self.table,
            serial=self.serial,
            run=bytes(16),
            heard=(),
            wish=Wish.WATCH,
            party=(self.player,),
            addresses=(),
            neighbours=(),
            progress=None,
            ready=None,
            reseat=None,
            gathering=None,
            consent=None,
        )
        return pack(self.identity.sign(Purpose.LOBBY, replace(presence, **changes)))

    def announce(self, **changes):
        self.send(self.presence(**changes))

    def sit(self, **changes):
        self.announce(wish=Wish.SIT, **changes)

    def say(self, text):
        self.serial += 1
        self.send(pack(self.identity.sign(Purpose.CHAT, Say(self.table, self.serial, text))))
