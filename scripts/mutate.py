"""Removes each check from the replica and the verifiers in turn, and expects some test to fail.

python scripts/mutate.py
python scripts/mutate.py table/log/chain.py --verbose
python scripts/mutate.py table/log/chain.py --only _was_raised --tests tests/cheats/test_gallery.py

It works on a temporary copy of the tree, in which every check is put behind a switch. One run of
the tests, with no check removed, notes in which tests each check changes anything. Then each check
is switched off in a forked process, which runs those tests, the likeliest first, until one fails.
Needs `fork`, so not Windows.
"""

import argparse
import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TESTS = ["tests/deck", "tests/cheats", "tests/hostile", "tests/table/test_dealing.py"]
TESTS += ["tests/rules/test_refusals.py", "tests/rules/test_house_rules.py"]
# Files, and the functions in them that count; None for all.
TARGETS: dict[str, tuple[str, ...] | None] = {
    **{f"deck/{name}.py": None for name in ("group", "holding", "layers", "same_key", "restock")},
    "deck/shuffle.py": ("verify", "_statement", "_challenge"),
    "deck/transcript.py": None,
    **{f"table/log/{name}.py": None for name in ("chain", "evidence", "record")},
    **{f"table/log/{name}.py": None for name in ("continuation", "replies")},
    **{f"table/replica/{name}.py": None for name in ("replica", "deck", "calls", "restock")},
    **{f"table/wire/{name}.py": None for name in ("roster", "signing", "encoding", "handshake")},
    "table/wire/entries.py": None,
    "table/wire/continuation.py": None,
    "table/play_on/following.py": None,
    "table/play_on/plan.py": ("is_offered", "is_played_out"),
    "table/game/replay.py": None,
    "table/game/asides.py": None,
    "table/wire/statements.py": None,
    "table/game/handover.py": ("take_over",),
    "table/game/seat.py": ("is_sound",),
    "rules/engine.py": ("step", "_objection", "_against"),
    "table/lobby/signing.py": ("checked", "consent"),
    "table/links/presences.py": ("read",),
    "rules/deal.py": ("is_redeal_claim",),
    "rules/withdrawal.py": None,
    "rules/raising.py": ("may_",),
    "table/game/throwers.py": ("hear", "is_still_done"),
}
# Implied by the check beside each, and there only to narrow a type for mypy or to save work.
NARROWING = {
    "table/log/continuation.py _told: earlier -> True",
    "table/replica/replica.py position: s is not None -> True",
    "table/log/replies.py of: isinstance(said, kind) -> True",
    "table/play_on/following.py continuation_to_follow: replies.continuations() -> True",
    "table/wire/roster.py check_first: first.dealer is None -> False",
    "table/game/replay.py replay: outcome is None -> False",
    "rules/raising.py may_throw_in: state.turn is not None -> True",
    "table/game/throwers.py is_still_done: now is None -> False",
}
CHECKING_CALLS = ("check", "_check", "verify", "say", "undo")
# Functions that return a verdict, and names that hold one in any function.
VERDICTS = ("is_", "may_raise", "may_throw_in", "_was_raised")
FLAGS = ("is_ours", "is_settled", "in_play", "news", "lets_helpers_in")


def clauses(test: ast.expr, value: bool) -> Iterator[tuple[ast.expr, bool]]:
    """Each way to push `test` towards `value`: a part of it, and what that part becomes."""
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            yield from clauses(operand, not value)
        case ast.BoolOp(op, values) if isinstance(op, ast.And) == value:
            for part in values:  # any one of these is enough to refuse
                yield from clauses(part, value)
        case ast.BoolOp(_, values):
            yield test, value
            # Dropping one of these refuses more, not less, which a test should notice too.
            yield from ((part, not value) for part in values if not _is_nested(part))
            for part in filter(_is_nested, values):
                yield from clauses(part, value)
        case ast.Call(ast.Name("any" | "all"), [ast.GeneratorExp(element)]):
            yield from clauses(element, value)
        case _:
            yield test, value


def _is_nested(part: ast.expr) -> bool:
    return isinstance(part, ast.BoolOp)


def refuses(statement: ast.stmt) -> bool:
    """Whether `statement` raises, or returns nothing, False, an objection or a charge."""
    match statement:
        case ast.Raise() | ast.Return(ast.Constant(None | False)):
            return True
        case ast.Return(ast.Call() | ast.Subscript() | ast.IfExp() as value):
            return ast.unparse(value).startswith(
                ("Text(", "_EXPECTED", "self._evidence.charge")
            ) or (isinstance(value, ast.IfExp) and _is_none(value.orelse))
    return False


