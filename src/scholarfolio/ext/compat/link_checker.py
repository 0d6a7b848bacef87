"""Sphinx's link checker, asked for one address at a time, and made to tell what it met."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from queue import Queue
from typing import Any

from requests import PreparedRequest, Response
from requests.exceptions import InvalidURL
from sphinx.builders.linkcheck import Hyperlink, HyperlinkAvailabilityCheckWorker
from sphinx.config import Config
from sphinx.util._pathlib import _StrPath

from scholarfolio.ext.compat.patches import require, wrap_method


@dataclass
class Attempt:
    """What came of asking for an address."""

    is_fine: bool = False  #: Sphinx found that it works, or conf.py excuses it
    was_answered: bool = False  #: its own host replied, if only with a redirect
    response: Response | None = None  #: the last one, unless an error ended the attempt
    error: Exception | None = None
    wait: float | None = None  #: the seconds that a reply of 429 asks for


class LinkChecker:
    """One connection's worth of Sphinx's checker, which honours the ``linkcheck_`` settings."""

    def __init__(self, config: Config, *, timeout: float, anchors: bool) -> None:
        self._limits: dict[str, Any] = {}
        self._worker = HyperlinkAvailabilityCheckWorker(config, Queue(), Queue(), self._limits)
        self._worker.timeout, self._worker.check_anchors = timeout, anchors
        self._session = require(self._worker, "_session")
        self._ignored = require(self._session, "_ignored_redirects")
        self._attempt = Attempt()
        wrap_method(self._session, "request", self._recording)
        self._session.hooks["response"].append(self._note_answer)
        # requests would send the logins of ~/.netrc, also after a redirect.
        self._session.auth = lambda request: request
        self._session.rebuild_auth = self._drop_login

    def ask(self, address: str, docname: str, *, stop_at: re.Pattern[str] | None) -> Attempt:
        """Ask for an address. A redirect to one that matches ``stop_at`` is fine, and ends it."""
        self._session._ignored_redirects = (*self._ignored, *filter(None, [stop_at]))
        self._attempt = attempt = Attempt()
        self._limits.clear()
        link = Hyperlink(address, docname, _StrPath(), 0)
        try:
            status, _, _ = require(self._worker, "_check")(docname, address, link)
        except ValueError:  # Sphinx could not split the address
            return Attempt(error=InvalidURL())
        # Sphinx passes over 503, and takes LinkedIn's 999 for success.
        is_refused = attempt.response is not None and attempt.response.status_code >= 500
        attempt.is_fine = status in ("working", "redirected", "ignored") and not is_refused
        if attempt.response is not None and "Retry-After" in attempt.response.headers:
            attempt.wait = next((limit.delay for limit in self._limits.values()), None)
        return attempt

    def close(self) -> None:
        self._session.close()

    def _recording(self, request: Callable[..., Response], *given: Any, **named: Any) -> Response:
        self._attempt.response = self._attempt.error = None
        try:
            self._attempt.response = request(*given, **named)
        except Exception as error:
            self._attempt.error = error
            raise
        return self._attempt.response

    def _note_answer(self, response: Response, **_: object) -> None:
        self._attempt.was_answered = True

    def _drop_login(self, request: PreparedRequest, response: Response) -> None:
        if self._session.should_strip_auth(response.request.url, request.url):
            request.headers.pop("Authorization", None)
