"""Replays, and attempts to put words in an honest player's mouth. They prove nothing of anyone."""

from msgspec.structs import replace

from p2p_durak.deck.group import IDENTITY
from p2p_durak.table.api.views import Stage
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.entries import Clash, Notice, read_signed
from p2p_durak.table.wire.signing import Purpose, Signed
from tests.cheats.bench import STRANGER, next_entry, signed_bytes
from tests.cheats.tricks import due, trick

proves_nothing = trick(due(Stage.PLAY), None)


def victim(r):
    """An honest player, and their seat."""
    return r.others[0], r.game.roster.keys.index(r.others[0].key)


def theirs(r):
    return [item for item in r.log.items if item.key == victim(r)[0].key]


def libel(r):
    """An entry that would convict the victim, had they signed it."""
    return pack(next_entry(r.log, victim(r)[1], b"nonsense"))


@proves_nothing
def replays_an_honest_entry(r):
    return theirs(r)[0]


@proves_nothing
def replays_its_own_entry(r):
    return next(item for item in r.log.items if item.key == r.key)


@proves_nothing
def replays_an_honest_entry_of_another_game(r):
    entry = next_entry(r.log, victim(r)[1], b"nonsense", game=bytes(32))
    return victim(r)[0].identity.sign(Purpose.ENTRY, entry)


@proves_nothing
def replays_an_honest_resignation_of_another_game(r):
    node, seat = victim(r)
    notice = Notice(bytes(32), seat, r.log.holders[seat].after, None)
    return node.identity.sign(Purpose.NOTICE, notice)


@proves_nothing
def resigns_for_another_seat(r):
    seat = victim(r)[1]
    return r.identity.sign(Purpose.NOTICE, Notice(r.log.id, seat, r.log.holders[seat].after, None))


@proves_nothing
def forges_a_resignation(r):
    return replace(resigns_for_another_seat(r), key=victim(r)[0].key)


@proves_nothing
def moves_an_honest_signature_to_another_entry(r):
    return replace(theirs(r)[-1], payload=libel(r))


def passed_off(r, purpose):
    """Even a victim who signed these very bytes for another purpose is safe."""
    return replace(signed_bytes(victim(r)[0].identity, purpose, libel(r)), purpose=Purpose.ENTRY)


@proves_nothing
def passes_off_a_link_signature_as_an_entry(r):
    return passed_off(r, Purpose.LINK)


@proves_nothing
def passes_off_a_lobby_signature_as_an_entry(r):
    return passed_off(r, Purpose.LOBBY)


@proves_nothing
def passes_off_a_chat_signature_as_an_entry(r):
    return passed_off(r, Purpose.CHAT)


@proves_nothing
def sends_a_link_signature_as_it_is(r):
    return signed_bytes(victim(r)[0].identity, Purpose.LINK, libel(r))


@proves_nothing
def signs_for_a_seat_with_a_key_from_outside(r):
    return signed_bytes(STRANGER, Purpose.ENTRY, libel(r))


@proves_nothing
def signs_with_a_key_of_small_order(r):
    return Signed(Purpose.ENTRY, IDENTITY, libel(r), IDENTITY + bytes(32))


@proves_nothing
def calls_one_honest_entry_a_clash(r):
    return Clash(theirs(r)[0], theirs(r)[0])


@proves_nothing
def calls_two_honest_entries_a_clash(r):
    return Clash(*theirs(r)[:2])


@proves_nothing
def forges_half_of_a_clash(r):
    true = theirs(r)[0]
    return Clash(true, replace(true, payload=pack(replace(read_signed(true), body=b""))))


@proves_nothing
def signs_a_rival_to_an_honest_entry_itself(r):
    true = theirs(r)[0]
    return Clash(true, r.identity.sign(Purpose.ENTRY, replace(read_signed(true), body=b"")))
