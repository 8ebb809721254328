"""The player's commands: each goes to the part of the peer that it is for, or is refused."""

from typing import assert_never

from p2p_durak.table.api import commands
from p2p_durak.table.api.commands import Command, Habits
from p2p_durak.table.api.events import Closed
from p2p_durak.table.game import moves
from p2p_durak.table.game.author import Author
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.keys import Party
from p2p_durak.table.links.network import Network
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.lobby.wishes import Wishes
from p2p_durak.table.peer.chat import Chat
from p2p_durak.table.peer.phase import Phases
from p2p_durak.table.peer.receiver import Receiver
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.table.wire.statements import LetIn, state
from p2p_durak.words import Problem, Text


class CommandRouter:
    def __init__(
        self,
        phases: Phases,
        network: Network,
        receiver: Receiver,
        chat: Chat,
        author: Author,
        party: Party,
        wishes: Wishes,
        journal: JournalWriter,
    ) -> None:
        self._phases = phases
        self._network = network
        self._receiver = receiver
        self._chat = chat
        self._author = author
        self._party = party
        self._wishes = wishes
        self._journal = journal

    def obey(self, command: Command, habits: Habits) -> None:
        """Raises Problem if `command` can't be carried out."""
        if self._phases.leaving and not isinstance(command, commands.Leave | Habits):
            raise Problem(Text("You are leaving the table."))
        if self._network.door.is_shut and isinstance(
            command, commands.SayText | commands.SayPhrase
        ):
            raise Problem(Text("Nobody can hear you until you have been let in."))
        match command:
            case Habits():
                pass  # the peer keeps these itself
            case commands.Leave(trust):
                self._phases.start_leaving(Closed(), trust)
            case commands.Sit(wanted):
                self._sit(wanted)
            case (
                commands.SayText()
                | commands.SayPhrase()
                | commands.AskHelpers()
                | commands.SuggestCard()
            ):
                talk = self._chat.compose(
                    command, self._network.heartbeat.next_serial(), self._phases.game
                )
                self._receiver.hear_talk(self._party.identity.sign(Purpose.CHAT, talk), None)
            case commands.NudgeIdle():
                nudge = self._chat.compose_nudge(
                    self._in_game(), self._network.heartbeat.next_serial()
                )
                self._receiver.hear_statement(state(self._party.identity, nudge), None)
            case commands.AnswerKnock(key, welcome):
                self._let_in(key, welcome)
            case commands.ArmTrick(victim):
                if self._network.presences.terms.options.cut_trick == "off":
                    raise Problem(Text("This table plays without the cut trick."))
                self._author.arm_trick(victim)
            case commands.Play() | commands.SayDone() | commands.TakeBack():
                moves.obey(self._in_game(), command, habits)
            case commands.Rewind(length):
                self._phases.rewind(length)
            case commands.ChooseDealer() | commands.AnswerCut():
                self._author.write_decided(self._in_game(), command)
            case commands.Resign():
                self._in_game().resign()
            case commands.KeepWaiting():
                self._in_game().keep_waiting()
            case commands.VoteToStop():
                self._in_game().stop_waiting()
            case commands.PlayOn(agreed):
                self._play_on(agreed)
            case commands.Ready(proposal):
                if proposal != self._in_lobby().proposal:
                    raise Problem(
                        Text("The rules for the next game have just changed. Look again.")
                    )
                self._prefer_new_game()
                self._wishes.get_ready(self._in_lobby().candidates.charter)
            case commands.KeepRules():
                self._keep_rules()
            case (
                commands.Start() | commands.Propose() | commands.Reseat() | commands.AddBot()
                | commands.Dismiss()
            ):  # fmt: skip
                self._in_lobby().arrange(command, self._network.heartbeat.next_serial())
                if isinstance(command, commands.Start | commands.Propose):
                    self._prefer_new_game()
            case _:
                assert_never(command)

    def _play_on(self, agreed: bool) -> None:
        game, question = self._phases.game, self._phases.question
        if game and game.live:
            self._in_game().answer(agreed)
        elif question:
            question.answer(agreed)
        else:
            raise Problem(Text("There is no game that could go on."))

    def _keep_rules(self) -> None:
        lobby = self._in_lobby()
        if lobby.proposal is None or lobby.candidates.gatherer() == self._party.identity.key:
            raise Problem(Text("Nobody else has proposed other rules."))
        self._prefer_new_game()
        self._wishes.get_ready(self._network.presences.charter)

    def _prefer_new_game(self) -> None:
        if question := self._phases.question:
            question.prefer_new_game()

    def _in_game(self) -> Participant:
        participant = self._phases.participant
        if participant is None or not participant.game.live:
            raise Problem(Text("No game is being played."))
        return participant

    def _in_lobby(self) -> Lobby:
        if self._phases.lobby is None:
            raise Problem(Text("That can be done only between games."))
        return self._phases.lobby

    def _sit(self, wanted: bool) -> None:
        saved = self._journal.saved
        if (
            not wanted
            and self._phases.game is None
            and saved.charter.opener == self._party.identity.key
        ):
            raise Problem(Text("The opener has a seat until the first game is over."))
        self._journal.set_sitting(wanted)
        lobby = self._phases.lobby
        charter = lobby.candidates.charter if lobby else self._network.presences.charter
        self._wishes.choose_to_stay(charter, in_play=lobby is None and saved.playing)

    def _let_in(self, key: bytes, welcome: bool) -> None:
        if self._party.identity.key not in (player.key for player in self._phases.seated):
            raise Problem(Text("You have no seat at this table yet."))
        if all(presence.party[0].key != key for presence in self._network.door.knocking()):
            raise Problem(Text("That player is not at the door."))
        if not welcome:
            self._journal.refuse(key)
        elif not self._network.door.is_full:
            admission = state(self._party.identity, LetIn(self._network.presences.table, key))
            self._receiver.hear_statement(admission, None)
        else:
            raise Problem(Text("This table has let in as many people as it can. Open another."))
