"""Telling the hosts that anyone can reach from those that only this computer can."""

import ipaddress


def is_local_host(host: str) -> bool:
    """Tell by its name whether a host is this computer, or on its own network."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".internal"))
