"""The home page, its forms, and the lobby."""

from functools import partial

from p2p_durak.rules import Options, preset
from p2p_durak.store import settings
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Foreign, Terms
from p2p_durak.ui import screen
from p2p_durak.ui.present import start as starts
from p2p_durak.ui.text.explain import brief, explain
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Problem, Text
from tests.present.staged import listing, lobby, person
from tests.screen.staged import QUICK, Nearby, Stage, button, say, seated
from tests.screen.terminal import DOWN, END, ENTER, ESCAPE, LEFT, RIGHT, UP, terminal


def at_home(client, size=(80, 24)):
    return terminal(partial(screen.run, client, QUICK), size)


async def test_tables_come_and_go_and_the_rules_are_read_before_sitting(home, size):
    client = Nearby(home)
    options = preset("perevodnoy")
    kitchen = listing("Kitchen", ("Boris", "Дима"), options=options)
    async with at_home(client, size) as term:
        await term.sees(say("Tables nearby"))
        client.sightings.put_nowait((kitchen, listing("Train", playing=True)))
        await term.sees(
            "Kitchen",
            say("{names} and {last}", names="Boris", last="Дима"),
            brief(options),
            "2/6 " + say("open"),
            say("playing"),
        )
        term.press(RIGHT)
        await term.sees("► Kitchen")
        client.sightings.put_nowait((listing("Attic"), kitchen))
        await term.loses("Train")
        term.press(ENTER)
        await term.sees(f"►{say('Sit down')}◄")
        term.press(RIGHT, RIGHT, ENTER)
        await term.until(lambda: " ".join(explain(options)[0].split()[:8]) in term.prose)
        term.press(ENTER, LEFT, LEFT, ENTER)
        assert await client.calls.get() == ("join", kitchen, {"sit": True, "queue": True})


async def test_fifty_tables_scroll_and_one_can_be_watched(home):
    client = Nearby(home)
    tables = tuple(listing(f"Table {number:02}") for number in range(50))
    async with at_home(client) as term:
        client.sightings.put_nowait(tables)
        await term.sees("(50)", "▼")
        term.press(RIGHT, END)
        await term.sees("► Table 49")
        term.press(ENTER, RIGHT, ENTER)
        assert await client.calls.get() == ("join", tables[-1], {"sit": False, "queue": False})


async def test_a_table_is_opened_with_its_rules_and_bots_and_they_are_remembered(home, size):
    client = Nearby(home)
    async with at_home(client, size) as term:
        await term.pick(say("Open a table"))
        term.press(DOWN, RIGHT, DOWN, DOWN, LEFT, UP, ENTER)  # podkidnoy, five bots
        term.press(LEFT, LEFT)
        await term.sees("‹ 24 ›")
        term.press("q", UP, UP, ENTER)
        options = preset("podkidnoy").changed(["deck=24"])
        terms = Terms(say("{name}'s table", name="Anna"), options)
        assert await client.calls.get() == ("host", terms, ["normal"] * 3, {})
        assert settings.load(home).options == options


async def test_two_presses_of_enter_deal_a_game_against_a_bot(home):
    client = Nearby(home)
    async with at_home(client) as term:
        term.press(ENTER, ENTER)
        terms = Terms("Anna's table", Options(), players=2)
        assert await client.calls.get() == ("solo", terms, ["normal"], {})


async def test_an_unfinished_game_is_offered_first(home, size):
    client = Nearby(home)
    client.left_off = listing("Attic")
    async with at_home(client, size) as term:
        await term.sees("► " + say("Resume: {table}", table="Attic"))
        term.press(ENTER)
        assert await client.calls.get() == ("resume", {})


async def test_a_failed_join_by_address_says_why_and_comes_back(home):
    client = Nearby(home)
    client.stage = Problem(Text("Nobody answers there."))
    async with at_home(client) as term:
        await term.pick("Join by address")
        term.press(" 192.0.2.7:4747", ENTER)
        await term.sees("Nobody answers there.")
        assert await client.calls.get() == ("join", "192.0.2.7:4747", {"queue": True})
        term.press(ENTER, "q")
        assert await term.exit_code() == 0
        assert term.restored


