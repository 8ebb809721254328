"""Between games, this peer's part: what to list, what to sign, and which game to follow.

The gatherer lists who wants a seat and, when all are ready, proposes that list. Every machine on
it signs the first entry that follows from the list, and the gatherer puts the signatures together.
All of this travels in presences, so nothing is lost when a link is.
"""

from typing import assert_never

from p2p_durak.table.api.commands import AddBot, Dismiss, Reseat, Start
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.keys import BOT_NAMES, Bot, Party
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.candidates import Candidates
from p2p_durak.table.lobby.gatherer import Gatherer
from p2p_durak.table.lobby.wishes import Wishes
from p2p_durak.table.log.chain import Log
from p2p_durak.table.trace import Trace, who
from p2p_durak.table.wire.encoding import Garbled, pack, replace
from p2p_durak.table.wire.frames import Consent, Gathering, Presence, Wish
from p2p_durak.table.wire.roster import Opening, Roster, check_players
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.words import Problem, Text

_MOST_GAMES = 2**32  # leaves room to count on from any number that we follow


class Lobby:
    """For the one game after `last`."""

    def __init__(
        self,
        last: Log | None,
        party: Party,
        wishes: Wishes,
        journal: JournalWriter,
        presences: Presences,
        trace: Trace,
    ) -> None:
        self.candidates = Candidates(journal, presences, last, trace)
        self.opened_at = presences.now
        self._party = party
        self._wishes = wishes
        self._journal = journal
        self._presences = presences
        self._trace = trace
        self._gatherer = Gatherer(self.candidates, presences)  # used only while we gather
        self._stuck: tuple[bytes, float] | None = None

    def step(self, mine: Presence, eager: bool) -> tuple[Presence, Opening | None]:
        """Adds to our presence the list, if we gather, and our signatures, if one is proposed.

        Also returns the first entry, if we gather and all have signed it. If `eager`, a full
        table starts unasked.
        """
        gatherer = self.candidates.gatherer()
        self._trace.add_if_changed("gatherer", who(gatherer) if gatherer else "nobody")
        if gatherer == self._presences.me:
            mine = replace(mine, gathering=self._gatherer.gather(eager))
            self._presences.set_mine(mine)
        else:
            self._pass_over_idle_gatherer()
        gathering = self.candidates.gathering()
        if gathering is None:
            return mine, None
        self._drop_refused_bots()
        mine = replace(mine, consent=self._consent(gathering))
        self._trace_list(gathering, mine.consent)
        self._presences.set_mine(mine)
        return mine, self._gatherer.complete(gathering) if mine.gathering else None

    def is_next(self, roster: Roster) -> bool:
        """Whether a first entry that a neighbour sent begins this table's next game."""
        # Signatures are public, so a player who was dropped can complete a list that has lapsed.
        consent = self._presences.mine.consent if self._presences.mine else None
        if (consent and consent.game == roster.id) or self._should_follow(roster):
            return True
        game = f"game {roster.first.number} ({roster.id.hex()[:8]})"
        self._trace.add_if_changed("not following", f"{game}, which too few known players are in")
        return False

    def arrange(self, command: Start | Reseat | AddBot | Dismiss, serial: int) -> None:
        """Raises Problem if it can't be done. `serial` is a number that we have not used before."""
        gathering, me = self.candidates.gathering(), self._presences.me
        if gathering is None or me not in (player.key for player in gathering.players):
            raise Problem(Text("You have no seat at this table yet."))
        match command:
            case Start():
                self._start(gathering)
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

    def _start(self, gathering: Gathering) -> None:
        self._check_gathering()
        me = self._presences.me
        if sum(p.host == me or self.candidates.is_ready(p) for p in gathering.players) < 2:
            raise Problem(Text("A game needs at least two players who are ready."))
        self._wishes.get_ready()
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
            self._journal.refuse(player.key)
            self._trace.add(f"lobby: the player turned {who(player.key)} away")

    def _check_gathering(self) -> None:
        if self.candidates.gatherer() != self._presences.me:
            raise Problem(Text("Only the player who is gathering the table can do that."))

    def _trace_list(self, gathering: Gathering, consent: Consent | None) -> None:
        line = who(*(player.key for player in gathering.players))
        if gathering.proposed:
            signed = f"signed as game {consent.game.hex()[:8]}" if consent else "not signed"
            line += f"; proposed, and {signed} here"
        self._trace.add_if_changed("list", line)

    def _should_follow(self, roster: Roster) -> bool:
        """Whether a game that we did not sign is the table's next.

        Any two keys can sign a first entry, so we go by the players that we already know.
        """
        presences, last = self._presences, self.candidates.last
        hosts = last.roster.hosts if last else [self._journal.saved.charter.opener]
        guides = [p for key in hosts if key != presences.me and (p := presences.here(key))]
        if not guides and last is None:
            guides = [p for key in self._journal.saved.introducers if (p := presences.here(key))]
        naming = [presence.party[0].key for presence in guides if presence.game == roster.id]
        number = last.roster.first.number if last else 0
        if last and roster.first.number == number:
            # Two proposals were both signed in full, and neither was played out. Pick one.
            return bool(naming) and last.outcome() is None and roster.id > last.id
        agreed = self.candidates.gatherer() in naming or 2 * len(naming) > len(guides)
        if last and roster.first.number == number + 1:
            return agreed and roster.first.previous == last.id
        return agreed and number < roster.first.number < _MOST_GAMES

    def _pass_over_idle_gatherer(self) -> None:
        """Passes over a gatherer who is here, but starts nothing when everyone is ready."""
        gatherer, gathering = self.candidates.gatherer(), self.candidates.gathering()
        hosts = self.candidates.last.roster.hosts if self.candidates.last else []
        others = [self._presences.here(key) for key in hosts if key != gatherer]
        waiting = [p for p in others if p and p.wish is Wish.SIT]
        its = self._presences.here(gatherer) if gatherer else None
        if gatherer is None or not its or not waiting or not all(p.ready for p in waiting):
            self._stuck = None
        elif gathering and (not its.ready or any(p.host not in hosts for p in gathering.players)):
            self._stuck = None  # a person taking their time, or a newcomer holding them up
        elif self._stuck is None or self._stuck[0] != gatherer:
            self._stuck = (gatherer, self._presences.now)
        elif self._presences.now - self._stuck[1] > 3 * self.candidates.terms.grace:
            # An honest gatherer needs one grace time to drop the silent, and one for non-signers.
            self.candidates.leave_out(gatherer, "starts no game although everyone is ready")

    def _consent(self, gathering: Gathering) -> Consent | None:
        """Signs for our seats in a proposed list, if they are exactly as we offered them."""
        mine = [player for player in gathering.players if player.host == self._presences.me]
        if not gathering.proposed or not mine or not all(map(self.candidates.is_ready, mine)):
            return None
        if any(self.candidates.has_refused(player.key) for player in gathering.players):
            return None
        try:
            check_players(gathering.players, self.candidates.terms)
        except Garbled:
            return None
        first = self.candidates.first(gathering.players)
        return Consent(
            first.id,
            tuple(self._party.signers[p.key].signature(Purpose.FIRST, pack(first)) for p in mine),
        )


def _taken(gathering: Gathering, seat: int) -> int:
    if not 0 <= seat < len(gathering.players):
        raise Problem(Text("Nobody is in that seat."))
    return seat
