"""academicpages' papers: a page each, with no field for the authors."""

import html
import re
from urllib.parse import unquote

from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.importers.common import papers
from scholarfolio.importers.common.new_site import NewPaper
from scholarfolio.importers.jekyll.site import Jekyll, in_folder
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.html_syntax import without_tags
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify
from scholarfolio.sources.typed_reference import read_citation, read_numbers, split_authors

_CATEGORIES = {"books": "book", "manuscripts": "article", "conferences": "inproceedings"}
_STOCK_LINES = re.compile(
    r"(?m)^(?:Recommended citation: (.*)|Use \[Google Scholar\].* for full citation)$"
)
_REMARK = re.compile(
    r"(?i)[^.(\[]*\b(?:award|prize|best|distinguished|outstanding|oral|spotlight|highlight|mention"
    r"|accept\w+|to appear|in press|forthcoming|under review|equal\w*|corresponding)\b.*"
)


def read_paper(site: Jekyll, document: OldPage) -> NewPaper:
    fields = document.fields
    title, venue = myst.plain(site.title(document)), site.markup.field(document, "venue")
    category = fields.raw("category")
    kind = _CATEGORIES.get(category) or papers.guess_type(venue)
    paper = NewPaper("", kind, {}, document)
    has_bibtex = _take_bibtex(site, paper, title)
    citation = read_citation(_as_shown(fields.text("citation")), title)
    if not has_bibtex:
        papers.set_venue(paper, venue)
        paper.fields |= read_numbers(citation.rest, venue)
    if category and category not in _CATEGORIES:
        heading = site.config.fields.child("publication_category").child(category).raw("title")
        paper.fields["category"] = from_plain(heading or category)
    paper.fields.setdefault("title", from_plain(title))
    if not paper.fields.get("author"):
        _set_authors(site, paper, citation.authors, citation.doubt)
    papers.set_date(paper, site.date(document))
    for key, label in (("paperurl", "Paper"), ("slidesurl", "Slides"), ("link", "Link")):
        papers.add_link(paper, label, fields.text(key))
    for key in ("code", "github", "codeurl", "posterurl", "videourl", "pdf", "project", "website"):
        papers.add_link(paper, key.removesuffix("url"), fields.text(key))
    papers.set_doi(paper, fields.text("doi"))
    if teaser := fields.child("header").text("teaser"):
        paper.links["preview"] = in_folder("images", teaser)
    if abstract := site.markup.field(document, "abstract"):
        paper.fields["abstract"] = from_plain(abstract)
    _report_remarks(paper, citation.rest)
    document.body = _STOCK_LINES.sub(lambda line: _unless_repeated(line, title), document.body)
    excerpt = site.markup.block(fields.text("excerpt"), document)
    papers.add_text(paper, site.markup.body(document, title), excerpt)
    return paper


def _unless_repeated(line: re.Match[str], title: str) -> str:
    words = slugify(title).split("-")[:3]
    is_stock = not line[1] or all(word in _words(_as_shown(line[1])) for word in words)
    return "" if is_stock else line[0]


def _report_remarks(paper: NewPaper, rest: str) -> None:
    """Report an award or an acceptance rate that ends a citation and is in no field."""
    known = _words(" ".join([*paper.fields.values(), *paper.links.values()]))
    if (remark := _REMARK.search(rest)) and not _words(remark[0]) <= known:
        message = f"the citation also says {quoted(remark[0])}; add it as award or note in refs.bib"
        paper.origin.fields.note("citation", Fate.LOST, message)


def _words(text: str) -> set[str]:
    return {piece for word in text.split() for piece in slugify(word).split("-")}


def _as_shown(citation: str) -> str:
    """Reduce a citation's HTML to the words that it showed. A lone ``*`` marks an author."""
    citation = re.sub(r"(?<=\w)<sup>[\d, ]+</sup>", "", citation)  # an affiliation's number
    # The template's script escapes the text twice.
    text = html.unescape(html.unescape(without_tags(citation)))
    return " ".join(re.sub(r"\*\*(\w[^*]*)\*\*", r"\1", text).replace("\\*", "*").split())


def _take_bibtex(site: Jekyll, paper: NewPaper, title: str) -> bool:
    """Copy the BibTeX that ``bibtexurl`` names or the page holds. Tell whether there was any."""
    document, address = paper.origin, paper.origin.fields.text("bibtexurl")
    path = site.old.existing(re.sub(r"^.*?/?(?=files/)|^/", "", unquote(address)))
    pasted = re.search(r"(?s)```\w*\s*(@\w+\s*\{.*?)```", document.body)
    if path:
        entries = papers.read_bibtex(site.old, path)
        site.new.files[path] = path
    else:
        text = pasted[1] if pasted else ""
        line = site.old.line_of(document.path, text)
        entries = papers.read_bibtex(site.old, document.path, text, line)
        if address:
            document.fields.note("bibtexurl", Fate.MISSING, address)
    entries = [e for e in entries if "Alice, Bob and Charlie" not in e.fields.get("author", "")]
    if not papers.take_entry(paper, title, entries):
        return False
    if pasted and len(entries) == 1:
        label = r"(?:^|\n)[#* ]*(?i:bibtex|citation|cite)\W*"
        document.body = re.sub(f"(?:{label})?{re.escape(pasted[0])}", "\n", document.body)
    return True


def _set_authors(site: Jekyll, paper: NewPaper, names: list[str], doubt: str) -> None:
    document = paper.origin
    if typed := site.markup.field(document, "authors", "author"):  # a field that many owners add
        names, doubt = split_authors(typed), ""
    if papers.credits_editors(paper, names, "citation"):
        return
    papers.set_authors(paper, names, "citation")
    family = slugify(site.new.pages["index"].front["name"].partition(",")[0]).split("-")
    if names and not any(set(family) & set(slugify(name).split("-")) for name in names):
        doubt = doubt or "you are not among them"
    if paper.fields.get("author") and doubt:
        message = f"read the authors as {quoted('; '.join(names), 120)}, but {doubt}"
        document.fields.note("citation", Fate.DOUBT, message)
