"""This computer's addresses on the local network. Finding them sends nothing anywhere."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr

from ..input import InputError, quoted

_LOCAL_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The private ranges of RFC 1918, with the likeliest for a home's Wi-Fi first."""


def local_addresses() -> list[IPv4Address]:
    """One or more, beginning with the one that a phone is likeliest to reach."""
    listed = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)  # IPv6 addresses are tuples
    ]
    local = [address for network in _LOCAL_NETWORKS for address in listed if address in network]
    if not local:
        cure = "Join the phone's Wi-Fi, or name an address with --host."
        raise InputError("this computer is on no local network", cure)
    # An address that ends in 1 is usually a bridge to containers or virtual machines.
    return sorted(local, key=lambda address: address.packed[-1] == 1)


def read_host(text: str) -> IPv4Address:
    cure = "Give one such as 192.168.1.20, or let --phone find it."
    try:
        address = IPv4Address("127.0.0.1" if text == "localhost" else text)
    except ValueError:
        raise InputError(f"--host {quoted(text)} is not an IPv4 address", cure) from None
    if address.is_unspecified:
        raise InputError(f"--host {address} would listen on every network", cure)
    return address
