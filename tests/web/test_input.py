"""Clicks, drags and keys at a staged table, and what is heard."""

from functools import partial

import pytest
from playwright.sync_api import expect

from p2p_durak.rules import parse_move
from p2p_durak.table.api import commands, events
from p2p_durak.ui.present import offers
from tests.present.staged import lobby, person
from tests.screen.staged import Stage
from tests.web.steps import LEADING, card, centre, drag, sent

TWO_ATTACKS = "hands=8S,9D,6H,KC/7C,8D,QC/7S,7D,AC trump=H stock=9C,AH lead=2"


@pytest.fixture
def defending(staged, tab):
    stage = Stage(TWO_ATTACKS)
    stage.move("attack 7S 7D")
    served = staged(stage)
    page = tab(served.address)
    page.wait_for_selector(".pair")
    return page, partial(sent, served, stage)


def attack(page, name):
    return page.locator(f'[data-attack="{name}"]')


def test_a_screen_reader_finds_the_hand_its_cards_and_the_answers(defending):
    page, _ = defending
    hand = page.get_by_role("region", name="Your hand")
    assert hand.aria_snapshot().splitlines()[1:] == [
        '  - button "8 of spades"',
        '  - button "9 of diamonds"',
        '  - button "king of clubs" [disabled]',
        '  - button "6 of hearts"',
    ]
    expect(page.get_by_role("button", name="Take")).to_be_enabled()
    expect(page.get_by_role("region", name="On the table").get_by_role("img")).to_have_count(2)


def test_only_a_deliberate_primary_click_plays_a_card(defending):
    page, next_sent = defending
    eight = card(page, "8 of spades")
    for button in ("right", "middle"):
        eight.click(button=button)
    eight.click(modifiers=["Control"])
    eight.dispatch_event("click", {"detail": 2})
    page.mouse.move(*centre(eight))
    page.mouse.down(button="right")
    page.mouse.move(*centre(attack(page, "7S")))
    page.mouse.up(button="right")
    card(page, "9 of diamonds").click()
    assert next_sent().move == parse_move("beat 7D 9D")


def test_a_drag_lights_its_targets_and_a_refused_drop_slides_back(defending):
    page, next_sent = defending
    eight = card(page, "8 of spades")
    drag(page, eight, attack(page, "7D"), drops=False)
    assert page.locator("[data-target]").get_attribute("data-attack") == "7S"
    page.mouse.up()
    expect(page.locator("[data-dragged], [data-target]")).to_have_count(0)
    assert eight.locator(".face").evaluate("face => face.style.translate") == ""
    drag(page, eight, page.locator("h1"))
    drag(page, card(page, "6 of hearts"), attack(page, "7D"))
    assert next_sent().move == parse_move("beat 7D 6H")


def test_a_finger_can_drag(staged, tab):
    served = staged(stage := Stage(LEADING))
    page = tab(served.address, 390, 800, has_touch=True)
    page.wait_for_selector(".hand")
    (x, y), (_, above) = centre(card(page, "king of clubs")), centre(page.locator(".bout"))
    touch = partial(page.context.new_cdp_session(page).send, "Input.dispatchTouchEvent")
    for kind, height in (("touchStart", y), ("touchMove", y - 40), ("touchMove", above)):
        touch({"type": kind, "touchPoints": [{"x": x, "y": height}]})
    touch({"type": "touchEnd", "touchPoints": []})
    assert sent(served, stage).move == parse_move("attack KC")


def test_a_card_that_could_beat_either_attack_asks_which(defending):
    page, next_sent = defending
    card(page, "6 of hearts").click()
    page.get_by_role("group", name="What shall").wait_for()
    attack(page, "7D").get_by_role("button").click()
    assert next_sent().move == parse_move("beat 7D 6H")


def test_a_key_that_is_held_down_plays_once(defending):
    page, next_sent = defending
    card(page, "king of clubs").focus()
    page.keyboard.down("Enter")
    card(page, "8 of spades").focus()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.keyboard.press("t")
    assert next_sent().move == parse_move("take")


def test_any_set_of_cards_can_be_led(staged, tab):
    served = staged(stage := Stage(LEADING))
    page = tab(served.address)
    page.get_by_role("button", name="Several cards").click()
    page.get_by_role("button", name="7 of spades 7 of clubs").click()
    assert sent(served, stage).move == parse_move("attack 7S 7C")


