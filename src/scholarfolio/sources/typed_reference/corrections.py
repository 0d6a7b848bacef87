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
    MONTH,
    PRESENTATION,
    PUBLISHER,
    STATUS,
    THESIS,
    WITH,
)

_VENUES = {"journal", "book"}
#: A quotation, with the stop or comma after it if there is one.
_QUOTATION = re.compile(
    r"(?:[“„\"«][^“”\"»]{3,400}[”“\"»]|‘[^‘]{3,400}?’(?!\w))(?P<stop>[.,]|(?<=[.,?!].))? ?"
)
#: Words that start a remark, and so end the title before them.
_REMARK = re.compile(
    r"(?<=[.,] )(?:(?:Supervised|Examined|Advised) by|(?:Supervis|Advis)[eo]rs?:) "
    rf"|(?<=[.,][”\"] )(?:Review|Roundtable)\b|(?<= )[(\[][\w.' ]{{0,30}}(?i:{THESIS})[)\]]\W*$"
)
_LINE_AFTER_YEAR = re.compile(r"(?<=\d{4})\n(?=\w+ [a-z])")
_EDITED_BY = re.compile(r"(?<=[\w,] )(?:edited by|eds?\.) (?=[A-ZÀ-Þ][\w.]* [A-ZÀ-Þ])")
#: The figures that end a venue's name: "Tides 2019: 1-9", or "Tides 12" before more figures.
_PAGES = re.compile(r"(?<=\d: )[\d:]+[-–][\d:]+\W*$|(?<=\s)\d{1,4}\(\d{1,4}\): ?\w[\w–-]*\W*$")
_LAST_FIGURE = re.compile(rf"(?<=[\w.] )(?:\d{{1,4}}|{MONTH})[,;]?$", re.I)
_ACRONYM = re.compile(r"\w \([A-Z]{3,8}\)[.,]?")
_ABBREVIATIONS = re.compile(r"(?:[A-Z][a-z]{0,5}\. ){2,6}[A-Z][a-z]{0,6}[.,]{0,2}")
_NUMBERS = re.compile(r"\d{1,4} ?\(\d{1,4}\)[:,] ?\w[\w–-]*\W*")
_STOP = re.compile(r"(?<=[.,?]) |(?<=[.?] )|[.,] ")
_BREAK = re.compile(r"[\n\t]+")
_ELSEWHERE = re.compile(r"(?i)\W*(?:re(?:print|publish)ed|translated|also|featured|(?:an )?earl)")
_ALONE = re.compile(r"(?i)(?<= )\((?:solo|sole|single)[ -]author(?:ed)?\)\W*$")
_COAUTHORS = re.compile(rf" \((?i:{WITH}) [A-ZÀ-Þ][^()]{{2,300}}\)\W*$")
_PRESENTED_AT = re.compile(rf"(?i)(?:\w+ ){{0,2}}(?:{PRESENTATION}) (?:at|to|in|for)(?: the)? ")
_REVIEWED = re.compile(r"Review (?:of|[Ee]ssay on) .{3,200}? by [^.]{3,80}[a-z]\. ")
_CHAPTER = re.compile(r"(?i)chap(?:ter|\.) \d+,? (?=in )")
_VOLUME = re.compile(r"(?i)(?<=[ ,])(?:v|vol|volume|pp?|no)\b\.?(?: \d{1,4})?\W{0,3}$")
#: A title's opening such as "D++:", after the stop that ends the authors.
_SHORT_NAME = re.compile(r"(?<=[a-z]{2}\. )[^\s.(]{2,30}: ?$")
_IN_THE = re.compile(r"(?<=[,.] )in(?: the)?$")
_NAME = re.compile(r"[A-ZÀ-Þ][^\W\d]*(?: (?:[A-ZÀ-Þ][^\W\d]*|of|and|&|in|for|the)){0,7}[.,)]{0,2}")
_PUBLISHER = re.compile(rf"(?i)\b(?:{PUBLISHER}|{INSTITUTION}|eds?)\b")
_REMARKS = (kinds.UNPUBLISHED, re.compile(AWARD, re.I), *kinds.GENRES.values())


