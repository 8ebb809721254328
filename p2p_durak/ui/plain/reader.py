"""Reads out what is new in each scene. Nothing is said twice unless the player asks."""

from collections.abc import Hashable, Sequence

from p2p_durak.ui.driver import Driver
from p2p_durak.ui.plain import describe
from p2p_durak.ui.plain.console import Console
from p2p_durak.ui.plain.numbers import Numbers
from p2p_durak.ui.present.home.typed import START
from p2p_durak.ui.present.offers import Kind, Offer, Sheet
from p2p_durak.ui.present.scenes import GameScene, HomeScene, LobbyScene, Scene
from p2p_durak.ui.text.i18n import card_names, tr
from p2p_durak.words import Text

_MOST_ROWS = 25
_STEPPING = Text(
    "Enter: next move. bout: to the end of the bout. Also: back, hand, table, review, end, quit."
)


class Reader:
    def __init__(self, driver: Driver, console: Console) -> None:
        self._driver, self._say, self._ring = driver, console.say, console.ring
        self.numbers = Numbers(driver.clock)
        self._said: dict[str, object] = {}  # by subject
        self._tables: dict[int, tuple[str, bool]] = {}  # by number: its name, and if it is playing
        self._rows: dict[str, set[str]] = {}  # of each sheet that is open

    def tell(self, is_last: bool = False) -> None:
        driver = self._driver
        scene, cues = driver.scene(), driver.presenter.take_cues()
        self._say(*(cue.line.text for cue in cues if cue.line))
        # A sheet that is only to be read needs no closing.
        while scene.sheets and [offer.id for offer in scene.sheets[-1].offers] == ["close"]:
            self._say(*describe.sheet_text(scene.sheets[-1]))
            driver.presenter.back(driver.clock())
            scene = driver.scene()
        if not (is_last or driver.ended.done()):
            self._tell_news(scene)
        if any(cue.line is None for cue in cues):
            self._ring()

    def repeat(self) -> None:
        """Has the question read out again, or the table if there is none."""
        scene = self._driver.scene()
        body = scene.place.body
        for subject in ("question", "sheet", "banner", "throws"):
            self._said.pop(subject, None)
        self._rows.clear()
        if isinstance(body, GameScene) and not (body.asking or body.banner.topic or scene.sheets):
            self._say(*describe.table(body))
        elif isinstance(body, LobbyScene):
            self._say(*describe.proposal(body.proposal))
        self._tell_news(scene, is_asked_for=True)

    def _is_news(self, subject: str, value: Hashable) -> bool:
        is_news = self._said.get(subject) != value
        self._said[subject] = value
        return is_news

    def _tell_news(self, scene: Scene, is_asked_for: bool = False) -> None:
        body = scene.place.body
        self._rows = {s.id: self._rows[s.id] for s in scene.sheets if s.id in self._rows}
        if scene.sheets:
            self._said.pop("question", None)
            self._tell_sheet(scene.sheets[-1])
            if self._is_news("alert", scene.place.alert) and scene.place.alert:
                self._say(scene.place.alert)
            return
        was_on_sheet = self._said.pop("sheet", None) is not None
        self._said["alert"] = scene.place.alert
        if self._is_news("place", isinstance(body, HomeScene)):
            self._arrive(scene)
        if isinstance(body, HomeScene):
            self._tell_tables(body)
        elif isinstance(body, LobbyScene):
            self._tell_lobby(body)
        elif isinstance(body, GameScene):
            self._tell_game(scene, body)
        self._ask(scene, is_asked_for or was_on_sheet)

    def _arrive(self, scene: Scene) -> None:
        self._tables, self._said = {}, {"place": self._said["place"]}
        if not isinstance(home := scene.place.body, HomeScene):
            self._say(Text("Type help for the commands, or menu for all that you can do."))
            return
        self._say(Text("Durak. You are {name}.", name=home.name))
        if resume := scene.offer("resume"):
            self._say(Text("{table} Type resume.", table=resume.label + "."))
        self._say(START)

    def _tell_sheet(self, sheet: Sheet) -> None:
        rows = [f"{n}) {describe.row(row)}" for n, row in enumerate(sheet.rows, 1)]
        buttons = self.numbers.list(
            () if sheet.typing else sheet.offers, sheet.id, is_asked_for=True
        )
        if not self._is_news("sheet", (sheet.id, sheet.lines, *rows)):
            return
        # On coming back to a form, only what has changed is read.
        before = self._rows.get(sheet.id)
        self._rows[sheet.id] = set(rows)
        self._say(*(describe.sheet_text(sheet) if before is None or not rows else [sheet.title]))
        self._say(*(row for row in rows[:_MOST_ROWS] if row not in (before or ())))
        if len(rows) > _MOST_ROWS:
            self._say(Text("The numbers go on to {count}.", count=len(rows)))
        self._say(buttons + "." if sheet.buttons else None)

    def _tell_tables(self, home: HomeScene) -> None:
        before, self._tables = self._tables, {t.number: (t.name, t.is_playing) for t in home.tables}
        # Reading a table out again for each player who sits down would drown the rest.
        news = (
            table for table in home.tables if before.get(table.number) != self._tables[table.number]
        )
        self._say(*map(describe.nearby, news))
        for number in before.keys() - self._tables.keys():
            self._say(Text("Table {name} has gone.", name=before[number][0]))
        if home.no_tables.tone == "bad" and self._is_news("no tables", home.no_tables):
            self._say(home.no_tables.text)

    def _tell_lobby(self, lobby: LobbyScene) -> None:
        seats = describe.lobby_seats(lobby)
        if self._is_news("seats", tuple(seats)):
            self._say(*seats)
        known = self._said.get("footnotes")
        self._say(
            *(n.text for n in lobby.footnotes if not isinstance(known, tuple) or n not in known)
        )
        self._said["footnotes"] = lobby.footnotes
        if self._is_news("banner", lobby.banner.topic):
            self._say(lobby.banner.line.text)

    def _tell_game(self, scene: Scene, game: GameScene) -> None:
        self._said.pop("seats", None)
        if self._is_news("stepping", game.timeline is not None) and game.timeline:
            self._say(_STEPPING)
        dealt = game.deal if game.piles else None
        if self._is_news("deal", dealt) and dealt and not game.asking:
            self._say(*describe.hand(game))
        if self._is_news("notice", scene.place.topic) and scene.place.notice:
            self._say(scene.place.notice.text)
        if self._is_news("banner", game.banner.topic) and game.banner.topic is not None:
            is_review = game.timeline is not None
            lines = [*describe.table(game), *describe.hand(game), game.coach]
            self._say(*(lines if is_review else [game.banner.line.text]))
        # Nobody waits for a throw out of turn, so there is no bell for it and no list.
        throws = tuple(card.card for card in game.hand or () if card.is_lit and game.throws_now)
        if self._is_news("throws", throws) and throws:
            self._say(Text("You may throw in now: {cards}.", cards=card_names(throws)))

    def _ask(self, scene: Scene, is_asked_for: bool) -> None:
        game = scene.place.body if isinstance(scene.place.body, GameScene) else None
        offers = _to_answer(scene.offers, game)
        topic = (*((o.id, o.meaning) for o in offers), game.bout if game and game.asking else ())
        if not self._is_news("question", topic):
            return
        choices = self.numbers.list(offers, topic, is_asked_for)
        if (
            game
            and game.asking
            and any(offer.move or offer.id in ("take", "done") for offer in offers)
        ):
            self._say(*describe.turn(game, choices))
        elif offers:
            self._say(tr(Text("You can choose: {choices}.", choices=choices)))


def _to_answer(offers: Sequence[Offer], game: GameScene | None) -> list[Offer]:
    """Most sets of cards are left out, since they would triple the list. They can be typed."""
    is_due = game is None or bool(game.asking)
    plays = [o for o in offers if o.move and (len(o.move.held) == 1 or o.kind is Kind.ANSWER)]
    answers = [o for o in offers if o.kind is Kind.ANSWER and not o.move]
    return [*plays, *answers] if is_due else [o for o in answers if o.id != "done"]
