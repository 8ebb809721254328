"""Where one player's files are."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from p2p_durak.store import disk
from p2p_durak.store.files import paths_in, unwritable
from p2p_durak.words import Problem, Text, printable

PRACTICE = "practice"  # to be in a folder of this name is all that marks a game as practice
_APP = "p2p-durak"


class Home:
    def __init__(self, path: Path, settings_dir: Path | None = None) -> None:
        self.path = path
        self.settings_file = (settings_dir or path) / "settings.toml"
        self.identity_file = path / "identity.pem"
        self.new_key_file = path / "new-key"  # lasts until the player has been told of that key
        self.acquaintances_file = path / "acquaintances.json"
        self.journals_dir = path / "journals"
        self.games_dir = path / "games"
        self.practice_dir = path / PRACTICE

    @staticmethod
    def find(profile: str | None = None) -> "Home":
        """A profile is a second player on the same machine, with files of their own."""
        home = _usual()
        if profile is None:
            return home
        if not re.fullmatch(r"\w[\w-]{0,23}", profile):
            raise Problem(Text("A profile's name is up to 24 letters, digits, - or _."))
        # The prefix keeps clear of names that Windows reserves, such as CON.
        return Home(home.path / f"profile-{profile.casefold()}")

    def journal_files(self) -> list[Path]:
        """Raises Problem if the folder can't be read."""
        return paths_in(self.journals_dir, ".journal")

    def lock(self) -> Callable[[], None]:
        """Keeps other copies from signing with this identity. Returns what releases it."""
        from filelock import FileLock, Timeout

        path = self.path / "lock"
        try:
            disk.make_folder(self.path)
            # A file that an antivirus has open looks locked too.
            lock = FileLock(path, timeout=disk.PATIENCE, thread_local=False)
            lock.acquire()
        except Timeout:
            raise Problem(
                Text(
                    "This player is already at a table in another window. "
                    "For a second player on this machine, add --profile NAME."
                )
            ) from None
        except OSError as error:
            raise unwritable(path, error) from error
        return lock.release


def _usual() -> Home:
    moved = os.environ.get("P2P_DURAK_HOME")
    try:
        if moved:
            return Home(Path(moved).expanduser().absolute())
        import platformdirs

        data = platformdirs.user_data_path(_APP, appauthor=False)
        return Home(data, platformdirs.user_config_path(_APP, appauthor=False))
    except (RuntimeError, OSError) as error:  # no such user, or the current folder is gone
        raise Problem(
            Text(
                "Can't tell which folder {path} is. Set P2P_DURAK_HOME to a full path.",
                path=printable(moved or "~"),
            )
        ) from error
