"""Results from the saved games: by player, and against each opponent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from p2p_durak.store.games import Summary, saved_games, summary
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Person, Reason, Streaks, fingerprint
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.ui.text.results.columns import Grid, columns, grid
from p2p_durak.words import Problem, Text, printable

# A person is their key, whatever they call themselves. Bots get new keys, and go by level.
Who = bytes | str

_PLAYER_COLUMNS = {
    "games": Text("Games"),
    "won": Text("Won"),
    "durak": Text("Durak"),
    "drawn": Text("Draws"),
    "walked_out": Text("Walk-outs"),
    "abandoned": Text("Abandoned"),
}
_OPPONENT_COLUMNS = {
    "games": Text("Games"),
    "durak": Text("They lost"),
    "mine": Text("You lost"),
    "drawn": Text("Draws"),
    "abandoned": Text("Abandoned"),
}


class Statistics(NamedTuple):
    lines: tuple[str, ...]
    grids: tuple[Grid, ...] = ()
    own_results: tuple[bool, ...] = ()  # whether the player lost each game that counted, in order
    skipped: tuple[str, ...] = ()


def report(home: Home) -> list[str]:
    return as_text(statistics(home))


def as_text(found: Statistics) -> list[str]:
    tables = [line for each in found.grids for line in ("", *columns(each))]
    return [*found.lines, *tables, *(["", *found.skipped] if found.skipped else [])]


def statistics(home: Home) -> Statistics:
    games: dict[bytes, Summary] = {}
    skipped = []
    for path in saved_games(home):
        try:
            game = summary(path)
        except Problem as problem:
            name = printable(path.name)
            skipped.append(tr(Text("Skipped {file}: {why}", file=name, why=problem.text)))
        else:
            games[game.id] = game  # a copy of a file is not another game
    return counted(list(games.values()))._replace(skipped=tuple(skipped))


def counted(games: Sequence[Summary]) -> Statistics:
    """`games` are oldest first."""
    if not games:
        return Statistics(
            (tr(Text("No saved games yet. Every game that you finish is counted here.")),)
        )
    opponents: dict[Who, Counter[str]] = defaultdict(Counter)
    epaulettes = Counter[Who]()
    for game in games:
        seats = range(len(game.players))
        if worn := game.epaulettes:
            epaulettes[_who(game.players[worn.seat])] += len(worn.cards)
        for mine in (seat for seat in seats if game.players[seat].me):
            own = _marks(game, mine) & {"games", "durak"}
            ours = {"mine" if mark == "durak" else mark for mark in own}
            against = set(seats).difference(game.options.side_of(mine, len(seats)))
            theirs = ((seat, _marks(game, seat) - {"abandoned"} | ours) for seat in against)
            _count(opponents, ((game.players[s], marks or {"abandoned"}) for s, marks in theirs))
    labels = _labels(person for game in games for person in game.players)
    players, results = by_player(games), _results(games)
    grids = [_table(Text("Player"), _PLAYER_COLUMNS, players, labels)]
    if results:
        grids.append(_shares(players, results, labels))
    if epaulettes:  # a column more would not fit in 80
        rows = [(labels[who], [count]) for who, count in epaulettes.most_common()]
        grids.append(grid(Text("Player"), [Text("Epaulettes")], rows))
    if opponents:
        grids.append(_table(Text("Opponent"), _OPPONENT_COLUMNS, opponents, labels))
    me = next((_who(p) for game in reversed(games) for p in game.players if p.me), "")
    lost = tuple(results.get(me, ()))
    lines = (plural("{n} saved game", "{n} saved games", len(games)), *_running(_streaks(lost)))
    return Statistics(lines, tuple(grids), lost)


def _results(games: Iterable[Summary]) -> dict[Who, list[bool]]:
    """Whether each player lost each game that counted for them."""
    results: dict[Who, list[bool]] = defaultdict(list)
    for game in games:
        for who, marks in by_player([game]).items():
            if marks["games"]:
                results[who].append(bool(marks["durak"]))
    return results


def _streaks(results: Iterable[bool]) -> Streaks:
    return reduce(Streaks.after, results, Streaks())


def _running(now: Streaks) -> list[str]:
    if now.caps > 1:
        return [
            plural(
                "You have worn the cap {n} game running.",
                "You have worn the cap {n} games running.",
                now.caps,
            )
        ]
    if now.clear > 1:
        return [
            plural(
                "You have escaped the cap {n} game running.",
                "You have escaped the cap {n} games running.",
                now.clear,
            )
        ]
    return []


def _shares(
    players: dict[Who, Counter[str]], results: dict[Who, list[bool]], labels: dict[Who, str]
) -> Grid:
    def row(who: Who) -> list[int]:
        marks, streaks = players[who], _streaks(results[who])
        shares = (round(100 * marks[mark] / marks["games"]) for mark in ("won", "durak"))
        return [*shares, streaks.most_caps, streaks.most_clear]

    heads = [Text("Won %"), Text("Durak %"), Text("Caps in a row"), Text("Escapes in a row")]
    order = sorted(results, key=lambda who: (-len(results[who]), labels[who]))
    return grid(Text("Player"), heads, [(labels[who], row(who)) for who in order])


def by_player(games: Iterable[Summary]) -> dict[Who, Counter[str]]:
    players: dict[Who, Counter[str]] = defaultdict(Counter)
    for game in games:
        _count(players, ((person, _marks(game, seat)) for seat, person in enumerate(game.players)))
    return players


def _who(person: Person) -> Who:
    return person.level or person.key


def _count(counts: dict[Who, Counter[str]], marks: Iterable[tuple[Person, set[str]]]) -> None:
    """Adds one game. Several bots of a level share a row, in which it counts once."""
    earned: dict[Who, set[str]] = defaultdict(set)
    for person, theirs in marks:
        earned[_who(person)] |= theirs
    for who, theirs in earned.items():
        counts[who].update(theirs - {"abandoned"} or theirs)


def _marks(game: Summary, seat: int) -> set[str]:
    outcome = game.outcome
    if seat not in outcome.counts_for(game.options, len(game.players)):
        return {"abandoned"}
    lost, won = seat in outcome.lost, seat in game.winners
    drawn = outcome.reason is not Reason.ABANDONED and not outcome.durak
    marks = {
        "games": True,
        "won": won,
        "durak": lost,
        "drawn": drawn and not lost,  # the others may have played on to a draw
        "walked_out": seat in outcome.walked_out,
    }
    return {mark for mark, earned in marks.items() if earned}


def _labels(people: Iterable[Person]) -> dict[Who, str]:
    """Each player's latest name, with the start of the fingerprint where two share one."""
    latest = {_who(person): person for person in people}
    uses = Counter(person.name for person in latest.values() if not person.level)

    def label(person: Person) -> str:
        if person.level:
            return tr(Text("Bots ({level})", level=level_name(person.level)))
        if person.me:
            return tr(Text("{name} (you)", name=person.name))
        if uses[person.name] > 1:
            return f"{person.name} [{fingerprint(person.key)[:9]}]"
        return person.name

    return {who: label(person) for who, person in latest.items()}


def _table(
    title: Text, heads: dict[str, Text], counts: dict[Who, Counter[str]], labels: dict[Who, str]
) -> Grid:
    order = sorted(counts, key=lambda who: (-counts[who]["games"], labels[who]))
    rows = [(labels[who], [counts[who][mark] for mark in heads]) for who in order]
    return grid(title, heads.values(), rows)
