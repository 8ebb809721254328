"""Durak for two to six laptops in one room: no server, and nobody can peek."""

__version__ = "2.0.0"
