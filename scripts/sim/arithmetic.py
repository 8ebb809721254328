"""Peers in one process do the same sums many times over. The libraries still do each once."""

from contextlib import ExitStack, contextmanager
from functools import lru_cache
from unittest.mock import patch

from nacl import bindings

from p2p_durak.table.wire import signing, statements

_SUMS = {
    name: lru_cache(maxsize=200_000)(getattr(bindings, name))
    for name in dir(bindings)
    if name.startswith(("crypto_scalarmult_ed25519", "crypto_core_ed25519"))
    and name.endswith(("noclamp", "ed25519_add", "is_valid_point"))
}
_is_signed = lru_cache(maxsize=2_000)(signing.is_signed)


@contextmanager
def remembered():
    with ExitStack() as patches:
        patches.enter_context(patch.multiple(bindings, **_SUMS))
        for module in (signing, statements):
            patches.enter_context(patch.object(module, "is_signed", _is_signed))
        yield
