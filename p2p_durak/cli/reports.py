"""The commands that print something and exit: verify, study, tables, doctor and rules."""

import contextlib
import json
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from p2p_durak.rules import Options, Phase, State, View, legal_moves, parse_move, parse_position
from p2p_durak.rules import study as played
from p2p_durak.ui.text.explain import brief, explain
from p2p_durak.ui.text.i18n import listed, tr
from p2p_durak.words import Problem, Text

if TYPE_CHECKING:
    from p2p_durak.app.client import Client
    from p2p_durak.net.adapters import Adapters


def _paragraph(text: str, indent: str = "") -> None:
    print(
        textwrap.fill(
            text, 79, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )
    )


def rules(options: Options, as_json: bool) -> int:
    if as_json:
        print(json.dumps(options.by_name()))
        return 0
    _paragraph(brief(options))
    for paragraph in explain(options):
        print()
        _paragraph(paragraph)
    return 0


def verify(path: Path, as_json: bool) -> int:
    """0 if the game is sound, 1 if it holds evidence. Raises Problem if the file is damaged."""
    from p2p_durak.store.games import load
    from p2p_durak.table.api.events import Caught
    from p2p_durak.table.api.views import fingerprint
    from p2p_durak.table.game.replay import replay
    from p2p_durak.ui.text.bot_names import as_read
    from p2p_durak.ui.text.narrate import result

    charges, game = [], None
    record = load(path)
    for update in replay(record):
        charges += [event for event in update.events if isinstance(event, Caught)]
        game = update.view.game
    if game is None or game.outcome is None:
        raise RuntimeError("a replay always ends with the outcome")
    outcome = game.outcome
    if as_json:
        evidence = [{"seat": c.seat, "key": c.key.hex(), "message": str(c.what)} for c in charges]
        ending = {"durak": outcome.durak, "reason": outcome.reason, "head": outcome.head.hex()}
        saved = {"game": game.id.hex(), "saver": record.cover.saver.hex()}
        losses = {"walked_out": outcome.walked_out, "lost": outcome.lost}
        print(json.dumps({**saved, **ending, **losses, "evidence": evidence}))
        return 1 if charges else 0
    game = replace(game, players=as_read(game.players))
    for person in game.players:
        print(f"{fingerprint(person.key)}  {person.name}")
    # Anyone can cut a game short and save it as abandoned, so it matters whose copy this is.
    print(tr(Text("Saved by the key {fingerprint}.", fingerprint=fingerprint(record.cover.saver))))
    checked = Text(
        "Entries checked: {entries}. Proofs checked: {proofs}.",
        entries=game.length,
        proofs=game.proofs,
    )
    print(tr(checked), result(outcome, game), sep="\n")
    if outcome.walked_out:
        who = listed(game.players[seat].name for seat in outcome.walked_out)
        print(tr(Text("Walked out, by the saver's record alone: {names}.", names=who)))
    for charge in charges:
        print(tr(charge.what))
    if not charges:
        print(tr(Text("The game is whole and sound.")))
    return 1 if charges else 0


def study(
    position: str, moves: Sequence[str], options: Options, auto: str | None, as_json: bool
) -> int:
    state = parse_position(position, options)
    for number, move in enumerate(moves, 1):
        try:
            state = played(state, [parse_move(move)])
        except Problem as problem:
            raise Problem(Text("Move {number}: {why}", number=number, why=problem.text)) from None
    hands = [[str(card) for card in sorted(hand.known)] for hand in state.hands]
    legal = [str(move) for move in legal_moves(state)]
    best = _best(state, auto) if auto else None
    if as_json:
        ending = {"durak": state.durak, "reason": "cards" if state.durak else "draw"}
        result = ending if state.phase is Phase.OVER else None
        report = {"turn": state.turn, "legal": legal, "hands": hands, "result": result}
        print(json.dumps(report | ({"best": best} if auto else {})))
        return 0
    for seat, hand in enumerate(hands):
        print(tr(Text("Seat {seat}: {cards}", seat=seat, cards=" ".join(hand) or "-")))
    if state.bout.table:
        pairs = (f"{attack}/{defence or '-'}" for attack, defence in state.bout.table)
        print(tr(Text("On the table: {cards}", cards=" ".join(pairs))))
    if state.shown:
        print(
            tr(Text("Shown once already: {cards}", cards=" ".join(map(str, sorted(state.shown)))))
        )
    if state.turn is not None:
        print(tr(Text("Seat {seat} is due: {moves}", seat=state.turn, moves=", ".join(legal))))
    elif state.durak:
        print(tr(Text("The durak: seat {seats}.", seats=", ".join(map(str, state.durak)))))
    else:
        print(tr(Text("The game is a draw.")))
    if best:
        print(tr(Text("The bot plays: {move}", move=best)))
    return 0


def _best(state: State, level: str) -> str | None:
    import random

    from p2p_durak.bots import choose

    if state.turn is None:
        return None
    return str(choose(View.of(state, state.turn), level, random.Random(0)))


async def tables(client: "Client", wait: float, as_json: bool) -> int:
    import asyncio

    from p2p_durak.table.api.views import Foreign
    from p2p_durak.ui.jsonl import say

    seen: set[bytes] = set()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(wait), contextlib.aclosing(client.browse()) as browsing:
            async for nearby in browsing:
                for table in (table for table in nearby if table.id not in seen):
                    seen.add(table.id)
                    if isinstance(table, Foreign):
                        if as_json:  # it lacks the keys of a `table` event
                            say("note", message=str(table.advice))
                        else:
                            print(tr(table.advice), flush=True)
                        continue
                    terms = table.terms
                    if as_json:
                        more = {"seats": terms.capacity, "playing": table.playing}
                        more |= {"private": terms.private, "caps": terms.caps}
                        options = terms.options.by_name()
                        say("table", name=terms.name, players=table.players, rules=options, **more)
                        continue
                    state = (
                        tr(Text("playing"))
                        if table.playing
                        else f"{len(table.players)}/{terms.capacity}"
                    )
                    who = ", ".join(table.players)
                    if terms.private:  # its advert names nobody, so the seats can't be counted
                        who = tr(Text("private"))
                        state = state if table.playing else f"?/{terms.capacity}"
                    print(f"{terms.name}  [{state}]  {who}  ({brief(terms.options)})", flush=True)
    if not seen and not as_json:
        print(tr(Text("No table was found. Open one with 'host', or run 'doctor'.")))
    return 0


async def doctor(adapters: "Adapters", wait: float, as_json: bool) -> int:
    from p2p_durak.net.doctor import examine
    from p2p_durak.ui.jsonl import names, say

    fine = True
    async for finding in examine(adapters, wait):
        fine &= finding.fine
        if as_json:
            say(
                "finding",
                fine=finding.fine,
                message=str(finding.what),
                advice=names(finding.advice),
            )
            continue
        _paragraph(tr(finding.what if finding.fine else Text("PROBLEM: {what}", what=finding.what)))
        for advice in finding.advice:
            _paragraph(tr(advice), "    ")
    return 0 if fine else 1
