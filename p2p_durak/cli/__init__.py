"""The command line: it reads the arguments, and starts an interface or prints a report.

`main` calls `run.run`, which chooses the language, parses the words with `arguments`, and loads the
settings. A command that only prints, such as `verify`, is mostly in `reports`. One that plays is
given the JSON interface with `--json`, the browser with `--web`, the full screen on a terminal, and
plain text with `--plain` or without a terminal.

A `Problem` that nothing else has handled ends up in `run`, which prints its sentence and chooses
the exit code. `interrupts` handles Ctrl-C, and `streams` an output that has closed. Imports are put
off until they are needed, so that the program starts fast.
"""

import sys
from collections.abc import Sequence

from p2p_durak.cli import interrupts


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns the exit code. Without `argv`, it owns the process."""
    if argv is None:
        interrupts.take_over()
    from p2p_durak.cli.run import run  # only now, as Ctrl-C may come while it loads

    return run(list(sys.argv[1:] if argv is None else argv))
