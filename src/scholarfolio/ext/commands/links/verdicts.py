"""Telling a dead address from a host that only refuses robots, or is in trouble for now."""

import socket
import ssl
from collections.abc import Iterator
from typing import Literal, NamedTuple

from requests import Response, exceptions

from scholarfolio.ext.compat.link_checker import Attempt

#: "gone" is dead if this computer is online. "unreached" and "unsure" are never dead.
Kind = Literal["fine", "dead", "gone", "unreached", "unsure"]
#: The headers with which Cloudflare, Amazon and DataDome mark a test for robots.
_WALLS = ("cf-mitigated", "x-amzn-waf-action", "x-dd-b")
#: OpenSSL's codes for the faults of a certificate that stop a browser too. A browser fetches a
#: missing intermediate certificate, and may trust more authorities than Python does.
_BAD_CERTIFICATE = {10: "has expired", 62: "is for another host", 64: "is for another host"}
_MALFORMED = (exceptions.InvalidURL, exceptions.MissingSchema, UnicodeError)


class Verdict(NamedTuple):
    kind: Kind
    reason: str = ""  #: in our own words, since an error's text may hold a login or a token


def judge(attempt: Attempt, *, timeouts_are_dead: bool) -> Verdict:
    if attempt.is_fine:
        return Verdict("fine")
    if attempt.response is not None:
        return _of_response(attempt.response)
    causes = list(_causes(attempt.error))

    def met(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in causes)

    if met(exceptions.ProxyError):
        return Verdict("unreached", "the proxy did not connect to its host")
    if met(exceptions.Timeout, TimeoutError):
        return Verdict("gone" if timeouts_are_dead else "unreached", "its host took too long")
    if met(exceptions.TooManyRedirects):
        return Verdict("unsure", "it redirects a robot without end")
    if met(*_MALFORMED) and not attempt.was_answered:
        return Verdict("dead", "it is not a valid address")
    if met(ConnectionRefusedError):
        return Verdict("gone", "its host runs no web server there")
    for cause in causes:
        if isinstance(cause, socket.gaierror) and cause.errno != socket.EAI_AGAIN:
            return Verdict("gone", "its host's name is not known")
        if isinstance(cause, ssl.SSLCertVerificationError):
            if fault := _BAD_CERTIFICATE.get(cause.verify_code):
                return Verdict("dead", f"its host's certificate {fault}, so browsers refuse it")
            return Verdict("unsure", "its host's certificate could not be verified")
    if met(ConnectionResetError, ssl.SSLError) or attempt.was_answered:
        return Verdict("unsure", "its host broke off the connection")
    return Verdict("unreached", "its host could not be reached")


def _of_response(response: Response) -> Verdict:
    code = response.status_code
    if code < 400:
        return Verdict("dead", 'its page has no anchor of the name after "#"')
    if code in (404, 410) and not any(name in response.headers for name in _WALLS):
        return Verdict("dead", f"its host has no such page ({code})")
    if code == 429:
        return Verdict("unsure", "its host asks robots to come back later (429)")
    if 500 <= code < 600:
        return Verdict("unsure", f"its host is in trouble, or refuses robots ({code})")
    return Verdict("unsure", f"its host refuses robots, or wants a login ({code})")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
