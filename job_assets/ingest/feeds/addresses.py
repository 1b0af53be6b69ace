"""Keeps a request from reaching this machine or its network by an address that the user did not give."""

import socket
from collections.abc import Callable
from functools import partial
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

import httpx

from job_assets.ingest.feeds.declaration import FeedError

# Gateways translate these to the IPv4 address in their last four bytes.
_NAT64 = IPv6Network("64:ff9b::/96")


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        inner = ip_address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour
        address = inner or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


def resolved(host: str) -> list[str]:
    """A name that does not resolve is left to fail at the connection, or for a proxy to resolve."""
    try:
        return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except socket.gaierror:
        return []


def only_public(url: httpx.URL, checked: set[str]) -> dict[str, Callable[[str, dict[str, Any]], None]]:
    """Raises unless the host is public. Returns the request's extensions, which check its connection too.

    That check is made on every new connection, so a name is looked up only until it is in `checked`.
    """
    if url.host not in checked and not all(map(is_public, resolved(url.raw_host.decode()))):
        raise _refusal(url)
    checked.add(url.host)
    return {"trace": partial(_check_peer, url, [])}


def _check_peer(url: httpx.URL, dialled: list[str], event: str, details: dict[str, Any]) -> None:
    """A name may resolve otherwise the second time. A proxy, which is dialled under its own name, is the user's."""
    if event == "connection.connect_tcp.started":
        dialled.append(details["host"])
    elif event == "connection.connect_tcp.complete" and dialled[-1] == url.raw_host.decode():
        stream = details["return_value"]
        if not is_public(stream.get_extra_info("server_addr")[0]):
            stream.close()
            raise _refusal(url)


def _refusal(url: httpx.URL) -> FeedError:
    return FeedError(f"{url.host} is on this machine or a private network. To read it, make it the feed's base_url.")