async def test_settings_show_at_once_and_are_saved(home):
    client = Nearby(home)
    async with at_home(client) as term:
        await term.pick("Settings")
        await term.pick("Your name")
        term.press("\x15Аня", ENTER)
        await term.pick("Pass when nothing fits")
        await term.sees("This gives information away", "‹ yes ›")
        await term.pick("Language")
        term.press(RIGHT, RIGHT)
        await term.sees("Настройки", "Дурак")
        saved = settings.load(home)
        assert (saved.name, saved.auto_pass, saved.lang, client.name) == ("Аня", True, "ru", "Аня")


async def test_the_lobby_seats_partners_and_turns_away(home, size):
    stage = Stage()
    seats = (person(0), person(1), person(2, level="easy", host="Anna"), person(3))
    stage.tell(events.Noted(Text("Boris has a new key.")), view=lobby(*seats))
    async with seated(home, stage, size=size) as term:
        for text in (
            "192.0.2.7:4747",
            "Boris has a new key.",
            "1 A Anna",
            "2 B Boris",
            "3 A Chloé",
            say("{host}'s bot", host="Anna"),
            f"►{button('start')}◄",
        ):
            assert text in term.text
        term.press(UP, ENTER, ENTER)
        assert await stage.command() == commands.Reseat(3)
        term.press(ENTER, DOWN, DOWN, ENTER)
        assert await stage.command() == commands.Reseat(2, 3)
        term.press(ENTER)
        await term.pick(say("Turn this player away"))
        assert await stage.command() == commands.Dismiss(3)
        term.press(DOWN, RIGHT, ENTER, DOWN, ENTER, LEFT, ENTER)
        assert await stage.command() == commands.AddBot("easy")
        assert await stage.command() == commands.Start()


async def test_a_guest_cannot_start_or_turn_away_and_an_onlooker_may_sit(home):
    stage = Stage()
    stage.tell(view=lobby(person(1), person(0), gathering=False))
    async with seated(home, stage) as term:
        assert "Boris will start the game." in term.text
        assert "Start" not in term.text
        term.press(DOWN, ENTER)
        await term.sees("Take this seat")
        assert "away" not in term.text
        term.press(ESCAPE)
        await term.loses("Take this seat")
        stage.tell(view=lobby(person(1), gathering=False, seated=False, wants_seat=False))
        term.press(UP)
        await term.sees("►Sit down◄")
        term.press(ENTER)
        assert await stage.command() == commands.Sit()


async def test_a_table_of_another_version_is_listed_last_and_says_who_must_update(home, size):
    client = Nearby(home)
    attic, train = Foreign("Attic", is_older=True), Foreign("Train")
    async with at_home(client, size) as term:
        client.sightings.put_nowait((listing("Kitchen"), attic, train))
        await term.sees(
            "(3)", say("This table needs an update."), say("Update p2p-durak on this laptop.")
        )
        term.press(RIGHT, DOWN)
        await term.sees("► Attic")
        term.press(ENTER)
        await term.sees(" ".join(tr(attic.advice).split(" ")[:3]).replace("\u00a0", " "))
        assert client.calls.empty()


async def test_a_first_run_asks_for_a_name(home, size):
    client, start = Nearby(home), starts.named_first(starts.at_home)
    async with terminal(partial(screen.run, client, QUICK, start), size) as term:
        await term.sees(say("What is your name?"))
        term.press("Аня", ENTER)
        await term.loses(say("What is your name?"))
        assert "Аня" in term.lines[0] and settings.load(home).name == "Аня"


async def test_a_row_of_the_home_page_goes_on_in_the_browser(home):
    async def in_browser(settings):
        return 7 if term.restored else 0

    start = partial(screen.run, Nearby(home), QUICK, in_browser=in_browser)
    async with terminal(start) as term:
        await term.pick("Play in the browser")
        assert await term.exit_code() == 7
