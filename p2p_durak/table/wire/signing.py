"""Ed25519 identities, and messages signed for one purpose."""

import hashlib
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta

from p2p_durak.deck.group import is_point
from p2p_durak.table.wire.encoding import MAX_PAYLOAD, Bytes32, Garbled, Message, Signature, pack
from p2p_durak.version import label


class Purpose(StrEnum):
    """Every signature covers one of these, so that none can be passed off as another."""

    FIRST = "first"
    ENTRY = "entry"
    NOTICE = "notice"
    ASIDE = "aside"
    CHAT = "chat"
    LOBBY = "lobby"
    LINK = "link"
    RECORD = "record"


def labelled(name: str, *parts: bytes) -> bytes:
    """What is signed or hashed. Only the last part may vary in length."""
    return label(f"{name}\0") + b"".join(parts)


def digest(name: str, *parts: bytes) -> bytes:
    return hashlib.sha256(labelled(name, *parts)).digest()


_is_key = lru_cache(maxsize=256)(is_point)


def is_signed(key: bytes, purpose: str, payload: bytes, signature: bytes) -> bool:
    # OpenSSL accepts small-order keys, for which one signature fits every message.
    if not _is_key(key):
        return False
    try:
        Ed25519PublicKey.from_public_bytes(key).verify(signature, labelled(purpose, payload))
    except InvalidSignature:
        return False
    return True


class Signed(Message, frozen=True, tag="signed"):
    purpose: Purpose
    key: Bytes32
    payload: Annotated[bytes, Meta(max_length=MAX_PAYLOAD)]
    signature: Signature

    @property
    def digest(self) -> bytes:
        """Leaves out the signature, of which a signer can make many for one message."""
        return digest(f"signed/{self.purpose}", self.key, self.payload)

    def check(self) -> None:
        if not is_signed(self.key, self.purpose, self.payload, self.signature):
            raise Garbled("bad signature")


class Identity:
    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.key = self._private.public_key().public_bytes_raw()

    def signature(self, purpose: str, payload: bytes) -> bytes:
        return self._private.sign(labelled(purpose, payload))

    def sign(self, purpose: Purpose, message: Message) -> Signed:
        payload = pack(message)
        return Signed(purpose, self.key, payload, self.signature(purpose, payload))

    def bot(self, number: int) -> "Identity":
        """The lasting identity of one of this player's bots."""
        return Identity(digest("bot", self._seed, bytes([number])))
