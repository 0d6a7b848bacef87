"""Telling what people list under a heading of a CV."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from scholarfolio.content.heading_words import CLEAR, FILLERS, VAGUE
from scholarfolio.i18n.labels import catalogues
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.slugs import without_accents


def _any_of(patterns: str) -> str:
    return "|".join(each.strip() for each in patterns.split(","))


_CLEAR, _VAGUE = (
    tuple((topic, _any_of(patterns)) for topic, patterns in table) for table in (CLEAR, VAGUE)
)
_FILLERS = _any_of(FILLERS)
_BETWEEN_TOPICS = re.compile(r" (?:and|und|et|y|e|or) |[&,;/+|]")
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*\]")


class Topics(NamedTuple):
    """The topics that a heading names, in its own order."""

    clear: tuple[str, ...] = ()
    vague: tuple[str, ...] = ()
    is_whole: bool = False  #: the heading has no other words than those that headings often have

    @property
    def has_any(self) -> bool:
        return bool(self.clear or self.vague)


@lru_cache(maxsize=4096)
def topics_of(heading: str) -> Topics:
    if kind := kind_labelled(heading.strip(" :")):
        return Topics((kind,), is_whole=True)
    folded = without_accents(_REMARK.sub(" ", heading).casefold()).replace("\xad", "")
    if folded.strip(" :") in _labels_of_papers():
        return Topics(("paper",), is_whole=True)
    parts = [" ".join(re.findall(r"[^\W\d_]+(?:-\w+)*", p)) for p in _BETWEEN_TOPICS.split(folded)]
    clear, vague = ([_topic(part, table) for part in parts] for table in (_CLEAR, _VAGUE))
    unknown = re.sub(r"[\s-]+", "", _known_words().sub("", "\n".join(parts)))
    found = (tuple(dict.fromkeys(filter(None, topics))) for topics in (clear, vague))
    return Topics(next(found), next(found), not unknown and any((*clear, *vague)))


def is_qualifier(heading: str) -> bool:
    """Tell whether a heading only narrows the heading above, as "International" or "Past" do."""
    words = re.sub(
        rf"\b(?:{_FILLERS}|and|level|school|faculty)\b", "", without_accents(heading.casefold())
    )
    is_rest = re.match(r"(?i)(?:other|additional|further)\b", heading)
    return not (re.search(r"\w", words) or topics_of(heading).has_any or is_rest)


def kind_for(heading: str, otherwise: str = "entry") -> str:
    """Guess the kind of entry that people list under a heading."""
    topics = topics_of(heading)
    kinds = (topic for topic in (*topics.clear, *topics.vague) if topic in ENTRY_KINDS)
    return next((kind for kind in kinds if kind != "entry"), otherwise)


def kind_labelled(heading: str) -> str:
    """Return the kind of entry whose label a heading is, in any language, or ""."""
    return _kinds_by_label().get(heading.lower(), "")


@cache
def _kinds_by_label() -> dict[str, str]:
    # A CV's "Events" are its owner's talks or service, and an {event} is in nobody's CV.
    kinds = [kind for kind in ENTRY_KINDS.values() if kind.directive not in ("entry", "event")]
    labels = ((each[k.heading], k.directive) for each in catalogues().values() for k in kinds)
    return {label.lower(): kind for label, kind in labels}


@cache
def _labels_of_papers() -> set[str]:
    return {without_accents(each["Publications"].casefold()) for each in catalogues().values()}


def _topic(words: str, table: tuple[tuple[str, str], ...]) -> str:
    return next((topic for topic, start in table if re.search(rf"\b(?:{start})", words)), "")


@cache
def _known_words() -> re.Pattern[str]:
    starts = "|".join(start for _, start in (*_CLEAR, *_VAGUE))
    return re.compile(rf"\b(?:{starts})\w*|\b(?:{_FILLERS})\b", re.MULTILINE)
