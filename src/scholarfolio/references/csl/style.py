"""A CSL style as a ``Style``, which runs Typst's engine on batches and keeps its results."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache as once
from typing import NamedTuple

import typst
from babel import Locale

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.dates import Date
from scholarfolio.model.paper import PAPER_TYPES, Author, Paper
from scholarfolio.model.problems import Location
from scholarfolio.model.text import Span, Text
from scholarfolio.references.csl import item
from scholarfolio.references.csl.entry import OTHERS, Entry
from scholarfolio.references.csl.output import Output
from scholarfolio.references.csl.rewriting import CITED_PAGES, Shape, rewritten, whole
from scholarfolio.references.csl.sheet import Sheet, StyleFault
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.style import (
    MAX_AUTHORS,
    Cite,
    Manner,
    Naming,
    Reference,
    collaboration,
    marks,
    sentence,
)
from scholarfolio.storage.cache import Cache

_ENGLISH = re.compile("(?i)en|usenglish|ukenglish|american|british|canadian|australian")
_SOMEONE = Author("A B", "B", "A")
_SAMPLE = Paper(
    "", "", Location(""), (), Text.of("T"), "journal", authors=(_SOMEONE,), date=Date(2000)
)
# What users typed reaches Typst only as data.
_PROGRAM = b"""
#let given = sys.inputs
#set text(lang: given.language, region: if given.region != "" { given.region })
#bibliography(bytes(given.entries), style: bytes(given.style), full: true, title: none)
"""
#: The memory that the engine takes grows with a run's entries, and is not given back.
_AT_ONCE = 250
_ITEM = re.compile(r"<li\b[^>]*>(.*?)</li>", re.DOTALL)


class _Job(NamedTuple):
    shape: Shape
    entry: Entry
    json: str


class CslStyle:
    def __init__(
        self, name: str, sheet: Sheet, own_locale: str, labels: Labels, cache: Cache
    ) -> None:
        self.name, self.numbered = name, "citation-number" in sheet.variables
        self._citations = sheet.for_citations()
        self.manner = sheet.manner(self._citations) if self._citations else Manner()
        self._sheet, self._labels, self._cache = sheet, labels, cache
        self._locale = _locale(labels.language, own_locale)
        self.stamp = f"{sheet.digest} {self._locale}"
        self._jobs: dict[tuple[str, str, int | None], _Job] = {}
        self._rewritten = once(
            lambda shape: rewritten(self._part(shape.naming), shape, self._locale)
        )
        self._markup: dict[tuple[Shape, str], str] = {}

    def try_out(self) -> None:
        """Raise ``StyleFault`` now if the engine refuses any part of the style."""
        style = whole(self._sheet, self._locale)
        self._cache.remember(lambda: format_entries(style, self._locale, []), "valid", self.stamp)

    def prepare(self, papers: Iterable[Paper]) -> None:
        self._run(self._job(paper, MAX_AUTHORS) for paper in papers)

    def reference(
        self, paper: Paper, ours: Mapping[Author, str], limit: int | None = MAX_AUTHORS
    ) -> Reference:
        """Format a paper. ``limit`` counts only if the style has no rule for "et al."."""
        output = self._output(paper, ours, limit)
        made = output.reference(self._hidden_names(paper, ours, output), self._labels(paper.status))
        if made.authors or made.title or made.details:
            return made
        # The style has no form for this type of paper, which must not vanish from its list.
        plain = HouseStyle(self._labels).reference(paper, ours, limit)
        gap = Text.of(" " if plain.authors else "")
        authors = Text((*sentence(plain.authors).spans, *gap.spans))
        rest = Text.joined((sentence(plain.title), sentence(plain.details)), " ")
        return Reference(authors, plain.title, Text(rest.spans[len(plain.title.spans) :]), True)

    def short(self, cites: Sequence[Cite]) -> list[Reference]:
        if not self._citations:
            return HouseStyle(self._labels).short(cites)
        jobs = [self._new_job(cite, cite.naming, MAX_AUTHORS) for cite in cites]
        self._run(jobs)
        outputs = (Output(self._markup[job.shape, job.json], job.entry, {}) for job in jobs)
        return [output.reference([], "") for output in outputs]

    def _part(self, naming: Naming | None) -> Sheet:
        """Return the part of the style for citations, which have a naming, or for references."""
        return (self._citations if naming else None) or self._sheet

    def _hidden_names(self, paper: Paper, ours: Mapping[Author, str], made: Output) -> list[Span]:
        """Name those whom "et al." hides, as in " (Polar Collaboration, including Doe, J.)"."""
        named = filter(ours.__contains__, paper.byline if ours else ())
        styled = [(each, self._styled_name(each)) for each in named if each not in made.names]
        marked = (
            Text((Span("person", name, source=ours[person]), *marks(person, paper)))
            for person, name in styled
        )
        if names := Text.joined(marked, "; " if any("," in name for _, name in styled) else ", "):
            before, _, after = self._labels("including {names}").partition("{names}")
            names = Text((Span("text", before), *names.spans, Span("text", after)))
        team = collaboration(paper, self._labels) if paper.byline else ""
        words = Text.joined((Text.of(team), names), ", ")
        return [Span("text", " ("), *words.spans, Span("text", ")")] if words else []

    def _styled_name(self, person: Author) -> str:
        """Write a name as the style does when it is not the first in a list."""
        output = self._output(replace(_SAMPLE, authors=(_SOMEONE, person)), {}, None)
        return output.names.get(person) or person.display

    def _output(self, paper: Paper, ours: Mapping[Author, str], limit: int | None) -> Output:
        job = self._job(paper, limit)
        self._run([job])
        return Output(self._markup[job.shape, job.json], job.entry, ours)

    def _job(self, paper: Paper, limit: int | None) -> _Job:
        key = paper.key, paper.year_letter, None if self._sheet.et_al_min else limit
        if key not in self._jobs or self._jobs[key].entry.paper is not paper:
            self._jobs[key] = self._new_job(Cite(paper), None, limit)
        return self._jobs[key]

    def _new_job(self, cite: Cite, naming: Naming | None, limit: int | None) -> _Job:
        paper, sheet = cite.paper, self._part(naming)
        people = item.names(paper, self._labels)
        cut, most = None, max(sheet.et_al_min, naming.shown + 1 if naming and naming.shown else 0)
        if paper.byline:
            shown = len(paper.byline)
            if most or limit is not None:
                shown = min(shown, most or max(1, limit or 0))
            if paper.more_authors or (not most and shown < len(paper.byline)):
                cut = next(iter(people)), shown
                people[cut[0]] = (*paper.byline[:shown], OTHERS)
        if most:  # Beyond this many, only the last name can be shown.
            people = {role: (*group[:-1][:most], group[-1]) for role, group in people.items()}
        entry = Entry(cite, people, self._labels)
        asked = sheet.variables | {"year", "month", "day", "status", "year-suffix", *CITED_PAGES}
        has, numeric = (tuple(sorted(names & asked)) for names in (entry.has, entry.numeric))
        typed = dict(paper.fields)
        language = typed.get("langid") or typed.get("language") or self._locale
        is_english = bool(_ENGLISH.match(language))
        shape = Shape(_printed_type(paper), has, numeric, is_english, cut, naming)
        return _Job(shape, entry, json.dumps(entry.fields, ensure_ascii=False))

    def _run(self, jobs: Iterable[_Job]) -> None:
        """Get the engine's output for each job, from the cache or in one run for each rewriting."""
        missing: defaultdict[str, dict[str, _Job]] = defaultdict(dict)
        for job in jobs:
            shape, _, entry = job
            if (shape, entry) in self._markup:
                continue
            key = self._cache.key("csl", self.stamp, repr(shape), entry)
            if (stored := self._cache.load(key)) is not None:
                self._markup[shape, entry] = stored
            else:
                missing[self._rewritten(shape)][key] = job
        for style, batch in missing.items():
            made = format_entries(style, self._locale, [job.json for job in batch.values()])
            for (key, job), markup in zip(batch.items(), made, strict=True):
                self._markup[job.shape, job.json] = markup
                self._cache.store(key, markup)


