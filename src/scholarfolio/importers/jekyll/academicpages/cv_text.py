"""A CV typed as headings and bullets, as academicpages has it."""

import re
import textwrap

from scholarfolio.content.heading_topics import kind_for
from scholarfolio.importers.common.entries import is_date, new_entry
from scholarfolio.importers.common.new_site import NewEntry, Part, Prose
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

_BULLET = re.compile(r"(?m)^[-*+] +(.*)((?:\n+[ \t]+.*)*)\n*")
_INSTITUTION = re.compile(r"(?i)universi|institut|college|school|academy|laborator|\blabs?\b|école")


def drop_sample_bullets(document: OldPage) -> bool:
    """Remove the template's items from a CV, and tell whether nothing else was on it."""
    left_out = []

    def unless_sample(item: re.Match[str]) -> str:
        if not (samples.has_filler(item[0]) or samples.has_filler(item[1])):
            return item[0]
        left_out.append(item[1])
        return "\n"

    document.body = _BULLET.sub(unless_sample, document.body)
    frame = r"(?m)^.*\n[=-]{3,}\s*$|^#.*|\{%.*?%\}|</?ul>"
    if left_out and not re.sub(frame, "", document.body).strip():
        return True
    for sample in left_out:
        document.note(Fate.DEMO, quoted(sample), sample)
    return False


def as_parts(text: str, document: OldPage) -> list[Part]:
    """Turn each section that is one list of dated items into entries. Others stay as typed."""
    parts: list[Part] = []
    for section in re.split(r"(?m)^(?=## )", text) if "```" not in text else [text]:
        heading, _, body = section.strip().partition("\n")
        body = textwrap.dedent(body)
        entries = [_entry(kind_for(heading), item, document) for item in _BULLET.finditer(body)]
        if heading.startswith("## ") and not _BULLET.sub("", body).strip() and all(entries):
            parts += [Prose(heading, document), *filter(None, entries)] if entries else []
        elif section.strip():
            parts.append(Prose(section.strip(), document))
    return parts


def _entry(kind: str, item: re.Match[str], document: OldPage) -> NewEntry | None:
    when, title = _split_date(item[1].strip())
    if not when or title.count("**") % 2:
        return None
    details = textwrap.dedent(item[2].strip("\n")).splitlines()
    place = ""
    if found := re.search(r", (?![^\[(]*[\])])", title):  # a comma outside any link or brackets
        before, after = title[: found.start()], title[found.end() :]
        if _INSTITUTION.search(after) and before.count("*") % 2 == 0:
            title, place = before, after
    if not place and details and re.fullmatch(r"[-*+] [^:]*", myst.LINK.sub("", details[0])):
        is_alone = len(details) == 1 or not details[1].startswith(" ")
        if is_alone and _INSTITUTION.search(details[0]) and len(myst.plain(details[0])) < 80:
            place = details.pop(0)[2:]
    title = re.sub(r"^\*\*([^*]+)\*\*$", r"\1", title)
    return new_entry(kind, title, document, "\n".join(details), when=when, at=place)


def _split_date(line: str) -> tuple[str, str]:
    """Split a line into its date and the rest. The date opens the line, or ends it."""
    for pattern in (
        r"(?P<when>[^:]+): +(?P<rest>.+)",
        r"(?P<rest>.+), (?P<when>[^,]+?)\.?",
        r"(?P<rest>.+?),? \((?P<when>[^()]+)\)\.?",
    ):
        if (found := re.fullmatch(pattern, line)) and is_date(when := found["when"].strip("*_ ")):
            return when, found["rest"]
    return "", line
