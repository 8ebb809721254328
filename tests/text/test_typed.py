"""Moves and commands as people type them."""

from contextlib import suppress
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_durak.rules import Options, pack, parse_card, parse_move, preset
from p2p_durak.table.api import commands as c
from p2p_durak.table.api.views import Person, Stage, fingerprint
from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.input.typed_cards import readings
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import MAX_CHAT, Problem
from tests.text.tables import LENGTH, PEOPLE, in_game, in_lobby

POSITION = "hands=7S,7D,10H,JC,QS,KD,AC/7H,8S,9D,6H,6C/8C,8D,9C trump=H lead=0"
LEADING = in_game(POSITION)
DEFENDING = in_game(POSITION, "attack 7S")
TWO_TO_BEAT = in_game(POSITION, "attack 7S 7D")
MAY_TRANSFER = in_game(POSITION, "attack 7S", "perevodnoy")
STYLES = ("symbols", "ascii", "spoken")


def move(text):
    return c.Play(parse_move(text), LENGTH)


@pytest.mark.parametrize(
    ("lang", "card", "spellings"),
    [
        ("en", "7S", "7s|S7|7♠|♠7|7♤|7♠\ufe0f| 7 s |7s,|７ｓ|seven of spades|7 spades|/7s"),
        ("en", "10H", "10h|Th|hT|10♥|ten of hearts|10|play 10h"),
        ("en", "AC", "ac|CA|ace of clubs|ace"),
        ("fr", "JC", "Vt|v♣|valet de trèfle|valet trefle|Jc|joue le valet de trèfle"),
        ("fr", "QS", "Dp|D♠|dame de pique|Qs"),
        ("fr", "KD", "Rk|Rca|Rc|roi de carreau|KD"),
        ("fr", "10H", "10c|10co|10 cœur|dix de coeur"),
        ("fr", "AC", "At|as de trèfle"),
        ("ru", "JC", "Вт|вк|В♣|B♣|валет треф|хожу вальтом крестей"),
        ("ru", "QS", "Дп|пД|дама пик"),
        ("ru", "AC", "Тт|Тк|Т♣|T♣|туз треф"),
        ("ru", "7D", "7б|семёрка бубен|семерка буби|7d"),
    ],
)
def test_spellings_of_a_card(lang, card, spellings):
    i18n.use(lang)
    for text in spellings.split("|"):
        assert read_line(text, LEADING) == move(f"attack {card}"), text


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
@pytest.mark.parametrize("style", STYLES)
def test_whatever_is_shown_can_be_typed_back(lang, style):
    i18n.use(lang)
    i18n.set_card_style(style)
    for card in pack(52):
        assert (card,) in readings(i18n.card_name(card))
    throwing = in_game(POSITION, "attack 7S, beat 7S 8S")
    for view in (LEADING, TWO_TO_BEAT, MAY_TRANSFER, throwing):
        for legal in view.game.my_turn.legal:
            assert read_line(move_name(legal), view) == c.Play(legal, LENGTH)


@pytest.mark.parametrize(
    ("view", "meant", "spellings"),
    [
        (LEADING, "attack 7S 7D", "7s 7d|7d,7s|7s7d| s7 , d7 |ATTACK 7s and 7d"),
        (DEFENDING, "beat 7S 8S", "8s|8|beat 8s|7s 8s|8s on 7s|beat 7s with 8s|бью 7п 8п"),
        (DEFENDING, "beat 7S 7H", "7h|7"),
        (DEFENDING, "take", "take|Take!|je prends|беру|БЕРУ"),
        (TWO_TO_BEAT, "beat 7D 9D", "9d"),
        (TWO_TO_BEAT, "beat 7D 6H", "7d 6h|6h 7d"),
        (MAY_TRANSFER, "transfer 7H", "transfer 7h|перевожу 7ч|transfère 7h"),
        (MAY_TRANSFER, "beat 7S 7H", "beat 7h|7s 7h"),
        (LEADING, "pass", "pass|passe|пас|бито"),
        (LEADING, "stop", "stop|стоп"),
        (in_game("hands=7S,6C,6D/7C,8C trump=H lead=0", "attack 7S", "perevodnoy"),
         "transfer 7C", "7c"),
        # Understood, though the table will refuse them and say why.
        (DEFENDING, "beat 7S 6C", "6c"),
        (TWO_TO_BEAT, "beat 7S 6C", "6c"),
        (LEADING, "attack 9S", "9s"),
        (in_game(POSITION, "attack 7S", seat=0), "attack 7D", "7d"),
    ],
)  # fmt: skip
def test_moves(view, meant, spellings):
    for text in spellings.split("|"):
        assert read_line(text, view) == move(meant), text


