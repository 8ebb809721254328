"""A typed line as a command, in any of the three languages.

People count seats from 1, here and wherever a seat's number is shown to them.
"""

from collections.abc import Sequence
from dataclasses import replace

from p2p_durak.levels import LEVELS
from p2p_durak.rules import Malformed, Move, Verb
from p2p_durak.table.api import commands
from p2p_durak.table.api.commands import Command, Habits
from p2p_durak.table.api.views import Person, Stage, TableView, fingerprint
from p2p_durak.ui.input.typed_cards import fold, readings
from p2p_durak.ui.input.typed_moves import moment, read_play, read_suggestion, which
from p2p_durak.ui.input.typed_rules import names_rules, read_proposal, withdrawal
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.words import MAX_CHAT, Problem, Text, printable

MAX_LINE = MAX_CHAT + 20  # so that chat which is too long is refused, not cut short


class Vocabulary:
    """Finds the English word for any of its synonyms and translations."""

    def __init__(self, **synonyms: str) -> None:
        self._meanings = {
            fold(word): name for name, words in synonyms.items() for word in (name, *words.split())
        }

    def meaning(self, word: str) -> str | None:
        return self._meanings.get(fold(word).strip(" .,:!"))


_WORDS = Vocabulary(
    attack="play lead throw add attaque attaquer joue jouer ajoute ajouter "
    "ход хожу ходить атака подкинуть подкидываю",
    beat="defend cover bats bat battre couvre couvrir бью бить побить крою крыть отбить",
    transfer="transfère transférer transfert перевод перевожу перевести",
    show="montre montrer показать показываю покажу проездной",
    take="prends prend prendre ramasse ramasser беру взять",
    stop="halte стоп хватит",
    say="chat dis dire сказать скажи чат",
    ask="demande demander спросить",
    suggest="propose proposer предложить предлагаю",
    withdraw="retirer retire отозвать отзываю",
    decline="décliner décline отклонить отклоняю",
    resign="concède concéder сдаюсь сдаться",
    leave="quit exit quitter partir выйти уйти выход",
    wait="attendre attends ждать жду",
    abandon="abandonner прервать",
    nudge="relancer relance поторопить",
    admit="admettre впустить",
    refuse="refuser отказать",
    start="commencer lancer начать старт",
    ready="agree prêt prête accepter готов готова согласен согласна",
    sit="asseoir s'asseoir s’asseoir сесть",
    watch="stand regarder смотреть",
    seat="place место",
    bot="robot бот",
    dismiss="kick renvoyer убрать",
    trick="piège ruse подвох уловка",
    cut="coupe couper снять",
    dealer="donneur сдаёт сдающий",
    swap="échange échanger обмен",
    redeal="redonne redonner пересдача",
    **{
        "pass": "done no-more passe passer fini c'est-tout пас бито всё",
        "play-on": "continue continuer доиграть доигрываем",
        "new-game": "new nouvelle nouvelle-partie новая новая-партия заново",
    },
)
_ANSWERS = Vocabulary(yes="y on oui o да д вкл", no="n off non нет н выкл")
_LEVELS = Vocabulary(easy="facile лёгкий", normal="moyen обычный", hard="fort difficile сильный")
_BARE: dict[str, Command] = {
    "ask": commands.AskHelpers(),
    "resign": commands.Resign(),
    "leave": commands.Leave(),
    "wait": commands.KeepWaiting(),
    "abandon": commands.VoteToStop(),
    "play-on": commands.PlayOn(),
    "new-game": commands.PlayOn(False),
    "nudge": commands.NudgeIdle(),
    "start": commands.Start(),
    "ready": commands.Ready(),
    "decline": commands.KeepRules(),
    "sit": commands.Sit(),
    "watch": commands.Sit(False),
}
_ASKED = Habits(ask=True)

PLAY_ON_OR_NOT = Text("Type play-on, or new-game.")
HELP = (
    Text("A card alone plays it: 7s, 10h, Qd, or 7s 7d for two at once."),
    Text("attack 7s, beat 7s 9s, transfer 7h, take, done, stop: the moves in full."),
    Text("show 7h: transfer by showing that trump, where the rules allow it."),
    Text("say TEXT: chat. ask: ask your helpers what they have. suggest 7s: answer that."),
    Text("start, ready, sit, watch: begin a game, or choose whether to play in the next."),
    Text("seat 2: change places. bot easy, bot normal, bot hard: add a bot. dismiss 2: remove."),
    Text("trick NAME, trick off: offer the cut when you next deal. cut yes, cut no: answer it."),
    Text("dealer NAME: choose who deals for your team. swap on, swap off: the six swap."),
    Text("redeal on, redeal off: whether to claim a new deal with five of a suit."),
    Text("propose perevodnoy, propose deck=52 clock=30: other rules. withdraw: take that back."),
    Text("decline: answer a proposal by being ready for the old rules only."),
    Text("wait, abandon: when a player stays away. resign: lose this game. leave: go."),
    Text("play-on: finish the game without a player who has gone. new-game: deal again instead."),
    Text("nudge: remind a slow player. leave bot: go, and trust a partner bot with your hand."),
    Text("admit NAME, refuse NAME: answer someone at the door of a private table."),
)


