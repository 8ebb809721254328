"""The two verifiers agree on resealed files, and on games with rare endings."""

import random
from collections import Counter

import pytest
from msgpack import packb, unpackb

from p2p_durak.rules import PASS, TAKE
from p2p_durak.table.log.record import sealed
from p2p_durak.table.wire.encoding import pack, replace, unframed
from scripts.vectors.cast import ANNA
from scripts.vectors.raising import Bout
from scripts.vectors.records import resealed as rewritten
from scripts.vectors.table import Table, is_dealt, opened
from tests.protocol.readers import by_the_game, by_the_second, next_by_the_game, next_by_the_second
from tests.protocol.toy_group import use_toy_group

REASONS = ("cards", "draw", "resigned", "cheated", "abandoned")


@pytest.fixture(autouse=True)
def toy_group(monkeypatch):
    use_toy_group(monkeypatch)


def undealt(version):
    """Each table stops before its first shuffle, so that its file is quick to check."""
    yield Table(0, 4, version=version).file(1)
    yield Table(1, 3, bots={2: 1}, version=version).file(0, 1)
    yield Table(2, 6, "deck=36 teams=threes", version=version).file()
    for seat in range(3):
        yield Table(3, 4, bots={1: 0}, version=version).resign(seat).file()
        yield Table(4, 3, version=version).resign(seat).file(0)
    t = Table(5, 4, version=version)
    yield t.hear(t.notice(t.due), t.sign(b"")).file()
    t = Table(6, 4, bots={3: 0}, version=version)
    yield t.hear(t.sign(b"", 3)).file(1)


def played_on(version):
    def dealt(seats, rules=""):
        return Table(7, seats, f"cut_trick=off {rules}", version=version).run(is_dealt)

    yield dealt(3).without(2).file()
    yield dealt(3).without(2).resign().file()
    yield dealt(4).without(1, heirs={1: 3}).file(0, 1)
    t = dealt(4, "teams=off").resign()
    t.without(t.log.resigner)
    yield t.without(t.due).file()
    t = dealt(3)
    t.hear(t.sign(b""))
    yield t.without(t.due).file()


def yielded(version):
    """In version 1 each yield is evidence, so nothing follows it."""
    t = Bout(3, version=version)
    yield t.file()
    yield t.write(t.yielding(t.attacker, by=t.due)).without(t.due).file()
    t = Bout(3, version=version)
    yield t.yield_to(t.attacker).file(t.attacker)
    if version == 1:
        return
    yield t.play(PASS).yield_to(t.helper).resign().file()
    yield t.without(t.helper).run(is_dealt).play(TAKE).file()
    t = Bout(4)
    yield t.yield_to(t.attacker).hear(t.notice(t.attacker, heir=t.helper)).file(t.helper)
    yield t.yield_to(t.helper).file()


def odd_seats(seats, rng):
    seat = rng.randrange(5)
    return rng.choice(
        [[], seats[::-1], seats[1:], seats + seats[-1:], [seat], sorted({*seats, seat})]
    )


def resealed(data, rng):
    """With one to three changes to the cover, the losses, the marks and the format."""
    format_ = int(data[15:16])
    cover, *frames = map(unpackb, unframed(data[17:-64]))
    losses = frames.pop(0) if format_ > 1 else [[], []]
    places = [(cover, 3), (cover, 4), (losses, 0), (losses, 1)]
    places += [(frame, 1) for frame in frames if frame[0] == "went-on"] * 3
    for _ in range(rng.choice([1, 1, 2, 3])):
        match rng.randrange(8):
            case 0:
                cover[2] = rng.choice(REASONS)
            case 1:
                cover[6] = rng.choice([None, *range(5)])
            case 2:
                format_ = rng.randint(1, 3)
            case 3:  # a forger's other walker, with the fields that might follow from it
                seat = rng.randrange(4)
                losses[0], cover[6] = [seat], seat
                losses[1] = rng.choice(
                    [[seat], sorted({*losses[1], seat}), [seat % 2, seat % 2 + 2]]
                )
            case _:
                message, field = rng.choice(places)
                message[field] = odd_seats(message[field], rng)
    return sealed([*map(packb, [cover, losses][:format_] + frames)], ANNA, format_)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("files", "times"), [(undealt, 20), (played_on, 12), (yielded, 20)])
def test_they_agree_on_resealed_files(files, times, version):
    rng, exits = random.Random(version), Counter()
    for data in files(version):
        assert by_the_game(data)["exit"] < 2
        for odd in sorted({data, *(resealed(data, rng) for _ in range(times))}):
            found = by_the_game(odd)
            assert found == by_the_second(odd), odd.hex()
            exits[found["exit"]] += odd != data
    assert all(exits[code] for code in (0, 1, 2))


def next_by_both(table):
    first = table.log.roster.first
    given = (table.file(), pack(first.charter), pack(first.players))
    return [unpackb(follow(*given))[-2:] for follow in (next_by_the_game, next_by_the_second)]


@pytest.mark.parametrize(("version", "lost"), [(1, [0, 2]), (2, [1])])
def test_a_resignation_behind_a_waiting_hand_over_is_the_heirs_from_version_2(version, lost):
    t = Table(0, 4, bots={2: 1}, version=version)
    data = t.hear(t.notice(0, heir=2)).resign(0).file()
    assert by_the_game(data)["lost"] == lost
    assert by_the_game(data) == by_the_second(data)


def test_late_evidence_is_a_loss_in_its_own_chain():
    t = Table(0, 3).run(is_dealt)
    late = t.sign(b"", 2)
    assert next_by_both(t.without(1).hear(late)) == [[1, [1]]] * 2


def test_in_version_1_an_entry_after_a_fork_is_a_loss_in_an_earlier_chain():
    t = Table(0, 3, version=1).run(is_dealt)
    forker, rival = t.due, t.sign(b"")
    t.hear(t.sign(pack(t.body())))
    junk = t.sign(b"")
    data = t.hear(junk, rival).without(forker).file()
    assert by_the_second(data)["lost"] == sorted({forker, t.log.roster.keys.index(junk.key)})
    assert by_the_game(data) == by_the_second(data)


def test_a_walker_is_a_seat_that_has_not_yet_counted_as_one():
    t = Table(0, 3).run(is_dealt).resign()
    t.without(t.log.resigner).hear(t.sign(b""))
    data = rewritten(t.file(), mark=(1,), walked_out=(1,))
    assert by_the_second(data)["walked_out"] == [1]
    assert by_the_game(data) == by_the_second(data)


def test_a_charter_for_one_player_is_damage():
    t = Table(0, 2)
    first = t.log.roster.first
    opening = opened(replace(first, charter=replace(first.charter, players=1)))
    cover, losses, _ = unframed(t.file()[17:-64])
    data = sealed([cover, losses, pack(opening)], ANNA)
    assert by_the_game(data) == by_the_second(data) == {"exit": 2}
