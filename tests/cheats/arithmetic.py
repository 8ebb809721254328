"""Peers in one process do the same sums many times over. libsodium still does each once."""

from contextlib import contextmanager
from functools import lru_cache

from nacl import bindings

_REAL = {
    name: getattr(bindings, name)
    for name in dir(bindings)
    if name.startswith(("crypto_scalarmult_ed25519", "crypto_core_ed25519"))
    and name.endswith(("noclamp", "ed25519_add", "is_valid_point"))
}
_REMEMBERED = {name: lru_cache(maxsize=50_000)(function) for name, function in _REAL.items()}


@contextmanager
def remembered():
    vars(bindings).update(_REMEMBERED)
    try:
        yield
    finally:
        vars(bindings).update(_REAL)
