"""A typed line as one of the scene's offers: by its number, by a word for it, or by its label.

Any other line goes to the presenter as a command, such as `beat 7s 9s`.
"""

import asyncio
from collections.abc import Sequence

from p2p_durak.ui.driver import Driver
from p2p_durak.ui.input import typed
from p2p_durak.ui.input.typed import Vocabulary, read_switch, yes_or_no
from p2p_durak.ui.input.typed_cards import fold
from p2p_durak.ui.plain import describe
from p2p_durak.ui.plain.console import Console
from p2p_durak.ui.plain.reader import Reader
from p2p_durak.ui.present.offers import Kind, Line, Offer, Sheet
from p2p_durak.ui.present.presenter import Value
from p2p_durak.ui.present.scenes import Body, GameScene, HomeScene, LobbyScene, Scene
from p2p_durak.ui.text import house_rules
from p2p_durak.ui.text.explain import presets
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Problem, Text

# Each word is followed by the offers that it chooses, whichever of them the scene has.
_FOR_OFFERS = Vocabulary(
    **{
        "help": "? aide помощь справка",
        "menu": "меню",
        "rules": "règles правила",
        "players": "score keys clés счёт ключи",
        "proofs": "preuves доказательства",
        "log": "journal журнал",
        "hint,review": "hint conseil совет подсказка",
        "review": "analyse разбор",
        "pass-bout": "skip sauter пропуск",
        "take-back": "cancel annuler отмена",
        "skip,last-step": "end all fin конец",
        "next-lesson,next-step": "next n suivant suite дальше",
        "next-bout": "bout assaut заход",
        "previous-step": "back retour назад",
        "again": "refaire заново",
        "undo": "défaire переходить",
        "leave": "q quit exit quitter partir выйти уйти выход",
        "resume": "reprendre продолжить",
        "learn,lessons": "learn lessons tutorial apprendre leçons уроки учиться",
        "stats": "статистика",
        "games": "parties партии",
        "settings": "réglages настройки",
    }
)
_LOOKING = Vocabulary(
    hand="cards main рука карты",
    table="look стол",
    tables="столы",
    options="варианты",
    autopass="auto-pass autopasse автопас",
)
_ANYWHERE = Text("menu: all that you can do here, by number. Enter alone repeats the question.")
_AT_HOME = (
    Text("solo, or solo 3 hard: play against bots. open, or open NAME: open a table."),
    Text("private, or private NAME: open a table where each newcomer must be let in."),
    Text("tables: list those nearby. join 1, watch 1: by number, name or address."),
    Text("rules: explain them. rules podkidnoy: choose a preset. set deck=52: change an option."),
    Text("options: the presets and every house rule, as they are typed."),
    Text("resume: return to an unfinished game. replay: the last saved game. stats: results."),
    Text("learn: short lessons in how to play."),
    Text("name NAME: change your name. language en, fr or ru. quit: exit."),
)
_AT_TABLE = (
    Text("A number makes the move listed with it. If it could be a card too, type #7 or 7s."),
    Text("To look: hand, table, score, rules, log, proofs. In solo play: hint, undo."),
    Text("Throw in, or type done, at any moment. cancel: take back a card that has to wait."),
    Text(
        "skip: pass for the rest of this bout. autopass on, autopass off: pass when nothing fits."
    ),
    Text("options: the presets and every house rule, as they are typed."),
)


def help_lines(is_home: bool) -> list[Line]:
    texts = _AT_HOME if is_home else (*typed.HELP, *_AT_TABLE)
    return [Line(tr(text)) for text in (_ANYWHERE, *texts)]


