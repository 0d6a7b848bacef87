"""Reading a page's path and front matter into a Page, which may be a paper's own page."""

import re
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import replace
from posixpath import dirname

from scholarfolio.content.link_kinds import link_kind
from scholarfolio.content.reading.design import read_design
from scholarfolio.content.reading.fields import Fields, split_commas
from scholarfolio.content.reading.frontmatter import Value
from scholarfolio.content.reading.when import read_when
from scholarfolio.model.dates import When
from scholarfolio.model.design import DesignChoice
from scholarfolio.model.links import Ref, RefKind
from scholarfolio.model.page import DOWNLOADS, ERROR_PAGE, LOOKS, Affiliation, Page, PageKind
from scholarfolio.model.paper import Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, did_you_mean, nearest
from scholarfolio.model.slugs import slugify

MAX_TAGS = 100

PAGE_KEYS = (
    "title", "summary", "order", "nav", "draft", "redirect_from", "look", "downloads", "max_pages",
    "design", "hide_if_empty",
)  # fmt: skip
PROJECT_KEYS = ("when", "date", "people", "papers", "image", "focus", "links", "tags")
#: What other generators call "people".
AUTHOR_KEYS = ("author", "authors")

_PROJECT_OR_POST = re.compile(r"((?:people/[^/]+/)?(project|post)s)/(?!index$).+")
#: A page in a folder whose name promises a list that the page does not join.
_MISPLACED = re.compile(
    r"(?P<tree>(?:people/[^/]+/)?)_?(?P<folder>news|blog|posts?|projects?)/(?!index$).+",
    re.IGNORECASE,
)

_PAPERS_FOLDER = re.compile(r"(people/[^/]+/)?_?(paper|publication)s?(/.+)?", re.IGNORECASE)
_POSITIONS = re.compile(r"(\d{1,5})(?: ?[-–] ?(\d{1,5}))?")


def page_kind(docname: str, docnames: Container[str]) -> PageKind:
    """Tell a project or post from a page, such as one inside a project's or post's own folder."""
    if not (match := _PROJECT_OR_POST.fullmatch(docname)):
        return "page"
    folder = docname.removesuffix("/index")
    while (folder := dirname(folder)) != match[1]:
        if f"{folder}/index" in docnames:
            return "page"
    return "project" if match[2] == "project" else "post"


def report_misplaced(fields: Fields, page: Page) -> None:
    """Report an ordinary page that was meant as news, a post or a project."""
    place = _MISPLACED.fullmatch(page.docname)
    if not place or _PROJECT_OR_POST.fullmatch(page.docname) or page.kind != "page":
        return
    folder, tree = place["folder"].lower(), place["tree"]
    is_dated = page.when or re.match(r"\d{4}-\d\d", page.name)
    if folder == "news" and is_dated:
        message = (
            "this page is not in the news or the feed; write it as a {news} entry with a :when:, "
            f"or move it to {tree}posts/"
        )
    elif folder.startswith("project"):
        message = f"this page is not listed as a project; move it to {tree}projects/"
    elif folder.startswith("post") or is_dated:
        message = f"this page is not among the posts or in the feed; move it to {tree}posts/"
    else:
        return
    fields.note("date" if "date" in fields.values else "when", message)


def summary_key(fields: Fields) -> str:
    """Return the key that holds the summary, which most other generators call "description"."""
    description = fields.values.get("description")
    stands_in = description and isinstance(description.data, str) and "summary" not in fields.values
    return "description" if stands_in else "summary"


def read_page(
    fields: Fields, docname: str, kind: PageKind, owner: str | None, people: Collection[Person]
) -> Page:
    def refs(key: str, ref_kind: RefKind) -> tuple[Ref, ...]:
        return tuple(Ref(ref_kind, text, where, docname) for text, where in fields.items(key))

    is_profile = kind == "profile"
    links = [] if is_profile else fields.pairs("links")
    title = fields.markup("title")
    summary = fields.markup(summary_key(fields), shows_links=True)
    takes_authors = not is_profile and "people" not in fields.values
    authors = tuple(_authors(fields, docname, people)) if takes_authors else ()
    return Page(
        docname=docname,
        location=Location(fields.matter.file),
        kind=kind,
        owner=owner,
        label=title.plain,
        rich_label=title,
        summary=summary.plain,
        rich_summary=summary,
        when=_when(fields, docname, kind),
        people=refs("people", "person") + authors,
        papers=refs("papers", "paper"),
        image=fields.image("image", or_video=True),
        focus="" if is_profile else fields.focus("image"),
        links=tuple(
            link for label, to, line in links for link in fields.link(link_kind(label), to, line)
        ),
        tags=_tags(fields),
        order=fields.number("order"),
        downloads=_downloads(fields),
        max_pages=_max_pages(fields),
        design=_design(fields),
        nav=fields.flag("nav", default=True) and docname != ERROR_PAGE,
        hide_if_empty=_hide_if_empty(fields, docname, kind),
        look=_look(fields),
        redirects=tuple(fields.items("redirect_from", commas=False)),
    )


