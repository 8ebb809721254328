"""Between games, this peer's part: what to list, what to sign, and which game to follow.

The gatherer lists who wants a seat and, when all are ready, publishes the first entry for that
list. Every machine on it signs if it works out the same, and the gatherer puts the signatures
together. All of this travels in presences, so nothing is lost when a link is.

The peer calls `step` as it settles after an input. It builds our presence again from the others'
latest ones, so a presence that is lost or repeated does no harm. The lobby ends in one of two ways:
`step` returns the signed first entry, if we gather, or `game_to_follow` finds one that has come
from another machine. `arrange` takes the player's commands, such as adding a bot.
"""

from collections.abc import Callable
from typing import assert_never

from p2p_durak.rules import Options
from p2p_durak.table.api.commands import AddBot, Dismiss, Propose, Reseat, Start
from p2p_durak.table.api.events import Event, Proposed
from p2p_durak.table.api.views import Terms
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.keys import BOT_NAMES, Bot, Party
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.candidates import Candidates
from p2p_durak.table.lobby.following import Following
from p2p_durak.table.lobby.gatherer import Gatherer
from p2p_durak.table.lobby.signing import Signing
from p2p_durak.table.lobby.wishes import Wishes
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.trace import Trace, who
from p2p_durak.table.wire.encoding import replace
from p2p_durak.table.wire.frames import Consent, Gathering, Presence
from p2p_durak.table.wire.roster import MAX_SECONDS, Charter, Opening, Roster
from p2p_durak.words import Problem, Text

BETWEEN_GAMES = 0.25  # for a program's `leave` to arrive before it is dealt in again


