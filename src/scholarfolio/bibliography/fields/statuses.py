"""The words that say how far a paper is from being published."""

import re
from functools import cache
from typing import NamedTuple

from scholarfolio.i18n.labels import catalogues

#: Each label, with the ways in which people and biblatex's ``pubstate`` write it.
_LABELS = {
    "in press": "in[ -]?press|in print",
    "forthcoming": "forthcoming|to appear|to be published",
    "accepted": "accepted(?: for publication)?",
    "conditionally accepted": "(?:conditionally|provisionally) accepted|accepted in principle"
    "|accepted (?:with|pending|subject to) (?:minor |major )?revisions?",
    "under review": "(?:under|in)[ -]?(?:peer[ -])?review",
    "in revision": "(?:under|in)[ -]?revision",
    "submitted": "submitted(?: for (?:publication|review))?|(?:in|under) submission",
    "in preparation": "(?:in|under)[ -]?prep(?:aration)?",
}
#: Stages that have no label, and are shown in the author's words.
_AS_TYPED = (
    r"(?:revised?|reject(?:ed)?)(?: and | ?[&/] ?|-and-)resubmit(?:ted)?|R ?& ?R|resubmitted"
    r"|to be submitted|under consideration|(?:desk[ -])?rejected(?=\W*$| by | at )"
    r"|not (?:yet )?(?:accepted|submitted)(?: yet)?|(?:awaiting|pending) (?:review|decision)"
    r"|(?:(?:under|in) )?(?:major|minor) revisions?|revisions? (?:requested|submitted)"
    r"|under (?:second|2nd|third|3rd)(?:[ -]round)? review"
)
#: Statuses that count only in a date's field. Elsewhere they may name a track or a public draft.
_ONLY_AS_A_DATE = re.compile(r"(?:work )?in progress|draft|unpublished|under contract", re.I)
STATUS_WORDS = "|".join((*sorted(_LABELS.values(), key=len, reverse=True), _AS_TYPED))
_STATUS = rf"(?:(?:manuscript|paper|currently) ){{0,2}}(?P<status>{STATUS_WORDS})"
_ALONE = re.compile(rf"\W*+{_STATUS}\W*+", re.I)
_WITH_MORE = (
    rf"\W*+{_STATUS}(?P<joint> (?:to|at|in|by|for|with):?) (?P<rest>.+?)[.]?",
    rf"\W*+{_STATUS} ?\((?P<rest>[^()]+)\)\.?",
    rf"\W*+{_STATUS}[)\]]?(?:[,;:.]| ?[–—]| -) ?(?P<rest>.+)",
    rf"(?P<rest>.+?)(?:[,;:.] | ?[–—] ?| - | ?[(\[]){_STATUS}[)\]]?\.?",
    rf"[^,;.]{{1,30}}[,;.] {_STATUS} (?:to|at|in|by) .+",  # "12 pages, submitted to Tides"
)
#: "Submitted: 3 May 2020; accepted: 9 June" and "Long version, in prep." are of published work.
_HISTORY = re.compile(r"\b(?:accepted|published|received|fulfil+ment|version)\b|^\d+\W", re.I)
#: Work that is submitted to one of these is finished, unless the name is a journal's or the like.
_RECIPIENT = re.compile(
    r"\b(?:competition|contest|challenge|consultation|inquiry|standardi[sz]ation|department|faculty"
    r"|ministry|government|parliament|commission|committee|council|agency|NIST|IETF)\b",
    re.I,
)
_OUTLET = re.compile(r"\b(?:journal|quarterly|review|trans|proc|conf|workshop|symposium)", re.I)


class Status(NamedTuple):
    label: str = ""
    rest: str = ""  #: the other words; the whole text, if the status cannot be cut out of it
    names_venue: bool = False  #: ``rest`` follows "submitted to", "under review at" or the like


def status_in(text: str) -> str:
    """Return the label for a text that says nothing but "in press" or the like, or else ""."""
    if not text or len(text) > 60:
        return ""
    if found := _ALONE.fullmatch(text):
        return _label(found["status"])
    return _translated().get(text.strip(" .,()[]").casefold(), "")


def split_status(text: str, paper_type: str = "") -> Status:
    """Find a status alone or beside other words, as in "Under review, Polar Notes".

    A report that is "Submitted to the Ministry of Tides" is finished, and so has none.
    """
    if label := status_in(text):
        return Status(label)
    if not 0 < len(text) < 300:
        return Status()
    for pattern in _WITH_MORE:
        if found := re.fullmatch(pattern, text, re.I):
            parts = found.groupdict()
            label, rest = _label(found["status"]), parts.get("rest", text)
            if _HISTORY.search(rest):
                continue
            may_be_finished = label == "submitted" and paper_type in ("report", "other")
            if may_be_finished and _RECIPIENT.search(rest) and not _OUTLET.search(rest):
                break
            return Status(label, rest, "joint" in parts)
    return Status()


def status_as_date(text: str) -> Status:
    """Read a field that holds a date or a status, where fewer words are in doubt."""
    if found := _ONLY_AS_A_DATE.fullmatch(text.strip(" .,()[]")):
        return Status(found[0].lower())
    return split_status(text)


def _label(typed: str) -> str:
    labels = (label for label, ways in _LABELS.items() if re.fullmatch(ways, typed, re.I))
    return next(labels, typed if len(typed) <= 5 else typed.lower())


@cache
def _translated() -> dict[str, str]:
    """Map each language's words for a status, such as "im Druck", to the label."""
    return {
        catalogue[label].casefold(): label
        for catalogue in catalogues().values()
        for label in _LABELS
        if label in catalogue
    }
