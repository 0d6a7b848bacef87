"""Wording the hosts' verdicts as problems and notes, at the lines of their addresses."""

import re
import socket
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scholarfolio.ext.commands.links.asking import Host
from scholarfolio.ext.commands.links.verdicts import Verdict
from scholarfolio.model.links import is_local_host
from scholarfolio.model.problems import Location, Problem

#: With more of one host's addresses in doubt for one reason, one note stands for all.
_MOST_NOTES = 10
_LOGIN = re.compile(r"(?<=//)[^/?#]*@")
_SECRET = re.compile(
    r"(?i)([?&;#][\w.-]*(?:token|key|secret|pass|pw|sig|auth|credential|session|code)[\w.-]*=)[^&#]+"
)


class Use(NamedTuple):
    address: str  #: as it is published
    place: Location


def findings(hosts: Sequence[Host], uses: Mapping[str, Sequence[Use]]) -> Iterator[Problem]:
    """Yield a problem for each use of a dead address, and notes on the addresses in doubt."""
    answered = [host.name for host in hosts if host.has_answered]
    is_online = _is_online(name for name in answered if not is_local_host(name))
    unchecked = 0
    for host in hosts:
        is_in_reach = is_online or host.has_answered or bool(answered and _needs_no_network(host))
        doubts: dict[Verdict, list[Use]] = {}
        for asked, verdict in host.verdicts.items():
            if verdict.kind in ("gone", "unreached") and not is_in_reach:
                unchecked += 1
            elif verdict.kind in ("dead", "gone"):
                for address, place in uses[asked]:
                    message = f"{_shown(address)} is dead: {verdict.reason}; correct or remove it"
                    yield Problem(place, message, "link")
            elif verdict.kind != "fine":
                doubts.setdefault(verdict, []).append(min(uses[asked], key=lambda use: use.place))
        for verdict, doubtful in doubts.items():
            yield from _notes(sorted(doubtful, key=lambda use: use.place), verdict.reason)
    if unchecked:
        count = f"{unchecked} addresses were" if unchecked > 1 else "1 address was"
        message = f"{count} not checked, since no host answered; is the network connection down?"
        yield Problem(Location(""), message, "note")


def _notes(uses: Sequence[Use], reason: str) -> Iterator[Problem]:
    more = f" and {len(uses) - 1} more at that host" if len(uses) > _MOST_NOTES else ""
    for address, place in uses[:1] if more else uses:
        message = f"{_shown(address)}{more} could not be checked: {reason}; try it in a browser"
        yield Problem(place, message, "note")


def _is_online(answered: Iterable[str]) -> bool:
    """Tell whether a host that has answered is still known. Offline, a Mac knows no host's name."""
    try:
        return any(socket.getaddrinfo(name, None) for name in answered)
    except (OSError, UnicodeError):
        return False


def _needs_no_network(host: Host) -> bool:
    return is_local_host(host.name) or host.name.endswith((".invalid", ".example", ".test"))


def _shown(address: str) -> str:
    return _SECRET.sub(r"\1...", _LOGIN.sub("...@", address))
