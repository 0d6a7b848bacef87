"""Telling which of a CV's grants are only proposals, which are private."""

import re
from collections.abc import Sequence

from scholarfolio.content.clock import today
from scholarfolio.cv_import.steps.phrases import QUOTED
from scholarfolio.model.dates import When

#: By status, the words that state it. The empty status is that of a funded grant.
_WORDS = {
    "unfunded": r"(?:not|non|un)[ -]?(?:funded|awarded|successful|selected|discussed"
    r"|scored)(?! (?:\w+ )?projects)"
    r"|declined|rejected|denied|withdrawn|abgelehnt|non retenue?|non financée?|denegad[oa]",
    "pending": r"pending|(?:re)?submi(?:tted|ssions?)|(?:under|in) (?:review|consideration"
    r"|evaluation"
    r"|preparation|prep|assessment)|awaiting|planned|applied for|requested|shortlisted|beantragte?"
    r"|eingereichte?|in begutachtung|soumise?s?|déposée?s?|en (?:cours d.)?évaluation|en attente"
    r"|solicitad[oa]s?|en evaluación|pendientes?",
    "": r"current|active|awarded|funded|completed|ongoing|past|previous|prior|granted|successful"
    r"|bewilligte?|laufende?|abgeschlossene?",
}
_STATUS = re.compile("|".join(rf"\b({words})\b" for words in _WORDS.values()), re.IGNORECASE)


class Proposals:
    """The statuses of one section's grants, which are given to it in order."""

    def __init__(self, titles: Sequence[str]) -> None:
        #: What the nearest heading or label above says.
        self._above = next(filter(None, map(_statuses, reversed(titles))), [])

    def status(self, text: str, when: When | None) -> tuple[str, str]:
        """Return "pending", "unfunded" or "" for a grant's words, and any doubt."""
        label = re.match(r"[^:\n\t]{1,40}(?::|$)", text)
        if label and len(label[0].split()) < 5 and (stated := _statuses(label[0])):
            self._above = stated
        own = _statuses(QUOTED.sub("", text))
        if proposed := next(filter(None, own), ""):
            is_doubtful = "" in own or self._above == [""]
            return proposed, "Its words call it a proposal, so it is kept private." * is_doubtful
        if not any(self._above) or "" not in self._above:
            return next(iter(self._above), ""), ""
        start = when.start if when else None
        if re.search(r"(?i)status\W+(?:current|active|awarded|funded)", text) or (
            start and start.year < today().year
        ):
            return "", ""
        return "pending", "Its heading has funded and pending grants, so it is kept private."


def _statuses(text: str) -> list[str]:
    found = (list(_WORDS)[(each.lastindex or 1) - 1] for each in _STATUS.finditer(text))
    return list(dict.fromkeys(found))
