"""A researcher's name, profile and career from their public ORCID record."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from babel import Locale

from scholarfolio.content.reading.profiles import read_orcid
from scholarfolio.model.dates import MONTHS, Date, Day
from scholarfolio.model.links import Link, is_allowed_url
from scholarfolio.sources.http import Client, ServiceError
from scholarfolio.sources.loose_json import dig, list_at, text_at
from scholarfolio.sources.orcid import get_part, preferred_first
from scholarfolio.starter.career import Career
from scholarfolio.starter.entries import EntryDraft, draft_from_text, period

#: ORCID's kinds of affiliation, each with our kind of entry.
_AFFILIATIONS = {
    "employment": "position",
    "invited-position": "position",
    "education": "education",
    "qualification": "education",
    "distinction": "award",
    "service": "service",
    "membership": "membership",
}
#: ORCID's types of funding but "grant", which goes without saying, and its roles in one.
_FUNDING_TYPES = {"award": "award", "contract": "contract", "salary-award": "salary award"}
_FUNDING_ROLES = {"lead": "Lead", "co-lead": "Co-lead"}
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def fetch_career(client: Client, orcid: str, today: datetime.date) -> Career:
    """Fetch a record. For one that was merged into another, return the other, with its iD."""
    record = get_part(client, f"/{orcid}/record", needs="person")
    if dig(record, "history", "deactivation-date"):
        raise ServiceError("ORCID says that this record is deactivated; check the iD")
    person, activities = record["person"], dig(record, "activities-summary")
    current = read_orcid(text_at(record, "orcid-identifier", "path")) or orcid
    name = dig(person, "name")
    full = " ".join(_line(name, part, "value") for part in ("given-names", "family-name"))
    typed = list(_links(person))
    grants, unread = _fetch_grants(client, current, activities)
    day = today.year, today.month, today.day
    job = _current_job(_affiliations(activities, "employment"), day)
    emails = list_at(person, "emails", "email")
    return Career(
        orcid=current,
        names=_unique([_line(name, "credit-name", "value"), full.strip()]),
        other_names=_contents(list_at(person, "other-names", "other-name")),
        role=_line(job, "role-title"),
        affiliation=_line(job, "organization", "name"),
        biography=_NOT_TEXT.sub("", text_at(person, "biography", "content")),
        email=_line(sorted(emails, key=lambda email: dig(email, "primary") is not True), "email"),
        interests=_interests(_contents(list_at(person, "keywords", "keyword"))),
        links=tuple(Link(label, url) for label, text in typed if (url := _address(text))),
        entries=_each_once([*grants, *_entries(activities, day)]),
        left_out=_unique(text for _, text in typed if not _address(text)),
        unread_grants=_unique(unread),
    )


def _fetch_grants(
    client: Client, orcid: str, activities: Any
) -> tuple[list[EntryDraft], list[str]]:
    """Fetch each grant's own record, for its details. Also return the titles of any that fail."""
    grants, unread = [], []
    for group in list_at(activities, "fundings", "group"):
        for funding in preferred_first(list_at(group, "funding-summary"))[:1]:
            code = quote(text_at(funding, "put-code"), safe="")
            try:
                whole = get_part(client, f"/{orcid}/funding/{code}", needs="title")
            except ServiceError:
                whole = {}
                unread.append(_line(funding, "title", "title", "value"))
            grants.append(_grant(funding, whole, orcid))
    return grants, unread


def _amount(amount: Any) -> str:
    """Write a sum as in "EUR 250,000". One that is not a plain number stays as it was typed."""
    value = _line(amount, "value")
    if re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,2})?", value):
        value = f"{Decimal(value):,.2f}".removesuffix(".00")
    return "" if value in ("", "0") else f"{_line(amount, 'currency-code')} {value}".strip()


def _line(data: Any, *path: str) -> str:
    """Return the text at a path, on one line and without control characters."""
    return " ".join(_NOT_TEXT.sub("", text_at(data, *path)).split())


def _unique(texts: Iterable[str]) -> tuple[str, ...]:
    """Return each text once, leaving out any that has no letter or digit."""
    return tuple(dict.fromkeys(text for text in texts if any(map(str.isalnum, text))))


def _contents(items: list[Any]) -> tuple[str, ...]:
    return _unique(_line(item, "content") for item in preferred_first(items))


def _interests(keywords: tuple[str, ...]) -> tuple[str, ...]:
    """Split a lone keyword, since many people type their whole list into one."""
    if len(keywords) != 1:
        return keywords
    return _unique(re.split(r" ?; | ?, (?![^()]*\))", keywords[0]))


def _links(person: Any) -> Iterator[tuple[str, str]]:
    for link in preferred_first(list_at(person, "researcher-urls", "researcher-url")):
        yield _line(link, "url-name"), _line(link, "url", "value")
    for link in preferred_first(list_at(person, "external-identifiers", "external-identifier")):
        yield _line(link, "external-id-type"), _line(link, "external-id-url", "value")


def _address(typed: str) -> str:
    """Complete a typed web address, or return "" if it is none."""
    if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", typed):
        typed = f"https://{typed}"
    return typed.replace(" ", "%20") if is_allowed_url(typed) else ""


def _affiliations(activities: Any, name: str) -> Iterator[Any]:
    """Yield the preferred version of each affiliation, which several sources may describe."""
    for group in list_at(activities, f"{name}s", "affiliation-group"):
        summaries = (dig(each, f"{name}-summary") for each in list_at(group, "summaries"))
        yield from preferred_first(summaries)[:1]


