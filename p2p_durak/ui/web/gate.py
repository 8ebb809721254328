"""Who may see the hand and make moves: only a page that this player opened.

Another laptop can't reach loopback. Another site in the same browser can, so a request must name
our own host, which defeats a rebound name, and a socket must come from our own page. That page
must then give the *key*. It is in the fragment of the printed address, which no browser sends
anywhere, and never in a cookie, which every port of 127.0.0.1 would be sent.

Other users of the machine can read a browser's command line. So the browser is started with a
*ticket* instead, which is exchanged for the key once. They might still be quicker than the
browser, so where the system says whose a connection is, theirs are refused outright.
"""

import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

HOST = "127.0.0.1"


class Gate:
    def __init__(self) -> None:
        self.key, self.ticket = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self.port = 0
        self._is_ticket_spent = False

    @property
    def host(self) -> str:
        return f"{HOST}:{self.port}"

    @property
    def origin(self) -> str:
        return f"http://{self.host}"

    def address(self, token: str) -> str:
        return f"{self.origin}/#{token}"

    def admits(self, token: str) -> bool:
        if not self._is_ticket_spent and _is_same(token, self.ticket):
            self._is_ticket_spent = True
            return True
        return _is_same(token, self.key)

    def is_another_user(self, their_port: int) -> bool:
        """Only Linux says. macOS and Windows don't show a browser's address to other users."""
        if sys.platform != "linux":
            return False
        ends = (f":{their_port:04X}", f":{self.port:04X}")
        for table in ("tcp", "tcp6"):
            with suppress(OSError):
                for row in Path("/proc/net", table).read_text().splitlines()[1:]:
                    _, local, remote, _, _, _, _, user, *_ = row.split()
                    # Root can read everything anyway, and relays for a browser outside WSL.
                    if (local[-5:], remote[-5:]) == ends and int(user) not in (0, os.geteuid()):
                        return True
        return False


def _is_same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(), wanted.encode())