class Keyboard:
    def __init__(self, driver: Driver, reader: Reader, console: Console) -> None:
        self._driver, self._reader, self._say = driver, reader, console.say
        self._presenter, self._numbers = driver.presenter, reader.numbers
        self.exit_code = 0

    def obey(self, line: str) -> None:
        scene = self._driver.scene()
        try:
            if scene.sheets and self._answer(scene.sheets[-1], line):
                return
            self._obey(self._driver.scene(), line)
        except Problem as problem:
            self._say(problem.text)

    def end(self) -> None:
        """The input has ended. A replay is read out to its end."""
        if self._driver.scene().offer("last-step"):
            self._choose("last-step")

    async def linger(self, changed: asyncio.Event) -> None:
        """With no input left, stays only at a table that can do without any."""
        while (place := self._driver.scene().place).runs_unattended:
            changed.clear()
            await changed.wait()
        if place.needs_player:
            self._say(Text("Input has ended. To return to an unfinished game: p2p-durak resume"))
            self.exit_code = 1
        self._driver.exit()

    def _choose(self, id: str, value: Value = None) -> None:
        if (offer := self._driver.scene().offer(id)) and (offer.move or offer.kind is Kind.ANSWER):
            self._numbers.note_answered()
        self._presenter.choose(id, None, self._driver.clock(), value)

    def _answer(self, sheet: Sheet, line: str) -> bool:
        """Whether `line` was for the sheet. If not, the sheet is closed, and it is a command."""
        ids = [offer.id for offer in sheet.offers]
        if sheet.typing:
            self._choose(sheet.typing.id, line)
        elif not line:
            self._reader.repeat()
        elif offer := self._numbers.read(line, ()) or _by_label(line, sheet.offers):
            self._choose(offer.id)
        elif "yes" in ids and typed.meaning(line.partition(" ")[0]) != "leave":
            is_yes = yes_or_no(line) is True
            self._choose("yes" if is_yes else "no")
            self._say(None if is_yes else Text("You stay in the game."))
        else:
            while self._driver.scene().sheets:
                self._presenter.back(self._driver.clock())
            return _FOR_OFFERS.meaning(line) in ("previous-step", "take-back")
        return True

    def _obey(self, scene: Scene, line: str) -> None:
        body, line = scene.place.body, line.removeprefix("/")
        first, _, rest = line.partition(" ")
        ids = (_FOR_OFFERS.meaning(line) or "").split(",")
        is_command = bool(typed.meaning(first)) or yes_or_no(line) is not None
        if not line:
            self._go_on(scene)
        elif looking := _LOOKING.meaning(first):
            self._look(looking, rest, scene)
        elif offer := next(filter(None, map(scene.offer, ids)), None) or self._numbered(line, body):
            self._choose(offer.id)
        elif ids[0] and not (is_command or isinstance(body, HomeScene)):
            raise Problem(Text("That can't be done now."))
        elif not is_command and (offer := _by_label(line, scene.offers)):
            self._choose(offer.id)
        else:
            if typed.meaning(line) == "take":
                self._numbers.check_take()
            self._presenter.read(line, self._driver.clock())
            if self._driver.scene().notice is None:
                self._numbers.note_answered()

    def _numbered(self, line: str, body: Body) -> Offer | None:
        """At the home page, a number is a table's."""
        hand = [each.card for each in body.hand or ()] if isinstance(body, GameScene) else []
        return None if isinstance(body, HomeScene) else self._numbers.read(line, hand)

    def _go_on(self, scene: Scene) -> None:
        """Enter alone steps through a replay or to the next lesson, and otherwise repeats."""
        body = scene.place.body
        timeline = body.timeline if isinstance(body, GameScene) else None
        if timeline:
            self._choose("next-step" if timeline.at + 1 < timeline.steps else "leave")
        elif isinstance(body, GameScene) and body.first in ("next-lesson", "again", "leave"):
            self._choose(body.first)
        else:
            self._reader.repeat()

    def _look(self, word: str, rest: str, scene: Scene) -> None:
        body, preferences, lines = scene.place.body, self._driver.context.preferences, []
        if word == "autopass":
            is_on = read_switch(rest, Text("Type autopass on or autopass off."))
            preferences.change({"auto_pass": is_on})
            on = Text(
                "You will pass at once when nothing fits. Others can tell that from the speed."
            )
            lines = [tr(on if is_on else Text("You will be asked even when nothing fits."))]
        elif word == "options":
            lines = [
                *presets(),
                *house_rules.as_typed(scene.place.options or preferences.settings.options),
            ]
        elif isinstance(body, HomeScene):
            lines = list(map(describe.nearby, body.tables)) or [
                tr(Text("No tables nearby so far."))
            ]
        elif isinstance(body, GameScene):
            lines = describe.hand(body) if word == "hand" else describe.table(body)
        elif isinstance(body, LobbyScene) and word != "hand":
            notes = (note.text for note in body.footnotes)
            lines = [*describe.lobby_seats(body), *notes, *describe.proposal(body.proposal)]
        self._say(*(lines or [tr(Text("There is nothing to show yet."))]))


def _by_label(line: str, offers: Sequence[Offer]) -> Offer | None:
    named = (offer for offer in offers if offer.kind is not Kind.CARD)
    return next((offer for offer in named if fold(offer.label) == fold(line)), None)
