"""The issue in the file that GitHub gives a workflow."""

import datetime
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from scholarfolio.content.clock import today
from scholarfolio.model.problems import UserError
from scholarfolio.sources.loose_json import dig, list_at, text_at

ACCEPTED = "accepted"
#: GitHub takes 65,536 characters in an issue, and an event holds that text a few times over.
_MAX_CHARACTERS, _MAX_BYTES = 65_536, 5_000_000


@dataclass(frozen=True)
class Issue:
    body: str
    html: str  #: the body as GitHub shows it, if the event has that
    day: datetime.date  #: when it was opened, so that a later run gives the same change
    is_open: bool
    is_accepted: bool  #: a collaborator opened it, or gave it the label


def read_issue(path: Path) -> Issue:
    if path.stat().st_size > _MAX_BYTES:
        raise UserError(f"{path} is over {_MAX_BYTES // 10**6} MB, so it is no issue's event")
    try:
        event = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        event = None
    if not isinstance(issue := dig(event, "issue"), dict):
        raise UserError(f'{path} is not the event of a GitHub issue, which is JSON with an "issue"')
    body = issue["body"] if isinstance(issue.get("body"), str) else ""
    if len(body) > _MAX_CHARACTERS:
        raise UserError(f"the issue in {path} is longer than {_MAX_CHARACTERS:,} characters")
    day = today()
    with suppress(ValueError):
        day = datetime.date.fromisoformat(text_at(issue, "created_at")[:10])
    is_accepted = (
        # GitHub always names the association, so an event without one was written by hand.
        text_at(issue, "author_association") in ("OWNER", "MEMBER", "COLLABORATOR", "")
        or text_at(event, "permission") in ("admin", "write")
        or any(text_at(each, "name").casefold() == ACCEPTED for each in list_at(issue, "labels"))
    )
    is_open = text_at(issue, "state") != "closed"
    return Issue(body, text_at(issue, "body_html"), day, is_open, is_accepted)
