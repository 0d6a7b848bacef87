"""Citations in a text, and the list that they lead to, in any style."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_lowercase

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.paper import Author, Paper
from scholarfolio.model.slugs import alphabetical
from scholarfolio.model.text import Span, Text
from scholarfolio.references.house import cited_names, year_of
from scholarfolio.references.style import MAX_AUTHORS, Cite, Manner, Naming, Reference, Style

#: The types of paper whose reference gives a year alone, so that no month decides its place.
_DATED_BY_YEAR = ("journal", "review", "book", "chapter", "thesis", "report", "preprint")


def by_author(paper: Paper) -> tuple[object, ...]:
    """Rank a paper as author-date styles do: by names, then undated, dated and forthcoming."""
    typed = (f"{each.family} {_initials(each)}" for each in paper.byline[:MAX_AUTHORS])
    title, *names = (alphabetical(text)[0] for text in (paper.title.plain, *typed))
    title = re.sub(r"^\W*", "", title)
    date = paper.date.parts[: 1 if paper.type in _DATED_BY_YEAR else 3] if paper.date else ()
    return names or [title], bool(paper.status) and not date, date, title, paper.key


class Lettering:
    """The papers of one page or document, in which "2020a" means one paper wherever it stands."""

    def __init__(self, listed: Sequence[Paper], cited: Iterable[Paper]) -> None:
        self.has_lists = bool(listed)  #: of publications
        self._papers = list({paper.key: paper for paper in (*listed, *cited)}.values())
        self._cites: dict[Manner, dict[str, Cite]] = {}

    def cite(self, paper: Paper, manner: Manner) -> Cite:
        if manner not in self._cites:
            self._cites[manner] = {c.paper.key: c for c in told_apart(self._papers, manner)}
        return self._cites[manner].get(paper.key) or Cite(paper)


def told_apart(papers: Sequence[Paper], manner: Manner) -> list[Cite]:
    """Give each paper the names, initials, letter or title that set its citation apart."""
    cites = {paper.key: Cite(paper) for paper in papers}
    if manner.is_numeric:
        return list(cites.values())

    def looks(cite: Cite) -> Hashable:
        paper, (least, first) = cite.paper, manner.et_al or (MAX_AUTHORS, MAX_AUTHORS)
        is_long = len(paper.byline) >= least
        shown = paper.byline[: cite.naming.shown or (first if is_long else least)]
        names = [each.family for each in shown]
        names += map(_initials, shown if cite.naming.with_initials else ())
        is_cut = paper.more_authors or len(shown) < len(paper.byline)
        return (
            repr(names or paper.title.plain),
            is_cut,
            manner.gives_year and year_of(paper, Labels()),
        )

    named = (cite for cite in cites.values() if cite.paper.byline and manner.adds_initials)
    for group in _alike(named, lambda cite: cite.paper.byline[0].family):
        if len({cite.paper.byline[0].given[:1] for cite in group} - {""}) > 1:  # several people
            cites.update(
                (c.paper.key, c._replace(naming=Naming(with_initials=True))) for c in group
            )
    for group in _alike(cites.values(), looks) if manner.adds_names else ():
        for cite in group:
            naming = cite.naming._replace(shown=_names_needed(cite, group))
            cites[cite.paper.key] = cite._replace(naming=naming)
    for group in _alike(cites.values(), looks) if manner.adds_initials else ():
        fuller = [cite._replace(naming=cite.naming._replace(with_initials=True)) for cite in group]
        if len(set(map(looks, fuller))) > 1:
            cites.update((cite.paper.key, cite) for cite in fuller)
    for group in _alike(cites.values(), looks):
        for n, cite in enumerate(sorted(group, key=_rank_by_author)):
            if manner.adds_letters:
                lettered = replace(cite.paper, year_letter=_letter(n))
                cites[cite.paper.key] = cite._replace(paper=lettered)
            elif manner.adds_title:
                cites[cite.paper.key] = cite._replace(naming=cite.naming._replace(with_title=True))
    return list(cites.values())


def _alike(cites: Iterable[Cite], looks: Callable[[Cite], Hashable]) -> list[list[Cite]]:
    groups = defaultdict(list)
    for cite in cites:
        groups[looks(cite)].append(cite)
    return [group for group in groups.values() if len(group) > 1]


def _names_needed(cite: Cite, alike: Sequence[Cite]) -> int:
    """Count the names up to the first that no paper with other authors has in the same place."""

    def families(each: Cite) -> tuple[str, ...]:
        return tuple(name.family for name in each.paper.byline[:MAX_AUTHORS])

    own = families(cite)
    others = set(map(families, alike)) - {own}
    unique = (n for n in range(1, len(own)) if all(own[:n] != other[:n] for other in others))
    return next(unique, len(own)) if others else 0


def _initials(person: Author) -> str:
    return "".join(filter(str.isupper, person.given))


def _letter(position: int) -> str:
    """Count a to z, then aa, ab and so on."""
    before, last = divmod(position, len(ascii_lowercase))
    return (_letter(before - 1) if before else "") + ascii_lowercase[last]


def citation_text(role: str, cites: Sequence[Cite], style: Style, labels: Labels) -> Text:
    """Write what a role such as ``{cite:t}`` shows. A link's source is the key of its paper."""
    manner = style.manner
    if role == "empty":
        return Text()
    if role.endswith("s"):  # as in "ps" and "authors", which name everyone
        cites = [c._replace(naming=c.naming._replace(shown=len(c.paper.byline))) for c in cites]
    if manner.sorts and not any(cite.before for cite in cites):
        rank = (lambda c: (len(c.number), c.number)) if manner.is_numeric else _rank_by_author
        cites = sorted(cites, key=rank)
    kind = re.sub(r"^c|s$|pars?$", "", role)
    if kind in ("p", "alp", "label"):
        text = _together(cites, style)
    elif kind == "year":
        text = Text.joined((_link(c, Text.of(year_of(c.paper, labels))) for c in cites), ", ")
    else:
        text = Text.joined(_in_sentence(cites, style, labels, with_year=kind == "t"), ", ")
    if kind == "p" or role == "labelpar":
        return _enclosed(text, manner)
    if "par" in role:
        return _enclosed(text, Manner("(", ")") if manner.is_numeric else manner)
    return _with_capital(text) if role.startswith("c") else text


