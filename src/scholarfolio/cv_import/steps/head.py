"""Reading a CV's head and its sections of contacts: the job, the ways to reach the owner, links.

Only what is recognised here is published, since a home address can look like any line.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from scholarfolio.content.heading_topics import topics_of
from scholarfolio.content.link_kinds import SERVICES, link_kind, service_address, service_at
from scholarfolio.content.reading.profiles import read_orcid
from scholarfolio.cv_import.blocks import Block, Cell
from scholarfolio.cv_import.outcome import Biography, LeftOut, Part, ProfileFact, Result, Typed
from scholarfolio.cv_import.steps import words
from scholarfolio.cv_import.steps.as_typed import as_typed, plain
from scholarfolio.cv_import.steps.dates import whole_date
from scholarfolio.cv_import.steps.owner import DATE_OF_FILE, DOCUMENT_TITLE, WIDE_LETTER, Owner, name_in
from scholarfolio.cv_import.steps.phrases import phrases, trimmed, without
from scholarfolio.cv_import.steps.private_words import EMAIL, PHONE, is_bare_label, private_fact_in, still_announced
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.styled_text import StyledText

_BETWEEN_FACTS = re.compile(r"[\t\n]| ?[|•·⋄◦∙⋅♦❖] ?| {3,}| [–—] ")
_ADDRESS_ON_WEB = re.compile(
    r"(?:https?://|www\.)[^\s,;()]+|\b(?:[a-z\d-]+\.)+(?:com|org|net|edu|io|me|dev|info)\b(?:/[^\s,;()]*)?"
)
_ORCID = re.compile(r"\d{4}-\d{4}-\d{4}-\d{3}[\dX]")
_LABEL = re.compile(
    r"(?i)(?:(?:(?:personal|work|office|home|lab|my) )?(?:e-?mail|mail|courriel|web(?: ?(?:site"
    r"|page))?"
    r"|home ?page|site|url|orcid(?: id)?|google scholar|github|twitter|linkedin|(?:tele)?phone"
    r"|t[eé]l"
    r"|mobile|cell|fax|office|home|work|address|name|contact(?: information)?|[etmpw])\b\W*){1,4}"
)
_POSTAL = re.compile(r"\d|(?i:\b(?:street|road|avenue|drive|lane|building|hall|box)\b)")
#: The private facts that are read further, into the keys of a profile. "" is no private fact.
_CONTACTS = ("", "phone number", "address", "email address")
_SINGLE_KEYS = ("role", "affiliation", "phone", "address", "pronouns")


def is_prose(block: Block) -> bool:
    """Tell whether a block is sentences, as a biography is."""
    text = block.text.plain
    return (
        len(block.cells) == 1
        and len(re.findall(r"(?<=[ ,])[a-z]{2,}\b", text)) > 7
        and " | " not in text
    )


def read_head(blocks: list[Block], owner: Owner, *, is_personal: bool = False) -> Iterator[Part]:
    announced = ""  # the private fact whose label stands alone, before its value
    for block in blocks:
        label = re.match(r"[^:\t]{4,30}[:\t]\s*", block.text.plain)
        if label and "interests" in (found := topics_of(label[0].strip())).clear + found.vague:
            topics = read_interests([replace(block, cells=(Cell(block.text[label.end() :]),))])
            yield from topics or read_biography(block)
            continue
        if is_prose(block) and not (is_personal or announced):
            yield from read_biography(block)
            continue
        for cell in block.cells:
            pieces = [cell.text] if cell.field else cell.text.split(_BETWEEN_FACTS)
            for piece in filter(None, map(StyledText.strip, pieces)):
                shown = replace(block, cells=(Cell(piece),), marker="", is_row=False)
                fact = announced or private_fact_in(piece.plain)
                if fact not in _CONTACTS and not (cell.field or name_in(piece.plain) == owner.name):
                    announced = still_announced(fact, piece.plain)
                    yield Part([shown], Typed(as_typed([shown])), fact)
                    continue
                label = private_fact_in(piece.plain) if is_bare_label(piece.plain) else ""
                field = cell.field or ("address" if announced == "address" and not label else "")
                announced = label if label != "email address" else ""
                results = [*_read_piece(piece, field, owner, shown)] or [LeftOut("Only a label.")]
                yield from (_as_part(shown, result, is_personal) for result in results)


def read_interests(blocks: list[Block]) -> list[Part]:
    """Read a section's topics, if the section is no more than a short list of them."""
    text = StyledText.joined((block.text for block in blocks), "\n")
    if re.search(r":|^(?:I|My) ", text.plain) or text.share("url") or text.share("math"):
        return []
    has_bars = re.search(r"[;•·|]", text.plain)
    pieces = text.split(r"[\t\n;•·|]" if has_bars else r"[\t\n,](?![^()]*\))(?: and )?")
    topics = [plain(trimmed(piece)) for piece in pieces if trimmed(piece)]
    if len(topics) > 12 or any(
        len(t.split()) > 6 or private_fact_in(t, is_title=True) for t in topics
    ):
        return []
    return [Part(blocks, ProfileFact("interests", topic)) for topic in topics]


