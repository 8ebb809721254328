"""Ready-made phrases, which travel as numbers."""

from p2p_durak.table.api import events
from p2p_durak.table.api.commands import SayPhrase, SayText
from p2p_durak.table.api.phrases import PHRASES
from p2p_durak.table.peer.chat import BURST
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.frames import Phrase
from p2p_durak.table.wire.signing import Purpose
from tests.table.steps import refusal, seat_of


def test_a_phrase_arrives_as_one_and_shares_the_rate_of_chat(seated):
    world = seated(2)
    ann, bob = world.nodes
    ann.do(SayPhrase(3))
    for _ in range(BURST - 1):
        ann.do(SayText("Ouch!"))
    assert "too fast" in refusal(ann, SayPhrase(0))
    world.run_until(lambda: len(bob.events(events.Said)) == BURST, 1)
    for node in world.nodes:
        phrase, typed, *_ = node.events(events.Said)
        assert phrase == events.Said(seat_of(ann), "Ann", "Ouch!", PHRASES[3])
        assert typed.phrase is None


def test_an_unknown_number_is_not_sent_and_is_ignored_if_it_comes(seated):
    world = seated(2)
    ann, bob = world.nodes
    for number in (-1, len(PHRASES)):
        assert "no ready-made phrase" in refusal(ann, SayPhrase(number))
    (wire,) = ann.links.values()
    for number in (len(PHRASES), 0):
        talk = Phrase(ann.table, ann.peer._network.heartbeat.next_serial(), number)
        ann.send(wire, pack(ann.identity.sign(Purpose.CHAT, talk)))
    world.run_until(lambda: bob.events(events.Said), 1)
    assert [said.phrase for said in bob.events(events.Said)] == [PHRASES[0]]
    assert wire.number in bob.links