def read_line(text: str, view: TableView, habits: Habits = _ASKED) -> Command:
    """What the player means by `text`. `swap` and `redeal` answer with changed `habits`.

    A move that is understood comes back even if it is illegal or early: the table says why not.
    """
    line = printable(text, MAX_LINE).removeprefix("/")
    first, _, rest = line.partition(" ")
    if fold(first) in ("je", "я") and rest:
        first, _, rest = rest.partition(" ")
    if not line:
        raise Problem(Text("Type a card or a command, or help."))
    word = _WORDS.meaning(first)
    if (phrase := _WORDS.meaning("-".join(line.split()))) in ("play-on", "new-game", "pass"):
        word, rest = phrase, ""
    if word is None and (answer := yes_or_no(line)) is not None:
        if view.game and view.game.stage is Stage.CUT:
            return commands.AnswerCut(answer)
        if view.game and view.game.question and view.game.question.asked:
            raise Problem(PLAY_ON_OR_NOT)
        raise Problem(Text("Nothing is waiting for a yes or a no."))
    match word:
        case None:
            return read_play(None, line, view)
        case "attack" | "beat" | "transfer" | "show":
            return read_play(Verb(word), rest, view)
        case "say" if rest:
            return commands.SayText(rest)
        case "say":
            raise Problem(Text("Say what? For example: say good luck"))
        case "suggest" if names_rules(rest) or (view.lobby and not _names_cards(rest)):
            return read_proposal(rest, view)  # French and Russian have one verb for both
        case "withdraw" if not rest:
            return withdrawal(view)
        case "suggest":
            return commands.SuggestCard(read_suggestion(rest, view))
        case "seat":
            return _reseat(rest, view.people)
        case "bot":
            return commands.AddBot(read_level(rest))
        case "dismiss":
            return commands.Dismiss(_seat(rest, view.people))
        case "admit" | "refuse":
            return commands.AnswerKnock(_knocker(rest, view.knocking), welcome=word == "admit")
        case "leave" if _WORDS.meaning(rest) == "bot":
            return commands.Leave(trust=True)
        case "dealer":
            return commands.ChooseDealer(_seat(rest, view.people))
        case "trick":
            return commands.ArmTrick(_victim(rest, view.people))
        case "cut":
            return commands.AnswerCut(read_switch(rest, Text("Type cut yes or cut no.")))
        case "swap":
            return replace(habits, swap=read_switch(rest, Text("Type swap on or swap off.")))
        case "redeal":
            return replace(habits, redeal=read_switch(rest, Text("Type redeal on or redeal off.")))
    if rest:
        # "leave it to me" is chat that lost its `say`, and must not cost the game.
        raise Problem(Text("Type '{word}' alone, or put say before a message.", word=first))
    if word in _BARE:
        return _BARE[word]
    return commands.Play(Move(Verb(word)), moment(view))


def meaning(word: str) -> str | None:
    """The English for one of the words that `read_line` knows."""
    return _WORDS.meaning(word)


def yes_or_no(text: str) -> bool | None:
    answer = _ANSWERS.meaning(text)
    return None if answer is None else answer == "yes"


def read_level(text: str) -> str:
    level = _LEVELS.meaning(text or "normal")
    if level is None:
        names = ", ".join(level_name(name) for name in LEVELS)
        raise Problem(Text("A bot's level is one of: {names}.", names=names))
    return level


def read_switch(text: str, question: Text) -> bool:
    answer = yes_or_no(text)
    if answer is None:
        raise Problem(question)
    return answer


def _names_cards(text: str) -> bool:
    try:
        return bool(readings(text))
    except Malformed:
        return False


def _seat(text: str, people: Sequence[Person]) -> int:
    """A seat by its number, its player's name, or the start of that name."""
    seats = range(len(people))
    if text in [str(seat + 1) for seat in seats]:
        return int(text) - 1
    names = [fold(person.name) for person in people]
    found = (
        [seat for seat in seats if names[seat] == fold(text)]
        or [seat for seat in seats if text and names[seat].startswith(fold(text))]
        # A bot that is shown in another alphabet still answers to its own name.
        or [seat for seat in seats if text and fold(people[seat].given) == fold(text)]
    )
    if len(found) > 1:
        raise which(f"{seat + 1} ({people[seat].name})" for seat in found)
    if not found:
        raise Problem(Text("Name a player, or a seat from 1 to {last}.", last=max(len(people), 1)))
    return found[0]


def _knocker(text: str, knocking: Sequence[Person]) -> bytes:
    """By whole name or fingerprint. Part of a name could fit someone who has only just come."""
    if not knocking:
        raise Problem(Text("Nobody is at the door."))
    found = [p for p in knocking if text.replace(" ", "") == fingerprint(p.key).replace(" ", "")]
    found = found or [p for p in knocking if fold(text) in (fold(p.name), fold(p.given or p.name))]
    if len(found) != 1:
        choices = ", ".join(f"{p.name} ({fingerprint(p.key)})" for p in found or knocking)
        raise Problem(Text("Give the name or the fingerprint of one of: {names}.", names=choices))
    return found[0].key


def _reseat(text: str, people: Sequence[Person]) -> Command:
    """`seat 3` moves oneself; `seat Anna 3` moves Anna."""
    who, _, where = text.rpartition(" ")
    if not who or fold(text) in [fold(person.name) for person in people]:
        return commands.Reseat(_seat(text, people))
    return commands.Reseat(_seat(where, people), _seat(who, people))


def _victim(text: str, people: Sequence[Person]) -> bytes | None:
    if yes_or_no(text) is False and fold(text) not in [fold(person.name) for person in people]:
        return None
    return people[_seat(text, people)].key
