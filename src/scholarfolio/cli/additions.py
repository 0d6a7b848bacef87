"""What ``add`` and ``sync`` share: their options, and saving and reporting a run."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from scholarfolio.model.problems import Problem, one_line

if TYPE_CHECKING:
    from scholarfolio.bibedit.plan import Plan
    from scholarfolio.bibedit.shelf import Outcome
    from scholarfolio.model.paper import Paper
    from scholarfolio.model.person import Person
    from scholarfolio.sources.lookup import Services

_PROBLEMS_SHOWN = 10

DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and save nothing.")]
Update = Annotated[
    bool, typer.Option("--update", help="Upgrade a listed preprint to its published version.")
]


def say(line: str, *, indent: bool = False, aside: bool = False) -> None:
    """Every line goes through here, so that a service's text cannot drive the terminal."""
    stream = sys.stderr if aside else sys.stdout
    text, encoding = "  " * indent + one_line(line), stream.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), file=stream, flush=True)


@contextmanager
def connect() -> "Iterator[Services]":
    """Progress is one changing line on a terminal, and a line a step in a log."""
    from rich.console import Console
    from rich.text import Text

    from scholarfolio.sources.http import open_http
    from scholarfolio.sources.lookup import Services

    with open_http() as http:
        if sys.stderr.isatty():
            with Console(stderr=True).status("") as status:
                yield Services(http, lambda line: status.update(Text(one_line(line))))
        else:
            yield Services(http, lambda line: say(line, aside=True))


def conclude(run: "Plan", people: "Sequence[Person]", *, dry_run: bool, name_listed: bool) -> None:
    """Save, report, and exit with 1 if anything failed."""
    from scholarfolio.bibedit.text_file import save_changed
    from scholarfolio.content.authorship.matching import match_papers

    changed = {file.name for file in run.files if file.text != file.saved}
    if not dry_run:
        save_changed(run.files)
    papers = {paper.key: paper for paper in run.after.papers}
    matches = match_papers(run.after.papers, people)
    names = {person.id: person.name for person in people}
    for outcome in run.outcomes:
        paper = papers[outcome.item.key]
        if outcome.kind in ("added", "updated"):
            owners = [names[id] for id in matches.people[paper.key]]
            _report_change(outcome, paper, owners, dry_run=dry_run)
        elif outcome.kind == "published":
            say(
                f'{outcome.source} is the published version of "{paper.key}" ({paper.location}); '
                "run again with --update to upgrade that entry"
            )
        elif name_listed:
            where = "the same work as" if outcome.item.draft else "already there as"
            say(f'{outcome.source or "An entry"} is {where} "{paper.key}" ({paper.location})')
    for remark in run.remarks:
        say(remark)
    problems = (*run.after.problems, *matches.problems)
    _report_problems([problem for problem in problems if problem.location.file in changed])
    for failure in run.failures:
        say(failure, aside=True)
    say(_summary(run, dry_run=dry_run))
    if run.failures:
        raise typer.Exit(1)


def _report_change(outcome: "Outcome", paper: "Paper", owners: list[str], *, dry_run: bool) -> None:
    verb = {"added": "add", "updated": "update"}[outcome.kind]
    done = f"Would {verb}" if dry_run else outcome.kind.capitalize()
    say(f'{done} "{paper.key}" ({paper.location})')
    where = ", ".join(filter(None, (paper.venue.plain or paper.publisher, str(paper.year or ""))))
    say(paper.title.plain + f" ({where})" * bool(where), indent=True)
    nobody = "nobody's on this site; add an alias to a profile, or people = {id} to the entry"
    say(f"Whose: {', '.join(owners) or nobody}", indent=True)
    for advice in _advice(outcome, paper):
        say(advice, indent=True)


def _report_problems(problems: list[Problem]) -> None:
    """The last ones are those of the new entries, and of the entry before them."""
    if (earlier := len(problems) - _PROBLEMS_SHOWN) > 0:
        say(f'{earlier} more problems are listed by "scholarfolio check".', aside=True)
    for problem in sorted(problems)[-_PROBLEMS_SHOWN:]:
        say(str(problem), aside=True)


def _advice(outcome: "Outcome", paper: "Paper") -> Iterator[str]:
    from scholarfolio.bibedit.upgrade import authors_changed

    if not paper.date and not paper.status:
        yield "It has no year; add one to sort it."
    if not paper.creators:
        yield "It has no authors; add them."
    if paper.type == "preprint" and paper.arxiv and paper.doi and "10.48550/" not in paper.doi:
        yield f'It has been published; to upgrade it: scholarfolio add --update "{paper.doi}"'
    if cited := outcome.cited:
        yield (
            f'It is also "{cited.key}" ({cited.location}); delete that entry, and add '
            f"ids = {{{cited.key}}} to this one so that its citations still work."
        )
    if outcome.offered and authors_changed(paper, outcome.offered):
        published = ", ".join(author.display for author in outcome.offered.authors)
        yield f"Its authors were kept for their marks, but the published ones are: {published}"
    if outcome.offered and "xiv" in paper.abbr.lower():
        yield f'Its abbr is still "{paper.abbr}"; change that to the new venue.'


def _summary(run: "Plan", *, dry_run: bool) -> str:
    counts = Counter(outcome.kind for outcome in run.outcomes)
    parts = {
        "to add" if dry_run else "added": counts["added"],
        "to update" if dry_run else "updated": counts["updated"],
        "already there": counts["listed"],
        "waiting for --update": counts["published"],
        "in sync-ignore.txt": run.passed_over,
        "skipped": run.skipped,
        "failed": len(run.failures),
    }
    told = ", ".join(f"{count} {what}" for what, count in parts.items() if count)
    return f"{told or 'Nothing to add'}." + " This was a dry run: nothing was saved." * dry_run
