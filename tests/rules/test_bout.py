"""One bout, from the lead to its end."""

from itertools import product

import pytest

from p2p_durak.rules import Suit, pack
from tests.rules.notation import case, play, table

# fmt: off
test_lead = table(
    case("one card or several of one rank, and never a pass",
         "hands=7S,7D,9C/8S,8D,AC trump=H lead=0",
         turn=0, legal="attack 7S, attack 7D, attack 7S 7D, attack 9C"),
    case("the defender is the next seat to the left",
         "hands=6S/7S/8S trump=H lead=2", bout="2 attacks 0"),
    case("a seat with no cards is not attacked",
         "hands=6S/-/8S trump=H lead=0", bout="0 attacks 2"),
    case("no more cards than the defender holds",
         "hands=7S,7D/8S trump=H lead=0", legal="attack 7S, attack 7D"),
)

test_defence = table(
    case("a higher card of the suit, any trump, or take",
         "hands=9S,6C/8S,10S,AD,6H trump=H lead=0", "attack 9S",
         turn=1, legal="beat 9S 6H, beat 9S 10S, take"),
    case("only a higher trump beats a trump",
         "hands=9H,6C/8H,10H,AS trump=H lead=0", "attack 9H", legal="beat 9H 10H, take"),
    case("a defender who cannot beat is still due",
         "hands=9S,6C/8S,AD trump=H lead=0", "attack 9S", turn=1, legal="take"),
    case("any unbeaten card may be answered first",
         "hands=7S,7D,6C/8S,8D,6D trump=H lead=0", "attack 7S 7D, beat 7D 8D",
         turn=1, table="7S,7D,8D", legal="beat 7S 8S, take"),
    case("taking is a free choice",
         "hands=7S,6C/8S,9D trump=H lead=0", "attack 7S, take, pass", hands="6C/7S,8S,9D"),
    case("a take picks up the beaten cards too",
         "hands=7S,7D,6C/8S,6D,6S trump=H lead=0", "attack 7S 7D, beat 7S 8S, take, pass",
         hands="6C/6S,6D,7S,7D,8S"),
)

test_throw_in = table(
    case("a rank from either side of the table, one rank at a time",
         "hands=7S,7C,9D,9C,KD/9S,6D,6C,6S trump=H lead=0", "attack 7S, beat 7S 9S",
         turn=0, legal="attack 7C, attack 9D, attack 9C, attack 9D 9C, pass"),
    case("a seat that can only pass is still due",
         "hands=7S,KD/9S,6D/AC trump=H lead=0", "attack 7S, beat 7S 9S, pass",
         turn=2, legal="pass"),
    case("helpers come clockwise from the attacker",
         "hands=6S/6D/7S,KD/9S,AD/6C trump=H lead=2", "attack 7S, beat 7S 9S, pass", turn=4),
    case("and round the end of the table",
         "hands=6S/6D/7S,KD/9S,AD/6C trump=H lead=2", "attack 7S, beat 7S 9S, pass, pass", turn=0),
    case("a helper with no cards is skipped",
         "hands=7S,KD/9S,AD/-/6C/6D trump=H lead=0", "attack 7S, beat 7S 9S, pass", turn=3),
    case("after a throw-in the defender is due",
         "hands=7S,KD/9S,AD,6C/7D,6S trump=H lead=0", "attack 7S, beat 7S 9S, pass, attack 7D",
         turn=1),
    case("and then the round starts again from the attacker",
         "hands=7S,AC/9S,AD,6C/7D,6S trump=H lead=0",
         "attack 7S, beat 7S 9S, pass, attack 7D, beat 7D AD",
         turn=0, legal="attack AC, pass, stop"),
    case("a take starts the round from the attacker too",
         "hands=7S,AC/9S,8C,6C/7D,6S trump=H lead=0",
         "attack 7S, beat 7S 9S, pass, attack 7D, take", turn=0),
    case("after a take the thrower stays due",
         "hands=7S,KD/6S,6D,6C,8C/7D,7C trump=H lead=0", "attack 7S, take, pass, attack 7D",
         turn=2, legal="attack 7C, pass"),
    case("until they have no cards",
         "hands=7S,7D/6S,6D,6C,8C/7C,AC trump=H lead=0", "attack 7S, take, attack 7D", turn=2),
    case("after a take the round does not come back",
         "hands=7S,7C/6S,6D,6C,8C/7D,AC trump=H lead=0", "attack 7S, take, pass, attack 7D, pass",
         table="-", bout="2 attacks 0"),
)

