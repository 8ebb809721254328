"""A test LAN on one Linux machine: a network namespace for each host, all on one bridge.

Nothing in it touches the machine's own interfaces, and it vanishes with this process.

    sudo .venv/bin/python scripts/lan.py --hosts 3           bots play a game, found by mDNS
    sudo .venv/bin/python scripts/lan.py --hosts 3 --hold    prints how to enter each host

Where user namespaces are allowed, `unshare -rn` can stand in for `sudo`.
"""

import argparse
import contextlib
import itertools
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.players import Party


@cache
def why_not() -> str | None:
    """Why there can be no test LAN here, if there can't."""
    if missing := [tool for tool in ("ip", "nft", "unshare", "nsenter") if not shutil.which(tool)]:
        return f"the test LAN needs Linux with {', '.join(missing)}"
    if subprocess.run(["unshare", "--net", "true"], capture_output=True).returncode:
        return "the test LAN needs root, to make network namespaces"
    return None


class Namespace:
    def __init__(self) -> None:
        # It lasts while this `cat` does, which is until our end of its pipe closes.
        self._holder = subprocess.Popen(
            ["unshare", "--net", "sh", "-c", "echo; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        if not self._holder.stdout or not self._holder.stdout.readline():
            raise OSError("no network namespace could be made")
        self.pid = self._holder.pid
        self.prefix = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        self.ip("link set lo up")

    def run(self, *command: str, script: str | None = None) -> None:
        subprocess.run([*self.prefix, *command], input=script, text=True, check=True)

    def ip(self, *commands: str) -> None:
        self.run("ip", "-batch", "-", script="\n".join(commands))

    def close(self) -> None:
        self._holder.communicate()


class Host(Namespace):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.port = f"port{number}"
        self.address = f"10.77.0.{number}"

    def move_to(self, address: str) -> None:
        self.ip(f"address del {self.address}/24 dev eth0", f"address add {address}/24 dev eth0")
        self.address = address

    def change_network(self) -> None:
        """Both addresses change, as they do when each Wi-Fi is shown another hardware address."""
        self.ip(
            f"address del fe80::77:{self.number}/64 dev eth0",
            f"address add fe80::78:{self.number}/64 dev eth0 nodad",
        )
        self.move_to(f"10.77.1.{self.number}")

    def add_adapter(self, name: str, address: str) -> None:
        """One that leads to no other host."""
        self.ip(
            f"link add {name} type veth peer name {name}-end",
            f"link set {name} addrgenmode none",
            f"link set {name}-end addrgenmode none",
            f"address add {address} dev {name}{' nodad' * (':' in address)}",
            f"link set {name} up",
            f"link set {name}-end up",
        )

    def add_mac_adapters(self) -> None:
        for index, name in enumerate(("awdl0", "llw0", "utun0"), 1):
            self.add_adapter(name, f"fe80::{index}:{self.number}/64")

    def drop_multicast(self) -> None:
        """A firewall that lets multicast out, but none in."""
        rules = "ip daddr 224.0.0.251 drop; ip6 daddr ff02::fb drop;"
        chain = f"type filter hook input priority 0; {rules}"
        self.run("nft", "-f", "-", script=f"table inet deaf {{ chain in {{ {chain} }}; }}")

    def refuse_incoming(self) -> None:
        """A laptop's usual firewall: it may call out, but nobody may call in."""
        chain = "type filter hook input priority 0; tcp flags & (syn | ack) == syn drop;"
        self.run("nft", "-f", "-", script=f"table inet wall {{ chain in {{ {chain} }}; }}")


class Lan(contextlib.AbstractContextManager["Lan"]):
    def __init__(self) -> None:
        self.switch = Namespace()
        self.switch.ip("link add lan type bridge mcast_snooping 0", "link set lan up")
        self.hosts: list[Host] = []

    def add_host(self, ipv4: bool = True) -> Host:
        host = Host(len(self.hosts) + 1)
        self.hosts.append(host)
        self.switch.ip(
            f"link add {host.port} type veth peer name eth0 netns {host.pid}",
            f"link set {host.port} master lan up",
        )
        # A link-local address that is usable at once, without duplicate detection.
        host.ip(
            "link set eth0 addrgenmode none",
            f"address add fe80::77:{host.number}/64 dev eth0 nodad",
            *[f"address add {host.address}/24 dev eth0"] * ipv4,
            "link set eth0 up",
        )
        return host

    def unplug(self, host: Host) -> None:
        """Leaves its link-local address tentative, since duplicate detection needs a carrier."""
        self.switch.ip(f"link set {host.port} down")
        host.ip(
            "link set eth0 down",
            "link set eth0 up",
            f"address add fe80::77:{host.number}/64 dev eth0",
        )

    def plug_in(self, host: Host) -> None:
        self.switch.ip(f"link set {host.port} up")

    def filter(self, *rules: str) -> None:
        """Replaces the bridge's nftables rules. With none, the network is healed."""
        chain = "; ".join(["type filter hook forward priority 0", *rules])
        script = f"flush ruleset\ntable bridge faults {{ chain wire {{ {chain}; }}; }}"
        self.switch.run("nft", "-f", "-", script=script)

    def isolate(self, host: Host) -> None:
        self.filter(f"iifname {host.port} drop", f"oifname {host.port} drop")

    def separate(self, one: Host, other: Host) -> None:
        self.split([one], [other])

    def split(self, half: Sequence[Host], other: Sequence[Host]) -> None:
        pairs = [*itertools.product(half, other), *itertools.product(other, half)]
        self.filter(*(f"iifname {a.port} oifname {b.port} drop" for a, b in pairs))

    def lose(self, percent: int) -> None:
        self.filter(f"numgen random mod 100 < {percent} drop")

    def block_multicast(self) -> None:
        self.filter("udp dport 5353 drop", "udp sport 5353 drop")

    def __exit__(self, *error: object) -> None:
        for namespace in (*self.hosts, self.switch):
            namespace.close()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--hosts", type=int, default=3, choices=range(2, 7))
    parser.add_argument("--hold", action="store_true", help="keep it up until Enter is pressed")
    args = parser.parse_args()
    if reason := why_not():
        sys.exit(reason)
    with Lan() as lan, tempfile.TemporaryDirectory() as folder, Party(Path(folder)) as party:
        opener, *others = (lan.add_host() for _ in range(args.hosts))
        if args.hold:
            for host in lan.hosts:
                print(host.address, *host.prefix, "bash")
            input("Enter takes it down. ")
            return 0
        party.start(
            "P1", "host", "--players", str(args.hosts), "--games", "1", prefix=opener.prefix
        )
        for host in others:
            party.start(f"P{host.number}", "join", prefix=host.prefix)
        heads = [player.wait("end")["head"] for player in party.players]
        print(*heads, sep="\n")
        return len(set(heads)) - 1


if __name__ == "__main__":
    sys.exit(main())
