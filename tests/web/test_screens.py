"""Every screen is accessible and fits, and every offer can be reached."""

import re
from dataclasses import replace

import pytest

from p2p_durak.store.settings import Settings
from p2p_durak.ui.text import i18n
from p2p_durak.ui.web.scene_data import scene_data
from p2p_durak.ui.web.server import PAGE
from tests.present.walk import missing, walk
from tests.web.conftest import AXE, need
from tests.web.screens import Relay, screens

# These are drawn by the same code as another, and the check of accessibility is slow.
ALIKE = {"home", "learn", "games", "door", "phrases", "seats-2", "seats-4", "thirty", "settings"}
# The names of whatever sticks out of the window or is covered by something else.
ASTRAY = """() => {
    const within = document.querySelector("dialog[open]") ?? document;
    const astray = [...within.querySelectorAll("button, select, input, .plate, .pair .lying")]
        .filter((each) => each.checkVisibility())
        .filter((each) => {
            each.scrollIntoView({ block: "center" });
            const { x, y, width, height, right } = each.getBoundingClientRect();
            const top = document.elementFromPoint(x + width / 2, y + height / 2);
            const mayBeCovered = each.matches(".beaten .lying");
            return x < -1 || right > innerWidth + 1 || !(mayBeCovered || each.contains(top));
        });
    const wide = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
    return [...wide, ...astray.map((each) => each.ariaLabel ?? each.textContent)];
}"""
INACCESSIBLE = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => [id, nodes[0].html.slice(0, 120)]);
}"""
PRESS_ALL = """() => {
    const within = document.querySelector("dialog[open]") ?? document;
    for (const each of within.querySelectorAll("[data-offer]")) {
        if (!each.checkVisibility() && !each.closest("[popover]")) continue;
        if (each.matches("button")) each.click();
        else if (each.form) each.form.requestSubmit();
        else each.dispatchEvent(new Event(each.matches("select") ? "change" : "input"));
    }
}"""


@pytest.mark.parametrize(
    ("lang", "theme", "width", "height"),
    [("ru", "dark", 390, 760), ("en", "light", 1280, 720), ("fr", None, 640, 360)],
    ids=["phone", "laptop", "200% zoom"],
)
def test_every_screen_fits_and_is_accessible(serve, tab, tmp_path, lang, theme, width, height):
    """Accessibility is checked once in each theme."""
    need(AXE.exists(), "no axe-core: run npm ci")
    relay, faults = Relay(tab(None, width, height), serve().address), []
    relay.page.evaluate(AXE.read_text("utf-8"))
    i18n.use(lang)
    for name, player in screens(tmp_path):
        relay.show(player.scene, Settings(theme=theme or "auto"))
        faults += [(name, astray) for astray in relay.page.evaluate(ASTRAY)]
        faults += (
            [(name, *fault) for fault in relay.page.evaluate(INACCESSIBLE)]
            if theme and name not in ALIKE
            else []
        )
    assert faults == []


def test_every_offer_can_be_reached(serve, tab, tmp_path):
    """The third interface of the walk in `tests/present/test_every_offer.py`."""
    relay = Relay(tab(None), serve().address)

    def reach(scene):
        relay.show(replace(scene, unsettled=frozenset()), Settings())
        relay.chosen.clear()
        relay.page.evaluate(PRESS_ALL)
        relay.page.keyboard.press("Escape")
        relay.page.evaluate("0")
        return set(relay.chosen)

    for step in walk(tmp_path, True):
        assert missing(step, reach) == set()


def test_the_pages_types_have_every_field_that_is_sent(tmp_path):
    def names(value):
        inner = value.values() if isinstance(value, dict) else value
        own = set(value) if isinstance(value, dict) else set()
        return own.union(*(names(each) for each in inner if isinstance(each, dict | list)))

    tables = {"words": 0, "deck": 0, "keys": 0}
    scenes = [scene_data(player.scene, Settings()) | tables for _, player in screens(tmp_path)]
    declared = set(re.findall(r"(\w+)\??:", (PAGE / "scene.d.ts").read_text("utf-8")))
    assert names(scenes) - declared == set()


def test_the_page_asks_only_for_words_that_it_is_given(tmp_path):
    _, player = next(screens(tmp_path))
    source = "".join(path.read_text("utf-8") for path in PAGE.rglob("*.js"))
    asked = set(re.findall(r"\bwords\.(\w+)", source))
    assert asked == set(scene_data(player.scene, Settings())["words"])