def _printed_type(paper: Paper) -> str:
    """Name a paper's type. Styles put "Review of" before a review's title, which may have that."""
    is_said = paper.type == "review" and re.match(r"(?i)\W*(book |a )?review\b", paper.title.plain)
    return PAPER_TYPES["journal" if is_said else paper.type].csl


def _locale(language: str, own: str) -> str:
    """Choose the engine's locale: the site's language, with the style's country if it has none."""
    site = Locale.parse(language.replace("-", "_"))
    region = site.territory or ("TW" if site.script == "Hant" else "")
    if not region and own.startswith(f"{site.language}-"):
        region = own.partition("-")[2]
    return f"{site.language}-{region}" if len(region) == 2 else site.language


def format_entries(style: str, locale: str, entries: Sequence[str]) -> list[str]:
    """Format entries, which are given as JSON, and return the HTML of each."""
    starts = range(0, len(entries) or 1, _AT_ONCE)
    return [html for at in starts for html in _format(style, locale, entries[at : at + _AT_ONCE])]


def _format(style: str, locale: str, entries: Sequence[str]) -> list[str]:
    language, _, region = locale.partition("-")
    library = ",\n".join(f'"e{n}": {entry}' for n, entry in enumerate(entries))
    inputs = {"language": language, "region": region, "entries": f"{{{library}}}", "style": style}
    try:
        page = typst.compile(_PROGRAM, format="html", font_paths=_no_fonts(), sys_inputs=inputs)
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        if not isinstance(error, RuntimeError) and type(error).__name__ != "PanicException":
            raise
        reason = str(error).removeprefix("failed to load CSL style ").strip("()")
        raise StyleFault(f"is not valid CSL 1.0.2 ({reason[:80]})") from None
    assert isinstance(page, bytes)
    items = _ITEM.findall(page.decode())
    if len(items) != len(entries):
        raise StyleFault("does not give one reference for each paper")
    return items


@once
def _no_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