def corrected(parts: Sequence[Part], text: StyledText) -> list[Part]:
    labels = {part.label for part in parts}
    fixed: list[Part] = []
    for n, part in enumerate(parts):
        label, cut, rest = part.label, part.end, ""
        if label == "title" and _starts_journal(part, parts[n + 1 : n + 2], text):
            label = "journal"
        elif label == "title":
            cut, rest = _end_of_title(part, text, labels)
        elif label == "author" and (found := _IN_THE.search(text.plain, *part[1:])):
            cut, rest = found.start(), "note"
        elif label == "author" and (found := _SHORT_NAME.search(text.plain, *part[1:])):
            is_before_title = [each.label for each in parts[n + 1 : n + 2]] == ["title"]
            cut, rest = (found.start(), "title") if is_before_title else (cut, rest)
        elif label in _VENUES:
            label, cut, rest = _words_round_venue(part, parts[n + 1 :], text.plain)
        elif label == "note" and fixed and _is_venues_acronym(fixed[-1], part, text.plain):
            label, part = fixed[-1].label, part._replace(start=fixed.pop().start)
        elif label == "note" and _NUMBERS.fullmatch(text.plain, *part[1:]):
            label = "numbers"
        elif not labels & _VENUES:
            label, cut, rest = _hidden_venue(part, parts[n + 1 : n + 2], text)
            if label == "publisher" and not _may_be_a_book(parts, text):
                label = "journal"
        if "numbers" in labels and fixed and _goes_on_with_title(fixed[-1], part, text):
            label = "title"
        for piece in (Part(label, part.start, cut), Part(rest, cut, part.end)):
            if piece.start < piece.end:
                is_more = fixed and _is_one_part(fixed[-1], piece, text.plain)
                fixed.append(piece._replace(start=fixed.pop().start) if is_more else piece)
    return _with_line_as_title(fixed, text.plain)


def _with_line_as_title(parts: list[Part], text: str) -> list[Part]:
    """Take for the title all of a last line that stands under the authors, date and venue."""
    start = text.rfind("\n") + 1
    above, line = [part for part in parts if part.end <= start], text[start:]
    labels = {part.label for part in above}
    is_words = start and line.count(" ") > 3 and not any(each.search(line) for each in _REMARKS)
    is_apart = not any(part.start < start < part.end for part in parts)
    lacks_only_title = {"author", "date"} <= labels and labels & _VENUES and "title" not in labels
    if lacks_only_title and is_words and is_apart:
        return [*above, Part("title", start, len(text))]
    return parts


def _starts_journal(title: Part, following: Sequence[Part], text: StyledText) -> bool:
    """Tell whether a title is the "Angew." of "Angew. Chem.", since chemists leave titles out."""
    words = text.plain[title.start : following[0].end] if following else ""
    is_one_look = all(text.styles[title.start] == text.styles[part.start] for part in following)
    return is_one_look and bool(_ABBREVIATIONS.fullmatch(words))


def _is_venues_acronym(last: Part, part: Part, text: str) -> bool:
    return last.label in _VENUES and bool(_ACRONYM.fullmatch(text, last.end - 1, part.end))


def _is_one_part(last: Part, part: Part, text: str) -> bool:
    if last.label == part.label == "note":  # a prize's long name
        is_running = re.fullmatch(r"[\w)] \w", text[last.end - 1 : part.start + 1])
        return bool(is_running and re.search(AWARD, text[last.start : last.end], re.I))
    return last.label == part.label in ("numbers", "title")