def _is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _name(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def removals(function: ast.FunctionDef) -> Iterator[tuple[ast.expr, int | None]]:
    for node in ast.walk(function):
        match node:
            case ast.If(test, body) if refuses(body[-1]):
                yield from clauses(test, False)
            case ast.IfExp(test, body, orelse) if _is_none(body) or _is_none(orelse):
                yield from clauses(test, _is_none(orelse))
            case ast.match_case(guard=ast.expr() as guard, body=body):
                yield from clauses(guard, not refuses(body[-1]))
            case ast.Expr(ast.Call() as call) if _name(call).startswith(CHECKING_CALLS):
                yield call, None
            case ast.Call() if _name(node).startswith("_against"):
                yield node, None
            case ast.comprehension(ifs=[test]):
                yield from clauses(test, True)
            case ast.keyword(str(name), limit) if name.startswith("max_"):
                yield limit, -1  # msgpack's word for no limit
            case ast.Return(ast.BoolOp() as test) if function.name.startswith(VERDICTS):
                yield from clauses(test, True)
            case ast.Return(ast.Call(ast.Name("bool"), [test])) if function.name == "is_still_done":
                yield from clauses(test, True)
            case ast.Return(ast.Call(ast.Name("is_signed")) as test) if (
                function.name == "_was_raised"
            ):
                yield test, True
            case ast.Assign([ast.Name(name)], ast.BoolOp() as test) | ast.NamedExpr(
                ast.Name(name), ast.BoolOp() as test
            ) if name in FLAGS:
                yield from clauses(test, True)
            case ast.If(test, [ast.Assign([ast.Name(name)]), ast.If()]) if name in FLAGS:
                yield from clauses(test, False)
            case ast.Assign([ast.Name(name)], ast.BoolOp() as test) if function.name.startswith(
                "is_"
            ) and name.startswith("is_"):
                yield from clauses(test, True)


def split_ranges(tree: ast.Module) -> ast.Module:
    """Turns `a < b < c` into `a < b and b < c`, so that each bound is a check."""

    class Splitter(ast.NodeTransformer):
        def visit_Compare(self, node: ast.Compare) -> ast.expr:
            terms = [node.left, *node.comparators]
            parts: list[ast.expr] = [
                ast.copy_location(ast.Compare(terms[i], [op], [terms[i + 1]]), node)
                for i, op in enumerate(node.ops)
            ]
            return ast.copy_location(ast.BoolOp(ast.And(), parts), node) if parts[1:] else node

    return ast.Module([Splitter().visit(statement) for statement in tree.body], [])


def instrument(path: Path, target: str, found: list[str], only: list[str]) -> None:
    """Rewrites `path` with each check behind a switch, and adds what each is to `found`."""
    tree = split_ranges(ast.parse(path.read_text(encoding="utf-8")))
    switches: dict[ast.AST, list[tuple[int, int | None]]] = {}
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and function.name.startswith(
            TARGETS[target] or ""
        ):
            if only and function.name not in only:
                continue
            for node, instead in dict.fromkeys(removals(function)):
                switches.setdefault(node, []).append((len(found), instead))
                what = f"{ast.unparse(node)[:90]} -> {'removed' if instead is None else instead}"
                found.append(f"{target} {function.name}: {what}")

    class Switcher(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            settings, node = switches.get(node, []), self.generic_visit(node)
            for number, instead in settings:
                call = f"_switch({number}, {instead}, lambda: {ast.unparse(node)})"
                if any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node)):
                    # A name bound inside a lambda would be lost.
                    call = (
                        f"_switch({number}, {instead}, lambda known=({ast.unparse(node)}): known)"
                    )
                node = ast.parse(call, mode="eval").body
            return node

    source = ast.unparse(ast.fix_missing_locations(Switcher().visit(tree)))
    path.write_text(f"from tests.cheats.switches import switch as _switch\n{source}\n", "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help=", ".join(TARGETS))
    parser.add_argument("--verbose", action="store_true", help="name the test that caught each")
    parser.add_argument("--only", nargs="+", default=[], metavar="FUNCTION", help="of those files")
    parser.add_argument("--tests", nargs="+", default=TESTS, metavar="PATH", help="run only these")
    args = parser.parse_args()
    if unknown := set(args.files) - set(TARGETS):
        parser.error(f"not among the files: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        copy, checks = Path(folder), list[str]()
        for name in ("p2p_durak", "tests", "scripts"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        for target in args.files or TARGETS:
            instrument(copy / "p2p_durak" / target, target, checks, args.only)
        report = copy / "killers.json"
        environment = os.environ | {"MUTANTS": str(len(checks)), "KILLERS": str(report)}
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-qx",
            "-p",
            "tests.cheats.switches",
            *args.tests,
        ]
        if subprocess.run(command, cwd=copy, env=environment).returncode:
            print("The tests must pass with every check in place.")
            return 2
        killers = json.loads(report.read_text(encoding="utf-8"))
    survivors = [check for check, killer in zip(checks, killers, strict=True) if not killer]
    for check, killer in zip(checks, killers, strict=True):
        if args.verbose or not killer:
            print(
                check, killer or ("redundant" if check in NARROWING else "SURVIVED"), sep="\n    "
            )
    print(f"{len(checks)} checks removed, {len(checks) - len(survivors)} caught")
    return 0 if NARROWING.issuperset(survivors) else 1


if __name__ == "__main__":
    sys.exit(main())
