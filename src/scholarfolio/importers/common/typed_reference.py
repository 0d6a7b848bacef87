"""Authors and page numbers from a citation typed as free text, in any common style."""

import re
from dataclasses import dataclass

_MARKS = "*†‡§#^"
_INITIALS = re.compile(r"(?:[^\W\d_]\.?[ -]*){1,4}")
_PARTICLES = {"de", "del", "della", "der", "den", "di", "da", "dos", "du", "la", "le", "van", "von"}
_SUFFIX = re.compile(r"Jr\.?|Sr\.?|II|III")


@dataclass(frozen=True)
class Citation:
    authors: list[str]  #: each "Given Family" or "Family, Given", and last perhaps "others"
    doubt: str  #: why the authors may be wrong
    rest: str  #: what follows the title


def read_citation(citation: str, title: str) -> Citation:
    words = re.findall(r"\w+", title)
    places = re.finditer(r"\W+".join(map(re.escape, words)), citation, re.I) if words else ()
    where = next((place for place in places if _stands_alone(place)), None)
    where = where or re.search(r"[\"“].+?[\"”]|\(\d{4}\w?\)[^.]*\.[^.]+", citation)
    if not where:
        return Citation([], "the citation does not show where its authors end", citation)
    before = re.sub(
        r"\(?\b(19|20)\d\d[a-z]?\b.*|\((?i:in press|forthcoming)\).*", "", citation[: where.start()]
    )
    authors = split_authors(before)
    if not authors:
        return Citation([], "the citation names no authors before the title", citation)
    odd = [name for name in authors if name != "others" and not _is_name(name)]
    return Citation(
        authors, f'"{odd[0]}" may not be a name' if odd else "", citation[where.end() :]
    )


def _stands_alone(title: re.Match[str]) -> bool:
    """A short title may also be a piece of an author's name."""
    before, after = title.string[: title.start()], title.string[title.end() :]
    return not re.search(r"[A-Za-z]$", before) and not re.match(r"[A-Za-z]", after)


def split_authors(text: str) -> list[str]:
    text = text.strip(" ,:;\"“‘'(")
    text, more = re.subn(r"(?i),?\s*\bet\.? al\b[.,]*|,?\s*(?:\.\.\.|…)$", "", text)
    text = re.sub(r"(?<=\w\w)\.$|(?<=[.*†])\.$", "", text.strip())
    names = []
    for group in re.split(r"\s*;\s*(?:and |& )?|,?\s+(?:and|&)\s+", text):
        pieces = [piece.strip() for piece in re.split("[,，、]", group) if piece.strip()]
        names += [", ".join(pieces)] if ";" in text and len(pieces) == 2 else _pair_up(pieces)
    return names + ["others"] * bool(more and names)


def _pair_up(pieces: list[str]) -> list[str]:
    """Commas part both names and the halves of one: "Okafor, A., Li Wen"."""
    names: list[str] = []
    for piece in pieces:
        last, bare = names[-1] if names else "", piece.rstrip(_MARKS)
        if last and not bare:
            names[-1] += piece
        elif last and _SUFFIX.fullmatch(bare):
            names[-1] = _with_suffix(last, piece)
        elif last and "," not in last and (_is_initials(bare) or _is_family_only(last)):
            names[-1] = f"{last}{piece.removeprefix(bare)}, {bare}"  # a mark goes on the family
        elif found := re.fullmatch(rf"([^.]*[a-zà-ž]) ([A-Z]{{1,3}})\.?([{_MARKS}]*)", piece):
            names.append(f"{found[1]}{found[3]}, {'. '.join(found[2])}.")  # "Okafor AN"
        else:
            names.append(piece)
    return names


def _with_suffix(name: str, suffix: str) -> str:
    family, comma, given = name.partition(", ")
    if not comma:
        given, _, family = name.rpartition(" ")
    return f"{family}, {suffix}, {given}"


def _is_initials(text: str) -> bool:
    return text.isupper() and _INITIALS.fullmatch(text) is not None


def _is_family_only(name: str) -> bool:
    words = [word for word in name.split() if word.lower() not in _PARTICLES]
    return len(words) == 1 and not _is_unspaced_script(name)


def _is_unspaced_script(name: str) -> bool:
    return re.search("[\u3040-\u9fff\uac00-\ud7af]", name) is not None


def _is_name(name: str) -> bool:
    words = name.replace(",", " ").split()
    if re.search(r"[\d:()/]|\b(with|by|eds?|the|of)\b", name, re.I):
        return False
    return 2 <= len(words) <= 5 or _is_unspaced_script(name)


def read_numbers(rest: str, venue: str) -> dict[str, str]:
    """Volume, issue, pages and DOI, from what follows the title."""
    fields = {}
    if doi := re.search(r"\b10\.\d{4,9}/\S*[^\s.,]", rest):
        fields["doi"] = doi[0]
    rest = re.sub(r"\S*(?:://|\b10\.\d{4})\S*", "", rest.replace(venue, "") if venue else rest)
    if issue := re.search(
        r"\b(\d{1,4}) ?\((\d{1,3})\)|(?i:vol\.? ?(\d+)(?:, no\.? ?(\d+))?)", rest
    ):
        fields |= {"volume": issue[1] or issue[3], "number": issue[2] or issue[4] or ""}
    elif volume := re.search(r"(?:^|[,.;]) *(\d{1,3})[,:] *\d+ ?[-–]", rest):
        fields["volume"] = volume[1]
    if pages := re.search(r"(?:pp\.? ?|pages |[\d)][,:] *)(\d+) ?[-–]+ ?(\d+)", rest):
        fields["pages"] = f"{pages[1]}--{pages[2]}"
    return fields
