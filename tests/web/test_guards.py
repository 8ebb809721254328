"""Nobody else gets in, and a bad message harms nothing. Most of this needs no browser."""

import http.client
import json
import os
import socket
import sys
import threading
from contextlib import contextmanager
from http.server import HTTPServer, SimpleHTTPRequestHandler
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from p2p_durak.rules import parse_move
from p2p_durak.table.api import commands, events
from scripts.browser import PATIENCE
from tests.screen.staged import Stage
from tests.web.steps import DEFENDING, sent

MARKUP = "<img src=x onerror=a()>"


@pytest.fixture
def table(staged):
    stage = Stage(DEFENDING.replace("lead=1", "lead=2"), names=("Anna", MARKUP, "Vera"))
    stage.move("attack 7C")
    served = staged(stage)
    parts = urlsplit(served.address)
    served.stage, served.port, served.key = stage, parts.port, parts.fragment
    served.origin = f"http://{parts.netloc}"
    return served


@contextmanager
def dial(table, *tokens, **how):
    how = {"origin": table.origin, "proxy": None} | how
    with connect(f"ws://127.0.0.1:{table.port}/socket", **how) as link:
        link.send(json.dumps({"tokens": tokens}))
        yield link


def until(link, wanted):
    """The first scene of which `wanted` is true."""
    while True:
        scene = json.loads(link.recv(PATIENCE)).get("scene")
        if scene and scene["place"]["body"].get("hand") and wanted(scene):
            return scene


def get(table, path, host=None):
    link = http.client.HTTPConnection("127.0.0.1", table.port, timeout=PATIENCE)
    link.request("GET", path, headers={"Host": host} if host else {})
    return link.getresponse()


@pytest.mark.skipif(sys.platform == "darwin", reason="it has only one address on loopback")
def test_it_listens_at_one_loopback_address_only(table):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", table.port), PATIENCE)


@pytest.mark.parametrize("host", ["evil.example:{}", "localhost:{}", "127.0.0.1", "127.0.0.1:{}.x"])
def test_a_name_that_was_rebound_to_loopback_gets_nothing(table, host):
    assert get(table, "/", host.format(table.port)).status == 403


@pytest.mark.parametrize("path", ["/../gate.py", "/%2e%2e/gate.py", "//etc/passwd", "/scene.d.ts"])
def test_only_the_pages_own_files_are_served(table, path):
    assert get(table, path).status == 404


def test_the_page_holds_no_secret_and_may_not_be_framed(table):
    answer = get(table, "/")
    assert answer.status == 200 and table.key.encode() not in answer.read()
    assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in answer.headers


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "http://evil.example"])
def test_another_site_gets_no_socket_even_with_the_key(table, origin):
    with pytest.raises(InvalidStatus, match="403"), dial(table, table.key, origin=origin):
        pass


@pytest.mark.parametrize("tokens", [(), ("",), ("é" * 32, "guess"), (1,), ("a", "b", "KEY")])
def test_without_the_key_nothing_is_seen_or_played(table, tokens):
    with dial(table, *(table.key if each == "KEY" else each for each in tokens)) as link:
        assert [list(json.loads(message)) for message in link] == [["parting"]]
    assert table.stage.sent == []


def test_the_address_on_the_browsers_command_line_works_once(table):
    for answer in ("key", "parting"):
        with dial(table, urlsplit(table.once).fragment) as link:
            assert list(json.loads(link.recv(PATIENCE))) == [answer]


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root on Linux")
def test_another_user_is_refused_though_they_are_first_with_that_address(table):
    os.seteuid(65534)
    try:
        theirs = socket.create_connection(("127.0.0.1", table.port))
    finally:
        os.seteuid(0)
    ticket = urlsplit(table.once).fragment
    with pytest.raises(InvalidStatus, match="403"), dial(table, ticket, sock=theirs):
        pass
    with dial(table, ticket) as link:
        assert "key" in json.loads(link.recv(PATIENCE))


def test_the_page_is_told_no_card_that_this_player_may_not_know(table):
    with dial(table, table.key) as link:
        scene = until(link, bool)
    told = json.dumps(scene | {"deck": None}, ensure_ascii=False)
    assert '"8S"' in told and '"AH"' in told
    for hidden in ("7S", "7D", "AC", "8D", "QC", "9C", "10D"):
        assert hidden not in told and hidden[:-1] + "♠♦♣"["SDC".index(hidden[-1])] not in told


@pytest.mark.parametrize(
    "bad",
    [
        "", "{", "[]", b"\xff\x00", "[" * 4000, '{"do": "exit"}', '{"do": "choose", "id": "take"}',
        '{"do": "choose", "id": "take", "moment": null}',
        '{"do": "choose", "id": "take", "moment": 0}',
        '{"do": "choose", "id": "take", "moment": 99999999999999999999999}',
        '{"do": "choose", "id": "attack AC", "moment": 1}',
        '{"do": "choose", "id": "say", "moment": 1, "value": "\\ud800"}',
        '{"do": "choose", "id": "say", "moment": 1, "value": [1]}',
    ],
    ids=lambda bad: repr(bad[:60]),
)  # fmt: skip
def test_a_malformed_or_stale_message_is_refused_and_the_game_goes_on(table, bad):
    with dial(table, table.key) as link:
        until(link, bool)
        link.send(bad)
        scene = until(link, lambda scene: scene["notice"])
        assert table.stage.sent == []
        link.send(json.dumps({"do": "choose", "id": "card KC", "moment": scene["moment"]}))
        assert sent(table, table.stage).move == parse_move("beat 7C KC")


def test_an_oversized_message_costs_only_its_socket(table):
    with dial(table, table.key) as link, pytest.raises(ConnectionClosed, match="1009"):
        link.send(json.dumps({"do": "choose", "id": "say", "moment": 1, "value": "a" * 5000}))
        until(link, lambda scene: False)
    with dial(table, table.key) as link:
        link.send(json.dumps({"do": "choose", "id": "say", "moment": 0, "value": "hello"}))
        assert sent(table, table.stage) == commands.SayText("hello")


def test_names_and_chat_stay_text(table, tab):
    page = tab(table.address)
    table.call(lambda: table.stage.tell(events.Said(1, MARKUP, "<b>7♠</b><script>a()</script>")))
    assert page.locator(".speech").inner_text() == "<b>7♠</b><script>a()</script>"
    assert page.locator(".who strong").first.inner_text() == MARKUP
    assert not page.locator("#page :is(b, script, img[src=x])").count()


def test_a_page_on_another_port_of_the_same_browser_finds_no_way_in(table, tab, tmp_path):
    page = tab(table.address)
    page.wait_for_selector(".hand")
    with HTTPServer(
        ("127.0.0.1", 0), lambda *a: SimpleHTTPRequestHandler(*a, directory=tmp_path)
    ) as site:
        threading.Thread(target=site.serve_forever, args=(0.05,)).start()
        try:
            page.goto(f"http://127.0.0.1:{site.server_port}/")
        finally:
            site.shutdown()
    assert page.evaluate("[document.cookie, localStorage.length]") == ["", 0]
    dialling = """address => new Promise(tell => {
        const socket = new WebSocket(address);
        [socket.onopen, socket.onclose] = [() => tell("open"), () => tell("refused")];
    })"""
    assert page.evaluate(dialling, f"ws://127.0.0.1:{table.port}/socket") == "refused"


def test_a_page_without_the_key_says_where_to_find_it(table, tab):
    assert "the terminal shows" in tab(table.origin).get_by_role("alert").inner_text()
