"""``sync --citations``: from OpenAlex to sync-citations.json."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from scholarfolio.bibedit.plan import Plan
from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.bibliography.citations_file import (
    CITATIONS_FILE,
    format_citations,
    read_citations,
)
from scholarfolio.bibliography.duplicates import words
from scholarfolio.bibliography.identifiers import Identifier, citation_ids
from scholarfolio.content.citations import attach, retractions
from scholarfolio.content.spellings import (
    author_spelling,
    family_first_spellings,
    given_names_agree,
    person_spellings,
)
from scholarfolio.model.dates import Date
from scholarfolio.model.paper import Author, Citations, Paper
from scholarfolio.model.problems import UserError
from scholarfolio.sources.http import ServiceError
from scholarfolio.sources.lookup import Lookup
from scholarfolio.sources.openalex import KEY_VARIABLE, Authorship, Work, fetch_works

_Answers = Mapping[Identifier, Work | ServiceError]
_KEYS_SHOWN = 5


def sync_citations(plan: Plan, lookup: Lookup) -> None:
    """Refresh the figures of the plan's papers, and add the outcome to the plan."""
    ids = (id for paper in plan.after.papers for id in citation_ids(paper))
    try:
        _read(plan.root)  # before any of the day's budget is spent
        answers = fetch_works(lookup.openalex, ids, lookup.notify)
        with (own := replace(plan, files=[])).saving():
            own.files.append(_refreshed_file(answers, plan))
    except UserError as error:  # new papers are saved by now, and must still be reported
        plan.failures += str(error).splitlines()


def _read(root: Path) -> dict[str, Citations]:
    saved, problems = read_citations(root)
    if problems:
        raise UserError("\n".join(map(str, problems)))
    return saved


def _refreshed_file(answers: _Answers, plan: Plan) -> TextFile:
    file, saved = TextFile.read(plan.root, CITATIONS_FILE), _read(plan.root)
    papers, today = plan.after.papers, Date(*datetime.date.today().timetuple()[:3])
    figures: dict[str, Citations] = {}
    for paper in papers:
        ids = citation_ids(paper)
        best = next((id for id in ids if id in answers), None)
        kept = next((str(id) for id in ids if str(id) in saved), "")
        # A published paper that is missing today does not get its preprint's count instead.
        is_missing = kept and kept in map(str, ids[: ids.index(best)] if best else ids)
        if best and isinstance(work := answers[best], Work) and not is_missing:
            figures.setdefault(str(best), _figures(work, paper, today))
            plan.counted += 1
            if str(best) not in saved:
                plan.remarks += _doubts(paper, best, work)
        elif kept:
            figures.setdefault(kept, saved[kept])
    errors = [answer for answer in answers.values() if isinstance(answer, ServiceError)]
    if errors:
        is_limited = "HTTP 429" in str(errors[0])
        advice = " The saved figures are kept." if saved else ""
        advice += f" A free key in {KEY_VARIABLE} raises its daily limit." if is_limited else ""
        plan.failures.append(f"Not all citations were counted: {errors[0]}.{advice}")
    plan.remarks += _uncounted(papers, answers)
    plan.remarks += map(str, retractions(attach(papers, figures)))
    # A new date alone would make a pull request every week.
    is_news = _undated(figures, today) != _undated(saved, today) or not file.saved
    if is_news and (plan.counted or not errors):
        file.text = format_citations(figures, today).replace("\n", file.newline)
    return file


def _undated(figures: Mapping[str, Citations], today: Date) -> dict[str, Citations]:
    return {id: replace(each, date=today) for id, each in figures.items()}


def _figures(work: Work, paper: Paper, today: Date) -> Citations:
    return Citations(
        count=work.count,
        date=today,
        title=work.title,
        work=work.id,
        open_access=work.open_access,
        retracted=work.retracted,
        institutions=tuple(_institutions(paper, work.authorships)),
    )


def _institutions(paper: Paper, authorships: Sequence[Authorship]) -> Iterator[tuple[str, str]]:
    """Yield the institutions of each author who alone fits one of OpenAlex's names."""
    by_family = defaultdict(list)
    for place, authorship in enumerate(authorships):
        for name in authorship.names:
            for spelling in (*person_spellings(name), *family_first_spellings(name)):
                by_family[spelling.family].append((place, spelling))

    def places(author: Author) -> set[int]:
        own = author_spelling(author)
        near = by_family.get(own.family, [])
        same = {place for place, other in near if other.exact == own.exact}
        return same or {place for place, other in near if given_names_agree(own, other)}

    found = [(author, places(author)) for author in paper.creators]
    claims = Counter(place for _, each in found for place in each)
    for author, each in found:
        if len(each) == 1 and claims[place := min(each)] == 1 and authorships[place].institutions:
            yield author.display, authorships[place].institutions


def _doubts(paper: Paper, id: Identifier, work: Work) -> Iterator[str]:
    """Remark on a work with another title, as when a chapter carries its book's DOI."""
    own, theirs = set(words(paper.title.plain)), set(words(work.title))
    if 2 * len(own & theirs) < min(len(own), len(theirs)):
        found = f'OpenAlex knows {id} as "{work.title[:100]}"'
        yield f'{paper.location}: {found}; check that it is the id of "{paper.key}"'


def _uncounted(papers: Sequence[Paper], answers: _Answers) -> Iterator[str]:
    causes: dict[str, list[str]] = defaultdict(list)
    for paper in papers:
        if not (ids := citation_ids(paper)):
            causes["Not counted, for lack of a DOI, arXiv id or PubMed id"].append(paper.key)
        elif not any(id in answers for id in ids):
            causes["Not found at OpenAlex"].append(paper.key)
    for cause, keys in causes.items():
        more = f" and {len(keys) - _KEYS_SHOWN} more" if len(keys) > _KEYS_SHOWN else ""
        yield f"{cause}: {', '.join(keys[:_KEYS_SHOWN])}{more}."
