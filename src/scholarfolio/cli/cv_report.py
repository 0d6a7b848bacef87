"""Saying what came over from a CV."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.cli.progress import say
from scholarfolio.cv_import.outcome import Part, ProfileFact, ReadCv, Typed
from scholarfolio.cv_import.writing.review import REVIEW_PAGE
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.starter.entries import EntryDraft

_DOUBTS_SHOWN = 10


def report_additions(
    cv: ReadCv, added: Sequence[Part], known: int, source: str, *, dry_run: bool
) -> None:
    """Say what is new, and what is in doubt. There is no review of a run that saves nothing."""
    if added:
        say(f"{'Would add' if dry_run else 'Added'} from {source}:")
    report_counts(added)
    keys = [p.result.key for p in added if isinstance(p.result, ProfileFact) and not p.private]
    if keys:
        say(f"Profile: {', '.join(dict.fromkeys(keys))}", indent=True)
    if private := sum(bool(part.private) for part in added):
        say(f"Private: {private}", indent=True)
    doubts = [f"{part.blocks[0].place}: {doubt}" for part in cv.parts for doubt in part.doubts]
    for doubt in doubts[:_DOUBTS_SHOWN]:
        say(doubt, aside=True)
    if len(doubts) > _DOUBTS_SHOWN:
        say(f"Other doubts: {len(doubts) - _DOUBTS_SHOWN}.", aside=True)
    if not added:
        say(f"Nothing to add from {source}{f': {known} already there' * bool(known)}.")
    elif known:
        say(f"{known} already there.")
    if dry_run:
        say("This was a dry run: nothing was saved.")


def report_counts(parts: Sequence[Part]) -> None:
    results = [part.result for part in parts if not part.private]
    counts = Counter(ENTRY_KINDS[r.kind].heading for r in results if isinstance(r, EntryDraft))
    papers = {(p.file, p.line) for p in parts if isinstance(p.result, Draft) and not p.private}
    counts["Publications"] = len(papers)
    counts["Kept as typed"] = sum(isinstance(result, Typed) for result in results)
    for heading, count in (+counts).items():
        say(f"{heading}: {count}", indent=True)


def report_review(cv: ReadCv, parts: Sequence[Part], folder: Path) -> None:
    """Say what was not read, what is private, and where the review of a researcher's folder is."""
    for note in cv.notes:
        say(note)
    review = folder / REVIEW_PAGE
    if private := dict.fromkeys(part.private for part in parts if part.private):
        say(f"Kept private, in {review.parent}: {', '.join(private)}.")
    doubts = sum(bool(part.doubts) for part in cv.parts)
    say(f"Open {review} to see what each part became ({doubts} to check).")
