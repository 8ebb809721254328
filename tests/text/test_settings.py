"""The settings file, as editors save it and as people get it wrong."""

import asyncio
from dataclasses import replace

import pytest

from p2p_durak.cli import main
from p2p_durak.rules import preset
from p2p_durak.store.home import Home
from p2p_durak.store.settings import CHOICES, Settings, load, save
from p2p_durak.ui import web
from p2p_durak.ui.driver import Driver
from p2p_durak.ui.present.context import Manner
from p2p_durak.ui.text import i18n
from p2p_durak.words import Problem

FILE = """\
# my own notes
version = 1
name = "Оля"  # not Olga
theme = "light"
four_colour = true
pace = 0.5
rules = "perevodnoy"
set = ["deck=52"]
shoe_size = 38

[plugin]
theme = "mauve"
"""
MEANT = Settings(
    name="Оля", theme="light", four_colour=True, pace=0.5, rules="perevodnoy", set=("deck=52",)
)


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def test_no_file_means_the_defaults(home):
    assert load(home) == Settings()
    assert not load(home).auto_pass and not home.settings_file.exists()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_any_editor_may_save_it(home, encoding, mark, newline):
    home.settings_file.write_bytes((mark + FILE.replace("\n", newline)).encode(encoding))
    assert load(home) == MEANT
    save(home, replace(MEANT, bell=False))
    assert load(home) == replace(MEANT, bell=False)


@pytest.mark.parametrize("recase", [str.upper, str.title])
def test_letter_case_matters_only_in_the_name(home, recase):
    home.settings_file.write_bytes(recase(FILE).encode())
    assert load(home) == replace(MEANT, name=recase("Оля"))
    save(home, replace(MEANT, theme="dark"))
    assert load(home) == replace(MEANT, theme="dark")


def test_other_spellings(home):
    home.settings_file.write_bytes(b'four-color = "on"\nset = "Deck = 24"\npace = 2\nmouse = "no"')
    assert load(home) == Settings(four_colour=True, set=("deck=24",), pace=2.0, mouse=False)
    assert load(home).options == preset("classic").changed(["deck=24"])


def test_saving_keeps_comments_and_unknown_keys(home):
    home.settings_file.write_bytes(FILE.encode())
    changed = replace(MEANT, name='O"l\\ya = True', level="hard", set=())
    save(home, changed)
    text = home.settings_file.read_text("utf-8")
    assert load(home) == changed
    for kept in ("# my own notes", "# not Olga", "shoe_size = 38", '[plugin]\ntheme = "mauve"'):
        assert kept in text


def test_a_new_file_has_its_version(tmp_path):
    home = Home(tmp_path / "new")
    save(home, MEANT)
    assert home.settings_file.read_text("utf-8").startswith("version = 1\n")
    assert load(home) == MEANT


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b"theme = dark", "make sense of 'theme = dark'"),
        (b'theme = "dark', "make sense of"),
        (b"theme = " + b"[" * 5000, "make sense of"),
        (b"pace = " + b"9" * 5000, "make sense of"),
        (b"bell = false", "each setting once"),
        (b"Bell = false", "bell is set twice"),
        (b'theme = "mauve"', "theme can't be 'mauve'. Choose from: auto, dark, light"),
        (b'lang = "\\u001b[2J"', r"lang can't be '\[2J'"),
        (b"mouse = 3", "true, false"),
        (b"pace = -1", "from 0 to 10"),
        (b"pace = nan", "from 0 to 10"),
        (b"pace = 11", "from 0 to 10"),
        (b"pace = 0x" + b"f" * 5000, "make sense of"),
        (b'set = ["deck=40"]', "deck can't be '40'"),
        (b"name = 7", "double quotes"),
        (b"[theme]", "theme can't be"),
        (b"version = 2", "another version"),
        ('name = "Оля"'.encode("cp1251"), "UTF-8"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_mistake_names_its_line_and_is_never_overwritten(home, line, reason):
    data = b"# notes\r\nbell = true\r\n" + line + b"\r\n"
    home.settings_file.write_bytes(data)
    with pytest.raises(Problem, match=f"line 3: .*{reason}"):
        load(home)
    with pytest.raises(Problem, match="line 3"):
        save(home, Settings())
    assert home.settings_file.read_bytes() == data


def test_settings_that_could_not_be_read_back_are_not_written(home):
    with pytest.raises(Problem, match="theme"):
        save(home, Settings(theme="mauve"))
    assert not home.settings_file.exists()


def test_a_file_that_cannot_be_settings(home):
    home.settings_file.write_bytes(b"#" * 100_000)
    with pytest.raises(Problem, match="too big"):
        load(home)
    home.settings_file.unlink()
    home.settings_file.mkdir()
    with pytest.raises(Problem, match="Can't read the settings"):
        load(home)


def test_the_languages_match_the_layer_that_settings_may_not_import():
    assert CHOICES["lang"] == ("auto", *i18n.LANGUAGES)


@pytest.fixture
def own_file(home, monkeypatch):
    monkeypatch.setenv("P2P_DURAK_HOME", str(home.path))
    return home.settings_file


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('lnag = "ru"', "'lnag' is not a setting, and is ignored. Did you mean lang?"),
        ('Language = "fr"', "Did you mean lang?"),
        ("deck = 24", 'set = ["deck=24"]'),
        ("Cut-Trick = false", 'set = ["cut_trick=off"]'),
        ("decks = 24", 'set = ["deck=24"]'),
        ("deck = 0x" + "f" * 5000, 'set = ["deck=36"]'),
        ('[settings]\nlang = "ru"', "under 'settings' is ignored"),
        ('[[settings]]\nlang = "ru"', "under 'settings' is ignored"),
        ('settings.lang = "ru"', "under 'settings' is ignored"),
        ("shoe_size = 38", "Choose from: name, lang,"),
    ],
    ids=lambda value: value[:20],
)
def test_a_key_that_is_not_obeyed_is_reported_and_stops_nothing(own_file, capsys, line, advice):
    own_file.write_text("version = 1\nFour-Color = true\n")
    assert main(["rules", "--json"]) == 0
    before = capsys.readouterr()
    own_file.write_text(f"version = 1\nFour-Color = true\n{line}\n")
    assert main(["rules", "--json"]) == 0
    out, err = capsys.readouterr()
    assert (out, before.err) == (before.out, "")
    assert f"{own_file}, line 3: " in err and advice in err and err.count("\n") == 1


@pytest.mark.parametrize("command", ["learn", "stats", "solo"])
def test_it_is_shown_where_standard_error_is_out_of_sight(own_file, monkeypatch, command):
    async def run(client, settings, first, **_):
        async with Driver(client, settings, Manner(is_drawn=True)) as driver:
            changed = asyncio.Event()
            driver.on_change = changed.set
            driver.begin(first)
            async with asyncio.timeout(20):
                while "Did you mean lang?" not in repr(driver.scene()):
                    changed.clear()
                    await changed.wait()
        return 0

    own_file.write_text('lnag = "ru"')
    monkeypatch.setattr(web, "run", run)
    assert main([command, "--web"]) == 0
