"""The keys that this player has played with, by name, and those proved to have cheated."""

from collections.abc import Iterable

import msgspec

from p2p_durak.store.files import read_limited, shown, write_atomic
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Person, fingerprint
from p2p_durak.words import Problem, Text, skeleton

_VERSION = 1
_MAX_FILE = 16 * 1024 * 1024


class _Book(msgspec.Struct):
    version: int
    names: dict[str, str]  # by key, in hex
    cheats: list[str]


class Acquaintances:
    def __init__(self, home: Home) -> None:
        """Raises Problem if the file can't be read; it is then left as it is."""
        self._path = home.acquaintances_file
        self._book = _Book(_VERSION, {}, [])
        if not self._path.exists():
            return
        data = read_limited(self._path, _MAX_FILE).removeprefix(b"\xef\xbb\xbf")
        try:
            self._book = msgspec.json.decode(data, type=_Book)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self._book.version = 0
        if self._book.version != _VERSION:
            raise Problem(
                Text(
                    "{path} is damaged, or from a newer p2p-durak, so known cheats are not "
                    "pointed out. Mend it or move it away.",
                    path=shown(self._path),
                )
            )

    def warning(self, person: Person) -> Text | None:
        key, names = person.key.hex(), self._book.names
        if key in self._book.cheats:
            return Text(
                "Warning: {name} ({fingerprint}) was proved to have cheated in an earlier game.",
                name=person.name,
                fingerprint=fingerprint(person.key),
            )
        if person.me or person.level:
            return None
        owners = [
            known for known, name in names.items() if skeleton(name) == skeleton(person.given)
        ]
        if not owners or key in owners:
            return None
        return Text(
            "You have played with {name} before, but this is another key: {fingerprint}. "
            "Ask them to read theirs aloud.",
            name=person.name,
            fingerprint=fingerprint(person.key),
        )

    def meet(self, players: Iterable[Person]) -> None:
        met = {p.key.hex(): p.given for p in players if not p.me and not p.level}
        if not met.items() <= self._book.names.items():
            self._book.names |= met
            self._save()

    def flag(self, key: bytes) -> None:
        if key.hex() not in self._book.cheats:
            self._book.cheats.append(key.hex())
            self._save()

    def _save(self) -> None:
        write_atomic(self._path, msgspec.json.format(msgspec.json.encode(self._book)))
