"""Writing the files of a ``NewSite``, with every link leading to its new place."""

import html
import re
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from babel import localedata

from scholarfolio.bibliography.bibtex_out import format_entry
from scholarfolio.content.reading.hidden_sources import may_hide_text
from scholarfolio.importers.common.addresses import OldRedirects, OldUrls
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewPaper, NewSite, Part
from scholarfolio.importers.common.profiles import Handle
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.site import Fate, OldSite
from scholarfolio.model.slugs import slugify
from scholarfolio.outputs.cleaning.edits import CannotClean, Content
from scholarfolio.outputs.cleaning.media import media_edits
from scholarfolio.starter.markdown import as_yaml, page_file
from scholarfolio.starter.site import conf_py, files_without_pages
from scholarfolio.starter.templates import as_code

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
        self.others = [SiteWriter(translation) for translation in new.translations]
        for other in self.others:
            other.others = self.others

    def files(self) -> dict[str, bytes]:
        new = self.new
        entries = "\n".join(map(self._publication, new.publications)).encode()
        bib = b"\n".join(filter(None, [new.bibliography, entries]))
        files = files_without_pages(new.title, lab=new.is_lab, bib=bib or None)
        files |= {f"{page.name}.md": self.page(page, inherited={}) for page in new.pages.values()}
        for other in self.others:
            files |= self._translated(other)
        for other in self.others:
            self.urls.linked |= other.urls.linked
        if new.cited:
            files["cited.bib"] = "\n".join(new.cited.values()).encode()
        footer = (self.urls.rewrite(part.text, part.origin, "index") for part in new.footer)
        footer_line = " · ".join(dict.fromkeys(footer))
        self._copy_files(files)
        files["conf.py"] = self._conf(footer_line).encode()
        return files

    def _translated(self, other: "SiteWriter") -> dict[str, bytes]:
        """Write another language's pages. Its files and old addresses join the site's."""
        new, files = other.new, {}
        for name, urls in other.redirects.of_page.items():
            other.redirects.of_page[name] = [f"/{new.code}{url}" for url in urls]
        for name, file in new.own_pages.items():
            files[file] = other.page(new.pages[name], inherited=self._fronts.get(name, {}))
        for url, target in other.redirects.others.items():
            self.redirects.others.setdefault(f"/{new.code}{url}", target.partition("#")[0])
        return files

    def counts(self) -> dict[str, int]:
        """Count what came over, by the report's name for it."""
        new, redirects = self.new, self.redirects
        entries = Counter(_COUNTED.get(entry.kind, "CV entries") for entry in new.entries)
        pages = [name for name, page in new.pages.items() if "name" not in page.front]
        counts = {
            "People": len(new.pages) - len(pages),
            "Publications": len(new.keys) + len(new.publications),
            **{kind: entries[kind] for kind in (*_COUNTED.values(), "CV entries")},
            "Projects": sum(name.startswith("projects/") for name in pages),
            "Posts": sum(name.startswith("posts/") for name in pages),
            "Other pages": sum(not name.startswith(("projects/", "posts/")) for name in pages),
            "Translated pages": sum(len(each.own_pages) for each in new.translations),
            "Images and files": len(self._copied),
            "Redirects": len(redirects.others) + sum(map(len, redirects.of_page.values())),
        }
        return {kind: count for kind, count in counts.items() if count}

    def _publication(self, paper: NewPaper) -> str:
        fields = dict(paper.fields)
        for name, target in paper.links.items():
            link = self.urls.value(target, paper.origin).removeprefix("/")
            fields[name] = link.replace("{", "%7B").replace("}", "%7D")
        return format_entry(paper.type, paper.key, fields) + "\n"

    def page(self, page: NewPage, inherited: dict[str, Any]) -> bytes:
        """Write a page, without the front matter that it inherits from its original."""
        self._fronts[page.name] = self._front_matter(page)
        front = {k: v for k, v in self._fronts[page.name].items() if v != inherited.get(k)}
        text = "\n\n".join(self._part(part, page) for part in page.parts)
        heading = f"# {page.title}" if page.title else ""
        body = _with_anchors(text, page) if text else ""
        return page_file(heading, body, front=as_yaml(front) if front else "")

    def _front_matter(self, page: NewPage) -> dict[str, Any]:
        front = dict(page.front)
        for key in ("photo", "image"):
            if front.get(key):
                path = self.urls.image(front[key], page.origin)
                front[key] = path if "/" in page.name else path.removeprefix("/")
        # "ada [at] example.org" would make a dead link.
        if front.get("email") and not re.fullmatch(r"[^\s@]+@[\w-]+(\.[\w-]+)+", front["email"]):
            page.write(self.new.captioned("Email", myst.escape(front.pop("email"))))
        if links := front.get("links"):
            links = {
                label: str(to) if isinstance(to, Handle) else self.urls.value(to, page.origin)
                for label, to in links.items()
            }
            front["links"] = {label: target for label, target in links.items() if target}
        front["redirect_from"] = self.redirects.of_page[page.name]
        return {key: value for key, value in front.items() if value not in ("", None, [], {})}

    def _part(self, part: Part, page: NewPage) -> str:
        # An entry that only a translation had links to that language's pages and files.
        urls = next((w.urls for w in self.others if part.origin.path in w.new.sources), self.urls)
        rewritten = partial(urls.rewrite, origin=part.origin, page=page.name)
        if not isinstance(part, NewEntry):
            return rewritten(part.text)
        options = {}
        for name, value in part.options.items():
            is_address = part.field_of(name).type == "link"
            options[name] = urls.value(value, part.origin) if is_address else rewritten(value)
        title, body = rewritten(part.title), rewritten(part.body)
        return replace(part, title=title, options=options, body=body).markdown()

    def _copy_files(self, files: dict[str, bytes]) -> None:
        old, linked = self.new.old, self.urls.linked
        for path, source in sorted((self.new.files | linked).items()):
            is_taken = any(str(each) in files for each in (path, *PurePosixPath(path).parents))
            is_spare = path not in linked and path not in self.new.wanted
            if samples.is_sample_file(source) and is_spare:
                old.note(source, Fate.DEMO, "a sample file that nothing links to")
            elif is_taken or _NOT_COPIED.fullmatch(path):
                old.note(source, Fate.LOST, "the new site has its own use for a file of this name")
            elif is_spare and (cause := _refusal(old, source)):
                old.note(source, Fate.LOST, f"nothing links to this file, and {cause}")
            else:
                files[path] = old.data(source)
                self._copied.append(path)

    def _conf(self, footer: str) -> str:
        """Write conf.py with the old site's settings, files and addresses."""
        new = self.new
        settings = _language_settings(new) | {
            "html_baseurl": f"{new.address}/" if new.address else "",
            "copyright": new.copyright,
            "scholarfolio_footer": footer,
            "html_logo": new.logo,
            "html_favicon": new.favicon,
        }
        cited = ['bibtex_bibfiles = ["cited.bib"]  # cited here, but by other people']
        conf = conf_py(new.title, cited if new.cited else (), **settings)
        if kept := self._kept_paths():
            conf += "\n# Published at the addresses that they had.\n"
            conf += f"scholarfolio_files = {as_code(kept)}\n"
        if new.missing:
            remark = "Linked to, but not in the old site's folder. Add each, and delete its line."
            lines = "".join(f"    {as_code(path)},\n" for path in sorted(new.missing))
            conf += f"\n# {remark}\nscholarfolio_missing_files = [\n{lines}]\n"
        if moved := self.redirects.others:
            remark = "Addresses on the old site, and where they lead now."
            lines = "".join(f"    {as_code(url)}: {as_code(to)},\n" for url, to in moved.items())
            conf += f"\n# {remark}\nscholarfolio_redirects = {{\n{lines}}}\n"
        return conf

    def _kept_paths(self) -> list[str]:
        """List the files that keep their address: whole folders, unless these also hold pages."""
        with_pages = {name.partition("/")[0] for name in self.new.pages}
        tops = {path: path.partition("/")[0] for path in self._copied if path in self.new.files}
        return sorted({path if top in with_pages else top for path, top in tops.items()})


