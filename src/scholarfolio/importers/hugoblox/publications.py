"""HugoBlox's papers: a page each, often with a cite.bib beside it."""

import re

from scholarfolio.bibliography.bibtex_out import format_entry
from scholarfolio.bibliography.library import parse_library
from scholarfolio.importers.common import papers
from scholarfolio.importers.common.data_files import OldPage
from scholarfolio.importers.common.new_site import Publication
from scholarfolio.importers.common.old_site import Fate, quoted
from scholarfolio.importers.common.typed_reference import split_authors
from scholarfolio.importers.hugoblox.site import Hugo
from scholarfolio.importers.markup import myst
from scholarfolio.model.slugs import slugify

#: By CSL name, and by the digit that older sites use.
_TYPES = {
    **dict.fromkeys(("paper-conference", "1"), "inproceedings"),
    **dict.fromkeys(("article-journal", "2"), "article"),
    **dict.fromkeys(("article", "preprint", "manuscript", "3"), "misc"),
    **dict.fromkeys(("report", "4"), "techreport"),
    **dict.fromkeys(("book", "5"), "book"),
    **dict.fromkeys(("chapter", "6"), "incollection"),
    **dict.fromkeys(("thesis", "7"), "phdthesis"),
    **dict.fromkeys(("patent", "8"), "patent"),
    **{name: name for name in ("dataset", "software")},
}
_PARTS = {"issue": "number", "short_name": "abbr"} | {
    n: n for n in ("volume", "pages", "publisher")
}
_PUBLISHED = ("article", "inproceedings", "incollection", "book")
_VENUE = ("journal", "booktitle", "howpublished", "school", "institution", "type", "number")


def read_paper(site: Hugo, document: OldPage) -> Publication:
    """What the page showed wins. Its cite.bib adds the key, volume, pages and the like."""
    fields = document.fields
    paper = Publication("", "", {}, document, old_urls=site.old_urls(document))
    title = myst.plain(site.title(document))
    if path := site.old.first(f"{document.folder}/cite.bib") if document.stem == "index" else "":
        papers.take_entry(paper, title, papers.read_bibtex(site.old, path))
    if _letters(paper.fields.get("title", "")) != _letters(title):
        paper.fields["title"] = papers.latex(title)
    _set_authors(site, paper)
    _set_venue(site, paper)
    papers.set_date(paper, fields.raw("date"))
    ids = fields.child("hugoblox").child("ids")
    papers.set_doi(paper, fields.text("doi") or ids.text("doi") or paper.fields.get("doi", ""))
    tags = [tag.strip(";, ") for tag in fields.texts("tags")]
    from_page = {
        "arxiv": ids.text("arxiv"),
        "abbr": papers.latex(re.sub(r"^In:? ", "", site.plain(document, "publication_short"))),
        "abstract": papers.latex(site.plain(document, "abstract")),
        "keywords": papers.latex(("; " if "," in "".join(tags) else ", ").join(tags)),
        "selected": "true" if fields.flag("featured") or fields.flag("selected") else "",
    }
    paper.fields |= {name: value for name, value in from_page.items() if value}
    for label, target in site.links(document):
        papers.add_link(paper, label, target)
    if image := site.featured_image(document):
        paper.links["preview"] = image
    summary = site.markup.block(fields.text("summary", "abstract_short"), document)
    papers.add_text(paper, site.markup.body(document, title), summary)
    return paper


def _letters(text: str) -> str:
    return re.sub(r"\\[a-zA-Z]+|[\W_]", "", text).casefold()


def _set_authors(site: Hugo, paper: Publication) -> None:
    fields = paper.origin.fields
    names = fields.texts("authors")
    if len(names) == 1 and "," in names[0]:  # all of them, typed as one
        names = split_authors(names[0])
    names = [site.markup.plain(site.name_of(name), paper.origin) for name in names]
    typed = paper.fields.get("author", "")
    probe = format_entry("misc", "key", {"title": "Title", "author": typed, "year": "2000"})
    cited = (
        [a for p in parse_library({"cite.bib": probe}).papers for a in p.authors] if typed else []
    )
    if names and [slugify(name) for name in names] != [slugify(a.display) for a in cited]:
        paper.fields["author"] = papers.author_list(names)
        families = [set(slugify(author.family).split("-")) for author in cited]
        agree = len(names) == len(cited) and all(
            family <= set(slugify(name).split("-"))
            for family, name in zip(families, names, strict=True)
        )
        if cited and not agree:
            message = f"cite.bib has the authors as {quoted(typed)}; the page's are used"
            fields.note("authors", Fate.DOUBT, message)
    elif not names and not cited:
        fields.note("title", Fate.DOUBT, "found no authors; add them to this paper in refs.bib")
    notes = fields.get("author_notes")
    marks, remarks = [], []
    for number, note in enumerate(notes if isinstance(notes, list) else (), 1):
        roles = [role for role in ("equal", "corresponding") if role in str(note).lower()]
        if roles:
            marks.append(f"{number}={','.join(roles)}")
        elif note and number <= len(names):
            remarks.append(f"{names[number - 1]}: {note}")
    extra = {"author+an": "; ".join(marks), "annotation": papers.latex("; ".join(remarks))}
    paper.fields |= {name: value for name, value in extra.items() if value}


def _set_venue(site: Hugo, paper: Publication) -> None:
    fields = paper.origin.fields
    parts = fields.child("publication")
    typed = parts.text("name") or fields.text("publication")
    venue = re.sub(r"^In:? ", "", site.markup.plain(typed, paper.origin))
    kind = declared = _TYPES.get("".join(fields.texts("publication_types")[:1]), "")
    if not kind or (kind == "misc" and re.match(r"(In )?[*_]", typed)):
        kind = papers.guess_type(venue)  # "article" means preprint, but is often meant as journal
    if not _keeps_cited_venue(paper, venue, kind) and (venue or not paper.type):
        paper.type = kind
        papers.set_venue(paper, venue)
        paper.fields["category"] = "preprint" if declared == kind == "misc" else ""
    paper.fields |= {f: papers.latex(v) for key, f in _PARTS.items() if (v := parts.text(key))}


def _keeps_cited_venue(paper: Publication, venue: str, kind: str) -> bool:
    """It is usually the fuller one, but not if the paper has appeared since it was written."""
    if not (cited := ", ".join(filter(None, map(paper.fields.get, _VENUE)))):
        return False
    is_published = paper.type in _PUBLISHED and papers.guess_type(cited) != "misc"
    if venue and kind in _PUBLISHED and not is_published:
        message = f"cite.bib has it in {quoted(cited)}; the page's {quoted(venue)} is used"
        paper.origin.fields.note("publication", Fate.DOUBT, message)
        paper.fields = {name: value for name, value in paper.fields.items() if name not in _VENUE}
        return False
    if _letters(venue) in _letters(cited):
        return True
    if not is_published:
        paper.fields.setdefault("note", papers.latex(venue))  # such as "Under review"
    elif _letters(cited)[:20] not in _letters(venue):
        message = f"the page has it in {quoted(venue)}; cite.bib's {quoted(cited)} is used"
        paper.origin.fields.note("publication", Fate.DOUBT, message)
    return True
