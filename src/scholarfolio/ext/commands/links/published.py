"""The outside addresses in a built site. Only what a reader is shown can so be asked for."""

import ctypes
import re
from collections.abc import Iterator, Set
from contextlib import closing
from dataclasses import replace
from functools import lru_cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pypdfium2
import pypdfium2.raw as pdfium

from scholarfolio.content.reading.site_files.addresses import opening_tags
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.files.copied_files import authors_file
from scholarfolio.ext.markdown.audience.invisible_html import visible_html
from scholarfolio.model.html_syntax import COMMENT, TAG, hides, whole_element
from scholarfolio.storage.archives import unpack

_TOKEN = re.compile(
    f"{COMMENT}|{whole_element('script|style|textarea|template')}|{TAG}", re.DOTALL | re.I
)
_START_TAG = re.compile(TAG)
_WEB = re.compile(r"(?:https?:)?//.", re.I)
_MATTERS = re.compile(r"//|&#|(?<!aria-)hidden|none", re.I)
#: Every page has this empty element. See page.html.
_IN_FRAME = "<header hidden></header>"


def published_addresses(first: Edition) -> dict[str, list[str]]:
    """List the pages and documents that have each outside address, by their path in the output."""
    out, site = Path(first.app.outdir), first.site
    paths = [*sorted(out.rglob("*.htm*")), *(out / path for path in _documents(first))]
    found: dict[str, list[str]] = {}
    for path in filter(Path.is_file, paths):
        read = {".pdf": _in_pdf, ".docx": _in_word, ".html": _in_page, ".htm": _in_page}
        for address in dict.fromkeys(read[path.suffix](path) if path.suffix in read else ()):
            if _WEB.match(address):
                scheme, _, rest = address.partition("//")
                address = f"{scheme.lower() or 'https:'}//{rest}"
                found.setdefault(address, []).append(path.relative_to(out).as_posix())
    built = {path.relative_to(out).as_posix() for path in out.rglob("*")}
    # Nobody typed these, so nobody could mend them.
    counts = {
        f"https://openalex.org/{p.citations.work}" for p in site.catalog.papers if p.citations
    }
    return {
        address: paths
        for address, paths in found.items()
        if address not in counts
        and not (site.edit_base and address.startswith(site.edit_base))
        and not _is_built(address, site.urls.base, built)
    }


def _is_built(address: str, base: str, built: Set[str]) -> bool:
    """Tell whether an address is one of this build's files, which the host may not have yet."""
    if not (base and f"{address}/".startswith(base)):
        return False
    name = unquote(re.split("[?#]", address[len(base) :])[0]).strip("/")
    return not built.isdisjoint([name or "index.html", f"{name}.html"])


def _documents(first: Edition) -> Iterator[str]:
    """Yield the paths of the documents that the build makes, and not those of an author's files."""
    for code in (first.languages.current, *first.languages.later):
        languages = replace(first.languages, current=code)
        for download in first.site.downloads.values():
            for path in map(download.path, {"pdf", "docx"} & {*download.forms}):
                if not authors_file(first.root, path, languages):
                    yield languages.folder() + path


def _in_page(path: Path) -> list[str]:
    html = path.read_text("utf-8", "replace").replace(_IN_FRAME, "", 1)
    tags = _tags(html)
    if any(is_hiding for is_hiding, _ in tags):
        tags = _tags(visible_html(html))
    return [address for _, addresses in tags for address in addresses]


def _tags(html: str) -> list[tuple[bool, tuple[str, ...]]]:
    starts = (_START_TAG.match(html, token.start()) for token in _TOKEN.finditer(html))
    return [_read_tag(tag[0]) for tag in starts if tag and _MATTERS.search(tag[0])]


@lru_cache(4096)
def _read_tag(text: str) -> tuple[bool, tuple[str, ...]]:
    """Return whether a tag hides its element, and the addresses that it links to or loads."""
    if not (tags := opening_tags(text)):
        return False, ()
    name, values = tags[0].name, {key: value or "" for key, value in tags[0].attributes.items()}
    found = [values.get(key, "") for key in ("src", "poster", "data", "xlink:href")]
    if name not in ("link", "base") or values.get("rel") == "stylesheet":
        found.append(values.get("href", ""))
    found += re.findall(r"(?:^|,)\s*(\S*[^\s,])", values.get("srcset", ""))
    found += re.findall(r"""url\(\s*["']?([^"')]+)""", values.get("style", ""))
    return hides(tags[0].attributes), tuple(re.sub(r"[\t\n\r]", "", a).strip() for a in found if a)


def _in_word(path: Path) -> Iterator[str]:
    for name, data in unpack(path.read_bytes()).items():
        if name.endswith(".rels"):
            yield from map(unescape, re.findall(r'\bTarget="([^"]+)"', data.decode()))


def _in_pdf(path: Path) -> Iterator[str]:
    with closing(pypdfium2.PdfDocument(path)) as document:
        for page in document:
            place, link = ctypes.c_int(0), pdfium.FPDF_LINK()
            while pdfium.FPDFLink_Enumerate(page, place, link):
                action = pdfium.FPDFLink_GetAction(link)
                if size := action and pdfium.FPDFAction_GetURIPath(document, action, None, 0):
                    buffer = ctypes.create_string_buffer(size)
                    pdfium.FPDFAction_GetURIPath(document, action, buffer, size)
                    yield buffer.value.decode(errors="replace")
