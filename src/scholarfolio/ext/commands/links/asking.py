"""Asking for many addresses: several hosts at once, and each host gently."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import dataclass, field
from threading import Thread
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

from scholarfolio.ext.commands.links.verdicts import Verdict, judge
from scholarfolio.ext.compat.link_checker import Attempt, LinkChecker

_CONNECTIONS_TO_A_HOST = 2
#: A host is asked no more after this many addresses in a row with no answer, or with 429.
_PATIENCE = 5
#: With this many hosts silent and none that answers, the computer is offline.
_SILENT_HOSTS = 30
#: The seconds to leave a host alone after a 429 that asks for no short wait.
_USUAL_PAUSE = 1.0
#: A DOI that redirects is registered. Its publisher's page is not the user's to mend.
_BEYOND_RESOLVER = re.compile(r"(?!https?://(?:dx\.|www\.)?doi\.org/)", re.I)
_Item = TypeVar("_Item")


class Question(NamedTuple):
    address: str  #: as it is asked for
    docname: str
    is_doi: bool


@dataclass
class Host:
    name: str
    waiting: deque[Question] = field(default_factory=deque)
    verdicts: dict[str, Verdict] = field(default_factory=dict)  #: by address
    has_answered: bool = False
    failures: list[Verdict] = field(default_factory=list)  #: the latest, in a row
    paused_until: float = 0


@dataclass
class Asker:
    new_checker: Callable[[], LinkChecker]
    workers: int
    timeouts_are_dead: bool
    longest_pause: float  #: a host that asks for a longer wait is not asked again for the address
    _hosts: dict[str, Host] = field(default_factory=dict)

    def ask_all(self, questions: Iterable[Question]) -> list[Host]:
        """Ask each question once, and return the hosts with their verdicts."""
        for question in {each.address: each for each in questions}.values():
            server = re.split(r"[/?#]", question.address.partition("//")[2])[0]
            server = server.rpartition("@")[2].lower()
            self._hosts.setdefault(server, Host(_name_of(question.address))).waiting.append(
                question
            )
        hosts = sorted(self._hosts.values(), key=lambda host: -len(host.waiting))
        turns = deque(h for h in hosts for _ in range(min(len(h.waiting), _CONNECTIONS_TO_A_HOST)))
        ends: list[Future[None]] = [Future() for _ in range(min(max(self.workers, 1), len(turns)))]
        for end in ends:  # not a pool, which Ctrl-C would have to wait for
            Thread(target=self._work, args=(turns, end), daemon=True).start()
        for end in ends:
            while not end.done():  # on Windows, only a wait with a timeout lets Ctrl-C through
                with suppress(TimeoutError):
                    end.exception(0.5)
            end.result()
        return hosts

    def _work(self, turns: deque[Host], end: Future[None]) -> None:
        try:
            for host in _taken(turns):
                with closing(self.new_checker()) as checker:
                    for question in _taken(host.waiting):
                        host.verdicts[question.address] = self._verdict(question, host, checker)
        except BaseException as error:
            end.set_exception(error)
        else:
            end.set_result(None)

    def _verdict(self, question: Question, host: Host, checker: LinkChecker) -> Verdict:
        if len(failures := host.failures) >= _PATIENCE:
            return failures[-1]
        if self._is_offline():
            return Verdict("unreached", "it was not asked, since no other host answered")
        attempt = self._attempt(question, host, checker)
        if attempt.wait is not None and attempt.wait <= self.longest_pause:
            attempt = self._attempt(question, host, checker)
        verdict = judge(attempt, timeouts_are_dead=self.timeouts_are_dead)
        host.has_answered |= attempt.was_answered
        is_silent = verdict.kind in ("gone", "unreached") and not attempt.was_answered
        # A limit behind a redirect is another host's.
        if is_silent or (_is_limited(attempt) and not _was_redirected(attempt)):
            # An address that is not asked is not dead, unless its whole host is gone.
            is_doubtful = verdict.kind == "gone" and host.has_answered
            host.failures.append(verdict._replace(kind="unreached") if is_doubtful else verdict)
        else:
            host.failures = []
        return verdict

    def _attempt(self, question: Question, host: Host, checker: LinkChecker) -> Attempt:
        time.sleep(max(0, host.paused_until - time.monotonic()))
        stop_at = _BEYOND_RESOLVER if question.is_doi else None
        attempt = checker.ask(question.address, question.docname, stop_at=stop_at)
        if _is_limited(attempt):
            is_short = attempt.wait is not None and attempt.wait <= self.longest_pause
            pause = (attempt.wait or 0) if is_short else min(_USUAL_PAUSE, self.longest_pause)
            host.paused_until = time.monotonic() + pause
        return attempt

    def _is_offline(self) -> bool:
        hosts = self._hosts.values()
        if any(host.has_answered for host in hosts):
            return False
        return sum(bool(host.failures) for host in hosts) >= _SILENT_HOSTS


def is_doi(address: str) -> bool:
    return not _BEYOND_RESOLVER.match(address)


def _is_limited(attempt: Attempt) -> bool:
    return attempt.response is not None and attempt.response.status_code == 429


def _was_redirected(attempt: Attempt) -> bool:
    steps = [*attempt.response.history, attempt.response] if attempt.response is not None else []
    return len({urlsplit(step.url).netloc for step in steps}) > 1


def _name_of(address: str) -> str:
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""


def _taken(queue: deque[_Item]) -> Iterator[_Item]:
    """Take items from a queue that other threads take from too, until it is empty."""
    while True:
        try:
            yield queue.popleft()
        except IndexError:
            return
