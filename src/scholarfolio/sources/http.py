"""Requests to a service, with its rate limit, retries, and limits on time and size."""

import datetime
import email.utils
import json
import logging
import os
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx
import stamina
from stamina.instrumentation import set_on_retry_hooks

from scholarfolio import __version__
from scholarfolio.model.problems import UserError

ATTEMPTS = 3
SILENCE_SECONDS = 15.0  #: the longest wait for a byte
FIRST_CONTACT_SECONDS = 4.0  #: the longest wait to connect to an optional service
REPLY_SECONDS = 60.0  #: the longest attempt, however steadily its bytes trickle in
LONGEST_PAUSE_SECONDS = 60.0  #: a service that wants a longer rest is left alone for this run
REPLY_BYTES = 30_000_000  #: ORCID sends about 1.4 MB for 1,000 works
REDIRECTS = 5
FAILURES_IN_A_ROW = 5  #: after so many, the service is taken to be down
BY_HAND = "type its entry by hand"

#: What ``open_http`` gives.
GetHttp = Callable[[], httpx.Client]


@dataclass(frozen=True, slots=True)
class Api:
    """A service's address, and how often it may be asked."""

    name: str
    variable: str  #: the environment variable that replaces ``url``
    url: str
    path: str
    interval: float  #: seconds from one reply to the next request
    accept: str = "application/json"
    key_variable: str = ""  #: the environment variable that may hold a key
    #: The domains that are part of the service, if it also redirects to hosts that are not.
    partners: tuple[str, ...] = ()
    limiting: tuple[int, ...] = (429,)  #: the statuses with which it turns away a busy client
    is_optional: bool = False  #: a command can do without it, and gives up if it never connects
    only_hosts: tuple[str, ...] = ()  #: if any are given, no other host is asked, and none by http
    max_bytes: int = 0  #: its own limit on a reply, in place of REPLY_BYTES

    def headers(self) -> dict[str, str]:
        """Return a request's headers. The key goes here, since addresses end up in logs."""
        key = os.environ.get(self.key_variable, "").strip() if self.key_variable else ""
        if not re.fullmatch("[!-~]*", key):  # httpx would quote it in its complaint
            raise ServiceError(f"{self.key_variable} holds more than a key; copy the key again")
        return {"Accept": self.accept} | ({"Authorization": f"Bearer {key}"} if key else {})

    def endpoint(self) -> str:
        base = os.environ.get(self.variable, "").strip().rstrip("/") or self.url
        try:
            url = httpx.URL(base)
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise UserError(f"{self.variable} is not a web address; write it like {self.url}")
        return base.removesuffix(self.path) + self.path


class ServiceError(Exception):
    """A request's failure, worded as the end of a sentence. Other requests may still succeed."""


class NotFoundError(ServiceError):
    """The service answered, and has no such record."""


class UnreachableError(ServiceError):
    """An optional service could not be reached at all, as when there is no network."""


class BusyError(ServiceError):
    """The service asks us to come back later, which says nothing of the record."""


class LimitError(BusyError):
    """The service says that we have asked too much of it."""


class _TemporaryError(ServiceError):
    """Trouble that may be over by the next attempt."""

    def __init__(self, message: str, pause: float = 0.0, *, is_limit: bool = False) -> None:
        super().__init__(message)
        self.pause = pause
        #: The error that the caller gets after the last attempt.
        self.kind = LimitError if is_limit else BusyError if pause else ServiceError


def _backoff(error: BaseException) -> bool | float:
    """Tell stamina whether to try again, or after how many seconds."""
    if not isinstance(error, _TemporaryError) or error.pause > LONGEST_PAUSE_SECONDS:
        return False
    return error.pause or True


