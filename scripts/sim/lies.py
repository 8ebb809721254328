"""What a sore loser's rewritten client can say. Each takes the node that is to lie from now on."""

from msgspec.structs import replace

from p2p_durak.table.api.commands import Resign
from p2p_durak.table.keys import Bot
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.entries import Entry, StopWaiting
from p2p_durak.table.wire.frames import Wish
from p2p_durak.table.wire.roster import First, Opening, Player, Score, check_roster
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.table.wire.statements import GaveUp, state
from p2p_durak.version import VERSION


def in_presences(node, change):
    """From now on `node` announces `change(presence)`."""
    heartbeat = node.peer._network.heartbeat
    honest = heartbeat._send

    def send(presence):
        honest(change(presence))
        heartbeat._said = presence

    heartbeat._send = send


def tell(node, frame, *others):
    """Sends `frame` to `others`, or else to everyone that `node` has a link to."""
    for wire in list(node.links.values()):
        if not others or wire.other(node) in others:
            node.send(wire, pack(frame))


def stall(node):
    """Stays, and never writes again in this game, nor gives it up."""
    node.participant.seat_to_write = lambda: None
    node.participant.judgement = lambda: None


def say_gone(node):
    stall(node)
    in_presences(node, lambda presence: replace(presence, wish=Wish.GONE))


def claim_given_up(node):
    game = node.game.id

    def change(presence):
        if presence.game != game:
            return presence
        return replace(presence, progress=replace(presence.progress, over=True, given_up=True))

    in_presences(node, change)
    node.participant.seat_to_write = lambda: None


def gave_up(node, length=None, blame=()):
    log = node.game.log
    length = length or log.length
    head = log.heads[length - 1] if length <= log.length else bytes(32)
    return state(node.identity, GaveUp(log.id, length, head, tuple(blame), None))


def blame_the_others(node):
    """Gives up at any head, to one player only, and says that everyone else walked out."""
    others = [seat for seat in range(len(node.game.roster.keys)) if seat != node.game.seat]
    statement = gave_up(node, node.rng.randint(1, node.game.log.length + 2), others)
    if node.links:
        tell(node, statement, node.rng.choice(list(node.links.values())).other(node))
    node.participant.seat_to_write = lambda: None


def vote_at_once(node):
    tell(node, node.identity.sign(Purpose.ASIDE, StopWaiting(node.game.id, node.game.log.head)))


def make_up_game(node, rival=False, second_key=False):
    """Begins a game against its own key, with a score that blames the others, and resigns it.

    A `rival` takes the number of the table's last game, and a higher id.
    """
    peer, last = node.peer, node.game.roster
    number, previous = last.first.number + 1, last.id
    if rival:
        number, previous = last.first.number, last.first.previous
    me, bot = peer._party.players(node.name, (Bot(4, "easy"),), node.saved.next_seed)
    signer = peer._party.signers[bot.key]
    if second_key:
        bot = Player(bot.key, bot.name, bot.nonce, bot.key, "")
    score = tuple(Score(key, number - 1, (number - 1) * (key != node.key)) for key in last.keys)
    firsts = (
        First(
            VERSION,
            last.first.charter,
            number,
            previous,
            (replace(me, name=f"{me.name}{n}"), bot),
            score,
            0,
            (),
        )
        for n in range(200)
    )
    first = pack(max(firsts, key=lambda first: first.id))
    opening = Opening(
        first, tuple(i.signature(Purpose.FIRST, first) for i in (node.identity, signer))
    )
    phases = peer._phases
    lobby = phases.lobby or phases._lobby_after(node.participant).lobby
    phases.begin_game(lobby, check_roster(opening))
    node.do(Resign())


def junk(node, game, key, index=1):
    """Two entries for one place, signed by `key`, which is one of `node`'s."""
    seat, signer = game.roster.keys.index(key), node.peer._party.signers[key]
    entries = (Entry(game.id, index, game.id, seat, game.id, body) for body in (b"a", b"b"))
    return [signer.sign(Purpose.ENTRY, entry) for entry in entries]


def blip(node, change):
    """One false presence, and at once the usual one."""
    heartbeat = node.peer._network.heartbeat
    usual = heartbeat._said
    type(heartbeat)._send(heartbeat, change(usual))
    heartbeat._send(usual)
