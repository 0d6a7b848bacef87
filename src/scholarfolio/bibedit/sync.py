"""``sync``: from each researcher's ORCID record to changed files."""

import re
from dataclasses import dataclass, replace

from scholarfolio.bibedit.ignore_list import IGNORE_FILE, IgnoreList
from scholarfolio.bibedit.plan import Plan
from scholarfolio.bibedit.shelf import OfferResult, Shelf, ShelfEntry
from scholarfolio.bibedit.upgrade import with_preprint
from scholarfolio.bibliography.drafts import Draft, venue_field
from scholarfolio.bibliography.duplicates import is_provisional, squeezed
from scholarfolio.content.authorship import match_papers
from scholarfolio.model.person import Person
from scholarfolio.sources.http import NotFoundError, ServiceError
from scholarfolio.sources.lookup import Lookup
from scholarfolio.sources.orcid import OrcidWork, fetch_full_work, fetch_works


@dataclass
class _ClaimedWork:
    """One work on one researcher's record."""

    person: Person
    work: OrcidWork
    draft: Draft | None = None  #: None if the work was not fetched, or fetching failed
    item: ShelfEntry | None = None  #: the work's entry, once there is one
    is_from_orcid_alone: bool = False  #: the work has an id, which gave no record

    def __str__(self) -> str:
        return f'{self.work.id} ("{self.work.title[:100]}")'


def sync_papers(plan: Plan, lookup: Lookup) -> None:
    shelf = Shelf(plan.root)
    ignored = IgnoreList(plan.root, shelf.files.values())
    claims = [claim for person in plan.syncable for claim in _claims(person, lookup, plan)]
    wanted = [claim for claim in claims if _needs_asking(claim.work, shelf, ignored)]
    listed = (claim.work.id for claim in claims if shelf.with_id(claim.work.id))
    answers = lookup.settle_failures(lookup.look_up(claim.work.id for claim in wanted), listed)
    for claim in wanted:
        try:
            _make_draft(claim, answers.get(claim.work.id), lookup)
        except ServiceError as error:
            plan.failures.append(f"Skipped {claim}: {error}")
    with plan.saving():
        shelf = shelf.fresh()
        ignored = IgnoreList(plan.root, shelf.files.values())
        for claim in sorted(claims, key=lambda claim: claim.work.id.kind == "orcid"):
            _add_or_skip(claim, shelf, ignored, plan)
        _credit(claims, plan)
        # List every work that now has an entry, so that none comes back once that is deleted.
        waiting = {outcome.source for outcome in plan.outcomes if outcome.kind == "published"}
        for claim in claims:
            if claim.item and str(claim.work.id) not in waiting:
                ignored.add(claim.work.id, claim.work.title)
        plan.after = shelf.finish()
        # The list goes last: were it saved alone, it would keep the new papers out for ever.
        plan.files = [*shelf.files.values(), ignored.file]


def _claims(person: Person, lookup: Lookup, plan: Plan) -> list[_ClaimedWork]:
    lookup.notify(f"Reading the ORCID record of {person.name} ({person.orcid})")
    try:
        works = fetch_works(lookup.orcid, person.orcid)
    except ServiceError as error:
        plan.failures.append(f"{person.name} ({person.orcid}): {error}")
        return []
    if not works:
        plan.remarks.append(f"The ORCID record of {person.name} has no public works.")
    # Of a deposit's versions take the DOI that stands for them all, or else the latest.
    newest_first = sorted(works, key=lambda work: -(work.id.version or 10**6))
    chosen = {work.id.unversioned: work for work in reversed(newest_first)}
    return [_ClaimedWork(person, work) for work in works if chosen[work.id.unversioned] is work]


def _is_ignored(work: OrcidWork, shelf: Shelf, ignored: IgnoreList) -> bool:
    """Tell whether a work is on the ignore list, and is not needed to upgrade a preprint."""
    if shelf.with_id(work.id) or not ignored.holds(work.ids):
        return False
    found = (*map(shelf.with_id, work.ids), shelf.find(work.summary.identity))
    return work.id.kind != "doi" or not any(i and is_provisional(i.paper) for i in found)


def _needs_asking(work: OrcidWork, shelf: Shelf, ignored: IgnoreList) -> bool:
    if not (item := shelf.with_id(work.id)):
        return not _is_ignored(work, shelf, ignored)
    return is_provisional(item.paper) and work.summary.paper.type != "preprint"


def _make_draft(claim: _ClaimedWork, answer: Draft | ServiceError | None, lookup: Lookup) -> None:
    """Give a claim its draft, from the registrar's answer and from what ORCID has."""
    work, found = claim.work, answer if isinstance(answer, Draft) else None
    # PubMed's record is not so much better than ORCID's that it is worth a wait.
    is_final = isinstance(answer, NotFoundError) or work.id.kind == "pmid"
    if isinstance(answer, ServiceError) and not is_final:
        raise answer  # Next time there may be a better entry than ORCID's.
    # arXiv knows only the preprint of what ORCID lists as a journal's paper without a DOI.
    is_outdated = work.id.kind == "arxiv" and work.summary.paper.type != "preprint"
    if found and found.paper.creators and not is_outdated:
        draft = _with_summary(found, work)
    else:
        lookup.notify(f"Reading {work.put_code} from ORCID")
        draft = fetch_full_work(lookup.orcid, claim.person.orcid, work)
        if found and is_outdated:
            named = {name: found.fields.get(name, "") for name in ("author", "abstract")}
            draft = replace(draft, fields={**draft.fields, **Draft("", named).fields})
        elif found:
            draft = replace(found, fields={**draft.fields, **found.fields})
    arxiv = next((id.value for id in work.ids if id.kind == "arxiv"), "")
    claim.draft = with_preprint(draft, replace(draft.paper, arxiv=arxiv, doi=""))
    claim.is_from_orcid_alone = isinstance(answer, ServiceError) and bool(draft.paper.creators)


