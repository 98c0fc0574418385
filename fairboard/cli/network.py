"""Tells other devices in the home where to find this machine."""

import sys
from ipaddress import ip_address

import ifaddr
import segno

EVERY_ADDRESS = ("", "0.0.0.0", "::")


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def reachable_hosts(host: str) -> list[str]:
    """What another device can type to reach a server that listens on `host`, likeliest first."""
    if host not in EVERY_ADDRESS:
        return [] if _is_only_local(host) else [host]
    # An IPv6 address comes as a tuple, with its flow and scope.
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    wanted = [ip if isinstance(ip, str) else ip[0] for ip in found]
    usable = [ip for ip in wanted if (":" in ip) == (host == "::") and not _is_only_local(ip)]
    # Home routers hand out 192.168; 172 is mostly a bridge for containers.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def print_invitation(host: str, port: int) -> None:
    urls = [url_of(name, port) for name in reachable_hosts(host)]
    if not urls:
        return
    print(f"Other devices on this network can open {' or '.join(urls)}")
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make_qr(urls[0]).terminal(compact=True, border=2)
    sys.stdout.flush()


def _is_only_local(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_link_local
