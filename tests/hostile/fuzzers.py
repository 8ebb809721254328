"""One fuzzer for each parser. Each plays one round from `rng`, and yields what became of each case.

A round fails by raising: the parser let out an exception that is not its refusal, or let through
something that it must not.
"""

import contextlib
from functools import cache

from p2p_durak.net.txt_record import Advert, read_txt, tables, write_txt
from p2p_durak.rules import (
    PRESETS,
    Options,
    Verb,
    legal_moves,
    parse_move,
    parse_position,
    study,
    write_position,
)
from p2p_durak.rules.cards import CARDS
from p2p_durak.store.journal import new_journal, read_journal
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Listing, Stage, Terms
from p2p_durak.table.game.replay import replay
from p2p_durak.table.journal import read_notes
from p2p_durak.table.log.losses import own_outcome
from p2p_durak.table.log.record import Damaged, own_contents, read_record, sealed
from p2p_durak.table.peer.io import Tick
from p2p_durak.table.peer.peer import Peer
from p2p_durak.table.wire.encoding import Garbled, pack, unframed, unpack, unpack_any
from p2p_durak.table.wire.entries import Body, Choose, Claim, Clash, Cut, DeckOffer, Entry, MoveBody
from p2p_durak.table.wire.roster import Opening
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.ui.input import typed
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.words import Problem
from scripts.sim.world import EPOCH, World
from tests.cheats.bench import (
    STRANGER,
    house_moments,
    moment,
    moments,
    raised_moments,
    require,
    restock_moments,
    signed_bytes,
    snapshot,
)
from tests.hostile import mangle
from tests.hostile.fuzz_frames import frames

_CARDS = [str(card) for card in CARDS]
_HOUSE = Options(deck=32, transfer="show", limit="hand", after_take="off")


def entries(rng):
    """Mangled entries, notices and clashes, validly signed, anywhere in a game or a restock."""
    games = [moments(2), moments(4, duraks=(0, 2))]
    history = rng.choice([*games, *games, restock_moments(), restock_moments(True)])
    at = rng.randrange(min(rng.choice([16, 1000]), len(history) - 1))
    yield from _entries_at(rng, history, at)
    if rng.random() < 0.25:
        # Too few of a game's entries for chance to find them often.
        history, kind = house_moments(), rng.choice(["claim", "show"])
        claims = [n for n, bench in enumerate(history) if bench.replica.stage is Stage.CLAIM]
        at = rng.choice(claims) if kind == "claim" else len(history) - 2
        yield from (f"{kind}: {fate}" for fate in _entries_at(rng, history, at))
    if rng.random() < 0.25:
        history = raised_moments()
        at = rng.randrange(len(history) - 1)
        kind = "raiser" if at % 2 else "yield"
        yield from (f"{kind}: {fate}" for fate in _entries_at(rng, history, at))


def _entries_at(rng, history, at):
    before, true = history[at], history[-1].log.items[history[at].log.length - 1]
    pool = [*before.keys, *before.log.heads[-3:], *before.replica.deck.points[:8]]
    for _ in range(10):
        bench, seats = before.fork(), range(len(before.keys))
        due = before.keys.index(true.key)
        rogue = rng.choice([due] * 3 * len(seats) + [*seats])
        own = [item for item in bench.log.items if item.key == bench.keys[rogue]][-1:]
        notice = bench.notice(rogue, bench.acceptance(rogue, rng.choice(seats)))
        heard = []
        for _ in range(rng.choice([1, 1, 3])):
            if rng.random() < 0.5:
                body = mangle.packed(rng, unpack(true.payload, Entry).body, pool)
                # The rogue may just have handed its seat over, and can't sign with its heir's key.
                seat = before.log.due
                is_due = bench.log.due == seat and bench.log.holders[seat].key == bench.keys[rogue]
                message = bench.entry(body, None if is_due else rogue)
            else:
                model = rng.choice([true, true, notice, *own])
                payload = mangle.packed(rng, model.payload, pool)
                message = signed_bytes(bench.identities[rogue], model.purpose, payload)
            if rng.random() < 0.1:
                message = Clash(message, rng.choice([true, notice, *own]))
            heard.append(message)
            yield _judged(bench, message, true)
        require({key for key, _ in bench.log.charges} <= {bench.keys[rogue]}, "wrongly blamed")
        if rng.random() < 0.3:
            _agree(before, heard + rng.sample([true, notice, *_accomplice(rng, before)], 3), rng)


def _accomplice(rng, bench):
    """What a second cheat might add: a notice, and false entries at any place so far."""
    log, seat = bench.log, rng.randrange(len(bench.keys))
    yield bench.notice(seat)
    for index in rng.choices(range(max(1, log.length - 4), log.length + 1), k=3):
        after = rng.choice([log.id, log.holders[seat].after, rng.randbytes(32)])
        yield bench.entry(b"", seat, index=index, previous=log.heads[index - 1], after=after)