def _with_summary(found: Draft, work: OrcidWork) -> Draft:
    """Add to a registrar's record what only ORCID knows."""
    summary, found = work.summary, _with_orcids_genre(found, work.summary)
    fields, type = dict(found.fields), found.type
    if "year" not in fields:
        fields |= {name: summary.fields.get(name, "") for name in ("year", "month")}
    if _knows_the_type_better(summary, found):
        type = summary.type
        host = fields.pop("howpublished", "") or fields.pop("publisher", "")
        venue = venue_field(type)
        if venue in ("journal", "booktitle"):  # the registrar named only who holds the work
            named = summary.fields.get(venue, "")
            fields |= {venue: named} if named else {"publisher": host}
        else:
            fields[venue] = host or summary.fields.get(venue, "")
    elif found.paper.type == "other" and summary.paper.type == "preprint":
        fields["type"] = "Preprint"
    # Where there are several versions, someone may have chosen one for its title.
    known = (found.identity.title, found.identity.main_title)
    shouts = found.paper.title.plain.isupper()
    if work.versions > 1 and work.title and (shouts or squeezed(work.title) not in known):
        fields["title"] = summary.fields.get("title", fields["title"])
    return replace(found, type=type, fields=fields)


def _with_orcids_genre(found: Draft, summary: Draft) -> Draft:
    """Make a conference paper of a chapter, and a review of an article, if ORCID says so."""
    fields, type = dict(found.fields), found.type
    if type == "article" and summary.paper.type == "review":
        fields["entrysubtype"] = "review"
    if summary.type == "inproceedings":
        # Some conferences register their proceedings as a journal.
        if type == "article" and re.search(
            r"Conference|Symposium|Workshop", found.paper.venue.plain
        ):
            fields["booktitle"] = fields.pop("journal")
        type = summary.type if "booktitle" in fields or type == "incollection" else type
    book = summary.fields.get("booktitle", "")
    if type in ("inproceedings", "incollection") and squeezed(book) != squeezed(found.paper.series):
        fields.setdefault("booktitle", book)
    return replace(found, type=type, fields=fields)


def _knows_the_type_better(summary: Draft, found: Draft) -> bool:
    """Tell whether ORCID's type is more exact than the registrar's."""
    if found.paper.type == "other":  # JaLC names no type, and DataCite has one for all texts
        return summary.type != "misc"
    return {summary.type, found.type} == {"book", "software"}  # one type at DataCite


def _add_or_skip(claim: _ClaimedWork, shelf: Shelf, ignored: IgnoreList, plan: Plan) -> None:
    draft, source = claim.draft, str(claim.work.id)
    if _is_ignored(claim.work, shelf, ignored):
        plan.passed_over += 1
    elif not draft:
        if item := shelf.with_id(claim.work.id):
            claim.item = item
            plan.outcomes.append(OfferResult("listed", source, item))
    elif "title" not in draft.fields or not (draft.paper.creators or shelf.find(draft.identity)):
        plan.skipped += 1
        plan.remarks.append(
            f"Skipped {claim}: it has no {'authors' if 'title' in draft.fields else 'title'}; "
            f"complete it at ORCID, or list {source} in {IGNORE_FILE}"
        )
    elif ignored.holds([*claim.work.ids, *draft.identity.ids]) and not shelf.find(draft.identity):
        plan.passed_over += 1
    else:
        own = claim.person.path("refs.bib")
        file = own if own in shelf.files else "refs.bib"
        plan.outcomes.append(outcome := shelf.offer(source, draft, file, update=plan.update))
        claim.item = outcome.item
        if claim.is_from_orcid_alone and outcome.kind == "added":
            plan.remarks.append(
                f"{claim} gave no record of its own, so its entry holds only what ORCID has."
            )


def _credit(claims: list[_ClaimedWork], plan: Plan) -> None:
    """Add ``people`` to a new entry that does not name its researcher; remark on an old one."""
    papers = {item.key: replace(item.paper, key=item.key) for c in claims if (item := c.item)}
    matches = match_papers(list(papers.values()), plan.people)
    for item, person in dict.fromkeys((claim.item, claim.person) for claim in claims):
        if not item or person.id in matches.names[item.key].values():
            continue
        if item.draft:
            ids = ", ".join(filter(None, (item.draft.fields.get("people"), person.id)))
            item.draft = replace(item.draft, fields={**item.draft.fields, "people": ids})
        elif person.id not in matches.people[item.key] and f"-{person.id}" not in item.paper.people:
            plan.remarks.append(
                f'"{item.key}" is on the ORCID record of {person.name} but does not name them; '
                f"add people = {{{person.id}}} to its entry"
            )
