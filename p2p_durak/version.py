"""The protocol's version, which is not the release's: many releases speak the same protocol."""

VERSION = 1


def label(name: str) -> bytes:
    """Begins whatever is hashed or signed, so that nothing serves two purposes or two versions."""
    return f"p2p-durak/{VERSION}/{name}".encode()
