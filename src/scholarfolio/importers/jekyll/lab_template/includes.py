"""The template's includes, in every version, and those that a lab has added."""

import html
import posixpath
import re
from collections import ChainMap
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from scholarfolio.bibliography.duplicates import squeezed
from scholarfolio.importers.jekyll.lab_template.blocks import Blocks, join_neighbours
from scholarfolio.importers.jekyll.lab_template.content import Item, LabContent
from scholarfolio.importers.jekyll.lab_template.filters import Test, pairs_test, read_filter
from scholarfolio.importers.jekyll.lab_template.listings import Listing, Listings
from scholarfolio.importers.jekyll.lab_template.patterns import FilterError
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion
from scholarfolio.importers.markup.jekyll_tags import JekyllTags
from scholarfolio.importers.markup.liquid import Liquid, LiquidNode
from scholarfolio.importers.markup.liquid_filters import UnknownError
from scholarfolio.importers.markup.liquid_values import Scope
from scholarfolio.importers.old.data_files import as_text
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.html_syntax import without_tags
from scholarfolio.model.problems import quoted

_BLOCKS: dict[str, Callable[[Blocks], str]] = {
    **dict.fromkeys(("button", "link", "big-link", "social-link", "paper-link"), Blocks.button),
    **dict.fromkeys(("grid", "cols", "float", "two-col", "centerer"), Blocks.layout),
    **dict.fromkeys(("figure", "banner"), Blocks.figure),
    "feature": Blocks.feature,
    "card": Blocks.card,
    "alert": Blocks.alert,
    "gallery": Blocks.gallery,
}
#: Icons, and the search that the new site's lists have in their own way.
_FURNITURE = {"icon", "tags", "search-box", "search-info", "site-search", "card-search", "fallback"}
#: The lists of the oldest versions, with the data that each shows.
_EARLY_LISTS = {
    "team-list": "members",
    "blog-list": "posts",
    "research-list": "research-output",
    "resource-list": "resources",
}
#: The data files whose cards are projects.
_PROJECTS = re.compile(r"project|tool|software|resource")
#: A video that the plug-in jekyll-spaceship plays in place of an image.
_VIDEO = re.compile(
    r"<?!\[[^\]\n]*\]\(\{?(https?://(?:www\.)?(?:youtube\.com|youtu\.be|vimeo\.com)/[^\s)}]+)\}?\)>?"
)
_EXCERPT = re.compile(r"(?s)<!-- excerpt start -->(.*)<!-- excerpt end -->")


def _data_filter(items: Any, arguments: list[Any]) -> Any:
    typed = as_text(arguments[0]) if arguments else ""
    parameter = "filters" if re.match(r"[\w-]+\s*:", typed) else "filter"
    try:
        test = read_filter({parameter: typed}, "")[1]
        return [item for item in items or () if isinstance(item, dict) and test(item)]
    except FilterError:
        raise UnknownError from None


def _without_empty(items: Any, _: list[Any]) -> list[Any]:
    return [item for item in items or () if isinstance(item, dict) or as_text(item)]


#: The filters of the template's plug-ins that a lab's own includes use.
_FILTERS: dict[str, Callable[[Any, list[Any]], Any]] = {
    "data_filter": _data_filter,
    "array_filter": _without_empty,
    "is_nil": lambda value, arguments: arguments[0] if value is None and arguments else value,
    "regex_strip": lambda value, _: as_text(value).replace('"', ""),
}


def _static_file(path: str) -> dict[str, str]:
    stem, suffix = posixpath.splitext(name := posixpath.basename(path))
    return {"path": f"/{path}", "name": name, "basename": stem, "extname": suffix}


class _Data(dict[str, Any]):
    """Liquid's ``site.data``."""

    def __init__(self, content: LabContent) -> None:
        self.content = content

    def get(self, key: str, default: Any = None) -> Any:
        return self.content.data(key)


