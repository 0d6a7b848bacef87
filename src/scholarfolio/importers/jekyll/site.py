"""What the Jekyll templates have in common: their pages, posts, files and addresses."""

import datetime
import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import Any

from scholarfolio.importers.common.entries import without_time
from scholarfolio.importers.common.list_pages import join_chosen_papers, join_lists
from scholarfolio.importers.common.new_site import NewPage, NewSite, page_name
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.converter import MarkupConverter
from scholarfolio.importers.markup.jekyll_tags import JekyllTags
from scholarfolio.importers.markup.liquid import LISTS
from scholarfolio.importers.markup.liquid_values import Collection
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import (
    OldPage,
    as_text,
    read_config,
    read_data,
    read_document,
)
from scholarfolio.importers.old.site import JEKYLL_CONFIGS, PAGE_SUFFIXES, Fate, OldSite
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.page import ERROR_PAGE
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import humanize, slugify

_MACHINERY = re.compile(
    r"(_includes|_layouts|_plugins|_sass|_scripts|bin|test|scripts|lighthouse_results"
    r"|readme_preview|talkmap|_data/comments|assets/(css|js|fonts|webfonts|libs|tailwind))/.*"
    r"|_data/(ui-text|citations|featured_plugins)\.yml|_config.*\.yml|talkmap.*"
    r"|(?!CNAME)[A-Z][A-Z_]+(\.md|\.txt)?|Gemfile.*|Dockerfile|[^/]*\.(js|json|ya?ml|toml|sh|rb)"
    r"|(.*/)?README\.md|docs/(.*/)?[A-Z_]+\.md"
    r"|robots\.txt|requirements\.txt|images/(favicon|mstile-|apple-touch|safari-pin|manifest"
    r"|browserconfig|android-chrome)[^/]*"
)
#: Pages that are all template, and the page that takes the place of each.
_THEME_PAGES = {
    **dict.fromkeys(("sitemap", "page-archive", "collection-archive"), "index"),
    **dict.fromkeys(("tag-archive", "category-archive"), "posts"),
    "talkmap": "talks",
}
#: A post in a further folder of posts, which is in the category that the folders above it name.
_IN_CATEGORY = re.compile(r"([^_/][^/]*(?:/[^_/][^/]*)*)/_posts/.+\.(?:md|markdown|html)")
#: Jekyll's named styles of permalink.
_STYLES = {
    "date": "/:categories/:year/:month/:day/:title.html",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "none": "/:categories/:title.html",
}