def _authors(fields: Fields, docname: str, people: Collection[Person]) -> Iterator[Ref]:
    """Yield the site's people that ``author:`` names, and report every other name."""
    for key in filter(fields.values.__contains__, AUTHOR_KEYS):
        ids = {
            _name_words(name): person.id
            for person in people
            for name in (*person.aliases, person.id, person.original_name, person.name)
        }
        for typed in _author_names(fields.values[key]):
            for name in [typed] if _name_words(typed) in ids else split_commas(typed):
                if _name_words(name) and (person_id := ids.get(_name_words(name))):
                    yield Ref("person", person_id, fields.location(key), docname)
                else:
                    fields.note(
                        key,
                        f'the author "{name}" is not shown, since no profile has that name; write '
                        f'"people:" with an id, and add people/{slugify(name)}.md for a guest',
                    )


def _author_names(value: Value) -> Iterator[str]:
    """Yield the names in a line, a list, or Quarto's records with a ``name``."""
    if isinstance(value.data, str):
        yield from filter(None, re.split(r"\s+(?:and|&)\s+", value.data.strip()))
    elif isinstance(value.data, list):
        yield from (name for item in value.data for name in _author_names(item))
    elif value.data:
        yield from _author_names(value.data.get("name") or next(iter(value.data.values())))


def _name_words(name: str) -> str:
    """Spell "Wen, Li", "Li Wen" and "li-wen" alike."""
    family, _, given = name.partition(",")
    return slugify(f"{given} {family}")


def _tags(fields: Fields) -> tuple[str, ...]:
    tags = fields.texts("tags")
    if len(tags) <= MAX_TAGS:
        return tags
    message = (
        f"these {len(tags):,} tags are left out, since the limit is {MAX_TAGS}; keep the main ones"
    )
    fields.reject("tags", message)
    return ()


def _downloads(fields: Fields) -> tuple[str, ...]:
    found = []
    for word in " ".join(split_commas(", ".join(fields.texts("downloads")))).lower().split():
        if (name := "docx" if word == "word" else word.lstrip(".")) in DOWNLOADS:
            found.append(name)
        else:
            advice = did_you_mean(word, DOWNLOADS, f"write {', '.join(DOWNLOADS)} or several")
            fields.reject("downloads", f'"{word}" is no kind of download; {advice}')
    return tuple(dict.fromkeys(found))


def _max_pages(fields: Fields) -> tuple[int, Location] | None:
    typed = fields.text("max_pages")
    if typed.isdecimal() and len(typed) < 6 and int(typed):
        return int(typed), fields.location("max_pages")
    if typed:
        fields.reject("max_pages", f'"max_pages" cannot be "{typed}"; write a whole number')
    return None


def _design(fields: Fields) -> DesignChoice:
    if not (value := fields.values.get("design")):
        return DesignChoice()
    parts: dict[str, Value] = {}
    for item in value.items:  # with or without a dash
        parts |= item.data if isinstance(item.data, dict) else {"name": item}
    choice, complaints = read_design({key: part.plain for key, part in parts.items()})
    for key, complaint in complaints.items():
        fields.complain(
            parts[key].line, f'"{"design" if parts[key] is value else key}" {complaint}'
        )
    line = next((part.line for key, part in parts.items() if key.lower() == "font"), value.line)
    return replace(choice, location=fields.matter.place(line))


def _hide_if_empty(fields: Fields, docname: str, kind: PageKind) -> bool:
    is_asked = fields.flag("hide_if_empty", default=False)
    if is_asked and (kind != "page" or docname == "index"):
        message = 'a home page, project or post is always shown; remove "hide_if_empty"'
        fields.note("hide_if_empty", message)
        return False
    return is_asked


def _look(fields: Fields) -> str:
    typed = fields.text("look")
    if typed and typed.lower() not in LOOKS:
        fields.reject("look", f'there is no look "{typed}"; write "classic" or "sidebar"')
        return ""
    return typed.lower()


def _when(fields: Fields, docname: str, kind: PageKind) -> When:
    when, date = fields.when("when"), fields.when("date")
    if when and date:
        fields.reject("date", '"date" repeats "when"; keep one of them')
    in_name = re.search(r"/(\d{4}-\d\d-\d\d)-", docname) if kind == "post" else None
    return when or date or read_when(in_name[1] if in_name else "")[0]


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
    if not value:
        return
    for name, typed, line in _pairs(value):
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
