"""What a page may send. Each is checked before it is used."""

from typing import Annotated

import msgspec

MAX_BYTES = 4096


class Hello(msgspec.Struct, forbid_unknown_fields=True):
    """The first message: the token in the address, and the key that the browser has kept."""

    tokens: Annotated[list[str], msgspec.Meta(max_length=2)]


class PageMessage(msgspec.Struct, tag_field="do", forbid_unknown_fields=True):
    pass


class Chosen(PageMessage, tag="choose"):
    id: str
    moment: int
    value: int | str | None = None


class WentBack(PageMessage, tag="back"):
    pass


class Touched(PageMessage, tag="touch"):
    pass


class Typing(PageMessage, tag="typing"):
    is_typing: bool


Sent = Chosen | WentBack | Touched | Typing
_BAD = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def read_hello(data: str | bytes) -> list[str]:
    """Its tokens, or none if it is anything else."""
    try:
        return msgspec.json.decode(data, type=Hello).tokens
    except _BAD:
        return []


def read_message(data: str | bytes) -> Sent | None:
    try:
        message: Sent = msgspec.json.decode(data, type=Sent)
    except _BAD:
        return None
    return message
