"""Commands that are typed at the home page, such as `solo 3 hard` or `join 2`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial

from p2p_durak.rules import nearest_preset, preset
from p2p_durak.table.api.views import Listing, Terms
from p2p_durak.ui.input.typed import Vocabulary, read_level
from p2p_durak.ui.present.context import Context, Opening
from p2p_durak.ui.present.preferences import LocalPlayer
from p2p_durak.ui.present.replay.replay import Replay
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.explain import brief, explain, presets
from p2p_durak.ui.text.results.saved_games import latest
from p2p_durak.words import MAX_NAME, Problem, Text, printable

_WORDS = Vocabulary(
    join="rejoindre войти",
    watch="regarder смотреть",
    open="host ouvrir открыть",
    private="privé privée закрытый",
    solo="соло",
    rules="règles правила",
    set="régler настроить",
    name="nom имя",
    language="lang langue язык",
    resume="reprendre продолжить",
    replay="revoir повтор",
)
START = Text("Type solo to play against a bot, open to open a table, learn for lessons, or help.")


@dataclass(frozen=True, slots=True)
class TypedAtHome:
    context: Context
    player: LocalPlayer
    go_to: Callable[[Opening], None]
    nearby: Mapping[str, Listing]  # by number
    gone: Collection[str]  # the numbers of tables that were nearby

    def obey(self, line: str) -> None:
        first, _, rest = printable(line).partition(" ")
        word, rest = ("join", first) if first.isdigit() else (_WORDS.meaning(first), rest)
        player, preferences, say = self.player, self.context.preferences, self.context.stack.say
        options = preferences.settings.options
        match word:
            case "join" | "watch":
                sits = word == "join"
                self.go_to(partial(player.join, self._target(rest), sit=sits, queue=sits))
            case "open" | "private":
                name = printable(rest, MAX_NAME) or player.name
                self.go_to(
                    partial(player.host, Terms(name, options, private=word == "private"), ())
                )
            case "solo":
                bots = self._bots(rest)
                self.go_to(partial(player.solo, Terms(player.name, options, len(bots) + 1), bots))
            case "rules" if not rest:
                say(*explain(options), *presets())
            case "rules" | "set":
                chosen = preset(rest) if word == "rules" else options.changed(rest.split() or [""])
                name, changes = nearest_preset(chosen)
                preferences.change({"rules": name, "set": tuple(changes)})
                say(Text("Rules for your tables: {rules}.", rules=brief(chosen)))
            case "name":
                if rest:
                    preferences.change({"name": printable(rest, MAX_NAME)})
                say(Text("Durak. You are {name}.", name=player.name))
            case "language" if rest:
                code = i18n.use(rest)  # refuses a language that there isn't
                preferences.change({"lang": "auto" if rest == "auto" else code})
                say(START)
            case "resume":
                self.go_to(player.resume)
            case "replay":
                self._replay(rest or "1")
            case _:
                say(START)

    def _target(self, text: str) -> Listing | str | None:
        if text in self.gone:
            raise Problem(Text("That table has gone. Type tables for those that are left."))
        return self.nearby.get(text) or text or None

    def _bots(self, text: str) -> list[str]:
        """`3 hard`, `hard` or nothing."""
        words, settings = text.split(), self.context.preferences.settings
        counts = [word for word in words if word.isdecimal()]
        level = " ".join(word for word in words if word not in counts)
        count = int(counts[0]) if counts else 1
        settings.options.check_seats(count + 1)
        return [read_level(level or settings.level)] * count

    def _replay(self, number: str) -> None:
        """By its place in the list of saved games, which has the latest first."""
        if not (number.isdecimal() and len(number) < 7 and int(number)):
            raise Problem(Text("That takes a number from 1 up, or nothing."))
        games = latest(self.player.home, int(number))
        if not games:
            raise Problem(Text("No saved games yet."))
        if len(games) < int(number):
            raise Problem(Text("There is no such game. Type games for the list."))
        Replay(self.context).begin(games[-1].path)
