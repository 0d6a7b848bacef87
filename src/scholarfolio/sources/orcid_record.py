"""A researcher's name, profile and career from their public ORCID record."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from babel import Locale

from scholarfolio.content.reading.profiles import read_orcid
from scholarfolio.model.career import Career, Milestone
from scholarfolio.model.dates import Date
from scholarfolio.model.links import Link, is_allowed_url
from scholarfolio.sources.http import Client, ServiceError
from scholarfolio.sources.loose_json import dig, list_at, text_at
from scholarfolio.sources.orcid import display_index, get_part

#: ORCID's kinds of affiliation, each with our kind of entry.
_AFFILIATIONS = {
    "employment": "position",
    "invited-position": "position",
    "education": "education",
    "qualification": "education",
    "distinction": "award",
    "service": "service",
    "membership": "service",
}
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def fetch_career(client: Client, orcid: str) -> Career:
    """Of a record that was merged into another, it is the other, with that one's iD."""
    record = get_part(client, f"/{orcid}/record", needs="person")
    if dig(record, "history", "deactivation-date"):
        raise ServiceError("ORCID says that this record is deactivated; check the iD")
    person, activities = record["person"], dig(record, "activities-summary")
    current = read_orcid(text_at(record, "orcid-identifier", "path")) or orcid
    name = dig(person, "name")
    full = " ".join(_line(name, part, "value") for part in ("given-names", "family-name"))
    typed = list(_links(person))
    grants, unread = _fetch_grants(client, current, activities)
    milestones = (*grants, *_milestones(activities))
    named = (m for m in milestones if m.title or m.department or m.organization)
    return Career(
        orcid=current,
        names=_unique([_line(name, "credit-name", "value"), full.strip()]),
        other_names=_contents(list_at(person, "other-names", "other-name")),
        biography=_NOT_TEXT.sub("", text_at(person, "biography", "content")),
        email=_email(list_at(person, "emails", "email")),
        interests=_interests(_contents(list_at(person, "keywords", "keyword"))),
        links=tuple(Link(label, url) for label, text in typed if (url := _address(text))),
        milestones=tuple(dict.fromkeys(named)),
        left_out=_unique(text for _, text in typed if not _address(text)),
        unread_grants=_unique(unread),
    )


def _fetch_grants(client: Client, orcid: str, activities: Any) -> tuple[list[Milestone], list[str]]:
    """With the titles of those whose own record, which alone has the amount, did not arrive."""
    grants, unread = [], []
    for group in list_at(activities, "fundings", "group"):
        for funding in _ranked(list_at(group, "funding-summary"))[:1]:
            code = quote(text_at(funding, "put-code"), safe="")
            try:
                whole = get_part(client, f"/{orcid}/funding/{code}", needs="title")
            except ServiceError:
                whole = {}
                unread.append(_line(funding, "title", "title", "value"))
            grants.append(_grant(funding, _amount(dig(whole, "amount"))))
    return grants, unread


def _amount(amount: Any) -> str:
    """As in "EUR 250,000". A sum that is not a plain number stays as it was typed."""
    value = _line(amount, "value")
    if re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,2})?", value):
        value = f"{Decimal(value):,.2f}".removesuffix(".00")
    return "" if value in ("", "0") else f"{_line(amount, 'currency-code')} {value}".strip()


def _line(data: Any, *path: str) -> str:
    return " ".join(_NOT_TEXT.sub("", text_at(data, *path)).split())


def _unique(texts: Iterable[str]) -> tuple[str, ...]:
    """Those that hold a letter or a digit, each once."""
    return tuple(dict.fromkeys(text for text in texts if any(map(str.isalnum, text))))


def _ranked(items: Iterable[Any]) -> list[Any]:
    return sorted(items, key=display_index, reverse=True)


def _contents(items: list[Any]) -> tuple[str, ...]:
    return _unique(_line(item, "content") for item in _ranked(items))


def _interests(keywords: tuple[str, ...]) -> tuple[str, ...]:
    """Many people type their whole list into one keyword."""
    if len(keywords) != 1:
        return keywords
    return _unique(re.split(r" ?; | ?, (?![^()]*\))", keywords[0]))


def _email(emails: list[Any]) -> str:
    primary_first = sorted(emails, key=lambda email: dig(email, "primary") is not True)
    return _line(primary_first, "email")