def _refusal(old: OldSite, path: str) -> str:
    """Say why a build would not publish a picture, a video or a text file, or return ""."""
    suffix = PurePosixPath(path).suffix.lower()
    if suffix == ".txt" and may_hide_text(old.data(path).decode("utf-8-sig", "replace"), path):
        return "it has comments, which a site does not publish"
    try:
        with old.files[path].open("rb") as file:
            media_edits(Content(file), suffix)
    except CannotClean as cause:
        return str(cause)
    return ""


def _with_anchors(text: str, page: NewPage) -> str:
    """Put each of the old page's fragments before its heading, unless a heading has it anyway."""
    taken = {slugify(myst.plain(words)) for _, words in myst.headings(text)}
    taken |= {*page.original_headings.values()}
    for anchor, heading in page.anchors.items():
        place = re.search(rf"(?m)^## {re.escape(heading)}$" if heading else "", text)
        if place and anchor not in taken:
            mark = f'<div id="{html.escape(anchor)}"></div>'
            text = f"{text[: place.start()]}{mark}\n\n{text[place.start() :]}"

    def named(line: re.Match[str]) -> str:
        name = page.original_headings.get(line[1])
        return f"{line[0]} {{#{name}}}" if name else line[0]

    if page.original_headings:
        text = myst.outside_code(text, partial(re.sub, r"(?m)^## (.*)", named))
    return text


def _language_settings(new: NewSite) -> dict[str, object]:
    if not new.translations:
        return {"language": _language(new.language)}
    first = _language(new.language) or "en"
    titles = {each.code: each.title for each in new.translations if each.title != new.title}
    return {
        "scholarfolio_languages": [first, *(each.code for each in new.translations)],
        "scholarfolio_title": {first: new.title, **titles} if titles else {},
        "scholarfolio_labels": {each.code: each.labels for each in new.translations if each.labels},
    }


def _language(code: str) -> str:
    """Return our code for an old site's language, or "" for English or an unknown one."""
    language, _, region = code.lower().replace("_", "-").partition("-")
    if language in ("zh", "cn"):
        return "zh_TW" if region in ("tw", "hk", "hant") else "zh_CN"
    if (language, region) == ("pt", "br"):
        return "pt_BR"
    is_known = language.isalpha() and localedata.exists(language)
    return language if is_known and language != "en" else ""
