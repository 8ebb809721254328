"""Scenes from the home page, a lesson, whole games and their replays, with every sheet opened."""

import shutil
from pathlib import Path
from typing import NamedTuple

from p2p_durak.rules import preset
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.table.api.commands import Start
from p2p_durak.table.api.views import TableView, Terms
from p2p_durak.ui.present import start
from p2p_durak.ui.present.offers import Kind
from p2p_durak.ui.present.scenes import Scene
from scripts.sim.world import World
from tests.present.at_table import AtTable
from tests.present.player import Player

FROZEN = Path(__file__).parents[1] / "frozen" / "v4" / "nina"
# Choosing one of these opens a sheet, and does nothing else.
OPENERS = {
    "solo", "host", "address", "learn", "stats", "games", "settings", "rules", "log", "players",
    "phrases", "say", "resign", "add-bot", "seat", "propose", "trick", "help",
}  # fmt: skip


class Step(NamedTuple):
    scene: Scene
    menu: Scene | None  # the same with the menu open, unless a sheet is
    view: TableView | None

    @property
    def offers(self):
        return self.scene.sheets[-1].offers if self.scene.sheets else self.scene.offers


def missing(step, reach):
    """The offers that an interface does not get to. `reach` gives those chosen in a scene."""
    chosen = reach(step.scene)
    if "menu" in chosen and step.menu:
        chosen |= reach(step.menu)
    # A card that could do several things asks which.
    chosen |= {id for offer in step.offers if offer.id in chosen for id in offer.stands_for}
    return {offer.id for offer in step.offers} - chosen


def walk(folder, is_drawn):
    shutil.copytree(FROZEN / "games", Home(folder).games_dir)
    opened, shapes = set(), set()

    def look(player, view=None):
        scene = player.scene
        shape = tuple((o.id.partition(" ")[0], o.kind, o.id.count(" ")) for o in scene.offers)
        if (shape := frozenset(shape)) in shapes:
            return
        shapes.add(shape)
        player.choose("menu", after=0)
        yield Step(scene, player.scene, view)
        player.back()
        for offer in scene.offers:
            if (word := offer.id.partition(" ")[0]) in OPENERS - opened:
                opened.add(word)
                player.choose(offer.id)
                yield Step(player.scene, None, view)
                player.back()

    yield from look(Player(folder, is_drawn=is_drawn).begin(start.at_home))
    replay = start.at_replay(games.saved_games(Home(folder))[0])
    yield from look(Player(folder, is_drawn=is_drawn).begin(replay))
    pupil = Player(folder, is_drawn=is_drawn).begin(start.at_lessons)
    pupil.choose("lesson 4")
    pupil.choose("take")
    yield from look(pupil)
    for seed, (rules, solo) in enumerate(
        [("classic", False), ("perevodnoy transfer=show", True), ("classic transfer=show", True)]
    ):
        name, *changes = rules.split()
        terms = Terms("Kitchen", preset(name).changed(["deck=24", *changes]), 3 * solo)
        node = World(seed).open("Ann", terms, ["easy"] * 2, solo=solo)
        ann = AtTable(folder, node, solo=solo, is_drawn=is_drawn, window=0)
        if not solo:
            yield from look(ann.look(), node.view)
            node.do(Start())
        for _ in range(1000):
            yield from look(ann.look(0.02), node.view)
            if node.view.game and node.view.game.outcome:
                break
            ann.move(0.02)
        else:
            raise AssertionError("the game does not end")
        assert Kind.CARD not in {offer.kind for offer in ann.look().scene.offers}
