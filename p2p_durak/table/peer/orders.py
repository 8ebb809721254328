"""Carrying out the player's commands, or saying why not."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from p2p_durak.table.api import commands
from p2p_durak.table.api.commands import Command, Habits
from p2p_durak.table.api.events import Closed
from p2p_durak.table.game import bodies
from p2p_durak.table.game.participant import Sitting
from p2p_durak.table.journal import BOT_NAMES, Bot
from p2p_durak.table.links.rate_limit import Allowance
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.peer.chat import BURST, RATE, attacker_of
from p2p_durak.table.wire.frames import Ask, Gathering, Say, Suggest, Talk
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.words import MAX_CHAT, Problem, Text, printable

if TYPE_CHECKING:
    from p2p_durak.table.peer.peer import Peer


@dataclass
class Wishes:
    """What the player has asked for that need not survive a crash."""

    habits: Habits = field(default_factory=Habits)
    ready: bool = True  # sitting down is being ready for one's first game
    patient: bool = False  # stays to wait for a seat at a full table
    victim: bytes | None = None
    reseat: tuple[int, int] | None = None
    breath: Allowance = field(default_factory=lambda: Allowance(RATE, BURST))


def obey(peer: "Peer", command: Command) -> None:
    if peer.departure and not isinstance(command, commands.Leave | Habits):
        raise Problem(Text("You are leaving the table."))
    match command:
        case Habits():
            peer.wishes.habits = command
        case commands.Leave():
            peer.leave(Closed())
        case commands.ArmTrick(victim):
            if peer.terms.options.cut_trick == "off":
                raise Problem(Text("This table plays without the cut trick."))
            peer.wishes.victim = victim
        case commands.Play() | commands.ChooseDealer() | commands.AnswerCut():
            sitting = _sitting(peer)
            sitting.write(*bodies.decided(sitting.game, command, peer.entropy))
        case commands.Say() | commands.Ask() | commands.Suggest():
            _talk(peer, command)
        case commands.Resign():
            sitting = _sitting(peer)
            if not set(sitting.at_stake()) & set(sitting.game.own()):
                raise Problem(Text("You have no hand to resign."))
            peer.books.change(resigned=True)
        case commands.KeepWaiting() | commands.StopWaiting():
            _wait(_sitting(peer), command)
        case commands.Sit(wanted):
            if not wanted and peer.game is None and peer.books.desk.charter.opener == peer.me:
                raise Problem(Text("The opener has a seat until the first game is over."))
            peer.books.change(sitting=wanted)
            peer.wishes.patient = True
            peer.wishes.ready = peer.lobby is not None or not peer.books.desk.playing
        case _:
            _arrange(peer, command)


def _sitting(peer: "Peer") -> Sitting:
    if peer.sitting is None or not peer.sitting.game.live:
        raise Problem(Text("No game is being played."))
    return peer.sitting


def _wait(sitting: Sitting, command: commands.KeepWaiting | commands.StopWaiting) -> None:
    waiting, seat = sitting.vigil.waiting(), sitting.game.seat
    if waiting is None:
        raise Problem(Text("Nobody is away."))
    if seat is None:
        raise Problem(Text("You have no seat in this game."))
    if seat in waiting.stopped:
        raise Problem(Text("You have already stopped waiting."))
    if isinstance(command, commands.KeepWaiting):
        sitting.vigil.keep_waiting()
    elif sitting.vigil.grace_is_over():
        sitting.stop_waiting()
    else:
        raise Problem(Text("The grace time is not over yet."))


def _talk(peer: "Peer", command: commands.Say | commands.Ask | commands.Suggest) -> None:
    table, serial = peer.room.table, peer.voice.next_serial()
    talk: Talk
    if isinstance(command, commands.Say):
        talk = Say(table, serial, printable(command.text, MAX_CHAT + 1))
        if not talk.text:
            raise Problem(Text("There is nothing to say."))
        if len(talk.text) > MAX_CHAT:
            raise Problem(
                Text("That is too long. The limit is {limit} characters.", limit=MAX_CHAT)
            )
    elif (game := _sitting(peer).game).seat is None:
        raise Problem(Text("You have no seat in this game."))
    elif isinstance(command, commands.Suggest):
        talk = Suggest(table, serial, int(command.card))
    elif attacker_of(game, peer.me) is None:
        raise Problem(Text("Only the attacker can ask the helpers."))
    else:
        talk = Ask(table, serial)
    if not peer.wishes.breath.take(peer.room.now):
        raise Problem(Text("That is too fast for the table. Wait a moment."))
    signed = peer.books.identity.sign(Purpose.CHAT, talk)
    if event := peer.ear.hear(signed, peer.game, peer.lobby):
        peer.relay.broadcast(signed)
        peer.emit([event])


def _arrange(peer: "Peer", command: Command) -> None:
    lobby = peer.lobby
    if lobby is None:
        raise Problem(Text("That can be done only between games."))
    if isinstance(command, commands.Ready):
        peer.wishes.ready = True
        return
    gathering = lobby.gathering()
    if gathering is None or peer.me not in (player.key for player in gathering.players):
        raise Problem(Text("You have no seat at this table yet."))
    bots = peer.books.desk.bots
    match command:
        case commands.Start():
            _as_gatherer(peer, lobby)
            if sum(p.host == peer.me or lobby.is_ready(p) for p in gathering.players) < 2:
                raise Problem(Text("A game needs at least two players who are ready."))
            peer.wishes.ready = peer.gatherer.starting = True
        case commands.Reseat(seat, None):
            peer.wishes.reseat = (peer.voice.next_serial(), _taken(gathering, seat))
        case commands.Reseat(seat, int(who)):
            _as_gatherer(peer, lobby)
            peer.gatherer.reseat(_taken(gathering, who), _taken(gathering, seat))
        case commands.AddBot(level):
            free = set(range(len(BOT_NAMES))) - {bot.number for bot in bots}
            if len(gathering.players) >= peer.terms.capacity or not free:
                raise Problem(Text("The table is full."))
            peer.books.change(bots=(*bots, Bot(min(free), level)))
        case commands.Dismiss(seat):
            player = gathering.players[_taken(gathering, seat)]
            if player.key == peer.me:
                raise Problem(Text("That is your own seat. To go, leave the table."))
            if player.host == peer.me:
                kept = (bot for bot in bots if peer.books.bot_key(bot) != player.key)
                peer.books.change(bots=tuple(kept))
            else:
                _as_gatherer(peer, lobby)
                peer.books.refuse(player.key)


def _as_gatherer(peer: "Peer", lobby: Lobby) -> None:
    if lobby.gatherer() != peer.me:
        raise Problem(Text("Only the player who is gathering the table can do that."))


def _taken(gathering: Gathering, seat: int) -> int:
    if not 0 <= seat < len(gathering.players):
        raise Problem(Text("Nobody is in that seat."))
    return seat
