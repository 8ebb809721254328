"""Whole games are walked, and at each step every offer is reached through each interface."""

import copy
from types import SimpleNamespace

import pytest

from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.plain import numbers
from p2p_durak.ui.plain.keyboard import Keyboard
from p2p_durak.ui.plain.reader import Reader
from p2p_durak.ui.present.offers import Kind
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Canvas
from p2p_durak.ui.screen.sheets import dialog_for
from p2p_durak.ui.screen.shell import page_for
from tests.present.walk import missing, walk
from tests.text.terminal import Terminal

KEYS = {name for key in keys.KEYS for name in key.names}


def by_keys(scene, view):
    """What the full screen chooses, from every place to which keys can take its cursor."""
    chosen = set()

    def choose(id, value=None):
        chosen.add(id)

    if scene.sheets:
        start = dialog_for(scene.sheets[-1], choose, tuple)
    else:
        start = page_for(type(scene.place.body))(choose, tuple)
        start.follow(scene)
    start.draw(canvas := Canvas(80, 24), canvas.box)
    waiting, seen = [start], set()
    while waiting:
        page = waiting.pop()
        cursor = {k: v for k, v in vars(page).items() if isinstance(v, int | str | set | None)}
        state = repr(
            {k: sorted(v) if isinstance(v, set) else v for k, v in cursor.items() if k != "_top"}
        )
        if state in seen:
            continue
        seen.add(state)
        actions = page.actions()
        for name in (name for name in KEYS if any(action.answers(name) for action in actions)):
            after = copy.copy(page)
            vars(after).update(copy.deepcopy(cursor))
            next(action for action in after.actions() if action.answers(name)).do()
            waiting.append(after)
    return chosen


def by_typing(scene, view):
    """What plain text chooses, for each number and for each label."""
    chosen, offers = set(), scene.sheets[-1].offers if scene.sheets else scene.offers

    def read(line, now):
        move = getattr(read_line(line, view), "move", None) if view else None
        chosen.update(offer.id for offer in offers if move and offer.move == move)

    presenter = SimpleNamespace(choose=lambda id, *_: chosen.add(id), read=read, take_cues=list)
    driver = SimpleNamespace(presenter=presenter, scene=lambda: scene, clock=float)
    driver.ended = SimpleNamespace(done=bool)
    if [offer.id for offer in offers] == ["close"]:
        return {"close"}  # it is read out, and closes by itself
    console = Terminal().console
    reader = Reader(driver, console)
    reader.tell()
    keyboard = Keyboard(driver, reader, console)
    numbered = [f"#{number}" for number in range(1, len(offers) + 1)]
    for line in (
        numbered if scene.sheets else [*numbered, "menu", *(o.label for o in offers if o.move)]
    ):
        keyboard.obey(line)
    if any(not offer.move and offer.id == "done" for offer in offers):
        keyboard.obey(scene.offer("done").label)
        chosen |= (
            {"done"}
            if read_line(scene.offer("done").label, view).move.verb.value == "pass"
            else set()
        )
    nearby = getattr(scene.place.body, "tables", ())
    # A card only stands for its plays, and a table nearby is joined by a typed command.
    return (
        chosen
        | {o.id for o in offers if o.kind is Kind.CARD and not o.stands_for}
        | {o.id for o in offers if o.stands_for and chosen >= set(o.stands_for)}
        | {table.offer for table in nearby}
    )


@pytest.mark.parametrize(("is_drawn", "reach"), [(True, by_keys), (False, by_typing)])
def test_every_offer_can_be_reached(tmp_path, monkeypatch, is_drawn, reach):
    monkeypatch.setattr(numbers, "SETTLE", 0)
    met = set()
    for step in walk(tmp_path, is_drawn):
        assert missing(step, lambda scene, step=step: reach(scene, step.view)) == set()
        met |= {offer.id.partition(" ")[0] for offer in step.offers}
    assert met >= {
        *("attack", "beat", "transfer", "show", "take", "done", "stop", "ask", "suggest", "hint"),
        *("undo", "same-deal", "open-hands", "review", "ready", "add-bot", "seat", "start", "say"),
        *("next-step", "next-lesson", "solo", "go", "lang", "yes", "resign", "phrase"),
    }