def read_biography(block: Block) -> Iterator[Part]:
    """Read a paragraph, less any sentence that states a private fact."""
    sentences = block.text.split(r"(?<=[a-z\d)]{2}[.!?]) +(?=[A-Z])")
    facts = [private_fact_in(EMAIL.sub("", sentence.plain)) for sentence in sentences]
    for fact in dict.fromkeys(facts):
        text = StyledText.joined(
            (s for s, f in zip(sentences, facts, strict=True) if f == fact), " "
        )
        shown = [replace(block, cells=(Cell(text),))]
        yield Part(shown, (Typed if fact else Biography)(as_typed(shown)), fact)


def _as_part(block: Block, result: Result, is_personal: bool) -> Part:
    if isinstance(result, ProfileFact):
        return Part(
            [block], result, {"phone": "phone number", "address": "address"}.get(result.key, "")
        )
    if not isinstance(result, Typed):
        return Part([block], result)
    if fact := private_fact_in(block.text.plain) or ("personal detail" if is_personal else ""):
        return Part([block], result, fact)
    doubt = "It was not recognised, so it is kept private. Move it to index.md to publish it."
    return Part([block], result, "other line of the head", [doubt])


def _read_piece(text: StyledText, field: str, owner: Owner, block: Block) -> Iterator[Result]:
    if field in _SINGLE_KEYS:
        yield ProfileFact(field, plain(text.replace("\n", ", ")))
        return
    if field == "text":
        yield Biography(as_typed([block]))
        return
    for key, pattern in (("email", EMAIL), ("phone", PHONE)):
        while found := pattern.search(text.plain):
            is_fax = re.search(r"(?i)\bf(?:ax)?\W+$", text.plain[: found.start()])
            yield ProfileFact(key, f"{found[0]} (fax)" if is_fax else found[0])
            text = without(text, *found.span())
    links, text = _take_links(text)
    yield from links
    text = trimmed(text)
    if text and not _LABEL.fullmatch(text.plain.strip("[(")) and re.search(r"\w", text.plain):
        yield from _read_words(text, owner, replace(block, cells=(Cell(text),)))


