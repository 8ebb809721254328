"""Discovery, links and the loop that drives a peer: the only sockets and timers."""
