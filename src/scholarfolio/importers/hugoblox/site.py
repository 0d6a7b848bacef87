"""A Hugo site: its settings, its pages and their addresses, and its files."""

import posixpath
import re
from pathlib import PurePosixPath

from scholarfolio.content.heading_topics import kind_for, kind_labelled
from scholarfolio.importers.common.entries import without_time
from scholarfolio.importers.common.new_site import NewPage, NewSite
from scholarfolio.importers.hugoblox.held_back import HeldBack, cascades
from scholarfolio.importers.hugoblox.mounts import Mount, mount_files, read_mounts
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.converter import MarkupConverter
from scholarfolio.importers.markup.shortcodes import Shortcodes
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.data_files import OldFields, OldPage, read_config, read_document
from scholarfolio.importers.old.site import DATA_SUFFIXES, PAGE_SUFFIXES, Fate, OldSite
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import humanize, slugify, without_marks

IMAGES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg", ".avif")
_MACHINERY = re.compile(
    r"(config|docs|layouts|archetypes|i18n|scripts|images|assets/(?!media/)[^/]+|static/admin)/.*"
    r"|assets/media/(icon|logo|sharing)\.\w+|assets/media/icons/.*|[^/]*(?<!\.bib)"
    r"|data/(page_sharer\.\w+|(fonts|themes)/.*)|assets/[^/]+|content/admin/index\.md"
)
_LABELS = {"dataset": "data", "project": "website", "site": "website", "source": "url"}
_CONFIGS = [name + suffix for name in ("hugo", "config") for suffix in DATA_SUFFIXES]


def config_file(old: OldSite) -> str:
    return old.existing(*(f"config/_default/{name}" for name in _CONFIGS), *_CONFIGS)


def _settings(config: OldFields, name: str) -> OldFields:
    """Return a part of the configuration, from its own file or from the main one."""
    path = config.old.with_stem(f"config/_default/{name}", *DATA_SUFFIXES)
    return read_config(config.old, path).fields if path else config.child(name)


def mounts_of(config: OldFields) -> list[Mount]:
    languages = _settings(config, "languages")
    has_own_folders = any(languages.child(code).raw("contentDir") for code in languages)
    content_dir = "" if has_own_folders else config.raw("contentDir")
    return read_mounts(_settings(config, "module"), config, content_dir)


class HugoLanguages:
    """The site's languages. A translation is beside its page, or in a folder of its own."""

    def __init__(self, config: OldFields) -> None:
        languages = _settings(config, "languages")
        self.default = config.raw("defaultContentLanguage") or "en"
        self.settings = {key: languages.child(key) for key in (self.default, *languages)}
        self.folders = {
            key: each.raw("contentDir").strip("/") or "content"
            for key, each in self.settings.items()
        }
        self.disabled = {*config.texts("disableLanguages")}
        self.disabled |= {key for key, each in self.settings.items() if each.flag("disabled")}

    def of(self, path: str) -> str:
        """Return the language of a file, or "" if the file is not content."""
        holders = [key for key, folder in self.folders.items() if path.startswith(f"{folder}/")]
        if not holders:
            return ""
        typed = "".join(path.rpartition("/")[2].split(".")[1:-1][-1:]).lower()
        named = (key for key in self.settings if key.lower() == typed)
        is_page = path.endswith(PAGE_SUFFIXES)
        nearest = max(holders, key=lambda key: len(self.folders[key]))
        return next(named, nearest) if is_page else nearest


def _is_sample(document: OldPage) -> bool:
    title = document.fields.raw("title")
    if title and samples.is_sample_item(title, f"{document.fields.values}\n{document.body}"):
        return True
    words = f"{title}\n{document.body}" if document.stem == "_index" else document.body
    return samples.is_hugo_tutorial(document.path, words)


