"""From one game to the next, in protocol/lobby.md."""

from tests.protocol.second.first import lasting, rules_of, series_id, side
from tests.protocol.second.record import lost_for_result


def next_first(last, charter, players):
    """The `First` that follows the record `last`, which is None for a table's first game."""
    series, n = series_id(charter), len(players)
    number, previous, score, seats, capped = 1, series, [], [], False
    if last is not None:
        log, keys = last.chains[-1], [player[0] for player in players]
        number, previous, score = log.first[2] + 1, last.chains[0].heads[0], next_score(log)
        old_seats, capped = dealers(last)
        seats = [keys.index(key) for seat in old_seats if (key := holder(log, seat)) in keys]
    dealer = seats[0] if seats else (int.from_bytes(series, "big") + number) % n
    duraks = sorted(set(seats) & set(side(rules_of(charter), n, dealer))) if capped else []
    return [2, charter, number, previous, players, score, dealer, duraks]


def next_score(log):
    (reason, durak, _, _), score = log.pinned(), log.first[5]
    if reason == "abandoned":
        return score
    before = {key: (played, duraks) for key, played, duraks in score}
    lines = [
        [key, played + 1, duraks + (seat in durak)]
        for seat, key in enumerate(log.keys)
        for played, duraks in [before.get(key, (0, 0))]
    ]
    return [*lines, *(line for line in score if line[0] not in log.keys)][:64]


def match_losers(last):
    log = last.chains[-1]
    caps = [int(item[5:]) for item in lasting(log.first[1][1]) if item.startswith("caps=")]
    duraks = {key: count for key, _, count in next_score(log)}
    return [seat for seat, key in enumerate(log.keys) if caps and duraks.get(key, 0) >= caps[0]]


def dealers(last):
    """Some seats of the last game, in order, and whether they wear the cap."""
    *earlier, ending = last.endings
    log = ending.log
    if log.by_play()[0] == "draw":
        return [log.game.dealer], False
    if log.is_played_out:
        losers = lost_for_result(log)
    else:
        losers = ending.losses.difference(*(e.losses for e in earlier)) or last.lost
    if losers:
        return sorted(losers, key=lambda seat: (seat in log.outs[-1], seat)), True
    *_, dealer, duraks = log.first
    return sorted(duraks, key=lambda seat: seat != dealer), True


def holder(log, seat):
    heirs = [after[0] for _, after in log.waiting[seat] if after is not None]
    return heirs[-1] if heirs else log.holders[seat][0] or log.keys[seat]
