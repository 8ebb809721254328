"""The saved game and the record of protocol/files.md, and the losses of evening.md."""

from dataclasses import dataclass

from tests.protocol.second.encoding import hash_, is_signed, require, unpack
from tests.protocol.second.log import Continuation, Log

FORMATS = {b"p2p-durak game %d\n" % number: number for number in (1, 2, 3)}


@dataclass
class Ending:
    """A chain as it stood at the mark after it, or at the end of the file."""

    log: Log
    account: list  # reason, durak, out and head
    walked_out: list  # in this chain and all before it
    lost: set  # in this chain, other than for evidence, which counts however late it comes

    @property
    def losses(self):
        return self.lost | lost_for_evidence(self.log)


@dataclass
class Record:
    endings: list

    @property
    def chains(self):
        return [ending.log for ending in self.endings]

    @property
    def has_evidence(self):
        return any(chain.evidence for chain in self.chains)

    @property
    def account(self):
        return self.endings[-1].account

    @property
    def walked_out(self):
        return self.endings[-1].walked_out

    @property
    def lost(self):
        *earlier, last = self.endings
        charged = (hosts_charged(ending.log) | ending.lost for ending in earlier)
        return sorted(last.losses.union(*charged))

    @property
    def awaited(self):
        return self.walked_out[0] if self.walked_out and self.account[0] == "abandoned" else None


def host(log, seat):
    return log.keys.index(log.first[4][seat][3])


def is_out(log, seat):
    """Whether the seat's whole side is out."""
    return set(log.game.side(seat)) <= set(log.outs[-1])


def waiting_resignations(log):
    return [
        (seat, log.holders[seat][0] if log.first[0] == 1 else signed[2])
        for seat, waiting in enumerate(log.waiting)
        for signed, holder in waiting
        if holder is None
    ]


def lost_for_resigning(log, seat, key):
    person = host(log, log.keys.index(key))
    side = log.game.side(seat)
    return set(side) if person in side or is_out(log, person) else {person}


def lost_for_result(log):
    """The losses by the cards or by a logged resignation."""
    if log.resigned is None:
        return set(log.game.durak or ())
    return lost_for_resigning(log, log.resigned, log.holders[log.resigned][0])


def lost_for_walking(log, seat, stayers):
    side = set(log.game.side(seat))
    return {seat} if log.first[0] == 1 or is_out(log, seat) or side & set(stayers) else side


def lost_for_evidence(log):
    if log.first[0] == 1 and log.evidence:
        return {host(log, seat) for seat in log.pinned()[1]}
    return hosts_charged(log)


def hosts_charged(log):
    return {host(log, log.keys.index(evidence[0][2])) for evidence in log.evidence}


def account_of(log, walkers, before):
    pinned, by_play = log.pinned(), log.by_play()
    if log.evidence and log.is_played_out:
        return ["cheated", sorted({*pinned[1], *by_play[1]}), by_play[2], pinned[3]]
    if pinned[0] != "abandoned" or walkers or log.first[0] == 1:
        return pinned
    if resigned := {s for seat, _ in waiting_resignations(log) for s in log.game.side(seat)}:
        return ["resigned", sorted(resigned), *pinned[2:]]
    return [*before.account[:2], *pinned[2:]] if before else pinned


def ending_of(log, walkers, before, stayers=()):
    lost = lost_for_result(log)
    if log.is_played_out:
        walkers = set()
    else:
        lost.update(*(lost_for_resigning(log, *notice) for notice in waiting_resignations(log)))
        lost.update(*(lost_for_walking(log, seat, stayers) for seat in walkers))
    walked_out = sorted({*walkers, *(before.walked_out if before else ())})
    return Ending(log, account_of(log, walkers, before), walked_out, lost)


def unseal(data):
    """The number of the format, and the frames."""
    body, frames = data[:-64], []
    line, rest = body[:17], body[17:]
    require(line in FORMATS)
    while rest:
        end = 4 + int.from_bytes(rest[:4], "big")
        require(end <= len(rest))
        frames.append(rest[4:end])
        rest = rest[end:]
    require(len(frames) >= min(3, FORMATS[line] + 1))
    require(is_signed(unpack(frames[0], "Cover")[0], "record", hash_("record", body), data[-64:]))
    return FORMATS[line], frames


def verify(data):
    """The record of a saved game. Raises Garbled if it is damaged, or Newer."""
    format_, frames = unseal(data)
    _, when, *account, awaited = unpack(frames.pop(0), "Cover")
    walked_out, lost = unpack(frames.pop(0), "Losses") if format_ > 1 else ([], [])
    require(when <= 32_503_680_000)
    log = Log(unpack(frames.pop(0), "Opening"))
    n = len(log.keys)
    require(format_ == 3 or log.first[0] == 1)
    require(all(seat < n for seat in (awaited or 0, *account[1], *account[2], *lost)))
    record, lists = Record([]), []

    def end_chain(listed, stayers=()):
        require(all(seat < n and host(log, seat) == seat for seat in listed))
        before = record.endings[-1] if lists else None
        walkers = set(listed) - set(before.walked_out if before else ())
        record.endings.append(ending_of(log, walkers, before, stayers))
        lists.append(listed)

    for frame in frames:
        message, chains = unpack(frame, "Message"), [*log.earlier, log]
        if message[0] == "went-on":
            require(format_ == 3)
            following = Continuation(log, message[2])
            end_chain(message[1], following.signers)
            log = following
        else:
            require(any(c.take_in(message) for c in chains) or any(c.evidence for c in chains))
    if format_ == 1 and account[0] == "abandoned" and awaited is not None:
        walked_out = [] if log.leavers[awaited] else [host(log, awaited)]
    end_chain(walked_out)

    if not record.has_evidence:
        require(account == record.account)
        if format_ == 1:
            require(awaited is None or account[0] == "abandoned")
        else:
            require(lists == [ending.walked_out for ending in record.endings])
            require((lost, awaited) == (record.lost, record.awaited))
    return record
