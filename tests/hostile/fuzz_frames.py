"""A seated player and some strangers send mangled frames to live, honest peers."""

import contextlib

import msgpack
from msgspec.structs import replace

from p2p_durak.rules import BadRules, Options
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Resign
from p2p_durak.table.api.views import Terms
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record
from p2p_durak.table.log.series import next_first
from p2p_durak.table.peer.io import LinkDown, LinkUp, Received
from p2p_durak.table.wire import handshake
from p2p_durak.table.wire.continuation import PURPOSE, Agreement, Continuation
from p2p_durak.table.wire.encoding import Garbled, pack, unpack
from p2p_durak.table.wire.entries import (
    Acceptance,
    Clash,
    DeckOffer,
    Done,
    Handover,
    Heir,
    Notice,
    Raise,
    StopWaiting,
    Yield,
)
from p2p_durak.table.wire.frames import Ask, Bye, Consent, Gathering, Say, Suggest
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.table.wire.statements import (
    Agree,
    Decline,
    GaveUp,
    Lapse,
    LetIn,
    Nudge,
    Statement,
    Stay,
    state,
)
from p2p_durak.ui.text.narrate import narrate
from scripts.sim.world import World
from tests.cheats.bench import NAMES, STRANGER, agreement_on, next_entry, require, signed_bytes
from tests.hostile import mangle

_GUEST_LINK = -1


def frames(rng):
    yield from _handshakes(rng)
    world, seats = World(rng.randrange(3)), rng.choice([2, 3, 4])
    world.throwing = 0.5
    options = Options(deck=24, teams=rng.choice(["off", "pairs"]) if seats == 4 else "off")
    world.open(NAMES[0], Terms("Fuzz", options, seats, grace=5))
    for name in NAMES[1:seats]:
        world.join(name)
    rogue = rng.choice(world.nodes)
    honest = [node for node in world.nodes if node is not rogue]
    _stall_after_a_bluff(rogue)
    world.run_for(rng.choice([0, 0.02, 0.6, 1, 2]))
    if rng.random() < 0.5:
        _end_early(rng, world)
    # A bad entry ends the game at once, so some rounds leave the log alone.
    purposes = rng.choice([[Purpose.LOBBY, Purpose.CHAT, Purpose.ASIDE]] * 2 + [list(Purpose)])
    for _ in range(150):
        victim = rng.choice(honest)
        if victim.peer is None or rogue.peer is None:
            break
        identity = rng.choice([rogue.identity] * 4 + [STRANGER])
        data, how = _frame(rng, world, rogue, identity, purposes)
        yield f"{how}: {_deliver(victim, identity, data)}"
        world.run_for(rng.choice([0, 0, 0, 0.002, 0.02]))
    world.run_for(rng.choice([0.1, 0.1, 0.1, 6]))
    for node in honest:
        _check(node, rogue)


def _stall_after_a_bluff(rogue):
    """Once yielded to with no card that fits, the rogue has no move, so its bot is not asked."""
    answer = rogue._answer

    def answer_if_able(out):
        out.prompts = tuple(p for p in out.prompts if p.is_early or p.view.legal)
        answer(out)

    rogue._answer = answer_if_able


def _end_early(rng, world):
    """Someone resigns, and the rest play on at once or are left with the question open."""
    for node in world.nodes:
        node.set_habits(Habits(play_on=rng.random() < 0.7))
    rng.choice(world.nodes).do(Resign())
    world.run_for(rng.choice([0, 0.1, 0.3]))


