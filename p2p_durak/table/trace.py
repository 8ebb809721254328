"""Lines that say what a peer decided and why. They end up in the file named by `--log`.

Players pass that file around, so a line may hold only what the whole table can know.
"""

from p2p_durak.table.api.views import fingerprint


def who(*keys: bytes) -> str:
    """Keys by the first half of the fingerprint that players see."""
    return ", ".join(fingerprint(key)[:9] for key in keys) or "nobody"


class Trace:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._latest: dict[str, str] = {}

    def add(self, line: str) -> None:
        self._lines.append(line)

    def add_if_changed(self, topic: str, line: str) -> None:
        """For a decision that is made again at every step."""
        if self._latest.get(topic) != line:
            self._latest[topic] = line
            self.add(f"{topic}: {line}")

    def take(self) -> list[str]:
        lines, self._lines = self._lines, []
        return lines
