"""Checks the step from each earlier release to this tree, on the test LAN. Needs root.

sudo .venv/bin/python -m scripts.upgrade
sudo .venv/bin/python -m scripts.upgrade --release 1.0.0
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from scripts.lan import Lan, why_not
from scripts.players import Party, Player, program
from scripts.real_games import pause_after, play_on, same_end
from scripts.released import COMMITS, installed

TABLE = "Kitchen"


class Room:
    """Laptops that each run the earlier release, if they are `old`, or else this tree."""

    def __init__(self, lan: Lan, party: Party, release: Path) -> None:
        self.lan = lan
        self.party = party
        self.release = release

    def start(self, name: str, *arguments: str, old: bool, prefix: Sequence[str] = ()) -> Player:
        self.party.release = self.release if old else None
        prefix = prefix or self.lan.add_host().prefix
        return self.party.start(name, *arguments, prefix=prefix, playing=False)

    def open(self, players: int, *options: str, old: bool) -> Player:
        terms = ("--table", TABLE, "--players", str(players), "--set", "deck=24", *options)
        opener = self.start("P0", "host", *terms, old=old)
        opener.wait("table")
        return opener

    def turned_away(self, opener: Player, *, old: bool) -> list[str]:
        """What a guest is told on joining by name, and then by address."""
        told = []
        for target in (TABLE, opener.wait("listening")["addresses"][0]):
            guest = self.start("Guest", "join", target, old=old)
            code, message = guest.finish(), guest.wait("error")["message"]
            print(f"  join {target}: exit {code}: {message}")
            require(code == 1, "the guest did not fail")
            told.append(message)
        return told

    def verify(self, record: str, *, old: bool) -> tuple[int, str]:
        """The exit code, and the last line."""
        command = [*program(self.release if old else None), "verify", record, "--lang", "en"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=90)
        return done.returncode, (done.stdout + done.stderr).splitlines()[-1]


def require(condition: object, what: str) -> None:
    if not condition:
        raise AssertionError(what)


def finish(players: list[Player], end: int = 1) -> list[str]:
    """Plays until the `end`th end, which must come by the cards. Returns everyone's saved game."""
    play_on(players)
    require(same_end(players, end)["reason"] in ("cards", "draw"), "the game was cut short")
    return [player.wait("end", end)["record"] for player in players]


def joining_an_older_table(room: Room) -> None:
    told = room.turned_away(room.open(2, old=True), old=False)
    require(all("needs an update" in message for message in told), "no update was asked for")


def an_older_guest(room: Room) -> None:
    opener = room.open(2, "--games", "1", old=False)
    room.turned_away(opener, old=True)
    record, _ = finish([opener, room.start("P1", "join", TABLE, old=False)])
    require(room.verify(record, old=False)[0] == 0, "this tree rejects its own game")
    print("  its verify, of this tree's game: exit {}: {}".format(*room.verify(record, old=True)))


def updating_in_mid_game(room: Room, seats: int, playing_on: bool = False) -> None:
    players = [room.open(seats, "--games", "2", old=True)]
    players += [room.start(f"P{seat}", "join", TABLE, old=True) for seat in range(1, seats)]
    for player in players if playing_on else ():
        player.wait("deal")
        player.say("play-on")
    due = pause_after(players, 4)
    if playing_on:
        due.say("resign")
        # The one who resigned stays to watch, and is dealt into the next game.
        stayers = [player for player in players if player is not due]
        for player in stayers:
            player.wait("play_on")
        for player in stayers:
            player.play_on(until=7)
        for player in stayers:
            player.wait("turn", 8)
    for player in players:
        player.kill()
    resume = ["resume", *["--play-on"] * playing_on]
    players = [room.start(p.home.name, *resume, old=False, prefix=p.prefix) for p in players]
    for record in finish(players):
        for old in (False, True):
            code, said = room.verify(record, old=old)
            require(code == 0, f"{'the release' if old else 'this tree'} says of the game: {said}")
    require(any(p.all("play_on") for p in players) == playing_on, "the wrong part was resumed")
    finish(players, 2)
    require([player.finish() for player in players] == [0] * seats, "somebody failed on leaving")


def cases(release: str) -> dict[str, Callable[[Room], None]]:
    found: dict[str, Callable[[Room], None]] = {
        "this tree joins its table": joining_an_older_table,
        "it joins this tree's table": an_older_guest,
        "two update in mid-game": partial(updating_in_mid_game, seats=2),
        "three update in mid-game": partial(updating_in_mid_game, seats=3),
    }
    if release != "1.0.0":  # which can't play on
        found["three update in a continuation"] = partial(
            updating_in_mid_game, seats=3, playing_on=True
        )
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--release", choices=COMMITS, help="only that one")
    args = parser.parse_args()
    if reason := why_not():
        sys.exit(reason)
    for release in [args.release] if args.release else COMMITS:
        for name, case in cases(release).items():
            print(f"{release} ({COMMITS[release]}): {name}", flush=True)
            with Lan() as lan, tempfile.TemporaryDirectory() as home, Party(Path(home)) as party:
                case(Room(lan, party, installed(release)))
    print("All fine.")


if __name__ == "__main__":
    main()
