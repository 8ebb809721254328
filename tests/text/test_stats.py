"""Results by player and by opponent."""

import re
from dataclasses import replace

from wcwidth import wcswidth

from p2p_durak.rules import Options, pack
from p2p_durak.rules.epaulettes import Epaulettes
from p2p_durak.store.games import Summary
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Outcome, Person, Reason, fingerprint
from p2p_durak.ui.text.results.stats import as_text, counted, report
from tests.text.tables import PEOPLE

ME = replace(PEOPLE[0], me=True)
BORIS, BOB, YOZH = PEOPLE[1:4]


def game(players, durak, out=(), reason=Reason.CARDS, walked_out=(), lost=None):
    outcome = Outcome(reason, durak, out, b"", walked_out, lost or durak + walked_out)
    return Summary(b"", "Kitchen", 0, Options(), players, outcome)


def tables(games):
    """Without the percentages and the streaks."""
    found = counted(games)
    grids = [each for each in found.grids if "Won %" not in each.heads]
    return as_text(found._replace(lines=found.lines[:1], grids=grids))


def rows(*games):
    return ["|".join(re.split(r" {2,}", line)) for line in tables(games) if line]


def test_abandoned_games_count_only_in_their_own_column():
    assert rows(
        game((ME, BORIS), (1,), (0,)),
        game((BORIS, ME), (0,), (1,)),
        game((ME, BORIS), (0,), reason=Reason.RESIGNED),
        game((ME, BORIS), (), (0, 1), Reason.DRAW),
        game((ME, BORIS), (), reason=Reason.ABANDONED),
    ) == [
        "5 saved games",
        "Player|Games|Won|Durak|Draws|Walk-outs|Abandoned",
        "Anna (you)|4|2|1|1|0|1",
        "Boris|4|0|2|1|0|1",
        "Opponent|Games|They lost|You lost|Draws|Abandoned",
        "Boris|4|2|1|1|1",
    ]


def test_a_walk_out_is_a_game_and_a_loss():
    assert (
        rows(
            game((ME, BORIS), (), reason=Reason.ABANDONED, walked_out=(1,)),
            game((ME, BORIS), (), reason=Reason.ABANDONED, lost=(0,)),  # left by resigning
        )[2:]
        == [
            "Anna (you)|2|0|1|0|0|0",
            "Boris|2|0|1|0|1|0",
            "Opponent|Games|They lost|You lost|Draws|Abandoned",
            "Boris|2|1|1|0|0",
        ]
    )


def test_leaving_after_going_out_first_keeps_the_win_once_the_whole_side_is_out():
    def mine(players, out):
        found = rows(game(players, (), out, Reason.ABANDONED))
        return next(row for row in found if row.startswith("Anna"))

    assert mine((ME, BORIS, BOB), (0,)) == "Anna (you)|1|1|0|0|0|0"
    assert mine((ME, BORIS, BOB, YOZH), (0, 2)) == "Anna (you)|1|1|0|0|0|0"
    assert mine((ME, BORIS, BOB, YOZH), (0,)) == "Anna (you)|0|0|0|0|0|1"


def test_a_partner_is_no_opponent():
    assert rows(game((ME, BORIS, BOB, YOZH), (0, 2), (1, 3)))[-3:] == [
        "Opponent|Games|They lost|You lost|Draws|Abandoned",
        "Boris|1|0|1|0|0",
        "Ёж|1|0|1|0|0",
    ]


def test_players_go_by_key_and_bots_by_level():
    renamed = replace(BORIS, name="Bob")
    bots = [Person(bytes([9, n]), f"Bot {n}", level="hard") for n in range(2)]
    found = rows(game((BORIS, BOB, bots[0]), (0,)), game((renamed, bots[1]), (0,)))
    assert found[2:] == [
        f"Bob [{fingerprint(BORIS.key)[:9]}]|2|0|2|0|0|0",
        "Bots (hard)|2|0|0|0|0|0",
        f"Bob [{fingerprint(BOB.key)[:9]}]|1|0|0|0|0|0",
    ]


def test_columns_line_up_under_wide_names():
    lines = tables([game((BORIS, replace(BOB, name="山田太郎")), (0,))])
    assert len({wcswidth(line) for line in lines[2:]}) == 1


def test_a_damaged_file_is_named_and_skipped(tmp_path):
    home = Home(tmp_path)
    assert "No saved games" in report(home)[0]
    home.games_dir.mkdir()
    (home.games_dir / "torn.durak").write_bytes(b"p2p-durak game 1\n")
    assert report(home)[-1].startswith("Skipped torn.durak: This saved game has been changed")


def test_epaulettes_are_counted_card_by_card():
    lost = game((ME, BORIS), (1,), (0,))
    games = [replace(lost, epaulettes=Epaulettes(1, pack(36)[:count])) for count in (1, 2)]
    assert rows(lost, *games)[4:6] == ["Player|Epaulettes", "Boris|3"]


def test_a_game_against_three_bots_of_one_level_is_one_game():
    bots = [Person(bytes([n]) * 32, f"Bot {n}", level="normal") for n in range(3)]
    table = replace(game((ME, *bots), (0,), (1, 2, 3)), options=Options(teams="off"))
    assert rows(table)[1:] == [
        "Player|Games|Won|Durak|Draws|Walk-outs|Abandoned",
        "Anna (you)|1|0|1|0|0|0",
        "Bots (normal)|1|1|0|0|0|0",
        "Opponent|Games|They lost|You lost|Draws|Abandoned",
        "Bots (normal)|1|0|1|0|0",
    ]


def test_percentages_and_streaks_go_by_the_order_of_the_games():
    lost, won = game((ME, BORIS), (0,), (1,)), game((ME, BORIS), (1,), (0,))
    abandoned = game((ME, BORIS), (), reason=Reason.ABANDONED)
    found = counted([lost, lost, lost, won, lost, won, abandoned, won])
    assert found.grids[1].heads == ("Won %", "Durak %", "Caps in a row", "Escapes in a row")
    assert found.grids[1].rows == (("Anna (you)", (43, 57, 3, 2)), ("Boris", (57, 43, 2, 3)))
    assert found.lines[1] == "You have escaped the cap 2 games running."
