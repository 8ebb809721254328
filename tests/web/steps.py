"""What the page's tests have in common."""

import asyncio

from playwright.sync_api import TimeoutError as Gone

from scripts.browser import PATIENCE

DEFENDING = "hands=8S,9D,6H,KC/7S,7D,AC/7C,8D,QC trump=H stock=9C,10D,AH lead=1"
LEADING = "hands=7S,7D,7C,KC/8S,9D,6H,JS/6C,8D,AC trump=H stock=9C,AH lead=0"


def sent(served, stage):
    """The next command that reaches the table."""
    return asyncio.run_coroutine_threadsafe(stage.command(), served._loop).result(PATIENCE)


def card(page, name):
    return page.get_by_role("region", name="Your hand").get_by_role("button", name=name)


def centre(locator):
    box = locator.bounding_box(timeout=1000)
    if box is None:
        raise Gone("it has just left the page")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, what, onto=None, drops=True):
    """A card goes to `onto`, or else to a place that lights up. Anything else is clicked."""
    if "card" not in (what.get_attribute("class", timeout=1000) or ""):
        return what.click(timeout=1000)
    x, y = centre(what)
    page.mouse.move(x, y)
    page.mouse.down()
    try:
        page.mouse.move(x, y - 30)
        return page.mouse.move(*centre(onto or page.locator("[data-target]").first), steps=2)
    finally:
        if drops:  # or the next attempt would begin with the button still down
            page.mouse.up()
