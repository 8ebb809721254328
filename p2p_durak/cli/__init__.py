"""The command line."""

from p2p_durak.cli.run import main

__all__ = ["main"]
