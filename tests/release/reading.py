"""Builds the site, and reads from the output what a visitor or a program can rely on."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path
from urllib.parse import unquote, urljoin
from xml.etree import ElementTree

from bs4 import BeautifulSoup
from pypdf import PdfReader

#: For each format's folder, the commit that released it. A folder has site/, recorded/ and names.toml.
FORMATS = {
    Path(__file__).parent / "format1": "82e52af",
    Path(__file__).parent / "format2": "dafdce0",
}
BASE_URL = "https://example.org/tides/"
JULY_2025 = "1751328000"
#: The second build has the standard CV, so that both layouts are held.
BUILDERS = {"html": [], "dirhtml": ["-D", "scholarfolio_cv_template="]}
EXPORTS = ("publications.json", "publications.bib", "resume.json")

#: Styles, scripts, pictures, caches and the search index, whose names may change.
_ASSET = re.compile(r"(\w+/)?_|\.(?!/)|pagefind/")
#: Ids that docutils and sphinx-design count up, and those of the theme's own parts.
_PASSING_ID = re.compile(r"id\d+$|sd-|sf-")
_CONTROLS = "form, button, select, nav, noscript, [role=status], .headerlink"
_UNSEEN = "script, style, svg, annotation, [hidden], [aria-hidden=true]"
_PAGE_FOOT = re.compile(r"^.* \d+ / \d+$", re.MULTILINE)


def build_site(site, folder, builder, source=None):
    """Build with sphinx-build -W, with the package in ``source`` if given. Returns the output."""
    shutil.copytree(site, folder / "site")
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GITHUB_", "READTHEDOCS", "SCHOLARFOLIO_"))
    }
    env["SOURCE_DATE_EPOCH"] = JULY_2025
    if source:
        env["PYTHONPATH"] = str(source)
    command = [sys.executable, "-m", "sphinx", "-qW", "-b", builder, *BUILDERS[builder]]
    subprocess.run([*command, folder / "site", folder / "out"], env=env, check=True)
    return folder / "out"


def published(out):
    """The path of each file that has a lasting address."""
    names = (path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file())
    return sorted(name for name in names if not _ASSET.match(name))


def read_page(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def redirect_of(page):
    """Where this page sends its visitors, if anywhere."""
    refresh = page.select_one("meta[http-equiv=refresh]")
    return refresh and refresh["content"].partition("url=")[2]


def addresses(out):
    """A line for each file, anchor, redirect, feed id and address in the sitemap."""
    found = set()
    for name in published(out):
        found.add(f"file {name}")
        if not name.endswith(".html"):
            continue
        page = read_page(out / name)
        if target := redirect_of(page):
            found.add(f"redirect {name} -> {_resolve(name, target)}")
        ids = (tag["id"] for tag in page.select("main [id]"))
        found.update(f"anchor {name}#{each}" for each in ids if not _PASSING_ID.match(each))
    for kind, name, tag in (("feed", "feed.xml", "id"), ("sitemap", "sitemap.xml", "loc")):
        elements = ElementTree.parse(out / name).iterfind(f".//{{*}}{tag}")
        found.update(f"{kind} {element.text}" for element in elements)
    return sorted(found)


def links(out):
    """A line for each place that a page's main content, or a PDF, links to."""
    found = set()
    for name in published(out):
        for target in (_resolve(name, each) for each in _targets(out / name)):
            path, _, anchor = target.partition("#")
            is_own = path == _resolve(name, "")
            if not (is_own or _ASSET.match(path) or _PASSING_ID.match(anchor)):
                found.add(f"{name} -> {target}")
    return sorted(found)


def _targets(path):
    if path.suffix == ".html":
        return [tag["href"] for tag in read_page(path).select("main a[href]")]
    if path.suffix == ".pdf":
        notes = (n.get_object() for page in PdfReader(path).pages for n in page.get("/Annots", []))
        return [note["/A"]["/URI"] for note in notes if "/URI" in note.get("/A", {})]
    return []


def _resolve(name, address):
    """From the site's root if it is in the site, and with a folder for its index.html."""
    whole = unquote(urljoin(BASE_URL + name, address)).removeprefix(BASE_URL)
    return re.sub(r"(^|/)index\.html(?=#|$)", r"\1", whole) or "./"


def text_of(path):
    """The text of a page's main content, a Word file, or a PDF without its running foot."""
    if path.suffix == ".docx":
        body = ElementTree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))
        for space in (*body.iterfind(".//{*}r/{*}tab"), *body.iterfind(".//{*}br")):
            space.text = " "
        lines = ("".join(each.itertext()).strip() for each in body.iterfind(".//{*}p"))
        return "".join(f"{line}\n" for line in lines if line)
    if path.suffix == ".pdf":
        text = _PAGE_FOOT.sub("", "\n".join(page.extract_text() for page in PdfReader(path).pages))
        return "".join(f"{line.strip()}\n" for line in text.splitlines() if line.strip())
    page = read_page(path)
    main = page.main or page.body  # an embedded page is its content alone
    for tag in main.select(f"{_CONTROLS}, {_UNSEEN}"):
        tag.extract()
    for formula in main.select("math"):
        formula.replace_with(" ".join(formula.get_text()))  # however its symbols are grouped
    text = " ".join(main.get_text(" ").split())
    return textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False) + "\n"


def scholar_tags(out):
    """A line for each of Google Scholar's tags."""
    return [
        f"{name} {tag['name']} = {tag['content']}"
        for name in published(out)
        if name.endswith(".html")
        for tag in read_page(out / name).select("meta[name^=citation_]")
    ]


#: The lists that are recorded for each builder, by the name of their file.
LISTS = {
    "html": {"addresses.txt": addresses, "links.txt": links, "scholar.txt": scholar_tags},
    "dirhtml": {"addresses.txt": addresses},
}
