"""From a NewSite to its files."""

import html
import json
import re
from collections import Counter
from typing import Any

from babel import localedata

from scholarfolio import starter
from scholarfolio.bibliography.bibtex_out import format_entry
from scholarfolio.importers.common import samples
from scholarfolio.importers.common.addresses.old_urls import OldUrls
from scholarfolio.importers.common.addresses.redirects import OldRedirects
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewPaper, NewSite, Part
from scholarfolio.importers.common.old_site import Fate
from scholarfolio.importers.common.profiles import Handle
from scholarfolio.importers.markup import myst
from scholarfolio.model.slugs import slugify
from scholarfolio.starter.markdown import as_yaml
from scholarfolio.starter.templates import as_string

_LINK_OPTIONS = ("url", "slides", "video", "poster", "code")
_OPTIONS = ("at", "where", "when", "role", "note", "people", "papers", *_LINK_OPTIONS, "links")
_COUNTED = {"talk": "Talks", "course": "Courses", "news": "News items"}
#: Files that a build would read as pages, settings or code, or that the built site makes itself.
_NOT_COPIED = re.compile(
    r"(?i).*\.(md|rst)|(index|404|search)\.html|robots\.txt|(sitemap|feed)\.xml|_(static|build)/.*"
    r"|publications\.(json|bib)|resume\.json|docutils\.conf|_templates/.*|[^/]*(\.py|/__init__\.py)"
)


class SiteWriter:
    def __init__(self, new: NewSite) -> None:
        self.new = new
        self.urls = OldUrls(new)
        self.redirects = OldRedirects(new)
        self._copied: list[str] = []
        self._fronts: dict[str, dict[str, Any]] = {}

    def files(self) -> dict[str, bytes]:
        new = self.new
        files = starter.site_files(new.title, lab=new.lab, bib=self._bibliography() or None)
        files |= {
            f"{page.name}.md": self.page(page, inherited={}).encode() for page in new.pages.values()
        }
        for translation in new.translations:
            files |= self._translated(SiteWriter(translation))
        if new.cited:
            files["cited.bib"] = "\n".join(new.cited.values()).encode()
        footer = (self.urls.rewrite(part.text, part.origin, "index") for part in new.footer)
        footer_line = " · ".join(dict.fromkeys(footer))
        self._copy_files(files)
        files["conf.py"] = self._conf(files["conf.py"].decode(), footer_line).encode()
        return files

    def _translated(self, other: "SiteWriter") -> dict[str, bytes]:
        """The pages of another language. Its files and old addresses join the site's."""
        new, files = other.new, {}
        for name, urls in other.redirects.of_page.items():
            other.redirects.of_page[name] = [f"/{new.code}{url}" for url in urls]
        for name, file in new.own_pages.items():
            same = self._fronts.get(name, {})
            files[file] = other.page(new.pages[name], inherited=same).encode()
        for url, target in other.redirects.others.items():
            self.redirects.others.setdefault(f"/{new.code}{url}", target.partition("#")[0])
        self.urls.linked |= other.urls.linked
        return files

    def counts(self) -> dict[str, int]:
        new = self.new
        entries = Counter(_COUNTED.get(entry.kind, "CV entries") for entry in new.entries)
        pages = Counter(map(_counted_as, new.pages.values()))
        counts = {
            "People": pages["people"],
            "Publications": len(new.keys) + len(new.publications),
            **{kind: entries[kind] for kind in (*_COUNTED.values(), "CV entries")},
            "Projects": pages["projects"],
            "Posts": pages["posts"],
            "Other pages": pages[""],
            "Translated pages": sum(len(each.own_pages) for each in new.translations),
            "Images and files": len(self._copied),
            "Redirects": len(self.redirects),
        }
        return {kind: count for kind, count in counts.items() if count}

    def _bibliography(self) -> bytes:
        entries = "\n".join(map(self._publication, self.new.publications))
        return b"\n".join(filter(None, [self.new.bibliography, entries.encode()]))

    def _publication(self, paper: NewPaper) -> str:
        links = {
            name: self.urls.value(target, paper.origin).removeprefix("/")
            for name, target in paper.links.items()
        }
        links = {k: v.replace("{", "%7B").replace("}", "%7D") for k, v in links.items()}
        return format_entry(paper.type, paper.key, paper.fields | links) + "\n"

    def page(self, page: NewPage, inherited: dict[str, Any]) -> str:
        self._fronts[page.name] = self._front_matter(page)
        front = {k: v for k, v in self._fronts[page.name].items() if v != inherited.get(k)}
        blocks = [f"# {page.title}"] if page.title else []
        if page.parts:
            blocks.append(_with_anchors("\n\n".join(self._part(p, page) for p in page.parts), page))
        if front:
            blocks.insert(0, f"---\n{as_yaml(front)}---")
        return "\n\n".join(blocks) + "\n"

    def _front_matter(self, page: NewPage) -> dict[str, Any]:
        front = dict(page.front)
        for key in ("photo", "image"):
            if front.get(key):
                path = self.urls.image(front[key], page.origin)
                front[key] = path if "/" in page.name else path.removeprefix("/")
        # "ada [at] example.org" would make a dead link.
        if front.get("email") and not re.fullmatch(r"[^\s@]+@[\w-]+(\.[\w-]+)+", front["email"]):
            page.write(f"Email: {myst.escape(front.pop('email'))}")
        if front.get("links"):
            links = {
                label: target.id
                if isinstance(target, Handle)
                else self.urls.value(target, page.origin)
                for label, target in front["links"].items()
            }
            front["links"] = {label: target for label, target in links.items() if target}
        front["redirect_from"] = self.redirects.of_page[page.name]
        return {key: value for key, value in front.items() if value not in ("", None, [], {})}

    def _part(self, part: Part, page: NewPage) -> str:
        def rewritten(text: str) -> str:
            return self.urls.rewrite(text, part.origin, page.name)

        if not isinstance(part, NewEntry):
            return rewritten(part.text)
        options = {
            name: self.urls.value(value, part.origin) if name in _LINK_OPTIONS else rewritten(value)
            for name in _OPTIONS
            if (value := part.options.get(name))
        }
        options |= {name: rewritten(value) for name, value in part.translated.items()}
        return myst.directive(part.kind, rewritten(part.title), options, rewritten(part.body))

    def _copy_files(self, files: dict[str, bytes]) -> None:
        old, linked = self.new.old, self.urls.linked
        for path, source in sorted((self.new.files | linked).items()):
            if samples.is_sample_file(source) and path not in linked.keys() | self.new.wanted:
                old.note(source, Fate.DEMO, "a sample file that nothing links to")
            elif _clashes(path, files) or _NOT_COPIED.fullmatch(path):
                old.note(source, Fate.LOST, "the new site has its own use for a file of this name")
            else:
                files[path] = old.data(source)
                self._copied.append(path)

    def _conf(self, conf: str, footer: str) -> str:
        """The starter's conf.py, with the old site's settings."""
        new, settings = self.new, []
        if new.translations:
            settings += _language_settings(new)
            conf = re.sub(r"(?m)^# language = .*\n", "", conf)
        elif language := _language(new.language):
            settings.append(f"language = {as_string(language)}")
            conf = re.sub(r"(?m)^# language = .*\n", "", conf)
        if new.address:
            settings.append(f"html_baseurl = {as_string(new.address + '/')}")
        frame = {
            "copyright": new.copyright,
            "scholarfolio_footer": footer,
            "html_favicon": new.favicon,
        }
        settings += [f"{name} = {as_string(value)}" for name, value in frame.items() if value]
        if new.cited:
            settings.append('bibtex_bibfiles = ["cited.bib"]  # cited here, but by other people')
        head, gap, tail = conf.partition("\n\n")
        conf = "\n".join([head, *settings]) + gap + tail
        if kept := self._kept_paths():
            conf += "\n# Published at the addresses that they had.\n"
            conf += f"scholarfolio_files = [{', '.join(map(as_string, kept))}]\n"
        if new.missing:
            lines = "".join(f"    {as_string(path)},\n" for path in sorted(new.missing))
            conf += (
                "\n# Linked to, but not in the old site's folder. Add each, and delete its line.\n"
            )
            conf += f"scholarfolio_missing_files = [\n{lines}]\n"
        if moved := self.redirects.others:
            lines = "".join(
                f"    {as_string(url)}: {as_string(to)},\n" for url, to in moved.items()
            )
            conf += "\n# Addresses on the old site, and where they lead now.\n"
            conf += f"scholarfolio_redirects = {{\n{lines}}}\n"
        return conf

    def _kept_paths(self) -> list[str]:
        """Whole folders where possible, but never one that also holds pages."""
        with_pages = {name.partition("/")[0] for name in self.new.pages}
        kept = set()
        for path in self._copied:
            if path in self.new.files:
                top = path.partition("/")[0]
                kept.add(path if top in with_pages else top)
        return sorted(kept)