def _agree(start, messages, rng):
    """Two peers hear `messages` in different orders, then swap notes. Each saves the game."""
    peers = start.fork(), start.fork()
    for bench in peers:
        _hear_all(bench.log, rng.sample(messages, len(messages)))
    for bench, other in (peers, peers[::-1]) * 2:
        _hear_all(bench.log, own_contents(other.log)[start.log.length - 1 :])
    one, other = (bench.log.outcome() for bench in peers)
    require(one == other, f"{one} against {other}")
    if one and start.log.length < 16:
        *_, last = replay(read_record(peers[0].saved()))
        require(
            last.view.game.outcome == own_outcome(peers[0].log, None),
            "the saved game has another result",
        )


def _hear_all(log, messages):
    for message in messages:
        with contextlib.suppress(Garbled):
            log.hear(unpack_any(pack(message), Signed | Clash))
        while notice := log.due_notice():
            log.hear(notice)


def _judged(bench, message, true):
    before = bench.fork()
    try:
        told = bench.log.hear(unpack_any(pack(message), Signed | Clash))
    except Garbled:
        told = "garbled"
    if bench.log.length == before.log.length:
        require(
            snapshot(bench.replica) == snapshot(before.replica), "a refusal changed the replica"
        )
        charged = bench.log.charges != before.log.charges
        return (
            "convicted" if charged else "garbled" if told == "garbled" else "no effect on the log"
        )
    if message.purpose is Purpose.ENTRY and message != true:
        body = unpack_any(unpack(message.payload, Entry).body, Body)
        if isinstance(body, MoveBody):
            legal = before.game.seat_view(before.log.due).legal
            played = (body.verb, sorted(body.cards))
            require(played in [(m.verb, sorted(m.cards)) for m in legal], "a false move counted")
        elif isinstance(body, Claim):
            require(body == Claim((), ()), "an altered claim passed")
        else:
            require(isinstance(body, Choose | DeckOffer | Cut), "an altered proof passed")
    return "logged"


def files(rng):
    """Saved games and journals: plain damage, and changes with the checksums made good."""
    yield from _saved_games(rng)
    yield from _journals(rng)


def _saved_games(rng):
    history = moments(2)[: rng.choice([4, 20, 200])] if rng.random() < 0.8 else restock_moments()
    bench = rng.choice(history if rng.random() < 0.85 else raised_moments()).fork()
    rogue = rng.randrange(2)
    if rng.random() < 0.3:
        bench.log.hear(rng.choice([bench.entry(b"junk", rogue), bench.notice(rogue)]))
    data = bench.saved()
    parts = list(unframed(data[data.index(b"\n") + 1 : -64]))
    version = read_record(data).version
    for _ in range(4):
        damaged = mangle.raw(rng, data)
        require(damaged == data or _blamed(damaged) is None, "damage went unnoticed")
        yield "saved game, damaged"
        changed = _rearranged(rng, parts, bench.identities[rogue], bench.keys + bench.log.heads)
        blamed = _blamed(sealed(changed, bench.identities[0], version))
        require((blamed or set()) <= {rogue}, "a saved game blames an honest player")
        yield f"saved game, signed again: {'refused' if blamed is None else 'read'}"


def _rearranged(rng, parts, rogue, pool):
    """`parts` with one dropped, repeated, moved or changed; signed again if it is `rogue`'s."""
    parts, at = list(parts), rng.choice([0, 1, -1, rng.randrange(len(parts))]) % len(parts)
    if rng.random() < 0.2:
        part = parts.pop(at)
        for _ in range(rng.randrange(3)):
            parts.insert(rng.randint(0, len(parts)), part)
        return parts
    try:
        part = unpack_any(parts[at], Signed | Opening)
    except Garbled:
        part = None
    if isinstance(part, Signed) and part.key == rogue.key:
        parts[at] = pack(signed_bytes(rogue, part.purpose, mangle.packed(rng, part.payload, pool)))
    else:
        parts[at] = mangle.packed(rng, parts[at], pool)
    return parts


def _blamed(data):
    try:
        updates = list(replay(read_record(data)))
    except Problem as problem:
        require(isinstance(problem, Damaged) or "newer release" in str(problem), problem)
        return None
    told = [(event, update.view) for update in updates for event in update.events]
    require(all(mangle.is_text(narrate(*pair) or "") for pair in told), "unsafe text")
    return {event.seat for event, _ in told if isinstance(event, events.Caught)}


@cache
def _evening():
    """Ann's and Bob's nodes after a game, and her journal as it stood at times during it."""
    world = World()
    world.throwing = 0.5
    ann = world.open("Ann", Terms("Fuzz", Options(deck=24), 3), ["easy"])
    bob, disks = world.join("Bob"), []
    while not world.all_ended():
        world.run_for(0.1)
        disks.append(ann.disk)
    return ann, bob, list(dict.fromkeys(disks))