@dataclass(frozen=True, slots=True)
class Reply:
    service: str
    status: int
    body: bytes
    is_foreign: bool = False  #: the reply is from a host that is no part of the service

    def content(self) -> bytes:
        """Return the body of a success. A login page or bot check is none, whatever its status."""
        if self.status != 200:
            raise ServiceError(f"{self.service} refused the request (HTTP {self.status})")
        if not self.body.strip():
            raise ServiceError(f"{self.service} sent an empty reply; try again later")
        if any(sign in self.body[:200].lower() for sign in (b"<!doctype html", b"<html")):
            raise ServiceError(f"{self.service} sent a web page instead of data; try again later")
        return self.body

    def json(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(data := json.loads(self.content()), dict):
                return data
        raise self.unreadable()

    def unreadable(self) -> ServiceError:
        return ServiceError(f"{self.service} sent a reply that cannot be read; try again later")


class Client:
    """One run's connection to one service. ``notify`` is told of each wait for a retry."""

    def __init__(self, api: Api, http: GetHttp, notify: Callable[[str], None]) -> None:
        self._name = api.name
        self._endpoint = api.endpoint()
        self._api = api
        self._interval = api.interval
        self._http = http
        self._notify = notify
        self._next_turn = 0.0
        self._failures = 0
        self._is_patient = not api.is_optional

    def get(
        self, path: str = "", params: Mapping[str, str] | None = None, accept: str = ""
    ) -> Reply:
        if self._failures >= FAILURES_IN_A_ROW:
            raise ServiceError(f"not tried, since {self._name} keeps failing; try again later")
        headers = self._api.headers() | ({"Accept": accept} if accept else {})
        address = self._endpoint + path
        first_contact = httpx.Timeout(SILENCE_SECONDS, connect=FIRST_CONTACT_SECONDS)
        timeout = self._http().timeout if self._is_patient else first_contact
        request = self._http().build_request(
            "GET", address, params=params, headers=headers, timeout=timeout
        )
        set_on_retry_hooks([lambda retry: self._notify(f"{retry.caused_by}; trying again")])
        try:
            reply = self._attempt(request)
        except _TemporaryError as error:
            self._failures += 1
            raise error.kind(f"{error}; try again later") from None
        self._failures = 0
        if reply.status == 401 and (variable := self._api.key_variable):
            raise ServiceError(f"{self._name} wants a valid key (HTTP 401); check {variable}")
        return reply

    def end_long_pause(self) -> None:
        """Allow requests again, for those that a service's daily limit does not count."""
        if self._next_turn - time.monotonic() > LONGEST_PAUSE_SECONDS:
            self._next_turn = time.monotonic() + self._interval

    @stamina.retry(on=_backoff, attempts=ATTEMPTS, timeout=None, wait_initial=1.0)
    def _attempt(self, request: httpx.Request) -> Reply:
        self._wait_for_turn()
        pause, silence = 0.0, _TemporaryError if self._is_patient else UnreachableError
        try:
            return self._follow(request)
        except _TemporaryError as error:
            pause = error.pause  # the next request has to wait for it too
            raise
        except httpx.TimeoutException:
            raise silence(f"{self._name} did not answer in time") from None
        except httpx.ConnectError as error:
            raise silence(f"could not connect to {self._name} ({error})") from None
        except (httpx.NetworkError, httpx.RemoteProtocolError, httpx.DecodingError):
            raise _TemporaryError(f"the reply from {self._name} was cut off") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ServiceError(f"the request to {self._name} failed ({error})") from None
        finally:
            self._next_turn = time.monotonic() + max(self._interval, pause)

    def _wait_for_turn(self) -> None:
        wait = self._next_turn - time.monotonic()
        if wait > LONGEST_PAUSE_SECONDS:
            raise ServiceError(f"not tried, since {self._name} asked for a pause; try again later")
        if wait > 0:
            time.sleep(wait)

    def _follow(self, request: httpx.Request) -> Reply:
        """Follow redirects here, since httpx would read their bodies without a limit."""
        deadline = time.monotonic() + REPLY_SECONDS
        try:
            for _ in range(REDIRECTS + 1):
                with closing(self._http().send(request, stream=True)) as response:
                    if not response.next_request:
                        return self._read(response, deadline)
                    request = response.next_request
                if not self._may_ask(request.url):
                    raise ServiceError(f"{self._name} redirects to a host that is not its own")
            raise ServiceError(f"{self._name} redirects in a circle; try again later")
        except (ServiceError, httpx.HTTPError):
            if self._is_part_of_the_service(request.url):
                raise
            # A publisher's broken site is no outage of the service, and would have had no record.
            host = request.url.host
            raise NotFoundError(f"it leads to {host}, which sends no record; {BY_HAND}") from None

    def _may_ask(self, url: httpx.URL) -> bool:
        hosts, own = self._api.only_hosts, httpx.URL(self._endpoint)
        if not hosts or (url.scheme, url.netloc) == (own.scheme, own.netloc):
            return True
        return url.scheme == "https" and url.netloc.decode() in hosts

    def _is_part_of_the_service(self, url: httpx.URL) -> bool:
        if not self._api.partners or url.netloc == httpx.URL(self._endpoint).netloc:
            return True
        return any(f".{url.host}".endswith(f".{domain}") for domain in self._api.partners)

    def _read(self, response: httpx.Response, deadline: float) -> Reply:
        self._is_patient = True
        self._interval = max(self._interval, _announced_interval(response.headers))
        status, is_limit = response.status_code, response.status_code in self._api.limiting
        if is_limit or status == 408 or status >= 500:
            pause = _retry_after(response.headers.get("Retry-After", ""))
            state = "is limiting requests" if is_limit else "is unavailable"
            wish = f" and asks for a pause of {pause:.0f} s" if pause else ""
            message = f"{self._name} {state} (HTTP {status}){wish}"
            raise _TemporaryError(message, pause, is_limit=is_limit)
        body, limit = bytearray(), self._api.max_bytes or REPLY_BYTES
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > limit:
                raise ServiceError(f"{self._name} sent more than {limit / 1e6:.2g} MB")
            if time.monotonic() > deadline:
                raise httpx.ReadTimeout("the reply is too slow")
        is_foreign = not self._is_part_of_the_service(response.url)
        return Reply(self._name, status, bytes(body), is_foreign)


@contextmanager
def open_http() -> Iterator[GetHttp]:
    """Give a function that returns one httpx client, and close that client at the end.

    The first call makes the client, since loading certificates is slow and many runs ask nothing.
    """
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(_new_http()))


def _new_http() -> httpx.Client:
    # furo's colours for code switch on Python's log, in which httpx would print each address.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    agent = {"User-Agent": f"scholarfolio/{__version__}"}
    try:
        return httpx.Client(headers=agent, timeout=SILENCE_SECONDS)
    except (ImportError, ValueError, httpx.InvalidURL) as error:  # a SOCKS proxy, as a rule
        raise UserError(f"The proxy in HTTPS_PROXY or ALL_PROXY is of no use: {error}") from None


def _retry_after(header: str) -> float:
    """Read the seconds to wait from a header that holds either seconds or a date."""
    if header.strip().isdecimal():
        return float(header)
    try:
        date = email.utils.parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return 0.0
    return max(0.0, date.replace(tzinfo=date.tzinfo or datetime.UTC).timestamp() - time.time())


def _announced_interval(headers: httpx.Headers) -> float:
    """Read the seconds between requests that Crossref asks for in each reply."""
    try:
        seconds = int(headers["x-rate-limit-interval"].removesuffix("s"))
        return min(seconds / int(headers["x-rate-limit-limit"]), LONGEST_PAUSE_SECONDS)
    except (KeyError, ValueError, ArithmeticError):
        return 0.0
