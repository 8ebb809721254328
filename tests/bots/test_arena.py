"""The arena's bookkeeping, and the order of the levels."""

import importlib
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import p2p_durak
from p2p_durak.bots import choose
from p2p_durak.rules import preset
from scripts.arena import Match, interval, main, modules_of, play_deals


def test_a_bot_against_itself_comes_out_exactly_even():
    tally = play_deals(Match("easy", "easy", preset("podkidnoy"), seats=3, seed=1), deals=5)
    assert tally.games == [3] * 5
    assert [3 * lost for lost in tally.lost] == tally.decided


@pytest.mark.parametrize("setting", ["transfer=off", "transfer=on", "throw_in=at-least"])
def test_normal_beats_easy(setting):
    options = preset("podkidnoy").changed([setting])
    tally = play_deals(Match("normal", "easy", options, seats=2, seed=1), deals=60)
    assert interval(tally.lost, tally.decided)[1] < 0.5


@pytest.mark.parametrize(("rules", "seats"), [("podkidnoy", 2), ("classic", 4)])
def test_even_a_hasty_hard_beats_normal(rules, seats, hasty):
    tally = play_deals(Match("hard", "normal", preset(rules), seats, seed=1), deals=20)
    assert interval(tally.lost, tally.decided)[1] < 0.5


@pytest.fixture
def release(tmp_path, monkeypatch):
    """A copy of this tree, less one rule, stands in for 1.0.0: a download has no history."""
    copy = shutil.copytree(Path(p2p_durak.__file__).parent, tmp_path / "p2p_durak")
    options = copy / "rules" / "options.py"
    options.write_bytes(options.read_bytes().replace(b'"off", "show"]', b'"off"]'))
    monkeypatch.setattr("scripts.arena.installed", lambda _: tmp_path)
    yield copy
    modules_of.cache_clear()


def test_a_released_bot_is_that_releases_own_code_and_follows_the_game(release):
    assert Path(modules_of("1.0.0")[1].__file__).is_relative_to(release)
    assert importlib.import_module("p2p_durak.bots").choose is choose
    ours = Match("normal", "easy", preset("classic"), seats=3, seed=1)
    tallies = [play_deals(match, deals=5) for match in (ours, replace(ours, release="1.0.0"))]
    assert len({(*tally.lost, len(tally.cpu)) for tally in tallies}) == 1


def test_the_interval_is_wilsons_for_independent_games():
    assert interval([1] * 81 + [0] * 182, [1] * 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval([0] * 20, [1] * 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_games_of_one_deal_that_always_agree_count_as_one():
    assert interval([2, 0] * 20, [2] * 40) == pytest.approx(interval([1, 0] * 20, [1] * 40))


def test_teams_play_each_deal_once_from_each_side(capsys):
    main(["normal", "easy", "--seats", "4", "--rules", "classic", "--deals", "2"])
    assert capsys.readouterr().out.startswith("games: 4,")


def test_a_table_that_the_rules_cannot_seat_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["easy", "easy", "--seats", "5", "--set", "deck=24"])
    assert "too small" in capsys.readouterr().err


def test_a_rule_that_the_release_lacks_is_refused(release, capsys):
    with pytest.raises(SystemExit):
        main(["easy", "easy", "--set", "transfer=show", "--release", "1.0.0"])
    assert "in 1.0.0: transfer can't be 'show'" in capsys.readouterr().err
