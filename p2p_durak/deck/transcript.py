"""Fiat-Shamir challenges, and the prover's nonces."""

import hashlib
from collections.abc import Callable, Sequence

from p2p_durak.deck.group import ORDER, scalar_bytes
from p2p_durak.version import label

Entropy = Callable[[int], bytes]
"""Gives that many bytes that nobody else can guess."""


class Transcript:
    """A running SHA-512 of everything said so far in one proof.

    Each list goes in with its count and each item with its length, so no two different
    conversations hash the same bytes. `context` names the log's head and the author.
    """

    def __init__(self, kind: str, context: bytes) -> None:
        self._hash = hashlib.sha512()
        self.say([label(f"proof/{kind}"), context])

    def say(self, *lists: Sequence[bytes]) -> None:
        for items in lists:
            self._hash.update(len(items).to_bytes(4))
            for item in items:
                self._hash.update(len(item).to_bytes(4) + item)

    def challenge(self, name: str) -> int:
        self.say([name.encode()])
        return int.from_bytes(self._hash.digest(), "little") % ORDER

    def nonces(self, secret: int, entropy: Entropy) -> Callable[[], int]:
        """A stream of secret scalars for the statement said so far.

        One nonce under two challenges gives away the key. These depend on the secret and the
        whole statement, so that cannot happen even if `entropy` gives the same bytes every time.
        """
        stream = Transcript("nonces", self._hash.digest())
        stream.say([scalar_bytes(secret), entropy(32)])
        return lambda: stream.challenge("nonce")