class Jekyll:
    """A Jekyll site that is being read, with the new site that is made from it."""

    def __init__(self, old: OldSite) -> None:
        self.old = old
        self.config = read_config(old, old.existing(*JEKYLL_CONFIGS))
        self.new = NewSite(old)
        settings = self.config.fields
        self.new.set_address(settings.raw("url"), settings.raw("baseurl"))
        self.new.language = settings.raw("lang", "locale")
        collections = {name: Collection(name) for name in LISTS}
        variables = {**settings.values, **collections, "url": "", "baseurl": "", "data": _Data(old)}
        self.tags = JekyllTags(variables)
        self.markup = MarkupConverter(self.tags, self.new.translate)
        old.pass_over(_MACHINERY)
        self._drafts = old.under("_drafts", *PAGE_SUFFIXES) if settings.flag("show_drafts") else []
        for path in old.under("_drafts"):
            if path not in self._drafts:
                old.note(path, Fate.HIDDEN, "a draft")

    def documents(self, collection: str) -> Iterator[OldPage]:
        """Yield the pages of ``_collection/`` that the old site published and its owner wrote."""
        paths = self.old.under(f"_{collection}", *PAGE_SUFFIXES)
        if collection == "posts":
            paths += [*filter(_IN_CATEGORY.fullmatch, self.old.files), *self._drafts]
        elif collection == "pages":  # these may also lie outside any collection
            paths += filter(self._is_served, self.old.files)
        return filter(None, (self._document(path, collection) for path in paths))

    def _document(self, path: str, collection: str) -> OldPage | None:
        if any(step[0] in "_#~" for step in path.split("/")[1:] if step != "_posts"):
            self.old.note(path, Fate.HIDDEN, "Jekyll skips a name that starts like this")
            return None
        # A file that is no page is a fragment that another page includes, or a stray.
        if not (self._is_page(path) and (document := read_document(self.old, path))):
            return None
        fields, title = document.fields, document.fields.raw("title")
        is_sample = samples.is_sample_item(title, f"{document.body}\n{fields.values}")
        if cause := self._why_held_back(document, collection):
            document.skip(Fate.HIDDEN, *cause)
        elif is_sample and fields.raw("permalink") != "/":
            document.skip(Fate.DEMO, quoted(title or document.body))
        else:
            document.url, document.redirects_key = self._url(document, collection), "redirect_from"
            return document
        return None

    def _why_held_back(self, document: OldPage, collection: str) -> tuple[str, str] | None:
        """Give a message, and the key that causes it, if the old site did not publish a page."""
        fields, settings = document.fields, self.config.fields
        is_published = fields.flag("published", self._is_published_by_default(document, collection))
        if not (is_published or settings.flag("unpublished")) or self._is_excluded(document.path):
            return "marked as not published, or excluded", "published"
        if fields.flag("draft"):  # Some themes and plugins obey this key.
            return "marked as a draft", "draft"
        if "/_posts/" in f"/{document.path}" and undated(document) == document.stem:
            return "Jekyll skips a post with no date in its name", ""
        date = _day(as_text(fields.peek("date")), document)
        is_future = re.match(r"\d{4}-\d\d-\d\d", date) and date > datetime.date.today().isoformat()
        if is_future and collection != "pages" and not settings.flag("future"):
            return f'dated {date}, and {self.config.path} does not have "future: true"', "date"
        return None

    def _is_published_by_default(self, document: OldPage, collection: str) -> bool:
        """Read ``published`` from the ``defaults`` whose scope fits the page most closely."""
        is_published, closest = True, (0, False)
        for default in self.config.fields.each("defaults"):
            scope, values = default.child("scope"), default.child("values")
            path, kind = scope.raw("path").strip("./"), scope.raw("type")
            fits = not path or fnmatch(document.path, path) or fnmatch(document.path, f"{path}/*")
            rank = len(path), bool(kind)
            if fits and kind in ("", collection) and values.raw("published") and rank >= closest:
                is_published, closest = values.flag("published", True), rank
        return is_published

    def _is_page(self, path: str) -> bool:
        if not path.lower().endswith(PAGE_SUFFIXES):
            return False
        # GitHub Pages needs no front matter on Markdown outside the collections.
        is_loose = path.endswith(".md") and not path.startswith("_")
        return self.old.starts_with(path, "---") or path.startswith("_posts/") or is_loose

    def _is_excluded(self, path: str) -> bool:
        patterns = [pattern.strip("/") for pattern in self.config.fields.texts("exclude")]
        return any(fnmatch(path, pattern) or fnmatch(path, f"{pattern}/*") for pattern in patterns)

    def _is_served(self, path: str) -> bool:
        hidden = path in self.old.handled or any(step[0] in "_#~." for step in path.split("/"))
        return not hidden and not self._is_excluded(path)

    def _url(self, document: OldPage, collection: str) -> str:
        fields, settings = document.fields, self.config.fields
        inside = posixpath.splitext(document.path.removeprefix(f"_{collection}/"))[0]
        pretty = settings.raw("permalink").endswith(("/", "pretty"))
        if collection == "posts":
            default = settings.raw("permalink") or "date"
        elif collection == "pages":
            default = re.sub(r"(^|/)index(/|\.html)$", "/", inside + ("/" if pretty else ".html"))
        else:
            default = settings.child("collections").child(collection).raw("permalink")
            default = default or "/:collection/:path" + ("/" if pretty else "")
        pattern = fields.raw("permalink") or _STYLES.get(default, default)
        name = undated(document)
        name = fields.raw("slug") or re.sub(r"[^\w.~!$&'()+,;=@]+", "-", name).strip("-")
        year, month, date = [*self.date(document).split("-"), "", ""][:3]
        categories = _words(document, "categories", "category") if ":categories" in pattern else []
        if in_category := _IN_CATEGORY.fullmatch(document.path):
            categories.insert(0, in_category[1])
        values = {
            "year": year,
            "month": month,
            "day": date,
            "title": name,
            "slug": slugify(name),
            "collection": collection,
            "path": inside,
            "name": slugify(document.stem),
            "categories": "/".join(categories).lower(),
            "output_ext": ".html",
        }
        url = re.sub(r":([a-z_]+)", lambda slot: values.get(slot[1], slot[0]), pattern)
        return re.sub(r"/+", "/", f"/{url}")

    def date(self, document: OldPage) -> str:
        return _day(document.fields.raw("date"), document)

    def title(self, document: OldPage) -> str:
        title = self.markup.inline(document.fields.raw("title"), document)
        return title or humanize(undated(document))

    def add_page(self, document: OldPage, name: str, title: str = "") -> NewPage:
        title = title or self.title(document)
        page = self.new.add(NewPage(name, title, document, old_urls=document.old_urls))
        page.front["summary"] = self.markup.field(document, "description", "excerpt")
        header = document.fields.child("header")
        has_card = name.startswith(("posts/", "projects/"))  # there it becomes the page's image
        if not has_card and (image := in_folder("images", header.text("overlay_image"))):
            buttons = ((a.raw("label"), a.text("url")) for a in header.each("actions"))
            links = " ".join(myst.text_link(label, to) for label, to in buttons if to)
            body = myst.join_blocks(self.markup.inline(header.raw("caption"), document), links)
            page.write(myst.directive("hero", options={"image": image}, body=body))
        text = join_chosen_papers(self.markup.body(document, myst.plain(title)))
        page.write(join_lists(text, document))
        return page

    def add_free_page(self, document: OldPage) -> NewPage | None:
        """Add a page outside the collections. A theme's list of posts or projects becomes ours."""
        if document.stem == ERROR_PAGE or document.url == f"/{ERROR_PAGE}.html":
            self._add_error_page(document)
            return None
        if document.stem in _THEME_PAGES:
            document.skip(Fate.DEMO, "a page that the theme made by itself")
            self.new.stand_ins[document.url] = (_THEME_PAGES[document.stem],)
            return None
        if is_allowed_url(target := document.fields.raw("redirect_to")):
            self.new.stand_ins[document.url] = (target,)
            document.skip(Fate.HIDDEN, f"it only led on to {target}, as its address still does")
            return None
        name = page_name(*document.url.strip("/").removesuffix(".html").split("/"))
        lists_posts = re.search(r"(site|paginator)\.posts", document.body)
        if name in ("blog", "year-archive") and lists_posts:
            document.fields.note("", Fate.DEMO, "the theme's list of posts; ours takes its place")
            name, document.body = "posts", "{% for post in site.posts %}{% endfor %}"
        elif name == "portfolio" and "site.portfolio" in document.body:
            name = "projects"
        title = self.title(document)
        if title.islower():  # al-folio's style, which would look like a slip in any other theme
            title = "CV" if title == "cv" else title[0].upper() + title[1:]
        return self.add_page(document, "publications" if name == "papers" else name, title)

    def _add_error_page(self, document: OldPage) -> None:
        """Bring over the owner's own words for a missing page, if there are any."""
        title, lead = self.title(document), self.markup.field(document, "description", "excerpt")
        text = myst.join_blocks(myst.escape(lead), self.markup.body(document, myst.plain(title)))
        if samples.is_bare_error_text(myst.plain(text)):
            document.skip(Fate.DEMO, "a page that the theme made by itself")
            return
        document.fields.ignore("redirect", "sitemap")
        self.new.add(NewPage(ERROR_PAGE, title, document)).write(text)

    def add_post(self, document: OldPage) -> NewPage:
        page = self.add_page(document, page_name("posts", undated(document)))
        page.front["date"] = self.date(document)
        tags = _words(document, "tags", "tag") + _words(document, "categories", "category")
        page.front["tags"] = list(dict.fromkeys(tags))
        return page

    def add_other_collections(self, known: set[str]) -> None:
        """Add each of the owner's own collections as a folder of pages."""
        for name in self.config.fields.child("collections"):
            if name not in known | {"posts", "pages"}:
                for document in self.documents(name):
                    self.add_page(document, page_name(name, document.stem))

    def add_files(self) -> None:
        """Bring over every file that is not a page, since Jekyll serves those as they are."""
        for path in filter(self._is_served, self.old.files):
            self.new.files[path] = path
        self.old.handled.update(filter(self._is_excluded, self.old.files))