def _rank_by_author(cite: Cite) -> tuple[object, ...]:
    return by_author(cite.paper)


def _together(cites: Sequence[Cite], style: Style) -> Text:
    """Join citations, as in "1–3,5" or "Okafor, 2020, 2021; Wen, 2019"."""
    manner, made = style.manner, style.short(cites)
    whole = [
        _whole(cite, manner, each.authors, each.title, each.details)
        for cite, each in zip(cites, made, strict=True)
    ]

    def run_of(n: int) -> Hashable:
        """Return what citations share if they are collapsed into one."""
        cite = cites[n]
        if not manner.collapses or cite.before or cite.after:
            return n
        if manner.is_numeric:
            return ("number", int(cite.number) - n) if cite.number.isdecimal() else n
        return made[n].title.plain or n

    texts = []
    for _, run in groupby(range(len(cites)), run_of):
        first, *rest = run
        if not manner.is_numeric:
            years = (_link(cites[n], _without_names(made[n])) for n in rest)
            texts.append(Text.joined((whole[first], *years), ", "))
        elif len(rest) > 1:
            texts.append(Text.joined((whole[first], whole[rest[-1]]), "–"))
        else:
            texts += (whole[n] for n in (first, *rest))
    return Text.joined(texts, manner.delimiter)


def _in_sentence(
    cites: Sequence[Cite], style: Style, labels: Labels, *, with_year: bool
) -> Iterator[Text]:
    """Yield each citation as the subject of a sentence, as in "Okafor and Wen (2020)"."""
    worded = [cite._replace(naming=cite.naming._replace(in_sentence=True)) for cite in cites]
    for cite, made in zip(worded, style.short(worded), strict=True):
        names = _unmarked(made.title) or cited_names(cite, labels)
        year = _without_names(made)
        if not (with_year and year):
            yield _link(cite, names)
        else:
            rest = _enclosed(_whole(cite, style.manner, year), style.manner)
            yield Text.joined((names, rest), "" if style.manner.is_raised else " ")


def _whole(cite: Cite, manner: Manner, *texts: Text) -> Text:
    """Link a citation, with what was typed before it, and after it if the style left that out."""
    text = _unmarked(Text(tuple(span for each in texts for span in each.spans)))
    is_said = manner.gives_pages or not cite.after
    after = Text.of("" if is_said else f" ({cite.after})")
    return Text.joined((Text.of(cite.before), Text((*_link(cite, text).spans, *after.spans))), " ")


def _without_names(made: Reference) -> Text:
    return Text.of(f"{made.authors.plain}{made.details.plain}".strip(" ,"))


def _unmarked(text: Text) -> Text:
    return Text(tuple(span for span in text.spans if span.kind != "marks"))


def _link(cite: Cite, text: Text) -> Text:
    return Text((Span("link", children=text.spans, source=cite.paper.key),))


def _enclosed(text: Text, manner: Manner) -> Text:
    spans = (*Text.of(manner.opening).spans, *text.spans, *Text.of(manner.closing).spans)
    return Text((Span("sup", children=spans),) if manner.is_raised else spans)


def _with_capital(text: Text) -> Text:
    """Raise the first letter, as for a sentence that starts with "van der Berg"."""
    first, *rest = text.spans
    children = _with_capital(Text(first.children)).spans if first.children else ()
    raised = first._replace(text=first.text[:1].upper() + first.text[1:], children=children)
    return Text((raised, *rest))