def _journals(rng):
    ann, bob, disks = _evening()
    disk = rng.choice(disks[: rng.choice([3, 8, 200])])
    notes = read_journal(disk)
    for _ in range(4):
        try:
            read = read_journal(mangle.raw(rng, disk))
            require(read == notes[: len(read)], "a damaged journal gave other notes")
            yield "journal, damaged: an unchanged prefix"
        except Garbled:
            yield "journal, damaged: refused"
        changed = _rearranged(rng, notes, bob.identity, [ann.key, bob.key])
        try:
            read = read_journal(new_journal(changed, bytes(16)))
            peer = Peer.resume(
                ann.identity,
                read_notes(read),
                rng.randbytes,
                0,
                EPOCH,
                habits=Habits(),
                records=(),
                away_for=0,
            )
        except Garbled:
            yield "journal, summed again: refused"
            continue
        told = [e for n in range(3) for u in peer.handle(Tick(), n).updates for e in u.events]
        require({e.key for e in told if isinstance(e, events.Caught)} <= {bob.key}, "self-blame")
        yield "journal, summed again: resumed"


def txt(rng):
    charter = moment(Stage.SHUFFLE).first.charter
    listing = Listing(charter.id, charter.terms(), ("Ann", "Борис"), False)
    true = write_txt(Advert(STRANGER.key, charter, listing, True))
    for _ in range(200):
        record = dict(true)
        for name in rng.choices([*true, b"c0", b"c0", b"c1", b"p5", b"x"], k=rng.randint(1, 3)):
            value = record.pop(name, None) or b"1"
            words = mangle.text(rng, value.decode("latin-1"), ["open", "playing", "1", "00"])
            values = [mangle.packed(rng, value)] * 4 + [words.encode(errors="surrogatepass"), None]
            if rng.random() < 0.9:
                record[name] = rng.choice(values)
        advert = read_txt(record, ())
        if isinstance(advert, Advert):
            names = [advert.listing.terms.name, *advert.listing.players]
            require(len(advert.key) == 32 and len(tables([advert])) == advert.seated, "bad advert")
        else:
            names = [advert.name] if advert else []
        require(all(mangle.is_text(name) and 0 < len(name) < 32 for name in names), "unsafe name")
        yield type(advert).__name__ if advert else "ignored"


_LINES = (
    "say good luck", "suggest 7s", "seat 2", "seat Bob 1", "bot hard", "dismiss 2", "dealer Ann",
    "trick Bob", "cut yes", "swap off", "je prends", "бью 9п 10п", "as de pique", "дама червей",
    "ten of hearts", "9♠ 9♦", "resign", "wait", "/leave", "yes", "10h", "99", "show 7h",
)  # fmt: skip


def moves(rng):
    """Lines as people type them and as programs send them, in the lobby and in play."""
    view = rng.choice(_evening()[0].updates).view
    turn = view.game.my_turn if view.game else None
    lines = [*_LINES, *([str(move) for move in turn.legal] * 4 if turn else _CARDS[-8:])]
    words = [*" ".join(_LINES).split(), *_CARDS, *Verb]
    for _ in range(100):
        line = mangle.text(rng, rng.choice(lines), words)
        for read in (lambda line: typed.read_line(line, view), parse_move):
            try:
                meant = read(line)
                require(mangle.is_text(getattr(meant, "text", "")), "unsafe chat")
                outcome = "understood"
            except Problem as problem:
                require(mangle.is_text(str(problem)), f"unsafe refusal of {line!a}")
                outcome = "refused"
            yield outcome


def positions(rng):
    for _ in range(50):
        options = rng.choice([*PRESETS.values(), Options(deck=52, swap="held", draw="off"), _HOUSE])
        cards = rng.sample(_CARDS[-options.deck :], options.deck)
        *hands, stock = (
            ",".join(cards.pop() for _ in range(min(rng.randrange(6), len(cards)))) or "-"
            for _ in range(rng.randint(3, 7))
        )
        trump = stock[-1].replace("-", "S")
        line = f"hands={'/'.join(hands)} trump={trump} stock={stock} lead={rng.randrange(2)}"
        line = mangle.text(rng, line, [*_CARDS, "hands=", "lead=", "stock=", "/", ",", "-"])
        try:
            state = parse_position(line, options)
        except Problem as problem:
            require(mangle.is_text(str(problem)), f"unsafe refusal of {line!a}")
            yield "refused"
            continue
        require(parse_position(write_position(state), options).hands == state.hands, line)
        for _ in range(12):
            if state.turn is not None:
                state = study(state, [rng.choice(legal_moves(state))])
        held = [card for hand in state.hands for card in hand.known]
        everywhere = [*held, *state.stock, *state.discard, *state.bout.cards]
        require(sorted(everywhere) == list(CARDS[-options.deck :]), f"cards went astray: {line}")
        yield "played on"


FUZZERS = {f.__name__: f for f in (frames, entries, files, txt, moves, positions)}
