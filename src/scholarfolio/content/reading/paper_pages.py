"""Reading ``papers/<slug>.md``, which authors write for a paper's own page."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from posixpath import dirname

from scholarfolio.content.reading.fields import Fields, split_commas
from scholarfolio.content.reading.frontmatter import Value
from scholarfolio.model.page import Affiliation, Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import nearest
from scholarfolio.model.slugs import slugify

_PAPERS_FOLDER = re.compile(r"(people/[^/]+/)?_?(paper|publication)s?(/.+)?", re.IGNORECASE)
_POSITIONS = re.compile(r"(\d{1,5})(?: ?[-–] ?(\d{1,5}))?")


def as_paper_page(page: Page, fields: Fields, papers: Mapping[str, Paper]) -> Page:
    """Make a page the own page of the paper whose slug it has. Return any other page as it is."""
    folder = dirname(page.docname.removesuffix("/index"))
    if not (paper := papers.get(page.name) if folder == "papers" else None):
        if _PAPERS_FOLDER.fullmatch(folder) and (meant := _meant(page, fields, papers)):
            message = f"to make this the paper's own page, rename it to papers/{meant}.md"
            fields.complain(1, message, "note")
        elif folder == "papers":
            message = (
                "this is an ordinary page, since no paper has this address; for a paper's own "
                "page, name the file as that page's address ends, or else move it out of papers/"
            )
            fields.complain(1, message, "note")
        return page
    if page.label and page.label != paper.title.plain:
        fields.note("title", '"title" is not shown, since the paper has its own; remove it')
    return replace(
        page,
        kind="paper",
        label=paper.title.plain,
        nav=False,
        affiliations=tuple(_affiliations(fields, len(paper.byline))),
    )


def _meant(page: Page, fields: Fields, papers: Mapping[str, Paper]) -> str | None:
    """Return the slug of the paper whose key or title the page's name or title resembles."""
    by_key = {
        _letters(name): slug
        for slug, paper in papers.items()
        for name in (*paper.old_keys, slug, paper.key)
    }
    if slug := by_key.get(_letters(page.name)):
        return slug
    by_title = {_letters(paper.title.plain): slug for slug, paper in papers.items()}
    if slug := by_title.get(_letters(page.name)) or by_title.get(_letters(page.label or page.name)):
        return slug
    if not page.docname.startswith("papers/"):
        return None
    cutoff = 0.6 if "affiliations" in fields.values else 0.8
    return by_key.get(nearest(_letters(page.name), by_key, cutoff) or "")


def _letters(name: str) -> str:
    return slugify(name).replace("-", "") or name


def _affiliations(fields: Fields, count: int) -> Iterator[Affiliation]:
    value = fields.values.get("affiliations")
    for name, typed, line in _pairs(value) if value else ():
        positions: set[int] = set()
        for part in split_commas(re.sub(r"(?<=\d) (and )?(?=\d)", ",", typed)):
            found = _POSITIONS.fullmatch(part)
            first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if 1 <= first <= last <= count:
                positions.update(range(first, last + 1))
                continue
            message = (
                f'"{part}" is not the position of an author; this paper has {count}, '
                f'so write numbers from 1 to {count}, like "{name}: 1, 3-5"'
            )
            fields.complain(line, message)
        yield Affiliation(name, frozenset(positions))


def _pairs(value: Value) -> Iterator[tuple[str, str, int]]:
    """Yield each affiliation's name, typed positions and line, with or without a dash."""
    for item in value.items:
        if isinstance(item.data, dict):
            yield from ((name, each.plain, each.line) for name, each in item.data.items())
        elif item.plain:
            yield item.plain, "", item.line
