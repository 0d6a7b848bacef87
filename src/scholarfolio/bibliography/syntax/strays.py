"""Text between entries that was meant to give a paper, and does not."""

import re
from collections.abc import Iterator, Sequence

from scholarfolio.bibliography.duplicates import squeezed
from scholarfolio.bibliography.identifiers import (
    NAMED_ARXIV,
    find_doi,
    read_identifier,
    read_pubmed_id,
)
from scholarfolio.model.problems import quoted

_OR_COMMENT = 'or start the line with "%"'
_LINE = re.compile(r"[^\s,][^\n]*+")
_BULLET = re.compile(r"(?:[-*•>]|\[\w{1,20}\]|\(?\d{1,3}[.)]?|\\item\b)\s++")
_FIELD = re.compile(
    r'(?:^|[,{])[ \t]*+[^\W\d][\w+:.-]*+[ \t]*+=[ \t]*+(?:[{"“\d]|\w++[ \t]*+,?[ \t]*+$(?<=,))'
    r"|^(?:month|selected|journal|title|author|url|doi)[ \t]*+="
)
_PARAGRAPH_END = re.compile(r"\n[ \t]*+(?:\n|\Z)|\Z")
_FIELDS_END = re.compile(r"\n[ \t]*+(?:\n|\}[ \t,]*+$)|\Z", re.MULTILINE)
#: How a record of another format starts and ends, and the message for it.
_RECORDS = (
    (
        r"TY  ?- ",
        r"\nER  ?-[^\n]*+|(?=\nTY  ?- )|\Z",
        'this is RIS, not BibTeX; move it to a .ris file, and run "scholarfolio add" with that',
    ),
    (
        r"PMID- ",
        _PARAGRAPH_END.pattern,
        "this is PubMed's format, not BibTeX; move it to a .nbib file, and run "
        '"scholarfolio add" with that',
    ),
    (
        r"\\bibitem\b",
        rf"(?=\n[ \t]*+\\bibitem)|{_PARAGRAPH_END.pattern}",
        "a \\bibitem is not BibTeX; paste the paper's BibTeX in its place, or run "
        '"scholarfolio add" with its DOI',
    ),
    (
        r'%0 [A-Z]|"(?:title|DOI)" ?:|[\[{\s]++"\w++" ?:'
        r"|(?i:(?:(?:title|authors?|year|journal|doi): [^\n]*+\s*+){3})",
        _PARAGRAPH_END.pattern,
        "this record is not BibTeX; export it as BibTeX, and paste that in its place",
    ),
)
_ADDRESS = re.compile(r"(?:\[[^\]]*+\]\(|<|\\url\{|(?i:url|link): ?)?(?:https?://|www\.)\S++")
_YEAR = r"(?:(?<![\d-])(?:1[89]|20)\d\d[a-z]?(?!\d)|(?i:in press|forthcoming|under review))"
_WORD = r"[^\W\da-z][\w'’-]++"
_FAMILY = rf"(?:[a-z]{{2,3}} ){{0,2}}{_WORD}(?: {_WORD})?"
#: "Okafor, A.", "A. Okafor," or "Okafor AN,": names as only a reference writes them.
_CITED_NAME = re.compile(
    rf"{_FAMILY}\*?,? (?:[A-Z]\.|[A-Z]{{1,3}}\*?(?:[,.;]| \(| and | et al))"
    rf"|(?:[A-Z]\.[ -]?){{1,3}}{_FAMILY}\*?(?:[,.:]| \(| and | & | et al)|{_FAMILY},? et al"
)
_FULL_NAME = re.compile(rf"{_WORD},? (?:[A-Z]\. )?{_FAMILY}\*?(?:[,.:;]| \(| and | & )")
#: What follows names that are written in full.
_CITED_WORK = re.compile(
    rf"\({_YEAR}\)[.,:]? \S|[.,] {_YEAR}[.,] \S"  # "(2025). Waves" and ". 2025. Waves"
    rf'|["“‘«].{{10}}|\. .+\. .+,(?: \w+\.?)? {_YEAR}\.'  # a quoted title, or a final ", 2025."
)
#: "Okafor, Ada 2025. Waves", and the dash that stands for the names of the reference before.
_NAME_AND_YEAR = re.compile(rf"{_FAMILY}, {_WORD}(?: [A-Z]\.)? {_YEAR}\. \S|[—–_]{{2,6}}[.,] ")
#: A volume, pages, or a place and publisher.
_DETAILS = re.compile(
    r"\d ?\(\d++\)[,:] ?\d|\bpp?\. ?\d|\d;\d++[(:]|\d[,:] ?(?!(?:19|20)\d\d)\d++[-–]++\d"
    rf"|[.(] ?{_WORD}(?:,? {_WORD})?: {_WORD}[^,.:]{{0,50}}, {_YEAR}[.)]"
)


def find_strays(text: str, titles_and_ids: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield the offset of each stretch that looks meant for the site, with a message.

    A stretch that repeats one of ``titles_and_ids`` is only the label of an entry beside it.
    """
    position, reference_end = 0, -1
    while found := _LINE.search(text, position):
        start, position, line = found.start(), found.end(), found[0][:1000].strip()
        if record := next((row for row in _RECORDS if re.compile(row[0]).match(text, start)), None):
            position = _end_of(re.compile(record[1]), text, position)
            yield start, record[2]
        elif _FIELD.search(line):
            position = _end_of(_FIELDS_END, text, position)
            remedy = f'look above for a missing "@type{{" or an extra "}}", {_OR_COMMENT}'
            yield start, f"this field is outside any entry; {remedy}"
        else:
            line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
            wrapped = " ".join([line, *_PARAGRAPH_END.split(text[position : position + 400])[:1]])
            is_reference = _is_reference(line, wrapped := " ".join(wrapped.split()))
            goes_on = start <= reference_end and not is_reference
            if is_reference or goes_on:
                reference_end = position + 1
            if goes_on or _repeats(wrapped if is_reference else line, titles_and_ids):
                continue
            if remedy := _remedy(line, is_reference=is_reference):
                yield start, f"{quoted(line)} is not a BibTeX entry; {remedy}, {_OR_COMMENT}"


def _end_of(ending: re.Pattern[str], text: str, start: int) -> int:
    found = ending.search(text, start)
    return found.end() if found else len(text)


def _is_reference(line: str, wrapped: str) -> bool:
    """Tell whether a formatted reference starts on a line. ``wrapped`` adds the next lines."""
    if len(wrapped.split()) < 5 or not re.search(_YEAR, wrapped):
        return False
    if _CITED_NAME.match(line) or _NAME_AND_YEAR.match(line):
        return True
    if _FULL_NAME.match(line):
        return bool(_CITED_WORK.search(wrapped) or _DETAILS.search(wrapped))
    return bool(_DETAILS.search(line) and re.search(_YEAR, line))


def _repeats(text: str, titles_and_ids: Sequence[str]) -> bool:
    letters = squeezed(text)
    return any(len(known) > 7 and known in letters for known in map(squeezed, titles_and_ids))


def _remedy(line: str, *, is_reference: bool) -> str:
    named = NAMED_ARXIV.search(line)
    whole = read_identifier(line) or read_pubmed_id(line)
    if id := whole or find_doi(line) or (named and f"arXiv:{named[1]}"):
        return f'delete it and run: scholarfolio add "{id}"'
    if is_reference or _ADDRESS.fullmatch(line):
        return 'paste the paper\'s BibTeX in its place, run "scholarfolio add" with its DOI'
    return ""