def with_remarks_whole(parts: list[Part], text: StyledText) -> list[Part]:
    """Make notes of all that follows a complete reference, such as the details of a reprint."""
    seen: set[str] = set()
    for n, (label, start, _) in enumerate(parts):
        if seen & _VENUES and {"title", "date", "author"} <= seen:
            is_new_line = "numbers" in seen and text.plain[start - 1] == "\n" and label != "numbers"
            if is_new_line or (label == "note" and _ELSEWHERE.match(text.plain, start)):
                return [*parts[:n], *(part._replace(label="note") for part in parts[n:])]
        seen.add(label)
    return parts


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
    if found := _REMARK.search(text.plain, start, end) or _ALONE.search(text.plain, start, end):
        return found.start(), "note"
    if (found := _QUOTATION.match(text.plain, start, end)) and found.end() < end:
        rest = text[found.end() : end]
        if "author" not in labels and re.match(rf"\(?(?i:{WITH}) [A-ZÀ-Þ]", rest.plain):
            return found.end(), "author"
        is_set_off = rest.styles[0].italic and not text.styles[start + 1].italic
        is_whole = found["stop"] is not None and (is_set_off or found[0].count(" ") > 2)
        if not labels & _VENUES and (is_whole or re.match("[A-Z]{3}", rest.plain)):
            return found.end(), "book"
    if cut := _end_by_look(text[start:end], has_venue=bool(labels & _VENUES)):
        return start + cut, "note" if labels & _VENUES and "\n" in text.plain[start:end] else "book"
    if "author" not in labels and (found := _COAUTHORS.search(text.plain, start, end)):
        return found.start(), "author"
    return end, ""


def _end_by_look(title: StyledText, *, has_venue: bool) -> int:
    """Find where the emphasis changes at a stop or a line's end, or return 0."""
    run, look = next(title.runs())
    is_set_off = look.bold or look.italic or look.url
    if is_set_off and run.strip().count(" ") > 1:
        line = _BREAK.search(title.plain)
        if line and len(run) + 3 > line.start() and len(run) <= line.end():
            return line.end()
        stop = _STOP.match(title.plain, len(run))
        is_long = run.count(" ") > 3 or run.rstrip().endswith(".")
        if stop and is_long and (not has_venue or (look.italic and stop[0] == ", ")):
            return stop.end()
    # An italic sentence after a plain one is a venue's name, while a species ends no title so.
    rest = title[len(run) :]
    is_named = rest.share("italic") == 1 and rest.plain.strip().count(" ") > 2
    return len(run) if not is_set_off and is_named and re.search(r"[a-z]{3}\. $", run) else 0


def _goes_on_with_title(last: Part, part: Part, text: StyledText) -> bool:
    """Tell whether a note is the end of a title, as in "Owls under review"."""
    joint = text.plain[last.end - 1 : part.start + 1]
    is_one_look = text.styles[last.end - 1] == text.styles[part.start]
    is_running_text = is_one_look and re.fullmatch(r"\w [a-z]", joint)
    return (last.label, part.label) == ("title", "note") and bool(is_running_text)


def _words_round_venue(venue: Part, following: Sequence[Part], text: str) -> tuple[str, int, str]:
    label, start, end = venue
    if found := _PRESENTED_AT.match(text, start, end) or _CHAPTER.match(text, start, end):
        return "note", found.end(), label
    if found := _REVIEWED.match(text, start, end):
        return "note", found.end(), label
    if found := _LINE_AFTER_YEAR.search(text, start, end):
        return label, found.start(), "note"
    if found := _EDITED_BY.search(text, start, end):
        return label, found.start(), "editor"
    found = _VOLUME.search(text, start, end) or _PAGES.search(text, start, end)
    numbers = [text[a:b] for name, a, b in following[:2] if name == "numbers"]
    if not found and label == "journal" and numbers:
        found = _LAST_FIGURE.search(text, start, end)
        # In "Area 51, 12(3)" the volume follows, so the figure belongs to the name.
        has_volume = re.match(r"(?i)vol|\d+ ?[(:.]\d", numbers[0])
        if found and has_volume and re.fullmatch(r"\d{1,3}\W?", found[0]):
            found = None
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