AT_LEAST = "classic throw_in=at-least"
test_at_least = table(
    case("no lower than the latest attack",
         "hands=8S,7D,8D,9D,AC/QS,6D,6C trump=H lead=0", "attack 8S, beat 8S QS", AT_LEAST,
         legal="attack 8D, attack 9D, attack AC, pass"),
    case("or than the latest defence, which a low trump makes lower",
         "hands=QS,6D,7D,9C/7H,6S,6C trump=H lead=0", "attack QS, beat QS 7H", AT_LEAST,
         legal="attack 7D, attack 9C, pass"),
    case("earlier cards no longer count",
         "hands=7S,7D,10D,10C/8S,JD,6C trump=H lead=0",
         "attack 7S, beat 7S 8S, attack 10D, beat 10D JD", AT_LEAST, legal="attack 10C, pass"),
    case("the latest defence is the last played, wherever it lies",
         "hands=QS,QD,8C,9C/7H,9H,6C trump=H lead=0",
         "attack QS QD, beat QD 7H, beat QS 9H", AT_LEAST, legal="attack 9C, pass"),
    case("with nothing beaten there is only the attack to go by",
         "hands=8S,7D,9D/6S,6D,6C trump=H lead=0", "attack 8S, take", AT_LEAST,
         legal="attack 9D, pass"),
)

test_consent = table(
    case("the attacker may stop while a helper has cards",
         "hands=7S,KD/9S,6D/7C trump=H lead=0", "attack 7S, beat 7S 9S", legal="pass, stop"),
    case("pass gives the helpers leave",
         "hands=7S,KD/9S,6D/7C trump=H lead=0", "attack 7S, beat 7S 9S, pass",
         turn=2, legal="attack 7C, pass"),
    case("stop ends the bout without them",
         "hands=7S,KD/9S,6D/7C trump=H lead=0", "attack 7S, beat 7S 9S, stop",
         hands="KD/6D/7C", bout="1 attacks 2"),
    case("stop after a take",
         "hands=7S,KD/9S,6D/7C trump=H lead=0", "attack 7S, take, stop",
         hands="KD/6D,7S,9S/7C", bout="2 attacks 0"),
    case("no stop with the helpers out",
         "hands=7S,KD/9S,6D/- trump=H lead=0", "attack 7S, beat 7S 9S", legal="pass"),
    case("an attacker with no cards has consented",
         "hands=7S/9S,6D/7C trump=H lead=0", "attack 7S, beat 7S 9S",
         turn=2, legal="attack 7C, pass"),
    case("consent=off has no stop",
         "hands=7S,KD/9S,6D/7C trump=H lead=0", "attack 7S, beat 7S 9S", "podkidnoy", legal="pass"),
)

NEIGHBOURS = "podkidnoy helpers=neighbours"
test_helpers = table(
    case("none: the attacker's pass ends the bout",
         "hands=7S,KD/9S,6D/7C trump=H lead=0", "attack 7S, beat 7S 9S, pass", "prostoy",
         bout="1 attacks 2"),
    case("none: so there is nobody to stop",
         "hands=7S,KD/9S,6D/7C trump=H lead=0", "attack 7S, take", "classic helpers=none",
         legal="pass"),
    case("neighbours: the defender's next opponent in play",
         "hands=7S,KD/9S,6D/-/7C/7D trump=H lead=0", "attack 7S, take, pass", NEIGHBOURS, turn=3),
    case("neighbours: and nobody else",
         "hands=7S,KD/9S,6D/7C/7D trump=H lead=0", "attack 7S, take, pass, pass", NEIGHBOURS,
         table="-", bout="2 attacks 3"),
    case("neighbours: one who runs out is not replaced",
         "hands=7S,KD/9S,6D,6C/7C/7D trump=H lead=0", "attack 7S, take, pass, attack 7C",
         NEIGHBOURS, table="-", bout="3 attacks 0"),
)

SIXES_AND_SEVENS = "hands=6S,6D,6C,7S,7D,7C,8S,AC/7H,8H,9H,10H,JH,QH,KH,AH trump=H lead=0"
FIVE_PLAYED = "attack 6S 6D 6C, beat 6S 7H, beat 6D 8H, beat 6C 9H, attack 7S 7D"
test_limit = table(
    case("a defender of two cards takes one: only one more may be added",
         "hands=7S,7C,7D/6S,6D trump=H lead=0", "attack 7S, take",
         legal="attack 7D, attack 7C, pass"),
    case("and that ends the bout",
         "hands=7S,7C,7D/6S,6D trump=H lead=0", "attack 7S, take, attack 7C",
         hands="7D/6S,6D,7S,7C", table="-"),
    case("helpers share the limit",
         "hands=7S,AS/6S,6D/7C,7D trump=H lead=0", "attack 7S, take, pass",
         legal="attack 7D, attack 7C, pass"),
    case("it is the hand as the bout began, not as it is now",
         "hands=7S,7C,7D/8S,6D,6C trump=H lead=0", "attack 7S, beat 7S 8S",
         limit=3, legal="attack 7D, attack 7C, attack 7D 7C, pass"),
    case("six at most, whatever the defender holds",
         SIXES_AND_SEVENS, f"{FIVE_PLAYED}, take, attack 7C", table="-", bout="0 attacks 1"),
    case("the sixth must still be beaten",
         SIXES_AND_SEVENS, f"{FIVE_PLAYED}, beat 7S 10H, beat 7D JH, attack 8S", turn=1),
    case("and then nobody is asked to pass",
         SIXES_AND_SEVENS, f"{FIVE_PLAYED}, beat 7S 10H, beat 7D JH, attack 8S, beat 8S QH",
         hands="7C,AC/KH,AH", bout="1 attacks 0"),
    case("first_bout=5 leaves later bouts alone", SIXES_AND_SEVENS, "", "podkidnoy", limit=6),
)