def _frame(rng, world, rogue, identity, purposes):
    pool = [node.key for node in world.nodes] + [rogue.presences.table]
    pool += [rogue.game.id, *rogue.game.log.heads[-3:]] if rogue.game else []
    if rng.random() < 0.25 and world.sent:
        overheard = rng.choice(world.sent)[2]
        if rng.random() < 0.2:
            return overheard, "replayed"
        return mangle.packed(rng, overheard, pool), "unsigned"
    if rogue.game and rng.random() < 0.1:
        return _continuation(rng, rogue.game, identity, pool), "continuation"
    if rng.random() < 0.3:
        payload = pack(rng.choice(_statements(rng, rogue, identity)))
        payload = mangle.packed(rng, payload, pool) if rng.random() < 0.6 else payload
        signature = identity.signature("statement", payload)
        return pack(Statement(identity.key, payload, signature)), "statement"
    drafts = [draft for draft in _drafts(rng, world, rogue, identity) if draft[0] in purposes]

    def signed():
        purpose, payload = rng.choice(drafts)
        payload = mangle.packed(rng, payload, pool) if rng.random() < 0.8 else payload
        return signed_bytes(identity, purpose, payload)

    if rng.random() < 0.1:
        others = [Bye(), *([rogue.game.roster.opening] if rogue.game else [])]
        frame = pack(rng.choice([Clash(signed(), signed()), *others]))
        return mangle.packed(rng, frame, pool) if rng.random() < 0.5 else frame, "other"
    return pack(signed()), "signed"


def _drafts(rng, world, rogue, identity):
    """Plausible things for `identity` to sign just now."""
    table, serial, mine = (
        rogue.presences.table,
        rogue.peer._network.heartbeat.next_serial(),
        rogue.presences.mine,
    )
    if mine is None:
        return [(Purpose.CHAT, pack(Ask(table, serial)))]
    party = tuple(replace(p, key=identity.key, host=identity.key) for p in mine.party)
    presence = replace(mine, serial=serial, party=party)
    everyone = [node.party[0] for node in world.nodes if node.peer]
    players, charter = tuple(rng.choices(everyone, k=rng.randrange(5))), _charter(rng, rogue)
    last = rogue.game and rogue.game.log
    first = next_first(charter, last, players) if players and rng.random() < 0.7 else None
    listed = Gathering(charter, players, (), first)
    busy = replace(presence, gathering=listed, consent=Consent(table, (bytes(64),)), reseat=(1, 1))
    talk = [Say(table, serial, "hello"), Ask(table, serial), Suggest(table, serial, 40)]
    drafts = [(Purpose.LOBBY, p) for p in (presence, presence, presence, busy)]
    drafts += [(Purpose.CHAT, said) for said in talk]
    if game := rogue.game:
        log, seat = game.log, game.seat or 0
        after, other = log.holders[seat].after, rng.choice(game.roster.keys)
        hand = Raise(log.id, log.head, seat)
        yielded = Yield(rng.choice(log.seats), identity.signature(Purpose.ASIDE, pack(hand)))
        drafts += [
            (Purpose.ASIDE, hand),
            (Purpose.ASIDE, Done(log.id, log.length, seat)),
            (Purpose.ENTRY, next_entry(log, seat, yielded)),
            (Purpose.ASIDE, StopWaiting(log.id, log.head)),
            (Purpose.ASIDE, Acceptance(log.id, seat, after)),
            (Purpose.ASIDE, Handover(log.id, seat, after, other, bytes(112))),
            (Purpose.NOTICE, Notice(log.id, seat, after, Heir(other, bytes(64)))),
            (Purpose.ENTRY, next_entry(log, seat, DeckOffer(None))),
        ]
    own = [item for item in (game.log.items[-4:] if game else ()) if item.key == rogue.key]
    return [(p, pack(m)) for p, m in drafts] + [(item.purpose, item.payload) for item in own]


def _agreement(rng, game, key):
    """One that may well fit, and the part of it that `key` could offer."""
    log = rng.choice(game.chains).log
    gone = sorted(rng.sample(log.seats, rng.choice([1, 1, len(log.seats) - 1])))
    agreement = agreement_on(log, gone, length=rng.choice([log.length, rng.randint(1, log.length)]))
    own = tuple(stayer for stayer in agreement.stayers if stayer.key == key)
    return agreement, replace(agreement, stayers=own)


