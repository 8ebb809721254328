"""The first frame in each direction on a link."""

from p2p_durak.table.wire.encoding import Bytes32, Count, Garbled, Message, pack, unpack
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Identity, Purpose, Signed
from p2p_durak.version import VERSION


class OtherVersion(Garbled):
    def __init__(self, version: int) -> None:
        super().__init__("another protocol version")
        self.version = version


class Greeting(Message, frozen=True, tag="p2p-durak"):
    """Has this shape in every version, so that any two programs can tell that they differ."""

    version: Count
    welcome: bytes


class Welcome(Message, frozen=True):
    nonce: Bytes32
    charter: Charter


class Hello(Message, frozen=True):
    table: Bytes32
    listener: Bytes32  # so that a listener cannot pass our answer on as its own
    nonce: Bytes32


def greeting(nonce: bytes, charter: Charter) -> bytes:
    return pack(Greeting(VERSION, pack(Welcome(nonce, charter))))


def read_greeting(data: bytes) -> tuple[bytes, Charter]:
    greeted = unpack(data, Greeting)
    if greeted.version != VERSION:
        raise OtherVersion(greeted.version)
    welcome = unpack(greeted.welcome, Welcome)
    return welcome.nonce, welcome.charter


def hello(identity: Identity, table: bytes, listener: bytes, nonce: bytes) -> bytes:
    return pack(identity.sign(Purpose.LINK, Hello(table, listener, nonce)))


def check_hello(data: bytes, table: bytes, me: bytes, nonce: bytes) -> bytes:
    """The dialler's key."""
    signed = unpack(data, Signed)
    if signed.purpose is not Purpose.LINK or signed.payload != pack(Hello(table, me, nonce)):
        raise Garbled("not an answer to our greeting")
    signed.check()
    return signed.key