def _links(person: Any) -> Iterator[tuple[str, str]]:
    for link in _ranked(list_at(person, "researcher-urls", "researcher-url")):
        yield _line(link, "url-name"), _line(link, "url", "value")
    for link in _ranked(list_at(person, "external-identifiers", "external-identifier")):
        yield _line(link, "external-id-type"), _line(link, "external-id-url", "value")


def _address(typed: str) -> str:
    """A web address, or "" if this is none."""
    if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", typed):
        typed = f"https://{typed}"
    return typed.replace(" ", "%20") if is_allowed_url(typed) else ""


def _milestones(activities: Any) -> Iterator[Milestone]:
    """A group is one fact as each of its sources describes it; the preferred one is taken."""
    for name in _AFFILIATIONS:
        for group in list_at(activities, f"{name}s", "affiliation-group"):
            summaries = (dig(each, f"{name}-summary") for each in list_at(group, "summaries"))
            yield from (_affiliation(name, summary) for summary in _ranked(summaries)[:1])
    for group in list_at(activities, "research-resources", "group"):
        yield from map(_resource, _ranked(list_at(group, "research-resource-summary"))[:1])
    yield from _reviewing(list_at(activities, "peer-reviews", "group"))


def _affiliation(name: str, summary: Any) -> Milestone:
    organization = dig(summary, "organization")
    return Milestone(
        kind=_AFFILIATIONS[name],
        title=_line(summary, "role-title") or ("Member" if name == "membership" else ""),
        organization=_line(organization, "name"),
        department=_line(summary, "department-name"),
        where=_place(organization) if _AFFILIATIONS[name] in ("position", "education") else "",
        start=_date(summary, "start-date"),
        end=_date(summary, "end-date"),
        ongoing=name not in ("distinction", "qualification"),
        is_employment=name == "employment",
        url=_address(_line(summary, "url", "value")),
    )


def _grant(summary: Any, amount: str) -> Milestone:
    numbers = (
        _line(id, "external-id-value")
        for id in list_at(summary, "external-ids", "external-id")
        if text_at(id, "external-id-type") == "grant_number"
    )
    return Milestone(
        kind="grant",
        title=_line(summary, "title", "title", "value"),
        organization=_line(summary, "organization", "name"),
        start=_date(summary, "start-date"),
        end=_date(summary, "end-date"),
        amount=amount,
        note=", ".join(f"No. {number}" for number in _unique(numbers)),
        url=_address(_line(summary, "url", "value")),
    )


def _resource(summary: Any) -> Milestone:
    """Time on a telescope, a ship or a computer."""
    proposal = dig(summary, "proposal")
    hosts = list_at(proposal, "hosts", "organization")
    return Milestone(
        kind="grant",
        title=_line(proposal, "title", "title", "value"),
        organization=", ".join(_unique(_line(host, "name") for host in hosts)),
        start=_date(proposal, "start-date"),
        end=_date(proposal, "end-date"),
        note="Research resource",
        url=_address(_line(proposal, "url", "value")),
    )


def _reviewing(journals: list[Any]) -> Iterator[Milestone]:
    """One fact for all reviews, since the record names a journal only by its ISSN."""
    reviews = [review for journal in journals for review in list_at(journal, "peer-review-group")]
    found = (_date(dig(review, "peer-review-summary"), "completion-date") for review in reviews)
    years = [Date(year) for year in sorted(date.year for date in found if date)]
    if reviews:
        note = f"{len(reviews)} review{'s' * (len(reviews) > 1)} recorded at ORCID"
        start, end = (years[0], years[-1]) if years else (None, None)
        yield Milestone("service", "Peer reviewer", start=start, end=end, note=note)


def _place(organization: Any) -> str:
    country = _line(organization, "address", "country")
    city = _line(organization, "address", "city")
    state = _line(organization, "address", "region") if country in ("US", "CA", "AU") else ""
    return ", ".join(_unique([city, state, Locale("en").territories.get(country, country)]))


def _date(summary: Any, key: str) -> Date | None:
    """To the month, as a CV gives it."""
    year, month = (text_at(summary, key, part, "value") for part in ("year", "month"))
    if not re.fullmatch("[12][0-9]{3}", year):
        return None
    return Date(int(year), int(month) if re.fullmatch("0?[1-9]|1[0-2]", month) else 0)
