"""Reading a CV's head and its sections of contacts: the job, and the ways to reach the owner.

Only what is recognised here is published, since a home address can look like any line.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scholarfolio.content.clock import today
from scholarfolio.content.heading_topics import topics_of
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.outcome import LeftOut, Part, ProfileFact, Typed
from scholarfolio.cv_import.steps import words
from scholarfolio.cv_import.steps.as_typed import as_typed, plain
from scholarfolio.cv_import.steps.biography import is_prose, read_biography, read_interests
from scholarfolio.cv_import.steps.contacts import take_contacts
from scholarfolio.cv_import.steps.dates import whole_date
from scholarfolio.cv_import.steps.owner import (
    DOCUMENT_TITLE,
    WIDE_LETTER,
    Owner,
    is_date_of_file,
    name_in,
)
from scholarfolio.cv_import.steps.phrases import phrases, trimmed
from scholarfolio.cv_import.steps.private_words import (
    RESIDENCE,
    is_bare_label,
    private_fact_in,
    still_announced,
)
from scholarfolio.model.dates import When
from scholarfolio.model.styled_text import StyledText

_BETWEEN_FACTS = re.compile(r"[\t\n]| ?[|•·⋄◦∙⋅♦❖§] ?| {3,}| [–—] ")
_LABEL = re.compile(
    r"(?i)\W*(?:(?:(?:personal|work|office|home|lab|my) )?(?:e-?mail|mail|courriel|home ?page|url"
    r"|web(?: ?site| ?page)?|site|orcid(?: id)?|google scholar|github|twitter|linkedin|office|home"
    r"|(?:tele)?phone|voice|t[eé]l|mobile|cell|fax|work|address|name|contact(?: information)?"
    r"|[etmpw])\b\W*){0,4}"
)
_HOME = re.compile(rf"(?i)(?:home|private|personal|permanent)\b[\w ]*:|{RESIDENCE}")
_POSTAL = re.compile(
    r"(?i)\d|\b(?:street|road|avenue|drive|lane|building|hall|box|apartments|quarters)\b"
)
#: A town or an estate whose name looks like that of an institution.
_PLACE = re.compile(
    r"(?i)(?:\w+ )?(?:college|university|school|institute|academy) (?:park|station|village"
    r"|heights|court|close|place|terrace|gardens|crescent|way|green|hill|colony|city)|state college"
)
#: Such a line names somebody else, whose job and email are not the owner's.
_OTHER_PERSON = re.compile(
    r"(?i)(?:[\w.]+ ){0,2}(?:director|coordinator|administrator|officer|advis[oe]r|supervisor"
    r"|assistant|secretary)s?:\s"
)
_PRONOUNS = re.compile(r"(?i)\(?(?:pronouns: )?((?:s?he|they)(?: ?/ ?[a-z]+)+)\)?")
#: The private facts that are read further, into the keys of a profile. "" is no private fact.
_CONTACTS = ("", "phone number", "address", "email address")
_KEYS = ("role", "affiliation", "phone", "address", "pronouns")
#: No job or contact is longer than this.
_LONGEST_LINE = 1000
_PRIVATE_KEYS = {"phone": "phone number", "address": "address"}

_Finding = ProfileFact | LeftOut | StyledText  #: the text is words that were not recognised


def read_head(blocks: Sequence[Block], owner: Owner, *, is_personal: bool = False) -> list[Part]:
    """Read blocks. Under a heading such as "Personal details", unknown lines are in no doubt."""
    reader = _HeadReader(owner, is_personal)
    return [part for block in blocks for part in reader.read(block)]


class _HeadReader:
    def __init__(self, owner: Owner, is_personal: bool) -> None:
        self.owner, self.is_personal = owner, is_personal
        self.announced = ""  #: the private fact whose label stood alone, before its value
        self.last_key = ""

    def read(self, block: Block) -> Iterator[Part]:
        label = re.match(r"([^:\t]{4,30})[:\t]\s*", block.text.plain)
        if label and "interests" in (*topics_of(label[1]).clear, *topics_of(label[1]).vague):
            topics = replace(block, cells=(Cell(block.text[label.end() :]),))
            yield from read_interests([topics]) or read_biography(block)
        elif _OTHER_PERSON.match(block.text.plain) and not words.ORGANIZATION.search(
            block.text.plain.partition(",")[0]
        ):
            yield self._as_part(block, block.text)
        elif block.cells[0].field == "text" or (
            is_prose(block) and not (self.is_personal or self.announced)
        ):
            yield from read_biography(block)
        else:
            for cell in block.cells:
                pieces = [cell.text] if cell.field else cell.text.split(_BETWEEN_FACTS)
                for piece in (each.strip() for each in pieces if each.plain.strip(" :")):
                    shown = replace(block, cells=(Cell(piece),), marker="", is_row=False)
                    yield from self._read_piece(shown, cell.field)

    def _read_piece(self, block: Block, field: str) -> Iterator[Part]:
        line = block.text.plain
        if len(line) > _LONGEST_LINE:
            yield self._as_part(block, block.text)
            return
        fact = self.announced or private_fact_in(line)
        if fact not in _CONTACTS and not (field or name_in(line) == self.owner.name):
            self.announced = still_announced(fact, line)
            yield Part([block], Typed(as_typed([block])), fact)
            return
        label = private_fact_in(line) if is_bare_label(line) else ""
        field = field or ("address" if self.announced == "address" and not label else "")
        self.announced = label if label != "email address" else ""
        for found in [*self._findings(block.text, field)] or [LeftOut("It is only a label.")]:
            yield self._as_part(block, found)

    def _as_part(self, block: Block, found: _Finding) -> Part:
        if isinstance(found, StyledText) and self.last_key == "address" and len(found) < 30:
            found = ProfileFact("address", plain(found))  # such as its town
        self.last_key = found.key if isinstance(found, ProfileFact) else ""
        if not isinstance(found, StyledText):
            return Part([block], found, _PRIVATE_KEYS.get(self.last_key, ""))
        typed = Typed(as_typed([replace(block, cells=(Cell(found),))]))
        if self.is_personal:
            return Part([block], typed, "personal detail")
        doubt = "It was not recognised, so it is kept private. Move it to index.md to publish it."
        return Part([block], typed, "other line of the head", [doubt])

    def _findings(self, text: StyledText, field: str) -> Iterator[_Finding]:
        if field in _KEYS:
            yield ProfileFact(field, plain(text.replace("\n", ", ")))
            return
        contacts, text = take_contacts(text)
        yield from contacts
        if not (_LABEL.fullmatch(re.sub(r"\W+", " ", text.plain)) or is_bare_label(text.plain)):
            yield from self._read_words(trimmed(text))

    def _read_words(self, text: StyledText) -> Iterator[_Finding]:
        line, owner = plain(text), self.owner
        bare = DOCUMENT_TITLE.sub("", line).strip(" ,:–—-()")
        if (fact := private_fact_in(line)) == "phone number":
            yield ProfileFact("phone", line)
        elif fact == "address" and (label := _HOME.match(line)):
            yield ProfileFact("address", line[label.end() :].strip())
        elif (name := name_in(line)) and set(re.findall(r"\w\w+", name)) <= {
            *re.findall(r"\w+", owner.name)
        }:
            yield ProfileFact("name", owner.name)
            if (native := re.search(f"{WIDE_LETTER}+", line)) and native[0] not in owner.name:
                yield ProfileFact("native_name", native[0])
            rest = trimmed(text[text.plain.find(",") :]) if "," in line else StyledText()
            if re.search(r"\d|[a-z]{4}", rest.plain):  # more than degrees
                yield from self._read_job_and_address(rest)
        elif (when := whole_date(bare, owner.language)) and self._may_be_birth(when):
            yield text
        elif not bare or when or is_date_of_file(bare):
            yield LeftOut("It is the old document's title or date.")
        elif pronouns := _PRONOUNS.fullmatch(line):
            yield ProfileFact("pronouns", pronouns[1])
        else:
            yield from self._read_job_and_address(text)

    def _may_be_birth(self, when: When) -> bool:
        return self.is_personal or bool(when.start and when.start.year < today().year - 15)

    def _read_job_and_address(self, text: StyledText) -> Iterator[_Finding]:
        """Read a line such as "Lecturer, Example University, 1 High Street" from the left."""
        text = text.replace(
            r"(?i)^(?:current )?(?:position|title|affiliation|(?:\w+ )?address): ", ""
        )
        text, done = text.replace(r" at (?:the )?(?=[A-Z])| @ ", ", "), 0
        for start, end in phrases(text):
            phrase = plain(trimmed(text[start:end]))
            is_place = not start and _PLACE.fullmatch(phrase)
            if is_place or _POSTAL.search(phrase) or words.is_region(phrase, self.owner.language):
                yield ProfileFact("address", plain(trimmed(text[done:])))
                return
            job, institution = words.JOB.search(phrase), words.ORGANIZATION.search(phrase)
            if job or institution:
                is_job = job and not (institution and institution.start() < job.start())
                yield ProfileFact(
                    "role" if is_job else "affiliation", plain(trimmed(text[done:end]))
                )
                done = end
        if rest := trimmed(text[done:]):
            yield rest
