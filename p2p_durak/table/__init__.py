"""Signed entries, the replica, evidence and the peer: a state machine with no I/O or clock."""