class LabTags(JekyllTags):
    def __init__(self, content: LabContent, listings: Listings, site: Mapping[str, Any]) -> None:
        pages = {n: [item.values for item in content.items(n)] for n in content.collections}
        others = {key: value for key, value in site.items() if isinstance(value, str | dict | list)}
        unknown = dict.fromkeys(("pages", "documents", "tags", "categories"), UnknownError())
        files = [_static_file(path) for path in content.old.files if not path.startswith("_")]
        added = {"data": _Data(content), "static_files": files, "time": date.today().isoformat()}
        super().__init__({**others, **unknown, **pages, **added})
        self.content, self.listings = content, listings

    def expand(self, text: str, job: Conversion) -> str:
        text = _VIDEO.sub(lambda video: job.block(myst.directive("video", video[1])), text)
        return join_neighbours(super().expand(text, job), job)

    def scope(self, variables: ChainMap[str, Any]) -> Scope:
        variables["paginator"] = UnknownError()
        return Scope(variables, _FILTERS, is_complete=True)

    def turn(self, item: Any, text: str, job: Conversion) -> str:
        """Mark a paper, post or portrait that the lab's own loop drew, for one of our lists."""
        known = self.content.item_with(item)
        if not (known and known.title):
            return text
        whole, kind = job.shield.release(text), self._kind(known.source, "")
        has_marks, letters = self.listings.adopt(whole), _letters(whole)
        if _letters(known.title)[:30] not in letters or (has_marks and kind != "people"):
            return text
        if not kind or (kind == "people" and not (has_marks or re.search(r"<img|!\[", whole))):
            self.content.named_in_text.add(known)  # as in a table of alumni, which stays
            return text
        for key, value in known.page.fields.values.items():
            if len(words := _letters(as_text(value))) > 3 and words in letters:
                known.listed_keys.append(key)
        return job.block(self.listings.mark(Listing(kind, [known], "rich")))

    def include(self, liquid: Liquid, node: LiquidNode, file: str) -> str:
        name, job = posixpath.splitext(file)[0], liquid.job
        given = liquid.scope.parameters(node.arguments)
        if name in _FURNITURE or file.endswith(".svg"):
            return ""
        if name == "section":
            return self._section(given, job)
        if name == "list":
            typed, test = read_filter(given, self.content.source_of("list.html"))
            return self._list(liquid, node, given.get("data", ""), typed, test)
        if name in _EARLY_LISTS:
            chosen = (key for key in given if key not in ("mini", "size", "compact", "limit"))
            typed = ", ".join(f"{key}: {given[key]}" for key in chosen)
            return self._list(liquid, node, _EARLY_LISTS[name], typed, pairs_test(typed))
        if name in ("citation", "portrait", "post-excerpt"):
            return self._one(name, given, job, node)
        if name in _BLOCKS:
            return _BLOCKS[name](Blocks(self.content, job, given))
        return self.own_include(liquid, node, file, (".md", ".html"))

    def _section(self, given: Mapping[str, str], job: Conversion) -> str:
        if picture := self.content.picture(given.get("background", ""), job.document):
            job.note(Fate.LOST, f"a section's background, {quoted(picture[1:])}", picture[1:])
        return "\n\n"

    def _kind(self, source: str, component: str) -> str:
        """Name the new site's list for some data, or return "" if it has none."""
        if self.content.holds_papers(source) or component == "citation":
            return "publications"
        if source == "posts" or source in self.content.of_people:
            return "posts" if source == "posts" else "people"
        is_data = source not in self.content.collections
        return "projects" if is_data and component == "card" and _PROJECTS.search(source) else ""

    def _list(self, liquid: Liquid, node: LiquidNode, source: str, typed: str, test: Test) -> str:
        job, given = liquid.job, liquid.scope.parameters(node.arguments)
        try:
            items = [item for item in self.content.items(source) if test(item.values)]
        except FilterError as error:
            self.content.unfiltered.add(source)
            message = f"the list of {source} is left out: its filter {quoted(typed)} {error}"
            job.note(Fate.LOST, message, typed)
            return ""
        if len({as_text(item.values.get("date"))[:4] for item in items}) > 1:
            items.sort(key=lambda item: as_text(item.values.get("date")), reverse=True)
        component = given.get("component", "card")
        if kind := self._kind(source, component):
            style = given.get("style", "rich" if source == "research-output" else "")
            return job.block(self.listings.mark(Listing(kind, items, style, typed)))
        return "\n\n".join(self._drawn(liquid, node, item, component) for item in items)

    def _drawn(self, liquid: Liquid, node: LiquidNode, item: Item, component: str) -> str:
        """Write an item for which the new site has no list."""
        self.content.named_in_text.add(item)
        given = {key: as_text(value) for key, value in item.values.items()}
        if item.source in self.content.collections and self.content.has_pages(item.source):
            given["title"] = item.title or self.content.site.title(item.page)
            given["description"] = given.get("description") or excerpt_of(item.page.body)
            return Blocks(self.content, liquid.job, given).card()
        if component in _BLOCKS or component in ("post-excerpt", "portrait"):
            return _BLOCKS.get(component, Blocks.card)(Blocks(self.content, liquid.job, given))
        return self.own_include(liquid, node, f"{component}.html", (".html",), item.values)

    def _one(self, name: str, given: Mapping[str, str], job: Conversion, node: LiquidNode) -> str:
        """Mark the paper, member or post that an include names, or write the one that it holds."""
        source = {"citation": self.content.citations, "portrait": "members"}.get(name, "posts")
        wanted = job.shield.release(given.get("lookup") or given.get("slug") or given.get("id", ""))
        items = self.content.members if name == "portrait" else self.content.items(source)
        item = next((each for each in items if _is_named(each, wanted, given)), None)
        if not item and name == "citation" and "title" in given:
            typed = {key: job.shield.release(value) for key, value in given.items()}
            item = self.content.typed_citation(typed, job.document)
        if item:
            kind, style = self._kind(item.source, ""), given.get("style", "")
            return job.block(self.listings.mark(Listing(kind, [item], style, is_chosen=True)))
        if "lookup" not in given and (given.keys() & {"name", "title"}):
            return Blocks(self.content, job, given).card()
        if not wanted and "image" in given:
            return Blocks(self.content, job, given).figure()
        if not self.content.was_left_out(source, wanted):
            job.note(Fate.LOST, f"none of the {source} is {quoted(wanted)}", wanted or node.source)
        return job.block(self.listings.mark(Listing(self._kind(source, ""), [])))


def _letters(markup: str) -> str:
    return squeezed(without_tags(html.unescape(markup)))


def _is_named(item: Item, wanted: str, given: Mapping[str, str]) -> bool:
    if wanted:
        return item.is_named(wanted)
    return bool(item.title) and item.title in (given.get("name"), given.get("title"))


def excerpt_of(body: str) -> str:
    """Return the text that a page marks as its excerpt, or else its first paragraph."""
    marked = _EXCERPT.search(body)
    text = re.sub(r"(?s)\{%.*?%\}|<!--.*?-->", "", marked[1] if marked else body).strip()
    return text if marked else text.partition("\n\n")[0]
