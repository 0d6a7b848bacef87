"""A Hugo site: its settings, its pages and their addresses, and its files."""

import posixpath
import re
from fnmatch import fnmatch

from scholarfolio.bibliography.keys import quoted
from scholarfolio.importers.common import samples
from scholarfolio.importers.common.data_files import OldFields, OldPage, read_config, read_document
from scholarfolio.importers.common.entries import without_time
from scholarfolio.importers.common.new_site import NewPage, NewSite
from scholarfolio.importers.common.old_site import DATA_SUFFIXES, PAGE_SUFFIXES, Fate, OldSite
from scholarfolio.importers.hugoblox.held_back import HeldBack
from scholarfolio.importers.hugoblox.languages import HugoLanguages
from scholarfolio.importers.markup import MarkupConverter, myst
from scholarfolio.importers.markup.shortcodes import Shortcodes
from scholarfolio.model.accents import without_marks
from scholarfolio.model.slugs import humanize, slugify

IMAGES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg", ".avif")
_MACHINERY = re.compile(
    r"(config|docs|layouts|archetypes|i18n|scripts|images|assets/(?!media/)[^/]+|static/admin)/.*"
    r"|assets/media/(icon|logo|sharing)\.\w+|assets/media/icons/.*|[^/]*(?<!\.bib)"
    r"|data/(page_sharer\.\w+|(fonts|themes)/.*)|assets/[^/]+|content/admin/index\.md"
)
_LABELS = {"dataset": "data", "project": "website", "site": "website", "source": "url"}


def config_file(old: OldSite) -> str:
    return old.existing(*_config_names("config/_default/"), *_config_names(""))


def _config_names(folder: str) -> list[str]:
    return [f"{folder}{name}{suffix}" for name in ("hugo", "config") for suffix in DATA_SUFFIXES]


def _cascades(fields: OldFields) -> list[OldFields]:
    return fields.each("cascade") or [fields.child("cascade")]


def _reaches(cascade: OldFields, document: OldPage, steps: tuple[str, ...]) -> bool:
    """Tell whether a page is within the path and kind to which a ``cascade`` is limited."""
    target = cascade.child("target") or cascade.child("_target")
    kind = ("section" if steps else "home") if document.stem == "_index" else "page"
    typed = target.raw("path").lower() or "*"
    patterns = typed[1:-1].split(",") if typed.startswith("{") else [typed]
    path = "/".join(("", *steps)).lower()
    is_within = any(fnmatch(path + end, each) for each in patterns for end in ("", ".md"))
    return is_within and kind in (target.raw("kind") or kind)


