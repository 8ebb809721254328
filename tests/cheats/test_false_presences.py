"""False presences and lists in the lobby, and false words of having given a game up."""

import pytest
from msgspec.structs import replace

from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.table.wire.statements import GaveUp, state

ELSEWHERE = bytes(32)


def in_lobby(seated):
    world = seated(3, players=0, dealt=False, levels=["easy"])
    world.run_for(1.5)
    return world.nodes


def with_party(presence, player=(), bot=()):
    person, own = presence.party
    return replace(presence, party=(replace(person, **dict(player)), replace(own, **dict(bot))))


def for_another_series(presence):
    charter = replace(presence.gathering.charter, nonce=ELSEWHERE)
    return replace(presence, gathering=replace(presence.gathering, charter=charter))


FALSE = {
    "another table": lambda presence: replace(presence, table=ELSEWHERE),
    "a list for another table": for_another_series,
    "somebody else": lambda presence: with_party(presence, player={"key": ELSEWHERE}),
    "a bot for a player": lambda presence: with_party(presence, player={"level": "easy"}),
    "a second person": lambda presence: with_party(presence, bot={"level": ""}),
    "another's bot": lambda presence: with_party(presence, bot={"host": ELSEWHERE}),
}


def test_a_presence_speaks_only_for_its_sender_at_this_table(seated):
    ann, bob, _ = in_lobby(seated)
    true = bob.presences.here(ann.key)

    def read(presence):
        return bob.presences.read(ann.identity.sign(Purpose.LOBBY, presence))

    assert read(with_party(true, bot={"name": "Rob"})).party[1].name == "Rob"
    for change in FALSE.values():
        with pytest.raises(Garbled):
            read(change(true))


def test_only_the_list_that_was_shown_is_signed_and_only_for_seats_as_they_were_offered(seated):
    ann, bob, cy = in_lobby(seated)
    signing, gathering = bob.lobby._signing, bob.presences.here(ann.key).gathering
    players = gathering.players
    first = signing.first(players)
    gathering = replace(gathering, first=first)
    assert signing.checked(gathering) == first and signing.consent(first)
    assert signing.checked(replace(gathering, players=players[::-1])) is None
    assert signing.consent(signing.first(tuple(p for p in players if p.key != bob.key))) is None
    renamed = tuple(replace(p, name="Fool") if p.key == bob.key else p for p in players)
    assert signing.consent(signing.first(renamed)) is None
    signing._candidates.has_refused = cy.key.__eq__
    assert signing.checked(gathering) is None


def test_a_word_of_giving_up_names_only_its_seats_and_counts_only_from_a_needed_machine(seated):
    ann, bob, cy = seated(3).nodes
    asides, log = ann.game.asides, ann.game.log
    said = GaveUp(log.id, log.length, log.head, (log.roster.keys.index(cy.key),), None)
    assert asides.hear_gave_up(state(bob.identity, said), said)
    assert (asides.named(), asides.fatal()[1]) == ({cy.key}, said)
    log.needed_machines = lambda: {ann.key, cy.key}
    assert asides.fatal() is None


def test_a_log_has_no_table_before_its_first_entry(seated):
    log = seated(2).nodes[0].game.log
    assert log.state_at(log.length) and log.state_at(0) is None
