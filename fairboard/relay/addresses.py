"""Whose address a request is counted against."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Network = IPv4Network | IPv6Network


def client_address(peer: str, forwarded: Sequence[str], proxies: Sequence[Network]) -> str:
    """The nearest address that is not a trusted proxy's.

    Each proxy appends whom it heard from to X-Forwarded-For. All further left is the client's own
    claim, so the header is read from the right, and only while the speaker is trusted.
    """
    address = _parse(peer)
    if address is None:
        return peer
    for hop in reversed(",".join(forwarded).split(",")):
        if not any(address in network for network in proxies) or not (earlier := _parse(hop)):
            break
        address = earlier
    if isinstance(address, IPv6Address):  # One household has a whole /64 to choose from.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