class Hugo:
    """One language of a Hugo site. For a translation, ``first`` is the default language."""

    def __init__(self, old: OldSite, first: "Hugo | None" = None, language: str = "") -> None:
        self.first = first
        self.old, self.new = old, NewSite(old)
        self.config = read_config(old, config_file(old))
        settings = self.config.fields
        self.params = self.settings("params")
        self.new.set_address(settings.raw("baseURL"))
        self.languages = HugoLanguages(settings, self.settings("languages"))
        self.new.language = language or self.languages.default
        self.content = self.languages.folders[self.new.language]
        self.has_courses = False  #: whether the site's "projects" are courses
        #: A page's shared name and a kind of block -> the kind of entry in each such block.
        self.kinds: dict[tuple[str, str], list[str]] = {}
        self.pages_of: dict[str, str] = {}  #: a profile's slug -> the name of its page
        self.names: dict[str, str] = {}  #: a profile's slug -> its person's name
        self.ids: dict[str, str] = {}  #: a person's name, as a slug -> their id in the new site
        self.markup = MarkupConverter(Shortcodes(self.name_of, self._album))
        old.pass_over(_MACHINERY)
        names = _config_names("config/production/")
        production = [read_config(old, path).fields for path in names if path in old.files]
        self._held_back = HeldBack(settings, *production)
        #: The pages that head a section, by its path under content/. The home page's is empty.
        self.sections: dict[tuple[str, ...], OldPage] = dict(first.sections) if first else {}
        self.documents = self._read_documents()

    def settings(self, name: str) -> OldFields:
        """Return a part of the configuration, from its own file or from the main one."""
        path = self.old.with_stem(f"config/_default/{name}", *DATA_SUFFIXES)
        return read_config(self.old, path).fields if path else self.config.fields.child(name)

    def menu(self, name: str) -> list[OldFields]:
        return (self.settings("menus") or self.settings("menu")).each(name)

    def name_of(self, author: str) -> str:
        """Return the name of an author, who may be given by a profile's slug."""
        slug = author.rstrip("*†‡")  # a mark stays with the name
        return self.names.get(slugify(slug), slug) + author[len(slug) :]

    def _read_documents(self) -> list[OldPage]:
        paths = [
            path
            for path in self.files_in(self.new.language)
            if (self.first or path not in self.old.handled) and self._is_page(path)
        ]
        found = [document for path in paths if (document := read_document(self.old, path))]
        self.sections |= {tuple(self.steps(d)): d for d in found if d.stem == "_index"}
        left_out = [document for document in found if not self._is_own(document)]
        bundles = tuple(f"{d.folder}/" for d in left_out if d.stem == "index")
        documents = []
        for document in (each for each in found if each not in left_out):
            if document.stem != "index" and document.path.startswith(bundles):
                document.skip(Fate.HIDDEN, "it is part of a page that is left out")
                continue
            document.url, document.redirects_key = self._url(document), "aliases"
            document.shared_name = "/".join(self.steps(document))
            documents.append(document)
        return documents

    def kind_in_block(self, document: OldPage, block: str, kind: str) -> str:
        """Return the kind of entry in a page's next such block, as the first language has it."""
        own = self.kinds.setdefault(key := (document.shared_name, block), [])
        theirs = self.first.kinds.get(key, []) if self.first else []
        own.append(theirs[len(own)] if len(own) < len(theirs) else kind)
        return own[-1]

    def files_in(self, language: str) -> list[str]:
        files = (path for path in self.old.files if path.lower().endswith(PAGE_SUFFIXES))
        return [path for path in files if self.languages.of(path) == language]

    def _is_page(self, path: str) -> bool:
        """Tell whether a file is a page. HTML is one if it has front matter, as blogdown writes."""
        if not path.lower().endswith(".html"):
            return True
        return self.old.starts_with(path, "---", "+++")

    def _why_held_back(self, document: OldPage) -> tuple[str, str] | None:
        """Give a message, and the key that causes it, if the old site did not publish a page."""
        fields, steps = document.fields, tuple(self.steps(document))
        above = [self.sections.get(steps[:n]) for n in reversed(range(len(steps) + 1))]
        holders = [*(section.fields for section in above if section), self.config.fields]
        cascades = [c for each in holders for c in _cascades(each) if _reaches(c, document, steps)]
        if cause := self._held_back.cause(fields):
            return cause
        if cause := self._held_back.cause(fields, *cascades):
            message, key = cause
            return "its section is a draft" if key == "draft" else f"its section's {message}", ""
        if any(self._held_back.cause(section.fields) for section in filter(None, above[:-1])):
            return "its section is not published", ""
        if not fields.flag("active", True):
            return f"active: {fields.raw('active').lower()}", "active"
        if self._is_never_built(document):
            return "Hugo was told not to render or list it", ""
        return None

    def _is_own(self, document: OldPage) -> bool:
        """Tell whether a page was published and is no sample. Report it otherwise."""
        fields, title = document.fields, document.fields.raw("title")
        cause = self._why_held_back(document)
        for cascade in _cascades(fields):
            cascade.discard()
        if cause:
            self._leave_out(document, Fate.HIDDEN, *cause)
        elif samples.is_hugo_tutorial(document.path, document.body) or (
            title and samples.is_sample_item(title, f"{fields.values}\n{document.body}")
        ):
            self._leave_out(document, Fate.DEMO, quoted(title))
        else:
            return True
        return False

    def _is_never_built(self, document: OldPage) -> bool:
        """Tell whether Hugo neither renders nor lists a page, and no other page shows it."""
        steps, fields = self.steps(document), document.fields
        build = fields.peek("build") or fields.peek("_build")
        if len(steps) < 2 or steps[0] in ("authors", "author", "home") or fields.peek("widget"):
            return False  # profiles and widgets are marked so too
        return isinstance(build, dict) and all(
            str(build.get(key)).lower() in ("never", "false") for key in ("render", "list")
        )

    def _leave_out(self, document: OldPage, fate: Fate, message: str, key: str = "") -> None:
        document.skip(fate, message, key)
        is_section = (
            document.stem == "_index" and fate is Fate.HIDDEN and bool(self.steps(document))
        )
        if document.stem == "index" or is_section:  # Its files are not to be published either.
            beside = self.old.under(document.folder)
            if is_section:
                beside = [path for path in beside if posixpath.dirname(path) == document.folder]
            originals = self.first.documents if self.first else []
            if all(each.folder != document.folder for each in originals):
                self.old.handled.update(beside)

    def steps(self, document: OldPage) -> list[str]:
        """Split a page's path under content/ into its parts, without ``index.md`` or a suffix."""
        holders = (f for f in self.languages.folders.values() if document.path.startswith(f"{f}/"))
        top = max(holders, key=len, default=self.content)
        *folders, name = document.path.removeprefix(f"{top}/").split("/")
        name = name.rpartition(".")[0].removesuffix(f".{self.languages.of(document.path)}")
        return folders if name in ("index", "_index") else [*folders, name]

    def _url(self, document: OldPage) -> str:
        fields, steps = document.fields, self.steps(document)
        if url := fields.raw("url"):
            return f"/{url.lstrip('/')}"
        slug = fields.raw("slug")
        pattern = ""
        if len(steps) > 1 and not document.stem.startswith("_index"):
            permalinks = self.config.fields.child("permalinks")
            pattern = (permalinks.child("page") or permalinks).raw(steps[0])
        if not pattern:
            return self._urlize("/".join(["", *steps[:-1], *([slug] if slug else steps[-1:]), ""]))
        year, month, date = [*without_time(str(fields.peek("date") or "")).split("-"), "", ""][:3]
        title = str(fields.peek("title") or "")
        values = {"year": year, "month": month, "day": date, "section": steps[0]}
        values |= {"title": title, "slug": slug or title, "sections": "/".join(steps[:-1])}
        values |= dict.fromkeys(("filename", "contentbasename"), steps[-1])
        values |= dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or steps[-1])
        url = re.sub(r":([a-z]+)", lambda slot: self._urlize(values.get(slot[1], "")), pattern)
        return f"/{url.strip('/')}/"

    def _urlize(self, text: str) -> str:
        """Make an address as Hugo does: drop punctuation, and turn spaces into one hyphen."""
        if self.config.fields.flag("removePathAccents"):
            text = without_marks(text)
        text = re.sub(r"[^\w\s./#+~@-]", "", text).strip()
        text = re.sub(r"\s+", "-", re.sub(r"\s*-\s*", "-", text))
        return text if self.config.fields.flag("disablePathToLower") else text.lower()

    def take(self, *sections: str, nested: bool = True) -> list[OldPage]:
        """Remove the items of these sections from ``documents``, and return them."""
        taken = [
            document
            for document in self.documents
            if len(steps := self.steps(document)) > 1
            and steps[0] in sections
            and (nested or len(steps) == 2)
        ]
        self.documents = [document for document in self.documents if document not in taken]
        return taken

    def title(self, document: OldPage) -> str:
        title = self.markup.inline(document.fields.raw("title"), document)
        return title or humanize("".join(self.steps(document)[-1:]))

    def add_page(self, document: OldPage, name: str) -> NewPage:
        title = self.title(document)
        page = self.new.add(NewPage(name, title, document, old_urls=document.old_urls))
        page.front["summary"] = self.markup.field(document, "summary", "description", "subtitle")
        banner = document.fields.child("banner") or document.fields.child("header")
        if image := banner.text("image"):
            caption = self.markup.inline(banner.raw("caption"), document)
            page.write(myst.directive("hero", options={"image": image}, body=caption))
        page.write(self.markup.body(document, myst.plain(title)))
        return page

    def links(self, document: OldPage) -> list[tuple[str, str]]:
        """List a page's labelled links, from the older ``url_pdf`` keys and the newer list."""
        fields = document.fields
        links = [(key[4:], fields.text(key)) for key in fields if re.match("url_(?!custom)", key)]
        for link in fields.each("links", "url_custom"):
            label = link.raw("name", "label", "type", "icon").rpartition("/")[2]
            link.ignore("type", "provider")
            target = link.text("url")
            if identifier := link.text("id"):
                host = "doi.org" if identifier.startswith("10.") else "arxiv.org/abs"
                target = target or f"https://{host}/{identifier}"
            links.append((label or "Link", target))
        if pdf := self.old.existing(f"{document.folder}/{posixpath.basename(document.folder)}.pdf"):
            links.append(("pdf", posixpath.basename(pdf)))
        return [(_LABELS.get(label, label), target) for label, target in links if target]

    def featured_image(self, document: OldPage) -> str:
        image = document.fields.child("image")
        images = self.old.under(document.folder, *IMAGES) if document.stem == "index" else []
        names = [path.removeprefix(f"{document.folder}/") for path in images]
        name = next((name for name in names if "featured" in name), "") or image.raw("filename")
        if not name:
            image.discard()  # a caption for no image
        return name

    def _album(self, album: str, folder: str) -> list[str]:
        beside = self.old.under(f"{folder}/{album}", *IMAGES)
        shared = self.old.under(f"assets/media/albums/{album}", *IMAGES)
        return [path.removeprefix(f"{folder}/") for path in beside] or [
            path.removeprefix("assets") for path in shared
        ]

    def add_files(self, documents: list[OldPage]) -> None:
        """Bring over static/, the media library, and the files beside each page."""
        old = self.old
        for path in old.under("static"):
            if path not in old.handled:
                self.new.files[path.removeprefix("static/")] = path
        for path in old.under("assets/media"):
            name = path.removeprefix("assets/media/")
            self.new.images[f"media/{name}"] = (path, f"images/{name}")
        bundles = {d.folder: d.url for d in documents if d.stem in ("index", "_index")}
        new_paths = {new for _, new in self.new.images.values()} | set(self.new.files)
        for path in old.under(self.content):
            is_others = self.languages.folders[self.languages.of(path)] != self.content
            if is_others or path in old.handled or path.endswith((".md", ".Rmd", ".Rmarkdown")):
                continue
            folder = max(
                (f for f in bundles if path.startswith(f"{f}/")), key=len, default=self.content
            )
            served = posixpath.join(bundles.get(folder, "/"), path[len(folder) + 1 :]).lstrip("/")
            new = posixpath.join("images", posixpath.basename(folder), path[len(folder) + 1 :])
            if path.lower().endswith(IMAGES):
                new = f"images/{served}" if new in new_paths else new
                self.new.images[served] = (path, new)
                new_paths.add(new)
            else:
                self.new.files[served] = path