def test_a_card_is_disabled_for_as_long_as_it_would_be_refused(staged, tab, monkeypatch):
    monkeypatch.setattr(offers, "SETTLE", 3600)
    expect(card(tab(staged(Stage(LEADING)).address), "king of clubs")).to_be_disabled()
    monkeypatch.setattr(offers, "SETTLE", 0.3)
    served = staged(stage := Stage(LEADING))
    card(tab(served.address), "king of clubs").click()
    assert sent(served, stage).move == parse_move("attack KC")


def test_typing_in_the_chat_is_no_shortcut(defending):
    page, next_sent = defending
    page.get_by_role("textbox", name="Chat").press_sequentially("tpm\n")
    assert next_sent() == commands.SayText("tpm")


@pytest.mark.parametrize("bell", [True, False])
def test_a_move_is_announced_and_the_title_and_the_bell_call_the_player(staged, tab, bell):
    served = staged(stage := Stage(TWO_ATTACKS), bell=bell)
    page = tab(None)
    page.add_init_script(
        "notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++"
    )
    page.goto(served.address)
    page.wait_for_selector(".hand")
    page.locator("h1").click()
    assert "YOUR MOVE" not in page.title()
    served.call(partial(stage.move, "attack 7S"))
    expect(page.get_by_role("log")).to_contain_text("attacks with 7 of spades")
    expect(page.get_by_role("log")).to_contain_text("YOUR MOVE")
    assert page.title().startswith("● YOUR MOVE") and bool(page.evaluate("notes")) == bell


def next_frame(page):
    """A scene is drawn at once, but its motion and its focus wait for the next frame."""
    page.evaluate("() => new Promise((done) => requestAnimationFrame(done))")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_briefly_unless_motion_is_reduced(staged, tab, motion, moves):
    served = staged(stage := Stage(TWO_ATTACKS))
    page = tab(served.address, reduced_motion=motion)
    page.wait_for_selector(".hand")
    next_frame(page)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.lengths = [];
        Element.prototype.animate = function (frames, how) {
            lengths.push(how.duration);
            return animate.call(this, frames, how);
        };
    }""")
    served.call(partial(stage.move, "attack 7S", "take", "pass", "pass"))
    served.call(partial(stage.tell, events.Said(1, "Boris", "there")))
    page.wait_for_selector(".speech")
    card(page, "7 of spades").wait_for()
    next_frame(page)
    assert set(page.evaluate("lengths")) == ({220} if moves else set())
    expect(page.locator("#flying > *")).to_have_count(0)


def test_chat_that_is_being_typed_as_the_game_begins_stays_chat(staged, tab):
    served = staged(stage := Stage())
    served.call(partial(stage.tell, view=lobby(person(0), person(1))))
    page = tab(served.address, 800, 720)
    page.get_by_role("button", name="Chat", exact=True).click()
    page.locator(".inline input").press_sequentially("good luck ")
    dealt = Stage(TWO_ATTACKS)
    dealt.move("attack 7S")
    served.call(partial(stage.tell, view=dealt.view()))
    page.wait_for_selector(".pair")
    page.keyboard.type("to all\n")
    assert sent(served, stage) == commands.SayText("good luck to all")


def test_the_log_keeps_its_arrows_and_sorting_keeps_the_focus(defending):
    page, _ = defending
    page.locator(".log").press("ArrowDown")
    expect(page.locator(".log")).to_be_focused()
    for name in ("9 of diamonds", "king of clubs"):
        before = page.locator(".hand").aria_snapshot()
        card(page, name).press("o")
        expect(page.locator(".hand")).not_to_match_aria_snapshot(before)
        expect(card(page, name)).to_be_focused()


def test_a_tab_that_is_closed_on_a_dialog_does_not_hold_the_table_up(staged, tab):
    served = staged(stage := Stage(TWO_ATTACKS.replace("lead=2", "lead=1")), window=0.01)
    page = tab(served.address)
    page.wait_for_selector(".hand")
    page.keyboard.press("m")
    page.wait_for_selector("dialog")
    served.call(partial(stage.move, "attack 7C", "beat 7C AC", "pass"))
    page.wait_for_selector(".beaten")
    assert stage.sent == []
    page.close()
    assert isinstance(sent(served, stage), commands.SayDone)