@pytest.mark.parametrize(
    ("lang", "view", "text", "choices"),
    [
        ("en", TWO_TO_BEAT, "6h", ["beat 7♠ with 6♥", "beat 7♦ with 6♥"]),
        ("en", MAY_TRANSFER, "7h", ["transfer 7♥", "beat 7♠ with 7♥"]),
        ("en", LEADING, "7", ["7♠", "7♦"]),
        ("fr", in_game("hands=7H,7D/8S trump=H lead=0"), "7c", ["7♥", "7♦"]),
        ("fr", in_game("hands=KD,QD/8S trump=H lead=0"), "kd", ["R♦", "D♦"]),
        ("ru", in_game("hands=AC,KC/8S trump=H lead=0"), "тк", ["Т♣", "К♣"]),
        ("en", LEADING, "suggest 7", ["7♠", "7♦"]),
        ("en", in_lobby(), "dismiss bo", ["2 (Boris)", "3 (Bob)"]),
    ],
)
def test_what_is_ambiguous_gets_a_question(lang, view, text, choices):
    i18n.use(lang)
    with pytest.raises(Problem) as raised:
        read_line(text, view)
    question = i18n.tr(raised.value.text)
    assert question.endswith("?") and all(choice in question for choice in choices)


EVE = Person(b"eve", "Eve", given="Eve")
COMMANDS = {
    "decline": c.KeepRules(),
    "say  Hello, {you} 7s!|dire Hello, {you} 7s!": c.SayText("Hello, {you} 7s!"),
    "say a\x1b[2J\u202e\nb": c.SayText("a[2J b"),
    "say " + "x" * MAX_CHAT: c.SayText("x" * MAX_CHAT),
    "ask|спросить": c.AskHelpers(),
    "suggest 7s|propose 7♠": c.SuggestCard(parse_card("7S")),
    "resign|сдаюсь": c.Resign(),
    "leave|quit|quitter|выйти": c.Leave(),
    "wait|ждать": c.KeepWaiting(),
    "abandon": c.VoteToStop(),
    "leave bot|quitter bot|уйти бот": c.Leave(trust=True),
    "nudge|relancer|поторопить": c.NudgeIdle(),
    f"admit eve|впустить Eve|admit {fingerprint(EVE.key)}": c.AnswerKnock(EVE.key),
    "refuse Eve|refuser eve|отказать eve": c.AnswerKnock(EVE.key, welcome=False),
    "start": c.Start(),
    "ready|prêt|PRET|готова": c.Ready(),
    "sit": c.Sit(),
    "watch": c.Sit(False),
    "seat 2|seat boris|место 2": c.Reseat(1),
    "seat Bob 1|seat 3 anna": c.Reseat(0, who=2),
    "seat {0} <b>": c.Reseat(5),
    "bot|bot normal": c.AddBot("normal"),
    "bot HARD|бот сильный": c.AddBot("hard"),
    "dismiss 3|kick bob": c.Dismiss(2),
    "trick еж|trick 4": c.ArmTrick(PEOPLE[3].key),
    "trick off": c.ArmTrick(None),
    "cut yes|couper oui": c.AnswerCut(True),
    "cut no|снять нет": c.AnswerCut(False),
    "dealer 5|dealer eli": c.ChooseDealer(4),
    "play-on|Play on|continuer|доиграть": c.PlayOn(),
    "new-game|new game|nouvelle partie|новая партия": c.PlayOn(False),
    "swap off": c.Habits(swap=False, ask=True),
    "redeal off|redonne non|пересдача нет": c.Habits(redeal=False, ask=True),
    "propose perevodnoy|proposer Perevodnoï|предложить переводной": c.Propose(
        preset("perevodnoy"), 0
    ),
    "propose deck=52 clock=30|propose clock = 30, deck=52": c.Propose(Options(deck=52), 30),
}


