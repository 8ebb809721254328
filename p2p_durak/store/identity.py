"""The player's lasting key, in a file that only its owner can read.

The file is a version line, the private key in PEM, and a self-signed certificate for it, so that
the standard library's TLS can load the same file.
"""

import os
import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from p2p_durak.store.files import PRIVATE, read_limited, remove, shown, write_atomic
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.wire.signing import Identity
from p2p_durak.words import Problem, Text

_VERSION = b"p2p-durak identity 1"


def load_identity(home: Home) -> Identity:
    """Makes one the first time. A file that can't be read is never replaced."""
    path = home.identity_file
    if not os.path.lexists(path):
        release = home.lock()  # two first launches must not each keep a different key
        try:
            if not os.path.lexists(path):
                _make_identity(home)
        finally:
            release()
    data = read_limited(path, 16 * 1024)
    if sys.platform != "win32":
        with suppress(OSError):  # not every disk has modes
            if path.stat().st_mode & 0o077 and path.stat().st_uid == os.getuid():
                path.chmod(PRIVATE)  # as after a copy from a backup
    return Identity(_private_key(data, path).private_bytes_raw())


def _make_identity(home: Home) -> None:
    if Journal.all(home):
        raise Problem(
            Text(
                "Your identity file {path} is missing, and your unfinished games need it. Restore "
                "it from a backup, or move the folder {journals} away to start as a new player.",
                path=shown(home.identity_file),
                journals=shown(home.journals_dir),
            )
        )
    key = Ed25519PrivateKey.generate()
    if os.path.lexists(home.games_dir) or os.path.lexists(home.acquaintances_file):
        # On disk, because this run may end before it gets to a table.
        write_atomic(home.new_key_file, key.public_key().public_bytes_raw())
    write_atomic(home.identity_file, identity_file(key))


def news_of_key(home: Home, key: bytes) -> list[Text]:
    """Says, once, that `key` has taken the place of a lost one. The caller holds the lock."""
    if not os.path.lexists(home.new_key_file):
        return []
    is_new = True
    with suppress(Problem):  # no reason to refuse a table
        is_new = read_limited(home.new_key_file, len(key)) == key  # or the old one is back
        remove(home.new_key_file)
    news = Text(
        "Your identity file {path} was missing, so you have a new key, and others will see a new "
        "player. To be the old one again, leave the table and restore that file from a backup.",
        path=shown(home.identity_file),
    )
    return [news] if is_new else []


def identity_file(key: Ed25519PrivateKey) -> bytes:
    from cryptography import x509  # slow to import, and needed once in a player's life

    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "p2p-durak")])
    # Valid for ever, so that a wrong clock does no harm.
    dates = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, None)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return _VERSION + b"\n" + private + certificate.public_bytes(pem)


def _private_key(data: bytes, path: Path) -> Ed25519PrivateKey:
    key = None
    if data.partition(b"\n")[0].strip() == _VERSION:
        try:
            key = serialization.load_pem_private_key(data, None)
        except (ValueError, TypeError, UnsupportedAlgorithm):
            key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise damaged_identity(path)
    return key


def damaged_identity(path: Path) -> Problem:
    return Problem(
        Text(
            "Your identity file {path} is damaged, or from a newer p2p-durak. Restore it from a "
            "backup, or move it away to start as a new player.",
            path=shown(path),
        )
    )


def another_key(home: Home, journal: Journal) -> Problem:
    return Problem(
        Text(
            "The game in {journal} was played with another key than the one in {path}. Restore "
            "the identity file that it was played with, or move the journal away.",
            journal=shown(journal.path),
            path=shown(home.identity_file),
        )
    )
