"""Taking a reference's ids, addresses and buttons, which need no labeller."""

import re
from itertools import groupby
from urllib.parse import urlsplit

from scholarfolio.bibliography.drafts import arxiv_fields, arxiv_year, url_field
from scholarfolio.bibliography.identifiers import (
    ARXIV_ID,
    DOI,
    read_identifier,
    read_pubmed_id,
)
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.sources.typed_reference.remainder import TAKEN, Remainder, trimmed

#: A field that no page shows, for links, buttons and affiliations that have no place on the site.
UNSHOWN = "otherlinks"
#: Each field for a link, with the words on its buttons.
_BUTTONS = {
    "pdf": "pdf|download(?: pdf| paper)?",
    "code": "(?:source )?code|github|repo(?:sitory)?|replication(?: files| code| package| data)?",
    "data": "data(?:set)?",
    "slides": "slides",
    "poster": "poster",
    "video": "video|talk|recording",
    "supp": r"supp(?:l|lement(?:ary|al)?)?\.?(?: materials?| information)?|(?:online )?appendix",
    "website": "(?:project|web) ?(?:page|site|website)|project|demo",
    "blog": "blog(?: post)?",
    "html": "html",
    "url": "read(?: more| online| paper)?|link|lien|enlace|url|paper|article|full[ -]?text|here"
    "|online|view|web|doi|arxiv|pre-?print|open access|journal|publisher|published version"
    "|bib(?:tex)?|cite|abstract|abs|publication|ungated(?: version)?|working paper|draft",
}
_BUTTON = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _BUTTONS.items()), re.I)
#: With no link, these words say what a work is or where it is, and so are no buttons.
_DEAD = (
    r"(?!poster|talk|pre-?print|arxiv|journal|article|abstract|dataset|online\W*$|open|demo\W*$"
    r"|publication|working|draft)"
    rf"(?:{'|'.join(_BUTTONS.values())})"
)
_DEAD_BUTTONS = re.compile(
    rf"(?i)\[ ?{_DEAD} ?\]|(?:(?<=[.?!|)\]”] )|(?<=[\t\n{TAKEN}]))"
    rf"{_DEAD}(?:[\s|/·•,]{{1,9}}{_DEAD}){{0,8}}[\s.→↗»]{{0,30}}$"
)
_DAY = r"(?:\w{3,9}\.? \d\d?,|\d\d? \w{3,9}) \d{4}"
_WRITTEN = re.compile(
    r"(?i)(?:\b(?:(?:available|retrieved|accessible|online|disponible|verfügbar)"
    rf"(?P<day> {_DAY},?)?(?: online)?(?: at| from| in| on| en| sur| unter)?:? ?"
    rf"|(?P<label>{'|'.join(_BUTTONS.values())}): ?|doi ?:? ?))?"
    rf"(?P<target>https?://\S+|(?<=[\s(])www\.\S+(?<!:)(?!\S)|(?:dx\.)?doi\.org/\S+|\b{DOI}"
    rf"|\barxiv(?:[: ] ?|\.org/abs/){ARXIV_ID}(?: ?\[[\w.-]{{1,20}}\])?|\b(?:pubmed )?pmid:? ?\d+"
    r"|\b(?:pubmed central )?(?:pmcid:? ?(?:pmc)?|pmc)\d+)"
    r"|\bisbn(?:-1[03])?:? ?(?P<isbn>\d[\d-]{8,15}[\dx])"
    r"|\bissn:? ?(?P<issn>\d{4}-?\d{3}[\dx])"
)


