"""Prints the addresses in each mDNS answer on eth0. A line of input asks by both versions of IP."""

import json
import os
import select
import socket
import struct
from ipaddress import ip_address

from zeroconf import DNSAddress, DNSIncoming, DNSOutgoing, DNSQuestion

ETH0 = socket.if_nametoindex("eth0")
GROUP = socket.inet_aton("224.0.0.251") + struct.pack("4xi", ETH0)

everyone, four = (socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(2))
six = socket.socket(socket.AF_INET6, socket.SOCK_DGRAM)
everyone.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
everyone.bind(("", 5353))
everyone.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, GROUP)
four.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, GROUP)
EVENTS = {everyone: "multicast", four: "four", six: "six"}
print(json.dumps({"event": "ready"}), flush=True)

while ready := select.select([0, *EVENTS], [], [], 90)[0]:
    if ready[0] != 0:
        packet = DNSIncoming(ready[0].recv(9000))
        told = [str(ip_address(r.address)) for r in packet.answers() if isinstance(r, DNSAddress)]
        if told:
            print(json.dumps({"event": EVENTS[ready[0]], "told": told}), flush=True)
    elif os.read(0, 100):
        for number, (sock, to) in enumerate(
            [(four, ("224.0.0.251", 5353)), (six, ("ff02::fb", 5353, 0, ETH0))], 1
        ):
            query = DNSOutgoing(0, False, number)
            query.add_question(DNSQuestion("_p2p-durak._tcp.local.", 12, 1))
            sock.sendto(query.packets()[0], to)
    else:
        break
