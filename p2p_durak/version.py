"""The protocol's version, which is not the release's: many releases speak the same protocol."""

VERSION = 2


def label(name: str) -> bytes:
    """Begins whatever is hashed or signed, so that nothing serves two purposes.

    The 1 does not follow `VERSION`: it is inside every stored seal, id, proof and bot key.
    """
    return f"p2p-durak/1/{name}".encode()
