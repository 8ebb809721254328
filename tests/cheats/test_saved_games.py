"""`verify` exits 0 for a sound game, 1 for evidence, and 2 for damage, which blames nobody."""

import pytest
from msgspec.structs import replace

from p2p_durak.table.api.views import Reason, Stage
from p2p_durak.table.log.record import Cover, Damaged, read_record, sealed
from p2p_durak.table.wire.encoding import pack, unframed, unpack
from p2p_durak.table.wire.entries import Clash, DeckOffer
from p2p_durak.table.wire.roster import Opening
from p2p_durak.table.wire.signing import Signed
from tests.cheats.bench import STRANGER, Bench, moment, moments, opening
from tests.cheats.rogue import verify


def parts_of(data):
    return list(unframed(data[data.index(b"\n") + 1 : -64]))


def is_damaged(folder, data):
    code, report = verify(folder, data)
    return code == 2 and not any(name in str(report) for name in ("Ann", "Bob", "evidence"))


def with_evidence():
    bench = Bench()
    bench.step()
    bench.log.hear(bench.entry(b"nonsense"))
    return bench.saved()


def test_a_whole_game_and_an_abandoned_one_are_sound(tmp_path):
    for bench, reasons in (moments(2)[-1], ("cards", "draw")), (moment(Stage.CUT), ("abandoned",)):
        code, report = verify(tmp_path, bench.saved())
        assert (code, report["evidence"], report["head"]) == (0, [], bench.log.head.hex())
        assert report["reason"] in reasons


def test_damage_to_any_byte_is_noticed_and_blames_nobody(tmp_path):
    data = with_evidence()
    assert verify(tmp_path, data)[0] == 1
    for at in range(len(data)):
        damaged = data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
        with pytest.raises(Damaged):
            read_record(damaged)
        if at % 401 == 0:
            assert is_damaged(tmp_path, damaged)


def test_a_file_cut_short_or_added_to_is_damaged(tmp_path):
    data = with_evidence()
    for length in [*range(300), *range(300, len(data), 37), *range(len(data) - 100, len(data))]:
        with pytest.raises(Damaged):
            read_record(data[:length])
    for other in b"", data[:-1], data + b"\0", data * 2:
        assert is_damaged(tmp_path, other)


def test_another_format_is_told_from_another_version():
    with pytest.raises(Damaged, match="not a saved game"):
        read_record(b"\x89PNG" + bytes(200))
    with pytest.raises(Damaged, match="newer"):
        read_record(with_evidence().replace(b"game 3\n", b"game 4\n", 1))


@pytest.mark.parametrize("rule", ["jokers=on", "deck=60"])
def test_a_whole_game_under_unknown_rules_asks_for_a_newer_release(tmp_path, rule):
    bench = Bench()
    first = replace(bench.first, charter=replace(bench.first.charter, rules=(rule,)))
    cover, losses, *_ = parts_of(bench.saved())
    data = sealed([cover, losses, pack(opening(first, bench.identities))], bench.identities[0])
    code, report = verify(tmp_path, data)
    assert code == 2 and "newer release" in report["message"]
    assert "changed" not in report["message"]
    assert "changed" in verify(tmp_path, data[:-1] + bytes([data[-1] ^ 1]))[1]["message"]


def covered(parts, **changes):
    return [pack(replace(unpack(parts[0], Cover), **changes)), *parts[1:]]


def libel(part):
    signed = unpack(part, Signed)
    return replace(signed, payload=signed.payload[:-1] + bytes([signed.payload[-1] ^ 1]))


def unsigned(part):
    opening = unpack(part, Opening)
    return pack(replace(opening, signatures=(opening.signatures[0], bytes(64))))


EDITS = {
    "an entry changed": lambda p: [*p[:4], pack(libel(p[4]))],
    "an entry left out": lambda p: [*p[:3], *p[4:]],
    "the last entry left out": lambda p: p[:-1],
    "an entry repeated": lambda p: [*p, p[-1]],
    "two entries exchanged": lambda p: [*p[:3], p[4], p[3]],
    "a clash made up": lambda p: [*p, pack(Clash(unpack(p[4], Signed), libel(p[4])))],
    "an entry of another game": lambda p: [*p, pack(Bench(seed=1).entry(DeckOffer(None)))],
    "a seat's consent missing": lambda p: [*p[:2], unsigned(p[2]), *p[3:]],
    "no game": lambda p: p[:2],
    "a cover that says that Bob cheated": lambda p: covered(p, reason=Reason.CHEATED, durak=(1,)),
    "a cover that says that Bob lost": lambda p: covered(p, reason=Reason.CARDS, durak=(1,)),
    "a cover in another's name": lambda p: covered(p, saver=STRANGER.key),
}


@pytest.mark.parametrize("name", EDITS)
def test_the_saver_cannot_frame_a_player(name, tmp_path):
    bench = moment(Stage.OFFER)
    parts = parts_of(bench.saved())
    assert sealed(parts, bench.identities[0]) == bench.saved()
    assert is_damaged(tmp_path, sealed(EDITS[name](parts), bench.identities[0]))


@pytest.mark.parametrize("lie", [{"durak": (2,)}, {"out": (2,)}, {"awaited": 2}, {"when": 2**52}])
def test_an_impossible_cover_never_reaches_the_list_of_games(lie):
    bench = Bench()
    with pytest.raises(Damaged):
        read_record(sealed(covered(parts_of(bench.saved()), **lie), bench.identities[0]))


def test_evidence_stands_whatever_the_saver_adds_or_writes_on_the_cover(tmp_path):
    parts = covered(parts_of(with_evidence()), reason=Reason.CARDS, durak=(0,))
    code, report = verify(tmp_path, sealed([*parts, parts[-1]], Bench().identities[0]))
    assert (code, report["durak"]) == (1, [1])
