"""Finding the other machines and keeping links to them. These are the program's only sockets.

There is no server. Every peer listens on a TCP port, and announces its table by mDNS in an advert
(`mdns`, `txt_record`). A newcomer finds a table from those adverts or from a typed address
(`find_table`). Peers then dial one another, over TLS links on which each end proves its identity
key (`tls_link`).

`mesh` keeps those links up for one peer, and carries its frames without interpreting them. What can
be decided without a socket or a clock is kept apart, in `dial_plan` and `sightings`, so that it can
be tested on simulated time. `doctor` explains why a network does not work.
"""
