"""Saved games: their statistics, and replaying one."""
