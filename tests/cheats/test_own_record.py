"""Whom a game still needs, and what a saved game says of who lost it."""

import pytest
from msgspec.structs import replace

from p2p_durak.rules import Options
from p2p_durak.table.api.views import Stage, Terms
from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.log.record import Losses, read_record, sealed, write_record
from p2p_durak.table.wire.encoding import pack, unframed
from p2p_durak.table.wire.entries import Notice
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Purpose
from tests.cheats.bench import STRANGER, moment, moments
from tests.cheats.rogue import verify


def frames_of(data):
    return list(unframed(data[data.index(b"\n") + 1 : -64]))


def test_a_seat_that_has_resigned_or_a_game_that_is_over_needs_no_machine():
    bench = moment(Stage.PLAY, 4)
    seat = (bench.log.due + 1) % 4
    bench.log.hear(bench.notice(seat))
    assert bench.log.needed_machines() == set(bench.keys) - {bench.keys[seat]}
    assert moments(2)[-1].log.needed_machines() == set()


def test_a_hand_over_or_a_strangers_notice_is_no_loss_in_format_1():
    bench = moment(Stage.PLAY, 4, version=1)
    seat = (bench.log.due + 1) % 4
    bench.log.hear(bench.notice(seat, bench.acceptance(seat, by=(seat + 2) % 4)))
    data = write_record(bench.log, outcome_so_far(bench.log, ()), STRANGER, 0)
    assert data.startswith(b"p2p-durak game 1\n")
    foreign = STRANGER.sign(Purpose.NOTICE, Notice(bench.log.id, 0, bench.log.id, None))
    assert read_record(sealed([*frames_of(data), pack(foreign)], STRANGER, 1)).outcome.lost == ()


def test_only_an_abandoned_games_cover_names_a_seat_awaited(tmp_path):
    bench = moment(Stage.PLAY)
    bench.log.hear(bench.entry(b"nonsense"))
    record = read_record(write_record(bench.log, outcome_so_far(bench.log, (1,)), STRANGER, 0))
    assert (record.cover.awaited, record.outcome.walked_out) == (None, (1,))
    for version in 1, 2:
        finished = moments(2, version=version)[-1]
        record = read_record(finished.saved())
        frames = [pack(replace(record.cover, awaited=0)), *frames_of(finished.saved())[1:]]
        assert verify(tmp_path, finished.saved())[0] == 0
        assert verify(tmp_path, sealed(frames, finished.identities[0], record.version))[0] == 2


def test_a_game_of_protocol_2_cannot_hide_its_losses_in_an_earlier_format(tmp_path):
    bench = moments(2)[-1]
    cover, losses, *rest = frames_of(bench.saved())
    assert verify(tmp_path, sealed([cover, *rest], bench.identities[0], 1))[0] == 2
    assert verify(tmp_path, sealed([cover, losses, *rest], bench.identities[0], 2))[0] == 2


@pytest.mark.parametrize(("version", "lost"), [(1, (1,)), (2, (1, 3))])
def test_a_game_of_protocol_1_keeps_its_rule_for_a_walk_out(version, lost):
    assert outcome_so_far(moment(Stage.PLAY, 4, version=version).log, (1,)).lost == lost


def test_a_private_tables_charter_reads_back():
    terms = Terms("Ours", Options(deck=24), private=True)
    assert Charter.of(terms, STRANGER.key, bytes(32)).terms() == terms


@pytest.mark.parametrize(
    ("finished", "awaited", "walked_out", "lost"),
    [
        (True, None, (), "the winner"),
        (True, None, (), ()),
        (True, None, (0,), "the loser"),
        (False, 1, (1,), (0,)),
        (False, 1, (1,), ()),
        (False, 0, (1,), (1,)),
        (False, None, (1,), (1,)),
        (False, 1, (1, 1), (1,)),
        (False, 1, (1, 0), (0, 1)),
        (False, 0, (0, 1), (1, 0)),
    ],
)
def test_losses_that_the_entries_do_not_give_are_damage(
    tmp_path, finished, awaited, walked_out, lost
):
    bench = moments(2, draw="off")[-1] if finished else moment(Stage.PLAY)
    record = read_record(bench.saved())
    durak = record.outcome.durak
    named = {"the loser": durak, "the winner": tuple({0, 1} - set(durak))}
    parts = (replace(record.cover, awaited=awaited), Losses(walked_out, named.get(lost, lost)))
    frames = [*map(pack, (*parts, record.roster.opening)), *unframed(record.frames)]
    assert verify(tmp_path, bench.saved())[0] == 0
    assert verify(tmp_path, sealed(frames, bench.identities[0], 3))[0] == 2