test_transfer = table(
    case("a trump of the attack's rank may beat or transfer",
         "hands=7S,6C,6D/7H,6S trump=H lead=0", "attack 7S", "perevodnoy",
         legal="beat 7S 7H, transfer 7H, take"),
    case("with transfer off it only beats",
         "hands=7S,6C,6D/7H,6S trump=H lead=0", "attack 7S", legal="beat 7S 7H, take"),
    case("the defender becomes the attacker of the next opponent",
         "hands=7S,6C/7D,6S/8S,8D,8C trump=H lead=0", "attack 7S, transfer 7D", "perevodnoy",
         turn=2, bout="1 attacks 2", table="7S,7D", limit=3),
    case("between two it goes back",
         "hands=7S,6C,6D/7D,6S trump=H lead=0", "attack 7S, transfer 7D", "perevodnoy",
         turn=0, bout="1 attacks 0", limit=2),
    case("a seat that is out is skipped",
         "hands=7S,6C/7D,6S/-/8S,8D trump=H lead=0", "attack 7S, transfer 7D", "perevodnoy",
         bout="1 attacks 3"),
    case("several cards, as far as the next hand allows",
         "hands=7S,6C/7D,7C/8S,8D trump=H lead=0", "attack 7S", "perevodnoy",
         legal="transfer 7D, transfer 7C, take"),
    case("and it may be transferred again",
         "hands=7S,6C,6D,6S/7D,9S/7C,8D trump=H lead=0", "attack 7S, transfer 7D, transfer 7C",
         "perevodnoy", bout="2 attacks 0", table="7S,7D,7C", limit=3),
    case("the first attacker becomes a helper, after the new one",
         "hands=7S,7C/7D,6S/8S,8D,8C trump=H lead=0", "attack 7S, transfer 7D, take, pass",
         "perevodnoy", turn=0, legal="attack 7C, pass"),
    case("consent passes to the new attacker",
         "hands=7S,7C/7D,6S/8S,8D,8C trump=H lead=0", "attack 7S, transfer 7D, take",
         "classic transfer=on", turn=1, legal="pass, stop"),
    case("the neighbour is chosen afresh",
         "hands=7S,7C/7D,6S/8S,8D,8C/9S trump=H lead=0", "attack 7S, transfer 7D, take, pass",
         "perevodnoy helpers=neighbours", turn=3),
    case("the new attacker refills first, the new defender last",
         "hands=7S,6C,6D,6S,9S,9D/7D,10S,10D,10C,JS,JD/8S,8D,QS,QD,QC,KS trump=H "
         "stock=AS,AD,AC,AH lead=0",
         "attack 7S, transfer 7D, beat 7S 8S, beat 7D 8D, pass, pass", "perevodnoy",
         drew="1:AS 0:AD 2:AC,AH"),
    case("a last card may transfer, and goes out after the last card that it answered",
         "hands=7D/8S,8D,8C/7S trump=H lead=2", "attack 7S, transfer 7D, take", "perevodnoy",
         out=[2, 0], durak=[1]),
)
# fmt: on


@pytest.mark.parametrize("trump", Suit)
def test_which_card_beats_which(trump):
    for card, other in product(pack(52), repeat=2):
        higher = card.suit == other.suit and card.rank > other.rank
        ruffs = card.suit == trump and other.suit != trump
        assert card.beats(other, trump) == (higher or ruffs)


@pytest.mark.parametrize("held", range(1, 9))
@pytest.mark.parametrize("answer", ["take", "beat 6S 7H"])
def test_the_limit_is_the_defenders_first_hand_whether_they_take_or_beat(held, answer):
    defence = ",".join(["7H", "8H", "9H", "10H", "JH", "QH", "KH", "AH"][:held])
    state = play(f"hands=6S,6D,AC/{defence}/AS trump=H lead=0", f"attack 6S, {answer}")
    bout = state.bout if state.bout.table else state.last_bout
    assert (bout.limit, bout.room) == (min(6, held), min(6, held) - 1)
    assert bool(state.bout.table) == (held > 1)