def _current_job(jobs: Iterable[Any], today: Day) -> Any:
    """Return the job that began last, among the jobs that are held today."""

    def span(job: Any) -> tuple[Day, Day]:
        start, end = _date(job, "start-date"), _date(job, "end-date")
        return start.first if start else (0, 0, 0), end.last if end else (9999, 12, 31)

    named = (job for job in jobs if _line(job, "role-title") or _line(job, "organization", "name"))
    held = (job for job in named if span(job)[0] <= today <= span(job)[1])
    return max(held, key=span, default=None)


def _entries(activities: Any, today: Day) -> Iterator[EntryDraft]:
    for name in _AFFILIATIONS:
        yield from (_affiliation(name, each, today) for each in _affiliations(activities, name))
    for group in list_at(activities, "research-resources", "group"):
        yield from map(_resource, preferred_first(list_at(group, "research-resource-summary"))[:1])
    yield from _reviewing(list_at(activities, "peer-reviews", "group"))


def _each_once(entries: list[EntryDraft]) -> tuple[EntryDraft, ...]:
    """Leave out the entries with no title, and the repeats of a fact filed under two headings."""
    first: dict[str, EntryDraft] = {}
    for entry in entries:
        when = entry.options.get("when", "").removesuffix(" - present")  # only one may be ongoing
        first.setdefault(replace(entry, options=entry.options | {"when": when}).markdown(), entry)
    return tuple(entry for entry in first.values() if entry.title)


def _entry(kind: str, title: str, places: list[str], summary: Any, **options: str) -> EntryDraft:
    """Make an entry with the summary's dates and address. A place stands in for a missing title."""
    places = list(dict.fromkeys(filter(None, places)))
    title = title or "".join(places[-1:])
    start, end = _written(_date(summary, "start-date")), _written(_date(summary, "end-date"))
    is_until = end and not start and kind in ("position", "service", "membership", "grant")
    usual = {
        "at": ", ".join(place for place in places if place != title),
        "when": f"until {end}" if is_until else period(start, end),
        "url": _address(_line(summary, "url", "value")),
    }
    return draft_from_text(kind, title, usual | options)


def _affiliation(name: str, summary: Any, today: Day) -> EntryDraft:
    kind, organization = _AFFILIATIONS[name], dig(summary, "organization")
    title = _line(summary, "role-title") or ("Member" if name == "membership" else "")
    places = [_line(summary, "department-name"), _line(organization, "name")]
    options = {"where": _place(organization) if kind in ("position", "education") else ""}
    start, end = _date(summary, "start-date"), _date(summary, "end-date")
    if start and start.first <= today and not end and name not in ("distinction", "qualification"):
        options["when"] = period(_written(start), "present")
    return _entry(kind, title, places, summary, **options)


def _grant(summary: Any, whole: Any, orcid: str) -> EntryDraft:
    """Make a grant from its summary, and from its ``whole`` record if that has arrived."""
    numbers = (
        _line(id, "external-id-value")
        for id in list_at(summary, "external-ids", "external-id")
        if text_at(id, "external-id-type") == "grant_number"
    )
    title = _line(summary, "title", "title", "value")
    funder = _line(summary, "organization", "name")
    own_type = _line(whole, "organization-defined-type", "value")
    people = list_at(whole, "contributors", "contributor")
    own = [each for each in people if text_at(each, "contributor-orcid", "path") == orcid]
    # Without the owner's iD, the owner cannot be told from the others.
    others = (_line(each, "credit-name", "value") for each in people if own and each not in own)
    options = {
        "type": own_type or _FUNDING_TYPES.get(_word(summary, "type"), ""),
        "role": _FUNDING_ROLES.get(_word(own, "contributor-attributes", "contributor-role"), ""),
        "number": ", ".join(_unique(numbers)),
        "amount": _amount(dig(whole, "amount")),
        "with": "; ".join(_unique(others)),
    }
    return _entry("grant", title, [funder], summary, **options)


def _word(data: Any, *path: str) -> str:
    """Return a word of ORCID's vocabularies, which older records have in capitals."""
    return text_at(data, *path).lower().replace("_", "-")


def _resource(summary: Any) -> EntryDraft:
    """Make a grant of time on a telescope, a ship or a computer."""
    proposal = dig(summary, "proposal")
    hosts = _unique(_line(host, "name") for host in list_at(proposal, "hosts", "organization"))
    title = _line(proposal, "title", "title", "value")
    return _entry("grant", title, [", ".join(hosts)], proposal, type="research resource")


def _reviewing(journals: list[Any]) -> Iterator[EntryDraft]:
    """Make one entry of all reviews, since the record names a journal only by its ISSN."""
    reviews = [review for journal in journals for review in list_at(journal, "peer-review-group")]
    found = (_date(dig(review, "peer-review-summary"), "completion-date") for review in reviews)
    years = [str(date.year) for date in found if date]
    if reviews:
        when = period(min(years, default=""), max(years, default=""))
        note = f"{len(reviews)} {'reviews' if len(reviews) > 1 else 'review'} recorded at ORCID"
        yield draft_from_text("service", "Peer reviewer", {"when": when, "note": note})


def _place(organization: Any) -> str:
    country = _line(organization, "address", "country")
    city = _line(organization, "address", "city")
    state = _line(organization, "address", "region") if country in ("US", "CA", "AU") else ""
    return ", ".join(_unique([city, state, Locale("en").territories.get(country, country)]))


def _date(summary: Any, key: str) -> Date | None:
    """Read a date to the month, as a CV gives it."""
    year, month = (text_at(summary, key, part, "value") for part in ("year", "month"))
    if not re.fullmatch("[12][0-9]{3}", year):
        return None
    return Date(int(year), int(month) if re.fullmatch("0?[1-9]|1[0-2]", month) else 0)


def _written(date: Date | None) -> str:
    if date and date.month:
        return f"{MONTHS[date.month - 1]} {date.year}"
    return str(date.year) if date else ""
