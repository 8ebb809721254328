"""Languages, plurals, the names of cards, and the catalogues themselves."""

import ast
import gettext
import io
import plistlib
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from babel.messages.catalog import Message

from p2p_durak.rules import Suit, parse_card
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.i18n import card_name, plural, tr
from p2p_durak.words import Problem, Text
from scripts import translations


@pytest.mark.parametrize("domain", translations.DOMAINS)
def test_every_sentence_is_translated(domain):
    assert translations.faults(domain) == [], f"run scripts/translations.py {domain}"


@pytest.mark.parametrize("lang", translations.LANGUAGES)
@pytest.mark.parametrize("domain", translations.DOMAINS)
def test_the_compiled_catalogues_are_current(domain, lang):
    def entries(data):
        # The header names the version of Babel that wrote it.
        return gettext.GNUTranslations(io.BytesIO(data))._catalog | {"": ""}

    committed = (i18n.CATALOGUES / f"{domain}.{lang}.mo").read_bytes()
    assert entries(committed) == entries(translations.compiled(translations.read(domain, lang)))


def test_every_template_is_a_literal_that_is_given_its_values():
    """Anything else would escape the catalogues, or fail only when it is shown."""
    checked = 0
    for path in translations.PACKAGE.rglob("*.py"):
        for call, templates in translations.calls(path):
            given = {keyword.arg for keyword in call.keywords}
            given |= {"n"} if len(templates) == 2 else set()
            for template in templates:
                assert isinstance(template, ast.Constant), f"{path}:{call.lineno}"
                needed = translations.placeholders(template.value)
                assert None in given or needed <= given, f"{path}:{call.lineno}"
                checked += 1
    assert checked > 200


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        (None, "not translated"),
        (Message("{a} b", ""), "not translated"),
        (Message("{a} b", "{a}", flags=["fuzzy"]), "not translated"),
        (Message("{a} b", "{b}"), "placeholders differ"),
        (Message("{a} b", "{a"), "unmatched brace"),
        (Message(("{n} a", "{n} b"), ("{n}", "{n}")), "wrong number of plural forms"),
        (Message(("{n} a", "{n} b"), ("one", "{n}", "{n}")), None),
    ],
)
def test_a_bad_translation_is_noticed(message, fault):
    assert translations.fault(message, 3) == fault


@pytest.mark.parametrize(
    ("lang", "forms"),
    [
        ("en", "0 cards, 1 card, 2 cards, 5 cards, 11 cards, 21 cards, 22 cards"),
        ("fr", "0 carte, 1 carte, 2 cartes, 5 cartes, 11 cartes, 21 cartes, 22 cartes"),
        ("ru", "0 карт, 1 карта, 2 карты, 5 карт, 11 карт, 21 карта, 22 карты"),
    ],
)
def test_plurals(lang, forms):
    i18n.use(lang)
    assert ", ".join(plural("{n} card", "{n} cards", n) for n in (0, 1, 2, 5, 11, 21, 22)) == forms


@pytest.mark.parametrize(
    ("lang", "style", "names"),
    [
        ("en", "symbols", "10♥ J♠ Q♦ K♣ A♥"),
        ("fr", "symbols", "10♥ V♠ D♦ R♣ A♥"),
        ("ru", "symbols", "10♥ В♠ Д♦ К♣ Т♥"),
        ("en", "ascii", "10H JS QD KC AH"),
        ("fr", "ascii", "10C VP DK RT AC"),
        ("en", "spoken", "10 of hearts jack of spades queen of diamonds"),
        ("fr", "spoken", "10 de cœur valet de pique dame de carreau"),
        ("ru", "spoken", "10 червей валет пик дама бубен король треф туз червей"),
    ],
)
def test_card_names(lang, style, names):
    i18n.use(lang)
    i18n.set_card_style(style)
    cards = map(parse_card, ["10H", "JS", "QD", "KC", "AH"])
    assert " ".join(map(card_name, cards)).startswith(names)


def test_values_are_rendered_and_never_read_as_templates():
    i18n.use("fr")
    inner = Text("{card} can't beat {other}.", card=parse_card("JC"), other=parse_card("KC"))
    text = Text("{a} {b} {c}", a=inner, b="{a.__class__}", c=Suit.HEARTS)
    assert tr(text) == "V♣ ne bat pas R♣. {a.__class__} cœur"
    assert tr(Text("")) == ""


@pytest.fixture
def no_locale(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("environment", "lang"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "ru_RU.KOI8-R"}, "ru"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "de:ru:en"}, "ru"),
        ({"LANG": "de_DE"}, "en"),
        ({"LANG": "frr_DE"}, "en"),
    ],
)
def test_the_language_follows_the_locale(no_locale, monkeypatch, environment, lang):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    i18n.use(None)
    assert i18n.language() == lang


def test_the_language_of_a_mac(no_locale, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    i18n.use("auto")
    assert i18n.language() == "en"
    path = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    path.write_bytes(plistlib.dumps({"AppleLanguages": ["de", "ru-RU"]}, fmt=plistlib.FMT_BINARY))
    i18n.use("auto")
    assert i18n.language() == "ru"


def test_the_language_of_windows(no_locale, monkeypatch):
    windll = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": 0x040C})
    monkeypatch.setattr("ctypes.windll", windll, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    i18n.use(None)
    assert i18n.language() == "fr"


def test_an_unknown_language_is_refused():
    with pytest.raises(Problem, match="Choose from: en, fr, ru"):
        i18n.use("de")
