"""The listener on loopback. It serves the page's files, which hold no secret, and one socket."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from pathlib import Path

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from p2p_durak.store.files import cause
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.web.gate import HOST, Gate
from p2p_durak.ui.web.messages import MAX_BYTES, read_hello
from p2p_durak.ui.web.tabs import Tabs
from p2p_durak.words import Problem, Text

PAGE = Path(__file__).with_name("page")
# Not from `mimetypes`, which on Windows takes whatever the registry says of a script.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_PATIENCE = 10  # seconds, for a request and then for the key
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
    "Connection": "close",
}


@asynccontextmanager
async def serving(gate: Gate, tabs: Tabs) -> AsyncIterator[None]:
    """Listens on a free port, and tells `gate` which."""
    # A request can only choose from this list, so no path of its making is ever opened.
    files = {f"/{p.relative_to(PAGE).as_posix()}": p for p in PAGE.rglob("*") if p.suffix in TYPES}
    files["/"] = PAGE / "index.html"

    def answer(connection: ServerConnection, request: Request) -> Response | None:
        if request.headers.get_all("Host") != [gate.host]:
            return _response(HTTPStatus.FORBIDDEN)
        if request.path == "/socket":
            is_ours = request.headers.get_all("Origin") == [gate.origin]
            is_welcome = is_ours and not gate.is_another_user(connection.remote_address[1])
            return None if is_welcome else _response(HTTPStatus.FORBIDDEN)
        if path := files.get(request.path):
            return _response(HTTPStatus.OK, path.read_bytes(), TYPES[path.suffix])
        return _response(HTTPStatus.NOT_FOUND)

    async def attend(socket: ServerConnection) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            tokens = read_hello(await asyncio.wait_for(socket.recv(), _PATIENCE))
            if any(map(gate.admits, tokens)):
                await socket.send(msgspec.json.encode({"key": gate.key}), text=True)
                await tabs.attend(socket)
            else:
                why = Text("This address has expired. Open the one that the terminal shows.")
                await socket.send(msgspec.json.encode({"parting": [tr(why)]}), text=True)

    silent = logging.Logger(__name__)  # the library would log each message, the key among them
    silent.disabled = True
    try:
        server = await serve(
            attend,
            HOST,
            0,
            process_request=answer,
            max_size=MAX_BYTES,
            compression=None,
            open_timeout=_PATIENCE,
            ping_interval=None,  # a tab that the browser has frozen has not gone
            close_timeout=0.2,
            server_header=None,
            logger=silent,
        )
    except OSError as error:
        why = Text("Can't show the table in a browser: {why}.", why=cause(error))
        raise Problem(why) from error
    gate.port = next(iter(server.sockets)).getsockname()[1]
    try:
        yield
    finally:
        server.close()
        # A browser keeps spare connections open, and those must not hold up the exit.
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 0.3)


def _response(status: HTTPStatus, body: bytes = b"", kind: str = "text/plain") -> Response:
    about = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
    return Response(status, status.phrase, Headers(_HEADERS | about), body)
