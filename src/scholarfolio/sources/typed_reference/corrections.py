"""Moving the ends of labelled parts where fixed phrases, quotes or emphasis leave no doubt."""

import re
from collections.abc import Sequence

from scholarfolio.bibliography.duplicates import words
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference import kinds
from scholarfolio.sources.typed_reference.labeller import Part
from scholarfolio.sources.typed_reference.vocabulary import (
    AWARD,
    INSTITUTION,
    PRESENTATION,
    PUBLISHER,
    STATUS,
    WITH,
)

_VENUES = {"journal", "book"}
#: A quotation of four words or more, with the stop or comma that ends a title.
_QUOTED_TITLE = re.compile(r"[“„\"«](?:[^\s“”\"»]+ ){3,}[^\s“”\"»]*(?:[.,][”“\"»]|[”“\"»][.,]) ")
_STOP = re.compile(r"(?<=[.,?]) |[.,] ")
_COAUTHORS = re.compile(rf" \((?i:{WITH}) [A-ZÀ-Þ][^()]{{2,300}}\)\W*$")
_PRESENTED_AT = re.compile(rf"(?i)(?:\w+ ){{0,2}}(?:{PRESENTATION}) (?:at|to|in|for)(?: the)? ")
_CHAPTER = re.compile(r"(?i)chap(?:ter|\.) \d+,? (?=in )")
_VOLUME = re.compile(r"(?i)(?<=[ ,])(?:v|vol|volume|pp?|no)\b\.?(?: \d{1,4})?\W{0,3}$")
_IN_THE = re.compile(r"(?<=[,.] )in(?: the)?$")
_NAME = re.compile(r"[A-ZÀ-Þ][^\W\d]*(?: (?:[A-ZÀ-Þ][^\W\d]*|of|and|&|in|for|the)){0,7}[.,)]{0,2}")
_PUBLISHER = re.compile(rf"(?i)\b(?:{PUBLISHER}|{INSTITUTION}|eds?)\b")
_REMARKS = (kinds.UNPUBLISHED, re.compile(AWARD, re.I), *kinds.GENRES.values())


def corrected(parts: Sequence[Part], text: StyledText) -> list[Part]:
    labels = {part.label for part in parts}
    fixed: list[Part] = []
    for n, part in enumerate(parts):
        label, cut, rest = part.label, part.end, ""
        if label == "title":
            cut, rest = _end_of_title(part, text, labels)
        elif label == "author" and (found := _IN_THE.search(text.plain, *part[1:])):
            cut, rest = found.start(), "note"
        elif label in _VENUES:
            label, cut, rest = _words_round_venue(part, text.plain)
        elif not labels & _VENUES:
            label, cut, rest = _hidden_venue(part, parts[n + 1 : n + 2], text)
            if label == "publisher" and not _may_be_a_book(parts, text):
                label = "journal"
        if "numbers" in labels and fixed and _goes_on_with_title(fixed[-1], part, text):
            label = "title"
        for piece in (Part(label, part.start, cut), Part(rest, cut, part.end)):
            if piece.start < piece.end:
                is_more = fixed and fixed[-1].label == piece.label in ("numbers", "title")
                fixed.append(piece._replace(start=fixed.pop().start) if is_more else piece)
    return fixed


def as_review(parts: list[Part], text: str, owner: str) -> list[Part]:
    """Make a review's title of "Li Wen, Tea (Oxford, 2018)", which names the book's author."""
    labels = [part.label for part in parts]
    if labels[:1] != ["author"] or "journal" not in labels or "title" not in labels:
        return parts
    names = text[parts[0].start : parts[0].end]
    if not words(names) or set(words(owner)[-1:]) <= set(words(names)):
        return parts
    venue = labels.index("journal")
    if venue < labels.index("title") or re.match(f"(?i)\\W*(?:{WITH}) ", names):
        return parts
    joint = _IN_THE.search(text, 0, end := parts[venue - 1].end)
    return [Part("title", parts[0].start, joint.start() if joint else end), *parts[venue:]]


def _end_of_title(title: Part, text: StyledText, labels: set[str]) -> tuple[int, str]:
    """Find where a title that has swallowed its venue or its co-authors ends, and what follows."""
    _, start, end = title
    if not labels & _VENUES:
        if found := _QUOTED_TITLE.match(text.plain, start, end):
            return found.end(), "book"
        run, look = next(text[start:end].runs())
        is_set_off = (look.bold or look.italic or look.url) and run.count(" ") > 3
        if is_set_off and (stop := _STOP.match(text.plain, start + len(run), end)):
            return stop.end(), "book"
    if "author" not in labels and (found := _COAUTHORS.search(text.plain, start, end)):
        return found.start(), "author"
    return end, ""


def _goes_on_with_title(last: Part, part: Part, text: StyledText) -> bool:
    """Tell whether a note is the end of a title, as in "Owls under review"."""
    joint = text.plain[last.end - 1 : part.start + 1]
    is_one_look = text.styles[last.end - 1] == text.styles[part.start]
    is_running_text = is_one_look and re.fullmatch(r"\w [a-z]", joint)
    return (last.label, part.label) == ("title", "note") and bool(is_running_text)


def _words_round_venue(venue: Part, text: str) -> tuple[str, int, str]:
    label, start, end = venue
    if found := _PRESENTED_AT.match(text, start, end) or _CHAPTER.match(text, start, end):
        return "note", found.end(), label
    found = _VOLUME.search(text, start, end)
    return label, found.start() if found else end, "numbers"


def _may_be_a_book(parts: Sequence[Part], text: StyledText) -> bool:
    """Tell whether more than the labeller's guess makes an unknown name a publisher's."""
    return any(
        text.styles[start].italic if label == "title"
        else label in ("place", "editor", "note") or _PUBLISHER.search(text.plain, start, end)
        for label, start, end in parts
    )  # fmt: skip


def _hidden_venue(part: Part, following: Sequence[Part], text: StyledText) -> tuple[str, int, str]:
    """Find a venue whose unknown name was taken for a note or a publisher."""
    label, start, end = part
    plain = text.plain
    if label == "publisher" and kinds.MEETING.search(plain, start, end):
        return "book", end, ""
    if label == "note":
        status = STATUS.match(plain, start + (plain[start] in "(["), end)
        if (
            status
            and status.end() > status.end("status")
            and plain[status.end() + 1 : end][:1].isupper()
        ):
            return label, status.end(), "journal"
    if label in ("note", "publisher") and (name := _NAME.match(plain, start, end)):
        is_whole = name.end() == end and not any(remark.search(name[0]) for remark in _REMARKS)
        before_status = any(STATUS.match(plain, after.start) for after in following)
        is_italic = text.styles[start].italic
        if is_whole and (is_italic or (before_status and label == "note")):
            return "journal", end, ""
    return label, end, ""