def _take_links(text: StyledText) -> tuple[list[ProfileFact], StyledText]:
    """Take the web addresses and ids out of a text, and its links if they are all of its words."""
    label, _, value = text.plain.partition(": ")
    if (orcid := _ORCID.search(text.plain)) and read_orcid(orcid[0]):
        return [ProfileFact("links", orcid[0], "orcid")], StyledText()
    urls = dict.fromkeys(s.url for s in text.styles if is_allowed_url(s.url))
    is_named = words.ORGANIZATION.search(text.plain) and not _ADDRESS_ON_WEB.search(text.plain)
    is_named = is_named and not any(map(service_at, urls))
    if urls and not is_named:
        labels = {
            u: "".join(c for c, s in zip(text.plain, text.styles, strict=True) if s.url == u)
            for u in urls
        }
        rest = StyledText.joined(
            StyledText.of(run) for run, style in text.runs() if style.url not in urls
        )
        return [_link(url, labels[url]) for url in urls], rest
    links = []
    while found := _ADDRESS_ON_WEB.search(text.plain):
        links.append(_link(found[0] if "://" in found[0] else f"https://{found[0]}", ""))
        text = without(text, *found.span())
    if not links and link_kind(label) in SERVICES and re.fullmatch(r"@?[\w.-]+", value):
        address = service_address(link_kind(label), value)
        return ([_link(address, "")], StyledText()) if is_allowed_url(address) else ([], text)
    return links, text


def _link(url: str, words: str) -> ProfileFact:
    if url.lower().startswith("mailto:"):
        return ProfileFact("email", url[7:].partition("?")[0])
    if (service := service_at(url)) and (service != "orcid" or read_orcid(url)):
        return ProfileFact("links", url, service)
    is_label = re.fullmatch(r"[^\W\d][\w ]{2,30}", words.strip()) and link_kind(words) not in (
        *SERVICES,
        "cv",
        "email",
    )
    return ProfileFact(
        "links", url.rstrip("."), link_kind(words.strip()) if is_label else "website"
    )


def _read_words(text: StyledText, owner: Owner, block: Block) -> Iterator[Result]:
    line = plain(text)
    bare = DOCUMENT_TITLE.sub("", line).strip(" ,:–—-()")
    if private_fact_in(line) == "phone number":
        yield ProfileFact("phone", line)
    elif is_bare_label(line):
        return
    elif re.match(r"(?i)(?:home|private|personal|permanent)\b[\w ]*:", line):
        yield ProfileFact("address", line.partition(":")[2].strip())
    elif (name := name_in(line)) and owner.is_named_in(name):
        yield ProfileFact("name", owner.name)
        if (native := re.search(f"{WIDE_LETTER}+", line)) and native[0] not in owner.name:
            yield ProfileFact("native_name", native[0])
        after = text[line.find(",") + 1 :] if "," in line else text[:0]
        if words.JOB.search(after.plain) or words.ORGANIZATION.search(after.plain):
            yield from _read_words(trimmed(after), owner, block)
    elif not bare or DATE_OF_FILE.match(bare) or whole_date(bare, owner.language):
        yield LeftOut("The old document's title or date.")
    elif re.fullmatch(r"(?i)\(?(?:pronouns: )?((?:s?he|they)(?: ?/ ?[a-z]+)+)\)?", line):
        yield ProfileFact("pronouns", re.sub(r"(?i)pronouns: |[()]", "", line))
    else:
        yield from _read_job_and_address(text, owner, block)


def _read_job_and_address(text: StyledText, owner: Owner, block: Block) -> Iterator[Result]:
    """Read a line such as "Lecturer, Example University, 1 High Street" from the left."""
    text = text.replace(r"(?i)^(?:current )?(?:position|title|affiliation|(?:\w+ )?address): ", "")
    key = ""
    for start, end in phrases(text.replace(r" at (?=[A-Z])| @ ", ",   ")[: len(text)]):
        phrase = plain(trimmed(text[start:end]))
        if _POSTAL.search(phrase) or words.is_region(phrase, owner.language):
            yield ProfileFact("address", plain(text[start if key else 0 :]))
            return
        job = words.JOB.search(phrase)
        is_job = job and not words.ORGANIZATION.search(phrase[: job.start()])
        if is_job or words.ORGANIZATION.search(phrase):
            key = "role" if is_job else "affiliation"
            yield ProfileFact(key, phrase)
        elif key:
            yield ProfileFact("address", plain(text[start:]))
            return
    if not key:
        yield Typed(as_typed([block]))