@pytest.mark.parametrize("spellings", COMMANDS, ids=lambda text: text[:12])
def test_commands(spellings):
    for text in spellings.split("|"):
        assert read_line(text, replace(in_lobby(), knocking=(EVE,))) == COMMANDS[spellings], text


@pytest.mark.parametrize("text", ["admit", "admit e", "admit Eve"])
def test_nobody_is_let_in_on_a_guess(text):
    twin = Person(b"twin", "Eve 1234", given="Eve")
    with pytest.raises(Problem, match=fingerprint(twin.key)):
        read_line(text, replace(in_lobby(), knocking=(EVE, twin)))


def test_every_command_has_a_word():
    by_an_offer = {c.SayDone, c.TakeBack, c.SayPhrase, c.Rewind}
    assert {c.Play, *by_an_offer, *map(type, COMMANDS.values())} == set(get_args(c.Command))


def test_swap_keeps_the_other_habits():
    habits = c.Habits(swap=False, always_ready=True)
    assert read_line("swap on", LEADING, habits) == c.Habits(always_ready=True)


def test_a_bare_yes_answers_the_cut():
    assert read_line("да", in_game(POSITION, stage=Stage.CUT)) == c.AnswerCut(True)


@pytest.mark.parametrize(
    ("view", "text", "reason"),
    [
        (LEADING, " ", "Type a card"),
        (LEADING, "q", "'q' is not a card"),
        (LEADING, "1s", "not a card"),
        (LEADING, "7s " * 5, "not a card"),
        (LEADING, "attack", "at least one card"),
        (LEADING, "9", "hold no such card"),
        (LEADING, "yes", "Nothing is waiting"),
        (LEADING, "leave it to me", "put say before"),
        (LEADING, "say", "Say what"),
        (LEADING, "suggest 7s 7d", "one card"),
        (LEADING, "cut", "cut yes or cut no"),
        (LEADING, "swap", "swap on or swap off"),
        (LEADING, "bot genius", "easy, normal, hard"),
        (LEADING, "dealer 0", "from 1 to 3"),
        (LEADING, "dealer " + "9" * 5000, "from 1 to 3"),
        (LEADING, "dismiss", "Name a player"),
        (in_lobby(), "7s", "No game"),
        (in_lobby(), "take", "No game"),
        (in_game(POSITION, views={}, stage=Stage.DEAL), "7s", "not been dealt yet"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_is_not_understood_says_why(view, text, reason):
    with pytest.raises(Problem, match=reason):
        read_line(text, view)


def test_a_flood_of_ambiguous_letters_is_refused():
    i18n.use("ru")
    with pytest.raises(Problem, match="not a card"):
        read_line("тк" * 500_000, LEADING)


PIECES = "beat transfer attack suggest seat trick je 7 10 s h c k d t т к ♠ , 1 bob no {x}"


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=6),
    st.sampled_from([LEADING, TWO_TO_BEAT, MAY_TRANSFER, in_lobby(), in_lobby(seats=())]),
    st.sampled_from(i18n.LANGUAGES),
)
def test_any_line_is_a_command_or_a_problem(pieces, view, lang):
    i18n.use(lang)
    with suppress(Problem):
        assert isinstance(read_line(" ".join(pieces), view), c.Command)
