"""Confirming and completing typed references with Crossref, which is told only public facts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from scholarfolio.bibliography.drafts import Draft, date_fields, venue_field
from scholarfolio.bibliography.duplicates import family_names, look_alike, squeezed, words
from scholarfolio.bibliography.fields.name_writing import join_names, marked_name
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.model.paper import Paper
from scholarfolio.sources.csl_item import read_item
from scholarfolio.sources.doi import doi_path
from scholarfolio.sources.http import Api, Client, ServiceError, UnreachableError
from scholarfolio.sources.loose_json import dig, first, list_at, text_at
from scholarfolio.sources.typed_reference.kinds import UNPUBLISHED

API = Api(
    "Crossref",
    "SCHOLARFOLIO_CROSSREF_URL",
    "https://api.crossref.org",
    path="/works",
    interval=0.2,  # for single records; a search's reply asks for a longer one
    is_optional=True,
)
_CANDIDATES = 5
_FAILURES_IN_A_ROW = 2
_PUBLISHED = ("journal", "conference", "chapter", "book", "review")
#: A paper is often online in one year and in print in the next, and a CV may give either.
_DATES = ("issued", "published-print", "published-online", "posted")
#: Records that bear a work's title and are not the work.
_ABOUT_A_WORK = ("peer-review", "component", "grant")
_NUMBERS = ("volume", "number", "pages")


class Matches(NamedTuple):
    drafts: list[
        Draft | None
    ]  #: for each reference its completed draft, or None if it has no match
    asked: int = 0  #: how many references Crossref answered for
    failure: str = ""  #: why some could not be asked, as the end of a sentence


def match_references(
    client: Client, drafts: Sequence[Draft], progress: Callable[[int, int], None]
) -> Matches:
    """Match each published reference. ``progress`` is told how many of how many are done."""
    public = [n for n, draft in enumerate(drafts) if is_public(draft)]
    matched: list[Draft | None] = [None] * len(drafts)
    asked, failures, failure = 0, 0, ""
    for done, n in enumerate(public):
        progress(done, len(public))
        try:
            matched[n] = _match(client, drafts[n])
            asked, failures = asked + 1, 0
        except ServiceError as error:
            failures, failure = failures + 1, str(error)
            if isinstance(error, UnreachableError) or failures == _FAILURES_IN_A_ROW:
                break
    if public:
        progress(len(public), len(public))
    return Matches(matched, asked, failure)


def is_public(draft: Draft) -> bool:
    """Tell whether a reference has appeared where Crossref may know it, and so may be sent."""
    paper = draft.paper
    beside_title = (plain_text(value) for name, value in draft.fields.items() if name != "title")
    if paper.status or draft.type == "unpublished" or any(map(UNPUBLISHED.search, beside_title)):
        return False
    if not (paper.year and paper.creators):
        return False
    has_venue = bool(paper.publisher if paper.type == "book" else paper.venue)
    return bool(paper.doi) or (has_venue and paper.type in _PUBLISHED)


def _match(client: Client, typed: Draft) -> Draft | None:
    agreeing = {}
    for item in _candidates(client, typed.paper):
        if isinstance(item, dict) and _agrees(typed, found := read_item(item), item):
            agreeing[found.paper.doi] = found
    # Two records that fit equally may be a paper and a notice about it.
    return _completed(typed, *agreeing.values()) if len(agreeing) == 1 else None


def _candidates(client: Client, paper: Paper) -> list[Any]:
    if paper.doi:
        reply = client.get(f"/{doi_path(paper.doi)}")
    else:
        venue = paper.venue.plain or paper.publisher
        query = f"{paper.title.plain[:500]} {paper.creators[0].family} {paper.year} {venue[:200]}"
        reply = client.get(params={"query.bibliographic": query, "rows": str(_CANDIDATES)})
    if reply.status in (400, 404):  # another registrar's DOI, or a query that it cannot take
        return []
    message = reply.json().get("message")
    if not isinstance(message, dict):
        raise reply.unreadable()
    return [message] if paper.doi else list_at(message, "items")


def _agrees(typed: Draft, found: Draft, item: dict[str, Any]) -> bool:
    ours, theirs = typed.paper, found.paper
    dates = (date_fields(list_at(first(dig(item, name, "date-parts")))) for name in _DATES)
    years = {str(theirs.year), *(date.get("year") for date in dates)}
    updated = {text_at(each, "DOI").lower() for each in list_at(item, "update-to")}
    return (
        bool(theirs.doi)
        and typed.identity.title in (found.identity.title, found.identity.main_title)
        and family_names(ours.creators[:1]) == family_names(theirs.creators[:1])
        and str(ours.year) in years
        and text_at(item, "type") not in _ABOUT_A_WORK
        and updated <= {theirs.doi}
        and _is_same_form(typed, found)
    )


def _is_same_form(typed: Draft, found: Draft) -> bool:
    """Tell a work from its preprint, its review, and its version in another venue."""
    ours, theirs = typed.paper, found.paper
    if ours.doi and not (ours.venue or ours.publisher):
        return True
    if any((ours.type == kind) != (theirs.type == kind) for kind in ("preprint", "book")):
        return False
    if ours.doi:
        return True
    # Crossref calls a review of a book an article.
    alike = replace(typed, fields={**typed.fields, "entrysubtype": ""})
    return theirs.type in _PUBLISHED and look_alike(alike.identity, found.identity)


def _completed(typed: Draft, found: Draft) -> Draft:
    """Add what the reference lacks. Only numbers, initials and short names are replaced."""
    own = dict(typed.fields)
    type = found.type if found.paper.type in _PUBLISHED else typed.type
    venue, name = own.pop(venue_field(typed.type), ""), venue_field(type)
    if not _is_short_for(plain_text(venue), plain_text(found.fields.get(name, ""))):
        own[name] = venue
    if found.paper.year != typed.paper.year:
        own.setdefault("month", "")
    if authors := _completed_authors(typed, found.paper):
        own["author"] = authors
        own.pop("addendum", None)  # the names after a gap, which are now in their places
    numbers = {name: found.fields[name] for name in _NUMBERS if name in found.fields}
    return replace(found, type=type, fields={**found.fields, **own, **numbers}, main_title="")


def _is_short_for(short: str, long: str) -> bool:
    """Tell whether each word of a name starts a word of another, in order."""
    rest = iter(words(long))
    return all(any(whole.startswith(word) for whole in rest) for word in words(short))


def _completed_authors(draft: Draft, theirs: Paper) -> str:
    """Write the record's authors with the typed marks, or "" if the record lacks a typed name."""
    ours = draft.paper
    typed, listed = family_names(ours.authors), family_names(theirs.authors)
    after_gap = plain_text(draft.fields.get("addendum", ""))
    later = words(" ".join(re.findall(r"\b[A-ZÀ-Þ][a-zß-ÿ]\w*", after_gap)))
    if not set(later) <= {word for each in theirs.authors for word in words(each.display)}:
        return ""
    is_in_capitals = any(each.given and each.display.isupper() for each in theirs.authors)
    if listed[: len(typed)] != typed or is_in_capitals or set(after_gap) & set("*†‡§¶#"):
        return ""
    if ours.more_authors and len(listed) == len(typed):
        return ""
    fuller = (
        max(other._replace(symbols=own.symbols), own, key=lambda name: len(squeezed(name.given)))
        for own, other in zip(ours.authors, theirs.authors, strict=False)
    )
    return join_names(map(marked_name, (*fuller, *theirs.authors[len(typed) :])))