def _with_anchors(text: str, page: NewPage) -> str:
    """Put each of the old page's fragments before its heading, unless a heading has it anyway."""
    taken = {slugify(myst.plain(words)) for _, words in myst.headings(text)}
    for anchor, heading in page.anchors.items():
        place = re.search(rf"(?m)^## {re.escape(heading)}$" if heading else "", text)
        if place and anchor not in taken:
            mark = f'<div id="{html.escape(anchor)}"></div>'
            text = f"{text[: place.start()]}{mark}\n\n{text[place.start() :]}"
    return text


def _counted_as(page: NewPage) -> str:
    folder, slash, _ = page.name.partition("/")
    if "name" in page.front:
        return "people"
    return folder if slash and folder in ("projects", "posts") else ""


def _clashes(path: str, files: dict[str, bytes]) -> bool:
    steps = path.split("/")
    return any("/".join(steps[: end + 1]) in files for end in range(len(steps)))


def _language_settings(new: NewSite) -> list[str]:
    first = _language(new.language) or "en"
    titles = {each.code: each.title for each in new.translations if each.title != new.title}
    settings = {
        "languages": [first, *(each.code for each in new.translations)],
        "title": titles and {first: new.title, **titles},
        "labels": {each.code: each.labels for each in new.translations if each.labels},
    }
    typed = ((name, json.dumps(v, ensure_ascii=False)) for name, v in settings.items() if v)
    return [f"scholarfolio_{name} = {value}" for name, value in typed]


def _language(code: str) -> str:
    language, _, region = code.lower().replace("_", "-").partition("-")
    if language in ("zh", "cn"):
        return "zh_TW" if region in ("tw", "hk", "hant") else "zh_CN"
    if (language, region) == ("pt", "br"):
        return "pt_BR"
    return (
        language if language.isalpha() and language != "en" and localedata.exists(language) else ""
    )
