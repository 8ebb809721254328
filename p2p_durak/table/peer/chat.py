"""Table talk and nudges: signed, outside the log, and binding on nobody."""

import math
from typing import assert_never

from p2p_durak.rules import Card
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.phrases import PHRASES
from p2p_durak.table.api.views import Delay, fingerprint
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.links.rate_limit import RateLimit, RateLimits
from p2p_durak.table.wire.encoding import unpack_any
from p2p_durak.table.wire.frames import Ask, Phrase, Say, Suggest, Talk
from p2p_durak.table.wire.roster import Player, display_names
from p2p_durak.table.wire.signing import Signed
from p2p_durak.table.wire.statements import Nudge, Statement
from p2p_durak.words import MAX_CHAT, Problem, Text, printable

RATE, BURST = 1, 10
_RECENT = 10_000  # serials count milliseconds
_REMEMBERED = 1024
_BETWEEN_NUDGES = 5.0


class Chat:
    def __init__(self, presences: Presences) -> None:
        self._nudged_at: dict[bytes, tuple[int, float]] = {}  # each player's last serial, and when
        self._presences = presences
        self._heard: dict[bytes, None] = {}
        self._own_rate = RateLimit(RATE, BURST)
        self._rates = RateLimits(RATE, 2 * BURST)

    def compose(
        self,
        command: commands.SayText | commands.SayPhrase | commands.AskHelpers | commands.SuggestCard,
        serial: int,
        game: LocalGame | None,
    ) -> Talk:
        """The message for the player's `command`. Raises Problem if they may not send it."""
        table = self._presences.table
        talk: Talk
        match command:
            case commands.SayText(text):
                talk = Say(table, serial, _sayable(text))
            case commands.SayPhrase(number):
                if not 0 <= number < len(PHRASES):
                    raise Problem(Text("There is no ready-made phrase with that number."))
                talk = Phrase(table, serial, number)
            case commands.SuggestCard(card):
                _seated_in(game)
                talk = Suggest(table, serial, int(card))
            case commands.AskHelpers():
                if _attacker(_seated_in(game), self._presences.me) is None:
                    raise Problem(Text("Only the attacker can ask the helpers."))
                talk = Ask(table, serial)
            case _:
                assert_never(command)
        if not self._own_rate.take(self._presences.now):
            raise Problem(Text("That is too fast for the table. Wait a moment."))
        return talk

    def hear(
        self, signed: Signed, game: LocalGame | None, seated: tuple[Player, ...]
    ) -> events.Event | None:
        """None for talk that is old, repeated, too fast, unknown or not the speaker's to make."""
        talk: Talk = unpack_any(signed.payload, Talk)
        speaker = self._admit(signed, talk)
        if speaker is None:
            return None
        keys = game.roster.keys if game else ()
        seat = keys.index(signed.key) if signed.key in keys else None
        if isinstance(talk, Say):
            return events.Said(seat, name_of(speaker, seated), printable(talk.text))
        if isinstance(talk, Phrase):
            if talk.number >= len(PHRASES):
                return None
            phrase = PHRASES[talk.number]
            return events.Said(seat, name_of(speaker, seated), str(phrase), phrase)
        if game is None or seat is None or not game.live:
            return None
        match talk:
            case Ask():
                attacker = _attacker(game, signed.key)
                return None if attacker is None else events.Asked(attacker)
            case Suggest():
                return events.Suggested(seat, Card(talk.card))
            case _:
                assert_never(talk)

    def compose_nudge(self, participant: Participant, serial: int) -> Nudge:
        """Raises Problem unless a player who is here is holding the game up."""
        game, waiting = _seated_in(participant.game), participant.waiting()
        if waiting is None or waiting.why is not Delay.IDLE:
            raise Problem(Text("Nobody has been thinking for long enough to be nudged."))
        if self._presences.now < self._nudged_at.get(game.me, (0, -math.inf))[1] + _BETWEEN_NUDGES:
            raise Problem(Text("That is too fast for the table. Wait a moment."))
        return Nudge(game.id, game.log.head, serial)

    def hear_nudge(
        self, statement: Statement, nudge: Nudge, game: LocalGame | None
    ) -> events.Nudged | None:
        """None for a nudge that is old, repeated, too soon or not a player's."""
        if game is None or not game.live or (nudge.game, nudge.head) != (game.id, game.log.head):
            return None
        key, now, due = statement.key, self._presences.now, game.log.due
        serial, at = self._nudged_at.get(key, (-1, -math.inf))
        if (
            due is None
            or key not in game.log.machines
            or nudge.serial <= serial
            or now < at + _BETWEEN_NUDGES / 2
        ):
            return None
        statement.check()
        self._nudged_at = {k: last for k, last in self._nudged_at.items() if k in game.roster.hosts}
        self._nudged_at[key] = (nudge.serial, now)
        return events.Nudged(due, game.roster.keys.index(key))

    def _admit(self, signed: Signed, talk: Talk) -> Player | None:
        """The speaker, if `talk` is new, recent and within their rate."""
        presences = self._presences
        speaker = presences.last(signed.key)
        if speaker is None or talk.table != presences.table or signed.digest in self._heard:
            return None
        signed.check()
        if talk.serial < speaker.serial - _RECENT:
            return None
        if not self._rates.take(signed.key, presences.members | {presences.me}, presences.now):
            return None
        self._heard[signed.digest] = None
        if len(self._heard) > _REMEMBERED:
            del self._heard[next(iter(self._heard))]
        return speaker.party[0]


def name_of(speaker: Player, seated: tuple[Player, ...]) -> str:
    """Someone without a seat can't pass for a player, whatever they call themselves."""
    names = dict(zip((player.key for player in seated), display_names(seated), strict=True))
    return names.get(speaker.key) or f"[{fingerprint(speaker.key)[:4]}] {printable(speaker.name)}"


def _sayable(typed: str) -> str:
    text = printable(typed, MAX_CHAT + 1)
    if not text:
        raise Problem(Text("There is nothing to say."))
    if len(text) > MAX_CHAT:
        raise Problem(Text("That is too long. The limit is {limit} characters.", limit=MAX_CHAT))
    return text


def _seated_in(game: LocalGame | None) -> LocalGame:
    if game is None or not game.live:
        raise Problem(Text("No game is being played."))
    if game.seat is None:
        raise Problem(Text("You have no seat in this game."))
    return game


def _attacker(game: LocalGame, key: bytes) -> int | None:
    """The attacker's seat, if `key` plays it."""
    state = game.log.replica.state
    return state.bout.attacker if state and game.log.key_for(state.bout.attacker) == key else None
