"""The charter and the first entry of protocol/lobby.md, with the options of rules.md."""

import re

import msgpack

from tests.protocol.second.encoding import hash_, is_signed, require, unpack

OPTIONS = {
    "deck": "36 24 32 52", "teams": "pairs threes off", "helpers": "all neighbours none",
    "consent": "on off", "throw_in": "same-rank at-least", "transfer": "off on show",
    "swap": "drawn held off", "first_bout": "6 5 5-until-beaten", "draw": "on off",
    "later_lead": "at-durak from-durak lowest-trump", "cut_trick": "on off",
    "first_transfer": "on off", "limit": "6 hand", "after_take": "on off", "redeal": "off five",
}  # fmt: skip
CLASSIC = {name: values.split()[0] for name, values in OPTIONS.items()}


class Newer(Exception):
    """A version or a rule that the specification does not have."""


def lasting(rules):
    """The items that are part of the series id."""
    caps = [item for item in rules if re.fullmatch("caps=[1-9][0-9]?", item)]
    return ["private=on"] * ("private=on" in rules) + caps[:1]


def rules_of(charter):
    rules = dict(CLASSIC)
    for item in charter[1]:
        if item not in lasting(charter[1]):
            name, _, value = (part.strip() for part in item.lower().partition("="))
            name = name.replace("-", "_")
            if value not in OPTIONS.get(name, "").split():
                raise Newer
            rules[name] = value
    return rules


def side(rules, n, seat):
    """The seats of a side, clockwise from `seat`."""
    step = {("pairs", 4): 2, ("pairs", 6): 3, ("threes", 6): 2}.get((rules["teams"], n), n)
    return [(seat + i) % n for i in range(0, n, step)]


def series_id(charter):
    name, rules, players, games, grace, _, opener, nonce = charter
    kept = lasting(rules)
    return hash_("table", msgpack.packb([name, kept, players, games, grace, 0, opener, nonce]))


def read_opening(opening):
    _, packed, signatures = opening
    first = unpack(packed, "First")
    version, charter, number, _, players, score, dealer, duraks = first
    if version not in (1, 2):
        raise Newer
    rules, n = rules_of(charter), len(players)
    most = min(6, int(rules["deck"]) // 6)
    require(2 <= len({player[0] for player in players}) == n <= (charter[2] or most) <= most)
    persons = {key for key, _, _, _, level in players if not level}
    require(all(host in persons and (level or host == key) for key, _, _, host, level in players))
    if dealer is None:
        require(version == 1 and not duraks)
    else:
        require(dealer < n and duraks == sorted(set(duraks) & set(side(rules, n, dealer))))
        require(not duraks or dealer in duraks)
    require(all(lost <= played < number for _, played, lost in score))
    require(len(signatures) == n)
    for player, signature in zip(players, signatures, strict=True):
        require(is_signed(player[0], "first", packed, signature))
    return first
