"""Steps in a game of real processes, for the tests and the upgrade script."""


def same_end(players, game=1):
    """The `end` event that they all agree on."""
    ends = [player.wait("end", game) for player in players]
    results = [(end["head"], end["durak"], end["out"], end["reason"]) for end in ends]
    _expect(results == [results[0]] * len(players), results)
    _expect(not any(player.all("cheat") for player in players), results)
    return ends[0]


def played_out(players):
    """They finish the table's one game, agree, and exit quietly."""
    reason = same_end(players)["reason"]
    _expect(reason in ("cards", "draw"), reason)
    exits = [(player.finish(), player.stderr) for player in players]
    _expect(exits == [(0, "")] * len(players), exits)


def pause_after(players, moves):
    """Lets players who were started idle make this many moves. Returns the one then due."""
    for player in players:
        player.play_on(until=moves)
    turns = [player.wait("turn", moves + 1) for player in players]
    return next(player for player, turn in zip(players, turns, strict=True) if "legal" in turn)


def play_on(players):
    for player in players:
        player.play_on()


def _expect(is_so, found):
    if not is_so:
        raise AssertionError(found)