class _Data(dict[str, Any]):
    """Liquid's ``site.data``, which reads a file only when a page asks for it."""

    def __init__(self, old: OldSite) -> None:
        self.old = old

    def get(self, key: str, default: Any = None) -> Any:
        path = self.old.with_stem(f"_data/{key}", ".yml", ".yaml", ".json")
        values = data.fields.values if (data := read_data(self.old, path)) else {}
        return values["items"] if values.keys() == {"items"} else values


def _words(document: OldPage, *keys: str) -> list[str]:
    """Read a value that Jekyll takes either as a list or as words with spaces between."""
    is_list = isinstance(document.fields.get(*keys), list)
    return document.fields.texts(*keys) if is_list else document.fields.raw(*keys).split()


def _day(typed: str, document: OldPage) -> str:
    """Read the date that was typed, or else the one in the file's name."""
    in_name = re.match(r"\d{4}-\d\d?-\d\d?", document.stem)
    return without_time(typed or (in_name[0] if in_name else ""))


def undated(document: OldPage) -> str:
    """Return a file's name without its date and suffix."""
    return re.sub(r"^\d{4}-\d\d?-\d\d?-", "", document.stem)


def take_home(pages: list[OldPage], config: OldPage) -> OldPage:
    """Remove the home page from ``pages`` and return it, or an empty one if there is none."""
    if not (home := next((page for page in pages if page.url == "/"), None)):
        return OldPage(config.path, config.fields.wrap(None))
    pages.remove(home)
    if samples.is_sample_item(home.fields.raw("title"), home.body) and "academicpages" in home.body:
        home.skip(Fate.DEMO, "the template's introduction to itself")
        home.body = ""
    return home


def in_folder(folder: str, target: str) -> str:
    """Put a bare file name into the folder where a theme looks for it."""
    return target if not target or "//" in target else posixpath.join(f"/{folder}", target)