def _continuation(rng, game, identity, pool):
    """`identity` signs for every stayer, so the signatures hold only where its key is named."""
    agreement = rng.choice(_agreement(rng, game, identity.key))
    if rng.random() < 0.5:
        stayers = tuple(replace(stayer, key=identity.key) for stayer in agreement.stayers)
        agreement = replace(agreement, stayers=stayers)
    if rng.random() < 0.5:
        with contextlib.suppress(Garbled):
            agreement = unpack(mangle.packed(rng, pack(agreement), pool), Agreement)
    signature = identity.signature(PURPOSE, pack(agreement))
    frame = pack(Continuation(agreement, (signature,) * len(agreement.stayers)))
    return mangle.packed(rng, frame, pool) if rng.random() < 0.2 else frame


def _charter(rng, rogue):
    """The table's own, or one with other rules."""
    charter = rogue.presences.charter
    options = rng.choice([Options(), Options(deck=32, transfer="show", redeal="five")])
    return rng.choice([charter, charter.amended(options, rng.choice([0, 30]))])


def _statements(rng, rogue, identity):
    """One plausible statement of each kind that could be made just now."""
    table, serial = rogue.presences.table, rogue.peer._network.heartbeat.next_serial()
    said = [LetIn(table, STRANGER.key)]
    if game := rogue.game:
        log, (agreement, offer) = game.log, _agreement(rng, game, identity.key)
        gave_up = GaveUp(log.id, log.length, log.head, agreement.gone, None)
        said += [
            rng.choice([gave_up, replace(gave_up, cause=state(identity, gave_up))]),
            Nudge(log.id, log.head, serial),
            Stay(serial, offer),
            Agree(log.id, agreement.id, (identity.signature(PURPOSE, pack(agreement)),)),
            Decline(log.id),
            Lapse(log.id),
        ]
    return said


def _deliver(victim, identity, data):
    links = victim.relay.links
    number = next((n for n, link in links.items() if link.key == identity.key), None)
    if number is None:
        number = _GUEST_LINK
        victim.do(LinkDown(number))
        victim.do(LinkUp(number, identity.key, "elsewhere", False))
    victim.do(Received(number, data))
    return "link kept" if number in links else "link dropped"


def _check(node, rogue):
    for caught in node.events(events.Caught):
        require(caught.key == rogue.key, f"{node} blamed an honest player")
    for update in node.updates:
        lobby = update.view.lobby
        lines = [narrate(event, update.view) or "" for event in update.events]
        lines += [p.name + p.level + p.host + p.given for p in (lobby.seats if lobby else ())]
        require(all(map(mangle.is_text, lines)), f"unsafe text in {lines!a}")
    for data in node.records.values():
        told = [event for update in replay(read_record(data)) for event in update.events]
        blamed = {event.key for event in told if isinstance(event, events.Caught)}
        require(blamed <= {rogue.key}, f"{node}'s saved game blames an honest player")
    if node.peer:
        node.crash()
        node.resume()  # nothing that it heard has spoilt its journal


def _handshakes(rng):
    world = World()
    listener = world.open("Ann", Terms("Fuzz", Options(deck=24, swap="held")))
    table, nonce = world.charter.series, rng.randbytes(32)
    hello = handshake.hello(STRANGER, table, listener.key, nonce)
    for _ in range(15):
        try:
            greeting = mangle.packed(rng, handshake.greeting(nonce, world.charter))
            terms = handshake.read_greeting(greeting)[1].terms()
            require(mangle.is_text(terms.name), "unsafe table name")
            yield "greeting: read"
        except (Garbled, BadRules):
            yield "greeting: refused"
        data = mangle.packed(rng, hello, [table, nonce, listener.key])
        if rng.random() < 0.5:
            payload = mangle.packed(rng, msgpack.unpackb(hello)[3], [table, nonce, listener.key])
            data = pack(signed_bytes(STRANGER, rng.choice([Purpose.LINK, *Purpose]), payload))
        try:
            handshake.check_hello(data, table, listener.key, nonce)
            require(data == hello, "a false hello passed")
            yield "hello: unchanged"
        except Garbled:
            yield "hello: refused"
