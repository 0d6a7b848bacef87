"""A CSL style as a ``Style``, which batches papers for the engine and keeps its results."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from babel import Locale

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.dates import Date
from scholarfolio.model.paper import PAPER_TYPES, Author, Paper
from scholarfolio.model.problems import Location
from scholarfolio.model.text import Span, Text
from scholarfolio.references.csl import item
from scholarfolio.references.csl.engine import format_entries
from scholarfolio.references.csl.entry import OTHERS, Entry
from scholarfolio.references.csl.output import Output
from scholarfolio.references.csl.rewriting import Shape, rewritten, whole
from scholarfolio.references.csl.sheet import Sheet
from scholarfolio.references.house import HouseStyle
from scholarfolio.references.style import MAX_AUTHORS, Reference, collaboration, marks, sentence
from scholarfolio.storage.cache import Cache

_ENGLISH = re.compile("(?i)en|usenglish|ukenglish|american|british|canadian|australian")
_SOMEONE = Author("A B", "B", "A")
_SAMPLE = Paper(
    "", "", Location(""), (), Text.of("T"), "journal", authors=(_SOMEONE,), date=Date(2000)
)


class _Job(NamedTuple):
    shape: Shape
    entry: Entry
    json: str


class CslStyle:
    def __init__(self, sheet: Sheet, own_locale: str, labels: Labels, cache: Cache) -> None:
        self.numbered = "citation-number" in sheet.variables
        self._sheet, self._labels, self._cache = sheet, labels, cache
        self._locale = _locale(labels.language, own_locale)
        self.stamp = f"{sheet.digest} {self._locale}"
        self._jobs: dict[tuple[str, int | None], tuple[Paper, _Job]] = {}
        self._rewritten: dict[Shape, str] = {}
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
        named = filter(ours.__contains__, paper.byline if ours else ())
        left_out = [person for person in named if person not in output.names]
        made = output.reference(
            self._hidden_names(paper, left_out, ours), self._labels(paper.status)
        )
        if made.authors or made.title or made.details:
            return made
        # The style has no form for this type of paper, which must not vanish from its list.
        plain = HouseStyle(self._labels).reference(paper, ours, limit)
        gap = Text.of(" " if plain.authors else "")
        authors = Text((*sentence(plain.authors).spans, *gap.spans))
        rest = Text.joined((sentence(plain.title), sentence(plain.details)), " ")
        return Reference(authors, plain.title, Text(rest.spans[len(plain.title.spans) :]), True)

    def _hidden_names(
        self, paper: Paper, left_out: list[Author], ours: Mapping[Author, str]
    ) -> list[Span]:
        """Name those whom "et al." hides, as in " (Polar Collaboration, including Doe, J.)"."""
        if not (left_out or paper.collaboration):
            return []
        names = Text.joined(
            (
                Text((Span("person", self._styled_name(p), source=ours[p]), *marks(p, paper)))
                for p in left_out
            ),
            "; " if any("," in self._styled_name(person) for person in left_out) else ", ",
        )
        if names:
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
        return Output(
            self._markup[job.shape, job.json],
            job.entry.originals,
            ours,
            lambda person: marks(person, paper) if _is_marked(person, paper) else (),
        )

    def _job(self, paper: Paper, limit: int | None) -> _Job:
        key = paper.key, None if self._sheet.et_al_min else limit
        if key not in self._jobs or self._jobs[key][0] is not paper:
            self._jobs[key] = paper, self._new_job(paper, limit)
        return self._jobs[key][1]

    def _new_job(self, paper: Paper, limit: int | None) -> _Job:
        people = item.names(paper, self._labels)
        cut, most = None, self._sheet.et_al_min
        if paper.byline:
            shown = len(paper.byline)
            if most or limit is not None:
                shown = min(shown, most or max(1, limit or 0))
            if paper.more_authors or (not most and shown < len(paper.byline)):
                cut = next(iter(people)), shown
                people[cut[0]] = (*paper.byline[:shown], OTHERS)
        if most:  # Beyond this many, only the last name can be shown.
            people = {role: (*group[:-1][:most], group[-1]) for role, group in people.items()}
        entry = Entry(paper, people, self._labels)
        asked = self._sheet.variables | {"year", "month", "day", "status"}
        has, numeric = (tuple(sorted(names & asked)) for names in (entry.has, entry.numeric))
        typed = dict(paper.fields)
        is_english = bool(
            _ENGLISH.match(typed.get("langid") or typed.get("language") or self._locale)
        )
        shape = Shape(PAPER_TYPES[paper.type].csl, has, numeric, is_english, cut)
        return _Job(shape, entry, json.dumps(entry.fields, ensure_ascii=False))

    def _run(self, jobs: Iterable[_Job]) -> None:
        """Get the engine's output for each job, from the cache or in one run for each rewriting."""
        missing: defaultdict[str, dict[str, _Job]] = defaultdict(dict)
        for job in jobs:
            shape, _, entry = job
            if (shape, entry) in self._markup:
                continue
            key = self._cache.key("csl", self.stamp, repr(shape), entry)
            if (stored := self._cache.get(key)) is not None:
                self._markup[shape, entry] = stored.decode()
                continue
            if shape not in self._rewritten:
                self._rewritten[shape] = rewritten(self._sheet, shape, self._locale)
            missing[self._rewritten[shape]][key] = job
        for style, batch in missing.items():
            made = format_entries(style, self._locale, [job.json for job in batch.values()])
            for (key, job), markup in zip(batch.items(), made, strict=True):
                self._markup[job.shape, job.json] = markup
                self._cache.put(key, markup.encode())


def _is_marked(person: Author, paper: Paper) -> bool:
    return bool(person.symbols or paper.roles_of(person)) and person in paper.byline


def _locale(language: str, own: str) -> str:
    """Choose the engine's locale: the site's language, with the style's country if it has none."""
    site = Locale.parse(language.replace("-", "_"))
    region = site.territory or ("TW" if site.script == "Hant" else "")
    if not region and own.startswith(f"{site.language}-"):
        region = own.partition("-")[2]
    return f"{site.language}-{region}" if len(region) == 2 else site.language