class Lobby:
    """The lobby before one game. A new one is made when that game ends."""

    def __init__(
        self,
        last: LocalGame | None,
        party: Party,
        wishes: Wishes,
        journal: JournalWriter,
        presences: Presences,
        lineage: Lineage,
        trace: Trace,
        emit: Callable[[list[Event]], None],
    ) -> None:
        outcome = last.outcome if last else None
        walked_out = [last.roster.keys[s] for s in outcome.walked_out] if last and outcome else []
        self.candidates = candidates = Candidates(
            journal, presences, last.roster if last else None, walked_out
        )
        self.kept_others_waiting = False
        self.is_disputed = False  # the gatherer's first entry is not one that we would sign
        self._signing = Signing(candidates, last, party)
        self._opened_at = presences.now
        self._proposal: Charter | None = None  # ours, for as long as we gather
        self._emit = emit
        self._party = party
        self._wishes = wishes
        self._journal = journal
        self._presences = presences
        self._lineage = lineage
        self._trace = trace
        self._following = Following(candidates, presences, lineage, journal.saved.introducers)
        self._gatherer = Gatherer(candidates, self._signing, presences)  # used while we gather

    @property
    def proposal(self) -> Terms | None:
        return self.candidates.terms if self.candidates.is_amended else None

    def step(self, presence: Callable[[], Presence], eager: bool) -> Opening | None:
        """Sets our presence: `presence()`, with the list if we gather, and our signatures if asked.

        Returns the opening, if we gather and all have signed. If `eager`, the player is ready for
        anything, and a full table starts unasked.
        """
        candidates, presences = self.candidates, self._presences
        # Our presence is set after each change, since the parts read it as they do any other.
        presences.set_mine(presence())
        candidates.follow()
        gatherer = candidates.gatherer()
        self._trace.add_if_changed("gatherer", who(gatherer) if gatherer else "nobody")
        self._follow_charter(gathers=gatherer == presences.me)
        if eager and presences.now >= self._opened_at + BETWEEN_GAMES:
            self._wishes.get_ready(candidates.charter)
        presences.set_mine(mine := presence())
        self.kept_others_waiting |= not mine.ready and bool(candidates.ready_machines())
        if gatherer == presences.me:
            presences.set_mine(mine := replace(mine, gathering=self._gatherer.gather(eager)))
        gathering = candidates.gathering()
        first = self._signing.checked(gathering) if gathering else None
        self.is_disputed = bool(gathering and gathering.first and not first)
        if first:
            presences.set_mine(mine := replace(mine, consent=self._signing.consent(first)))
        candidates.wait_for(first)
        if gathering:
            self._drop_refused_bots()
            self._trace_list(gathering, mine.consent)
        return self._gatherer.complete(first) if first and mine.gathering else None

    def _follow_charter(self, gathers: bool) -> None:
        self._proposal = self._proposal if gathers else None
        gathering = self.candidates.gathering()
        proposed = self._proposal or (gathering and gathering.charter)
        if self.candidates.set_charter(proposed or self._presences.charter):
            self._emit([Proposed(self.proposal)])

    def game_to_follow(self) -> Roster | None:
        """A game that others have begun, if it is the table's next."""
        mine = self._presences.mine
        roster = self._signed_game() or self._following.choose(mine.consent if mine else None)
        if roster:
            self._trace.add(f"lobby: following game {roster.id.hex()[:8]}")
        elif ignored := sorted(game.hex()[:8] for game in self._following.named()):
            self._trace.add_if_changed("not following", ", ".join(ignored[:6]))
        return roster

    def _signed_game(self) -> Roster | None:
        """A game that we have signed and can still play."""
        mine = self._presences.mine
        if roster := self._lineage.get(mine.consent.game) if mine and mine.consent else None:
            return roster
        # Signatures are public, so someone who was turned away can complete a list that lapsed.
        for game, namers in self._following.named().items():
            roster = self._lineage.get(game)
            if (
                roster
                and set(namers) & set(roster.hosts)
                and not set(roster.keys) & set(self.candidates.refused)
                and self._party.is_seated(roster, self._journal.saved.next_seed)
            ):
                return roster
        return None

    def arrange(self, command: Start | Propose | Reseat | AddBot | Dismiss, serial: int) -> None:
        """Raises Problem if it can't be done. `serial` is a number that we have not used before."""
        gathering, me = self.candidates.gathering(), self._presences.me
        if gathering is None or me not in (player.key for player in gathering.players):
            raise Problem(Text("You have no seat at this table yet."))
        match command:
            case Start():
                self._start(gathering)
            case Propose(options, clock):
                self._propose(gathering, options, clock)
            case Reseat(seat, other) if other is not None:
                self._check_gathering()
                self._gatherer.reseat(_taken(gathering, other), _taken(gathering, seat))
            case Reseat(seat):
                self._wishes.ask_to_move(serial, _taken(gathering, seat))
            case AddBot(level):
                self._add_bot(gathering, level)
            case Dismiss(seat):
                self._dismiss(gathering, seat)
            case _:
                assert_never(command)
        self._gatherer.start_again()

    def _propose(self, gathering: Gathering, options: Options, clock: int) -> None:
        """To propose what is in force withdraws a proposal."""
        self._check_gathering()
        if not 0 <= clock <= MAX_SECONDS:
            raise Problem(Text("The grace time and the clock can be up to an hour."))
        charter, terms = self._presences.charter, self._presences.terms
        if (options, clock) != (terms.options, terms.clock):
            charter = charter.amended(options, clock)
            charter.terms().options.check_seats(max(2, len(gathering.players)))
        elif self.proposal is None:
            raise Problem(Text("Those are the rules already."))
        self._proposal = charter
        self._wishes.get_ready(charter)

    def _start(self, gathering: Gathering) -> None:
        self._check_gathering()
        me = self._presences.me
        if sum(p.host == me or self.candidates.is_ready(p) for p in gathering.players) < 2:
            raise Problem(Text("A game needs at least two players who are ready."))
        self._wishes.get_ready(self.candidates.charter)
        self._gatherer.start()

    def _add_bot(self, gathering: Gathering, level: str) -> None:
        bots = self._journal.saved.bots
        unused = set(range(len(BOT_NAMES))) - {bot.number for bot in bots}
        free = [number for number in unused if not self._is_refused(Bot(number, level))]
        if len(gathering.players) >= self.candidates.terms.capacity:
            raise Problem(Text("The table is full."))
        if not free:
            raise Problem(Text("Your other bots have been turned away from this table."))
        self._journal.set_bots((*bots, Bot(min(free), level)))

    def _drop_refused_bots(self) -> None:
        bots = self._journal.saved.bots
        self._journal.set_bots(tuple(bot for bot in bots if not self._is_refused(bot)))

    def _is_refused(self, bot: Bot) -> bool:
        return self.candidates.has_refused(self._party.bot_key(bot))

    def _dismiss(self, gathering: Gathering, seat: int) -> None:
        player, me = gathering.players[_taken(gathering, seat)], self._presences.me
        if player.key == me:
            raise Problem(Text("That is your own seat. To go, leave the table."))
        if player.host == me:
            bots = self._journal.saved.bots
            self._journal.set_bots(tuple(b for b in bots if self._party.bot_key(b) != player.key))
        else:
            self._check_gathering()
            if self._presences.here(player.host) is None:
                self._gatherer.free_place(player.host)  # it is only away, so it may come back
                return
            self._journal.refuse(player.key)
            self._trace.add(f"lobby: the player turned {who(player.key)} away")

    def _check_gathering(self) -> None:
        if self.candidates.gatherer() != self._presences.me:
            raise Problem(Text("Only the player who is gathering the table can do that."))

    def _trace_list(self, gathering: Gathering, consent: Consent | None) -> None:
        line = who(*(player.key for player in gathering.players))
        if gathering.first:
            signed = f"signed as game {consent.game.hex()[:8]}" if consent else "not signed"
            line += f"; {signed} here"
        self._trace.add_if_changed("list", line)


def _taken(gathering: Gathering, seat: int) -> int:
    if not 0 <= seat < len(gathering.players):
        raise Problem(Text("Nobody is in that seat."))
    return seat
