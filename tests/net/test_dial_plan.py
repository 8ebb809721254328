from p2p_durak.net.dial_plan import REDIAL, DialPlan

ME, ANN, BOB = b"me", b"ann", b"bob"
NOTHING = {"wanted": (), "linked": (), "advertised": {}, "introducers": (), "former": ()}


def rounds(count, seated=True, leaving=False, **known):
    plan = DialPlan(ME)
    return [
        plan.due(number * REDIAL, seated=seated, leaving=leaving, **NOTHING | known)
        for number in range(count)
    ]


def test_a_missing_member_is_dialled_every_round_even_by_a_leaver():
    assert rounds(3, wanted=[ME, ANN, BOB], linked=[BOB]) == [[ANN]] * 3
    assert rounds(2, seated=False, leaving=True, wanted=[ANN], introducers=[BOB]) == [[ANN]] * 2


def test_a_seated_peer_gives_a_newcomer_time_to_dial_first():
    assert rounds(6, advertised={ANN: False}, linked=[BOB]) == [[], [], [], [], [ANN], []]


def test_a_guest_dials_the_seated_only_while_it_has_no_link():
    advertised = {ANN: True, BOB: False}
    assert rounds(1, seated=False, advertised=advertised) == [[ANN]]
    assert not any(rounds(9, seated=False, advertised=advertised, linked=[BOB]))


def test_a_crowd_is_dialled_a_few_at_a_time_and_nobody_is_missed():
    crowd = {bytes([number]): True for number in range(10)}
    dialled = rounds(3, seated=False, advertised=crowd)
    assert [len(keys) for keys in dialled] == [4, 4, 2]
    assert {key for keys in dialled for key in keys} == set(crowd)
