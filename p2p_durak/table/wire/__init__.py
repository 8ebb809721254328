"""The messages of the protocol, and reading them strictly.

Each message is a typed structure that `encoding` packs as msgpack. Bytes that don't fit the
expected type raise `Garbled`. `signing` wraps a message with its author's key and a signature,
which also covers the message's purpose. See `protocol/encoding.md`.

`roster` and `continuation` have the two ways in which a log begins, and `entries` has what follows.
`handshake`, `frames` and `statements` have the rest of what goes over a link.
"""