class Hugo:
    """One language of a Hugo site. For a translation, ``first`` is the default language."""

    def __init__(self, old: OldSite, first: "Hugo | None" = None, language: str = "") -> None:
        self.first = first
        self.old, self.new = old, NewSite(old)
        self.config = read_config(old, config_file(old))
        settings = self.config.fields
        self.params = _settings(settings, "params")
        self.new.set_address(settings.raw("baseURL"))
        self.languages: HugoLanguages = first.languages if first else HugoLanguages(settings)
        if not first:
            self.languages.folders |= mount_files(
                old, mounts_of(settings), [*self.languages.folders]
            )
        self.new.language = language or self.languages.default
        self.content = self.languages.folders[self.new.language]
        self.has_courses = False  #: whether the site's "projects" are courses
        #: A page's shared name and a kind of block -> the kind of entry in each such block.
        self.kinds: dict[tuple[str, str], list[str]] = {}
        self.pages_of: dict[str, str] = {}  #: a profile's slug -> the name of its page
        self.names: dict[str, str] = {}  #: a profile's slug -> its person's name
        self.ids: dict[str, str] = {}  #: a person's name, as a slug -> their id in the new site
        self.markup = MarkupConverter(Shortcodes(self.name_of, self._album), self.new.translate)
        old.pass_over(_MACHINERY)
        names = (f"config/production/{name}" for name in _CONFIGS)
        production = [read_config(old, path).fields for path in names if path in old.files]
        self._held_back = HeldBack(settings, *production)
        #: The pages that head a section, by its path under content/. The home page's is empty.
        self.sections: dict[tuple[str, ...], OldPage] = dict(first.sections) if first else {}
        self.documents = self._read_documents()

    def menu(self, name: str) -> list[OldFields]:
        config = self.config.fields
        return (_settings(config, "menus") or _settings(config, "menu")).each(name)

    def name_of(self, author: str) -> str:
        """Return the name of an author, who may be given by a profile's slug."""
        slug = author.rstrip("*†‡")  # a mark stays with the name
        return self.names.get(slugify(slug), slug) + author[len(slug) :]

    def _read_documents(self) -> list[OldPage]:
        old, found = self.old, []
        for path in self.files_in(self.new.language):
            # HTML is a page if it has front matter, as blogdown writes.
            is_page = not path.lower().endswith(".html") or old.starts_with(path, "---", "+++")
            is_unread = self.first or path not in old.handled
            if is_page and is_unread and (document := read_document(old, path)):
                found.append(document)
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

    def kind_in_block(self, document: OldPage, block: str, title: str, usual: str) -> str:
        """Return the kind of entry in a page's next such block, as the first language has it.

        That language may have other blocks, so a title that is a kind's label decides.
        """
        own = self.kinds.setdefault(key := (document.shared_name, block), [])
        theirs = self.first.kinds.get(key, []) if self.first else []
        place, labelled = len(own), kind_labelled(title)
        # "" is a block whose title names no kind, and which may be any label's original.
        is_placed = place < len(theirs) and not (labelled and (theirs[place] or labelled in theirs))
        own.append(theirs[place] if is_placed else kind_for(title, ""))
        return own[-1] or usual

    def files_in(self, language: str) -> list[str]:
        files = (path for path in self.old.files if path.lower().endswith(PAGE_SUFFIXES))
        return [path for path in files if self.languages.of(path) == language]

    def _is_own(self, document: OldPage) -> bool:
        """Tell whether a page was published and is no sample. Report it otherwise."""
        fields, title = document.fields, document.fields.raw("title")
        steps = tuple(self.steps(document))
        cause = self._held_back.cause(document, steps, self.sections)
        for cascade in cascades(fields):
            cascade.discard()
        # A folder of the first level, such as courses/, also holds the owner's pages.
        above = filter(None, (self.sections.get(steps[:n]) for n in range(2, len(steps))))
        if cause:
            document.skip(Fate.HIDDEN, *cause)
        elif _is_sample(document):
            document.skip(Fate.DEMO, quoted(title))
        elif sample := next(filter(_is_sample, above), None):
            document.skip(Fate.DEMO, f"{quoted(title)}, in {quoted(sample.fields.raw('title'))}")
        else:
            return True
        if self.first and any(each.folder == document.folder for each in self.first.documents):
            return False  # the files beside the page are its original's too
        beside = self.old.under(document.folder)  # these are not to be published either
        if document.stem == "index":
            self.old.handled.update(beside)
        elif document.stem == "_index" and len(steps) > (0 if cause else 1):
            self.old.handled.update(p for p in beside if posixpath.dirname(p) == document.folder)
        return False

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
        slug, permalinks = fields.raw("slug"), self.config.fields.child("permalinks")
        is_item = len(steps) > 1 and not document.stem.startswith("_index")
        if not (is_item and (pattern := (permalinks.child("page") or permalinks).raw(steps[0]))):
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
        taken = []
        for document in list(self.documents):
            steps = self.steps(document)
            if len(steps) > 1 and steps[0] in sections and (nested or len(steps) == 2):
                taken.append(document)
                self.documents.remove(document)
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
        if beside := self.old.under(f"{folder}/{album}", *IMAGES):
            return [path.removeprefix(f"{folder}/") for path in beside]
        shared = self.old.under(f"assets/media/albums/{album}", *IMAGES)
        return [path.removeprefix("assets") for path in shared]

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
            above = map(str, PurePosixPath(path).parents)
            folder = next((each for each in above if each in bundles), self.content)
            served = posixpath.join(bundles.get(folder, "/"), path[len(folder) + 1 :]).lstrip("/")
            new = posixpath.join("images", posixpath.basename(folder), path[len(folder) + 1 :])
            if path.lower().endswith(IMAGES):
                new = f"images/{served}" if new in new_paths else new
                self.new.images[served] = (path, new)
                new_paths.add(new)
            else:
                self.new.files[served] = path
