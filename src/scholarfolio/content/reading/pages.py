"""From a page's place and front matter to a Page."""

import re
from collections.abc import Container
from posixpath import dirname

from scholarfolio.content.link_kinds import link_kind
from scholarfolio.content.reading.downloads import read_downloads, read_max_pages
from scholarfolio.content.reading.fields import Fields
from scholarfolio.content.reading.formulas import text_with_formulas
from scholarfolio.content.reading.when import read_when
from scholarfolio.model.dates import When
from scholarfolio.model.page import LOOKS, Page, PageKind
from scholarfolio.model.problems import Location
from scholarfolio.model.refs import Ref, RefKind

PAGE_KEYS = ("title", "summary", "order", "nav", "draft", "redirect_from")
#: A site may have used these for something else, so they stay in its metadata and fail no check.
NEWER_KEYS = ("affiliations", "look", "downloads", "max_pages", "joined")
PROJECT_KEYS = ("when", "date", "people", "papers", "image", "links", "tags")

_PROJECT_OR_POST = re.compile(r"((?:people/[^/]+/)?(project|post)s)/(?!index$).+")


def page_kind(docname: str, docnames: Container[str]) -> PageKind:
    """A page in projects/ or posts/ is one, unless a folder above it has an index that is."""
    if not (match := _PROJECT_OR_POST.fullmatch(docname)):
        return "page"
    folder = docname.removesuffix("/index")
    while (folder := dirname(folder)) != match[1]:
        if f"{folder}/index" in docnames:
            return "page"
    return "project" if match[2] == "project" else "post"


def read_page(fields: Fields, docname: str, kind: PageKind, owner: str | None) -> Page:
    def refs(key: str, ref_kind: RefKind) -> tuple[Ref, ...]:
        return tuple(Ref(ref_kind, text, where, docname) for text, where in fields.items(key))

    is_profile = kind == "profile"
    links = [] if is_profile else fields.pairs("links")
    summary = text_with_formulas(fields, "summary")
    return Page(
        docname=docname,
        location=Location(fields.matter.file),
        kind=kind,
        owner=owner,
        label=text_with_formulas(fields, "title").plain,
        summary=summary.plain,
        rich_summary=summary,
        when=_when(fields, docname, kind),
        people=refs("people", "person"),
        papers=refs("papers", "paper"),
        image=fields.image("image", or_video=True),
        links=tuple(
            link for label, to, line in links for link in fields.link(link_kind(label), to, line)
        ),
        tags=fields.texts("tags"),
        order=fields.number("order"),
        downloads=read_downloads(fields),
        max_pages=read_max_pages(fields),
        nav=fields.flag("nav", default=True),
        look=_look(fields),
        redirects=tuple(fields.items("redirect_from", commas=False)),
    )


def _look(fields: Fields) -> str:
    typed = fields.loose_text("look")
    if typed and typed.lower() not in LOOKS:
        fields.note("look", f'there is no look "{typed}"; write "classic" or "sidebar"')
        return ""
    return typed.lower()


def _when(fields: Fields, docname: str, kind: PageKind) -> When:
    when, date = fields.when("when"), fields.when("date")
    if when and date:
        fields.complain(fields.location("date").line, '"date" repeats "when"; keep one of them')
    in_name = re.search(r"/(\d{4}-\d\d-\d\d)-", docname) if kind == "post" else None
    return when or date or read_when(in_name[1] if in_name else "")[0]
