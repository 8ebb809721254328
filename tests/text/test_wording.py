"""What makes French and Russian read as a card player would say them."""

import re
from dataclasses import replace

import pytest

from p2p_durak.cli import main
from p2p_durak.rules import PRESETS
from p2p_durak.table.api import commands, events
from p2p_durak.table.keys import BOT_NAMES
from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.present.game.endings import as_saved
from p2p_durak.ui.screen.kit.canvas import wrap
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.bot_names import BOTS, as_read, with_bots_named
from p2p_durak.ui.text.explain import PRESET_NOTES, brief
from p2p_durak.ui.text.i18n import listed, tr
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.words import Names, Text
from scripts import translations
from tests.text.tables import PEOPLE, in_game, in_lobby

ANNA, LISA = PEOPLE[0], replace(PEOPLE[1], name="Lisa", given="Lisa", level="easy", host="Anna")
# What may begin with a vowel: names, and cards when they are read out, as in "as de pique".
_VOWEL = "name|names|host|partner|dealer|by|card|cards|other|attack"


@pytest.fixture(scope="module")
def sentences():
    return {
        lang: [
            form
            for domain in translations.DOMAINS
            for message in translations.read(domain, lang)
            if message.id
            for form in translations.forms(message.string)
        ]
        for lang in translations.LANGUAGES
    }


@pytest.mark.parametrize(
    ("lang", "fault"),
    [
        ("ru", r"\bкон(а|у|ом|е|ы|ов)?\b"),  # a deal; a bout is a заход
        ("ru", r"уловк|наготове|помощник|\bходящ|атакующ|заготов"),
        ("ru", r"бито\b.*отбивается"),
        ("fr", r"robot"),
        ("fr", r"\ballié"),
        ("fr", r"\brangs?\b|rajout|’"),  # valeur, ajouter and ' everywhere
        ("fr", rf"\b(de|que|le|la) \{{({_VOWEL})\}}"),
        ("fr", r"«[^\u00a0]|[^\u00a0]»| [:;?!]|[\w}][:;?!]( |$)"),
    ],
)
def test_no_sentence_has_a_known_fault(sentences, lang, fault):
    assert len(sentences[lang]) > 800
    assert [text for text in sentences[lang] if re.search(fault, text, re.IGNORECASE)] == []


def test_french_punctuation_never_wraps_away_from_its_word(sentences):
    i18n.use("fr")
    made = brief(PRESETS["classic"].changed(["deck=52"]))
    assert "jeu\u00a0: 52" in made
    for text in [made, *(text for text in sentences["fr"] if re.search("[«:;?!]", text))]:
        for width in (30, 37, 50, 62, 78):
            assert not [x for x in wrap(text, width) if x[0] in ":;?!»" or x[-1] == "«"]


@pytest.mark.parametrize(("lang", "word"), [("en", "and"), ("fr", "et"), ("ru", "и")])
def test_a_list_of_names_ends_with_and(lang, word):
    i18n.use(lang)
    assert [listed("ABC"[:n]) for n in range(4)] == ["", "A", f"A {word} B", f"A, B {word} C"]
    waiting = Text("Waiting for {names}.", names=Names("AB"))
    assert f"A {word} B" in tr(waiting)
    assert str(waiting) == "Waiting for A, B."  # as programs are told it


@pytest.mark.parametrize(("lang", "name"), [("en", "Lisa"), ("fr", "Lisa"), ("ru", "Лиса")])
def test_a_bot_is_named_in_the_readers_alphabet_and_answers_to_both_names(lang, name):
    i18n.use(lang)
    view = in_game("hands=7S/8S trump=H lead=0", players=(ANNA, LISA))
    (told,) = as_saved([events.Update((events.WentOut(1),), view)])
    assert narrate(told.events[0], told.view).startswith(name)
    lobby = with_bots_named(events.Update((), in_lobby(seats=(ANNA, LISA)))).view
    assert [person.name for person in lobby.people] == ["Anna", name]
    for typed in (name, "lisa"):
        assert read_line(f"dismiss {typed}", lobby) == commands.Dismiss(1)


def test_every_bot_has_a_russian_name_and_no_person_is_renamed_or_mistaken_for_one():
    def names(*people):
        return [person.name for person in as_read(people)]

    i18n.use("ru")
    assert tuple(map(str, BOTS)) == BOT_NAMES
    assert all(re.fullmatch("[А-яЁё]+", tr(bot)) for bot in BOTS)
    namesakes = replace(ANNA, name="Lisa 1234", given="Lisa"), replace(LISA, name="Lisa 5678")
    assert names(*namesakes) == ["Lisa 1234", "Лиса 5678"]
    assert names(replace(ANNA, name="лиса"), LISA) == ["лиса", "Lisa"]


@pytest.fixture
def command_line(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("P2P_DURAK_HOME", str(tmp_path))

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return stop.value.code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("mistake", "english"),
    [
        ("solo --bots 9", "give a number"),
        ("solo --what", "not understood"),
    ],
)
def test_our_own_complaints_about_the_arguments_are_in_each_language(
    command_line, mistake, english
):
    for lang in i18n.LANGUAGES:
        code, said = command_line(f"--lang {lang} {mistake}")
        assert code == 2
        assert (english in said) == (lang == "en")


@pytest.mark.parametrize("mistake", ["dance", "solo --level best", "solo --bots", "verify"])
def test_argparse_complains_in_english(command_line, mistake):
    code, said = command_line(f"--lang ru {mistake}")
    assert code == 2 and "error:" in said


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
@pytest.mark.parametrize("command", ["", "host", "rules"])
def test_the_help_is_in_the_saved_language_and_says_what_each_preset_is(
    command_line, tmp_path, lang, command
):
    (tmp_path / "settings.toml").write_text(f'lang = "{lang}"\n')
    code, said = command_line(f"{command} --help")
    assert (code, i18n.language()) == (0, lang)
    assert bool(re.search("options:|positional|show |NAME", said)) == (lang == "en")
    for name in PRESETS:
        assert " ".join(tr(PRESET_NOTES[name]).split()) in " ".join(said.split())