class Links:
    """The fields that a reference's links and ids fill."""

    def __init__(self, text: Remainder) -> None:
        self.fields: dict[str, str] = {}
        self.spare: list[tuple[str, str]] = []  #: the words and address of links with no field
        self._seen: set[str] = set()
        self._text = text

    @property
    def year_posted(self) -> str:
        """The year with which the arXiv id starts, or ""."""
        return arxiv_year(self.fields["eprint"]) if "eprint" in self.fields else ""

    def take_ids_and_buttons(self) -> None:
        text = self._text
        for found in _WRITTEN.finditer(text.plain):
            if not found["target"]:
                name = "isbn" if found["isbn"] else "issn"
                if self.fields.setdefault(name, found[name]) == found[name]:
                    text.take(*found.span())
                continue
            if found["day"]:
                self.keep_unshown(text.plain[found.start() : found.end("day")].rstrip(","))
            typed = _without_punctuation(found["target"])
            linked = text.styles[found.start("target")].url
            # A PDF may break an address across lines, while its link is whole.
            is_cut_short = typed.removeprefix("https://") in linked and len(linked) > len(typed)
            end = found.start("target") + len(typed)
            while is_cut_short and end < len(text.plain) and text.styles[end].url == linked:
                end += 1
            text.take(found.start(), end)
            self.add(linked if is_cut_short else typed, found["label"] or "")
        for url, start, end in self._linked():
            words = trimmed(text.peek(start, end)).plain
            before = text.plain[max(start - 4, 0) : start].rstrip(" ")
            stands_alone = not before[-1:].isalnum() or len(words) < 5
            if _BUTTON.fullmatch(words) and stands_alone and start:
                text.take(start, end)
                self.add(url, words)
        for found in _DEAD_BUTTONS.finditer(text.plain):
            self.keep_unshown(trimmed(text.take(*found.span())).plain)

    def add_links_of(self, start: int, end: int, *, are_shown: bool = True) -> None:
        """Keep the links of a stretch whose field can hold none."""
        for url, first, last in self._linked(start, end):
            if are_shown:
                self.add(url)
            elif url not in self._seen:
                self.keep_unshown(f"{trimmed(self._text.peek(first, last)).plain} <{url}>")
                self._seen.add(url)

    def add_the_rest(self) -> None:
        """Keep the links that neither a field nor the note has, such as one on a full stop."""
        for url, start, end in self._linked():
            if not (url_field(url) and any(map(str.isalnum, self._text.plain[start:end]))):
                self.add(url)

    def add(self, target: str, words: str = "") -> None:
        """Put an id or an address in the field that suits it and the words of its button."""
        if target in self._seen:
            return
        self._seen.add(target)
        button = _BUTTON.fullmatch(words)
        named = button.lastgroup or "url" if button else "url"
        if named == "url" and self._add_id(target):
            return
        address = url_field(_with_scheme(target))
        if not address:
            self.keep_unshown(f"{words} <{target}>".strip())
            return
        if named == "url" and urlsplit(address).path.lower().endswith(".pdf"):
            named = "pdf"
        if self.fields.setdefault(named, address) != address:
            self.spare.append((words or target, address))

    def keep_unshown(self, words: str) -> None:
        kept = (self.fields.get(UNSHOWN), from_plain(words))
        self.fields[UNSHOWN] = "; ".join(filter(None, kept))

    def _add_id(self, target: str) -> bool:
        bare = re.sub(r"(?i)^pubmed (?:central )?", "", target)
        id = read_identifier(target) or read_pubmed_id(re.sub(r"(?i)^pmcid ", "pmcid:", bare))
        if not id:
            return False
        value = str(id) if id.kind == "pmcid" else id.value
        fields = arxiv_fields(value) if id.kind == "arxiv" else {id.kind: value}
        if any(self.fields.get(name, value) != value for name, value in fields.items()):
            return False
        self.fields |= fields
        # A publisher's address that holds the DOI may be that of an open copy.
        return "://" not in target or id.kind != "doi" or "doi.org/" in target.lower()

    def _linked(self, start: int = 0, end: int | None = None) -> list[tuple[str, int, int]]:
        runs = []
        for url, same in groupby(style.url for style in self._text.styles[start:end]):
            first, start = start, start + len(list(same))
            runs += [(url, first, start)] if url else []
        return runs


def _without_punctuation(target: str) -> str:
    """Strip from an id or an address the punctuation of the sentence round it."""
    for _ in range(3):
        target = target.rstrip(".,;:\"'”’")
        for opening, closing in ("()", "[]", "<>"):
            if target.endswith(closing) and target.count(closing) > target.count(opening):
                target = target[:-1]
    return target


def _with_scheme(target: str) -> str:
    if target.lower().startswith(("www.", "doi.org/", "dx.doi.org/")):
        return f"https://{target}"
    id = None if "://" in target else read_identifier(target)
    resolvers = {"doi": "https://doi.org/", "arxiv": "https://arxiv.org/abs/"}
    return resolvers[id.kind] + id.value if id else target
