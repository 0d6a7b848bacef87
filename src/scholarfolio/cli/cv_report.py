"""Saying what came over from a CV."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.cli.plan_report import say
from scholarfolio.cv_import.outcome import Part, ReadCv, Typed
from scholarfolio.cv_import.writing.review import REVIEW_PAGE
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.starter.entries import EntryDraft


def report_counts(parts: Sequence[Part]) -> None:
    results = [part.result for part in parts if not part.private]
    counts = Counter(ENTRY_KINDS[r.kind].heading for r in results if isinstance(r, EntryDraft))
    counts["Publications"] = len({(p.file, p.line) for p in parts if isinstance(p.result, Draft)})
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
