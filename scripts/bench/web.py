"""The page in Chromium: how soon it is ready, its weight, a card's delay, long tasks and memory."""

import secrets
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from scripts.bench.meters import megabytes, spread
from scripts.browser import ANSWERS, PLAYABLE, launched, running
from scripts.lan import Lan
from scripts.players import Party

if TYPE_CHECKING:
    from playwright.sync_api import Page

LOCAL = ("--interface", "127.0.0.1", "--port", "0")
# Notes when the page is first painted whole, when each card reaches the table, and each click.
WATCH = """
const now = () => performance.timeOrigin + performance.now();
const painted = (note) => requestAnimationFrame(() => setTimeout(note));
Object.assign(window, { laid: {}, tasks: [] });
addEventListener("click", () => { window.clicked = now(); }, true);
new PerformanceObserver((all) => tasks.push(...all.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
new MutationObserver(() => {
    if (document.querySelector(".home")) painted(() => { window.ready ??= performance.now(); });
    for (const { dataset } of document.querySelectorAll(".bout .face")) {
        if (!(dataset.card in laid)) painted(() => { laid[dataset.card] ??= now(); });
    }
}).observe(document, { childList: true, subtree: true });
"""
WEIGHT = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


def page(lan: Lan, party: Party) -> Iterator[str]:
    with launched() as browser:

        def opened(address: str) -> "Page":
            tab = browser.new_page(viewport={"width": 1280, "height": 720})
            tab.add_init_script(WATCH)
            tab.goto(address)
            return tab

        with running(party.folder / "home", "--name", "Ann", *LOCAL) as (address, _):
            times = []
            for _ in range(10):
                tab = opened(address)
                times.append(tab.wait_for_function("() => window.ready").json_value())
                weight = tab.evaluate(WEIGHT)
                tab.context.close()
        yield f"request to the home page painted: {spread(times, digits=0)} ms; {weight} bytes"

        table = ("--table", secrets.token_hex(6), "--players", "2")
        with running(party.folder / "a", "host", "--name", "Ann", *table, *LOCAL) as (address, _):
            ann = opened(address)
            where = ann.locator(".terms p").inner_text().split()[-1]
            with running(party.folder / "b", "join", where, "--name", "Bob", *LOCAL) as (other, _):
                bob = opened(other)
                bob.get_by_role("button", name="Sit down").click()
                yield f"click to card on the other page: {spread(_delays(ann, bob), digits=0)} ms"
            ann.context.close()
            bob.context.close()

        six = ("--bots", "5", "--set", "teams=threes")  # so that a resignation ends the game
        with running(party.folder / "six", "solo", "--name", "Ann", *six) as (address, _):
            tab, longest = opened(address), []
            for _ in range(8):
                tab.wait_for_selector(".hand .card")
                tab.wait_for_timeout(600)
                longest.append(round(tab.evaluate("Math.max(0, ...tasks.splice(0))")))
                _resign_and_deal(tab)
            tab.context.close()
        yield f"tasks over 50 ms, in the load and seven deals at six seats (0 for none): {longest}"


def memory(lan: Lan, party: Party) -> Iterator[str]:
    home = _hurried(party.folder / "memory")
    game = ("solo", "--name", "Ann", "--auto", "easy", "--level", "easy", "--set", "deck=24")
    with launched() as browser, running(home, *game) as (address, process):
        tab = browser.new_page()
        tab.goto(address)
        tools = tab.context.new_cdp_session(tab)
        for games in (5, 25, 55):
            reached = "n => Number(document.title.match(/game (\\d+)/)?.[1]) > n"
            tab.wait_for_function(reached, arg=games, timeout=600_000, polling=200)
            tools.send("HeapProfiler.collectGarbage")
            heap = tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            nodes = tools.send("Memory.getDOMCounters")["nodes"]
            own = megabytes(process.pid)
            yield f"after {games} games: page {heap:.1f} MB and {nodes} nodes, program {own:.1f} MB"


def _hurried(home: Path) -> Path:
    home.mkdir()
    (home / "settings.toml").write_text("pace = 0\n")
    return home


def _delays(*tabs: "Page") -> list[float]:
    """Each move comes a second after the last, as a person's would, so that none is paced."""
    delays: list[float] = []
    tabs[0].wait_for_selector(".hand .card")
    for _ in range(80):
        time.sleep(1.1)
        due = next((tab for tab in tabs if tab.locator(".is-call").count()), None)
        if len(delays) == 20 or tabs[0].locator(".ending").count():
            break
        if due and due.locator(PLAYABLE).count():
            other, card = tabs[due is tabs[0]], due.locator(PLAYABLE).first
            name = card.locator(".face").get_attribute("data-card")
            other.evaluate("name => delete laid[name]", name)
            # The two pages share this machine's cores, so the one that is not timed holds still.
            due.emulate_media(reduced_motion="reduce")
            other.emulate_media(reduced_motion="no-preference")
            card.click(delay=80)  # as a finger does
            time.sleep(0.5)  # asking the page would slow it
            delays.append(other.evaluate("name => laid[name]", name) - due.evaluate("clicked"))
        elif due and not due.locator(".hand .lit").count():
            due.locator(ANSWERS).first.click()
    return delays


def _resign_and_deal(tab: "Page") -> None:
    tab.keyboard.press("m")
    for id in ("resign", "yes"):
        tab.locator(f"dialog [data-offer={id}]").click()
    tab.wait_for_selector(".ending")
    tab.evaluate("tasks.length = 0")
    tab.locator("[data-offer=ready]").click()
    tab.locator("[data-offer^=dealer]").first.click()
