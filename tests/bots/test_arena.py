"""The arena's bookkeeping, and the order of the levels."""

import pytest

from p2p_durak.rules import preset
from scripts.arena import interval, main, match


def test_a_bot_against_itself_comes_out_exactly_even():
    tally = match("easy", "easy", preset("podkidnoy"), seats=3, deals=5, seed=1)
    assert tally.games == [3] * 5
    assert [3 * lost for lost in tally.lost] == tally.decided


@pytest.mark.parametrize("setting", ["transfer=off", "transfer=on", "throw_in=at-least"])
def test_normal_beats_easy(setting):
    options = preset("podkidnoy").changed([setting])
    tally = match("normal", "easy", options, seats=2, deals=60, seed=1)
    assert interval(tally.lost, tally.decided)[1] < 0.5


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
