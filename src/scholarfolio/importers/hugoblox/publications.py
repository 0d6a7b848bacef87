"""HugoBlox's papers: a page each, often with a cite.bib beside it.

The two often disagree. The page is what readers saw, so its title, authors, year and venue win,
unless only cite.bib has the paper as published. cite.bib adds the key, volume, pages and the rest.
A disagreement over authors, year or venue is reported.
"""

import re

from scholarfolio.bibliography.drafts import entry_type
from scholarfolio.bibliography.fields.names import read_names
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.importers.common import papers
from scholarfolio.importers.common.new_site import NewPaper
from scholarfolio.importers.hugoblox.site import Hugo
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify
from scholarfolio.sources.typed_reference import split_authors

#: Older sites give a type as a digit. Newer ones use CSL's names, where "article" is a preprint.
_TYPES = {
    "1": "inproceedings", "2": "article", "4": "techreport", "5": "book", "6": "incollection",
    "7": "phdthesis", "8": "patent",
    **dict.fromkeys(("article", "preprint", "manuscript", "3"), "misc"),
}  # fmt: skip
#: The keys under ``publication``, and the BibTeX field of each.
_PARTS = {"issue": "number", "short_name": "abbr"}
_PARTS |= {name: name for name in ("volume", "pages", "publisher")}
_PUBLISHED = ("article", "inproceedings", "incollection", "book")
_VENUE = (*papers.VENUE_FIELDS, "number")


def join_papers(site: Hugo, first: Hugo, found: list[NewPaper]) -> None:
    """Add a language's papers that the first lacks. Of a translated paper, keep the summary."""
    shown = {each.origin.shared_name: each for each in first.new.publications}
    twins = {paper.origin: shown.get(paper.origin.shared_name) for paper in found}
    if added := [paper for paper in found if not twins[paper.origin]]:
        papers.add_publications(first.new, [*first.new.publications, *added])
    translated = {}
    for paper in found:
        if twin := twins[paper.origin]:
            for name in ("title", "abstract"):
                if paper.fields.get(name, "") not in ("", twin.fields.get(name)):
                    message = f"the translated {name}; a paper is the same in every language"
                    paper.origin.fields.note(name, Fate.LOST, message)
            paper.key, paper.summary = twin.key, paper.summary or twin.summary
            translated[twin.key] = paper
    site.new.publications = [translated.get(p.key, p) for p in first.new.publications]
    site.new.titles = first.new.titles


def read_paper(site: Hugo, document: OldPage) -> NewPaper:
    """Read a paper. What its page showed wins, and its cite.bib adds the key and the rest."""
    fields = document.fields
    paper = NewPaper("", "", {}, document)
    title = myst.plain(site.title(document))
    if path := site.old.existing(f"{document.folder}/cite.bib") if document.stem == "index" else "":
        papers.take_entry(paper, title, papers.read_bibtex(site.old, path))
        site.new.files[f"{document.url.rstrip('/')}/cite.bib".lstrip("/")] = path
    if _letters(paper.fields.get("title", "")) != _letters(title):
        paper.fields["title"] = from_plain(title)
    _set_authors(site, paper)
    _set_venue(site, paper)
    papers.set_date(paper, fields.raw("date"))
    ids = fields.child("hugoblox").child("ids")
    papers.set_doi(paper, fields.text("doi") or ids.text("doi") or paper.fields.get("doi", ""))
    tags = [tag.strip(";, ") for tag in fields.texts("tags")]
    from_page = {
        "arxiv": ids.text("arxiv"),
        "abbr": from_plain(re.sub(r"^In:? ", "", site.markup.field(document, "publication_short"))),
        "abstract": "\n\n".join(map(from_plain, site.markup.paragraphs(document, "abstract"))),
        "keywords": from_plain(("; " if "," in "".join(tags) else ", ").join(tags)),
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


def _set_authors(site: Hugo, paper: NewPaper) -> None:
    fields = paper.origin.fields
    names = fields.texts("authors")
    if len(names) == 1 and "," in names[0]:  # all of them, typed as one
        names = split_authors(names[0])
    names = [site.markup.plain(site.name_of(name), paper.origin) for name in names]
    typed = paper.fields.get("author", "")
    cited = read_names(typed).people
    is_same = [slugify(name) for name in names] == [slugify(a.display) for a in cited]
    if papers.credits_editors(paper, names, "authors"):
        return
    if names and not is_same:
        papers.set_authors(paper, names, "title")
        families = [set(slugify(author.family).split("-")) for author in cited]
        shown = [slugify(name).split("-") for name in names]
        if cited and not (len(names) == len(cited) and all(map(set.issubset, families, shown))):
            message = f"cite.bib has the authors as {quoted(typed)}; the page's are used"
            fields.note("authors", Fate.DOUBT, message)
    elif not names and not cited:
        papers.set_authors(paper, [], "title")
    notes = fields.get("author_notes")
    marks, remarks = [], []
    for number, note in enumerate(notes if isinstance(notes, list) else (), 1):
        if roles := [role for role in ("equal", "corresponding") if role in str(note).lower()]:
            marks.append(f"{number}={','.join(roles)}")
        elif note and number <= len(names):
            remarks.append(f"{names[number - 1]}: {note}")
    extra = {"author+an": "; ".join(marks), "annotation": from_plain("; ".join(remarks))}
    paper.fields |= {name: value for name, value in extra.items() if value}


def _set_venue(site: Hugo, paper: NewPaper) -> None:
    fields = paper.origin.fields
    parts = fields.child("publication")
    typed = parts.text("name") or fields.text("publication")
    venue = re.sub(r"^In:? ", "", site.markup.plain(typed, paper.origin))
    named = "".join(fields.texts("publication_types")[:1])
    kind = declared = _TYPES.get(named) or entry_type(named, otherwise="")
    if not kind or (kind == "misc" and re.match(r"(In )?[*_]", typed)):
        kind = papers.guess_type(venue)  # "article" means preprint, but is often meant as journal
    if not _keeps_cited_venue(paper, venue, kind) and (venue or not paper.type):
        paper.type = kind
        papers.set_venue(paper, venue)
        paper.fields["category"] = "preprint" if declared == kind == "misc" else ""
    paper.fields |= {f: from_plain(v) for key, f in _PARTS.items() if (v := parts.text(key))}


def _keeps_cited_venue(paper: NewPaper, venue: str, kind: str) -> bool:
    """Tell whether cite.bib's venue stays: it does unless the page has a published one."""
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
        paper.fields.setdefault("note", from_plain(venue))  # such as "Under review"
        return True
    field = next(filter(paper.fields.get, _VENUE))
    name = plain_text(paper.fields[field])
    if _names_venue(venue, name):
        return True
    if field in ("journal", "booktitle") and papers.guess_type(venue) != "misc":
        message = f"cite.bib has it in {quoted(name)}; the page's {quoted(venue)} is used"
        paper.fields[field] = from_plain(venue)
    else:
        message = f"the page has it in {quoted(venue)}; cite.bib's {quoted(cited)} is used"
    paper.origin.fields.note("publication", Fate.DOUBT, message)
    return True


def _names_venue(typed: str, name: str) -> bool:
    """Tell whether a page's words are this venue with details, as in "Night Birds, 12(3)"."""
    words = r"\W+".join(re.findall(r"\w+", name.replace("&", "and")))
    pattern = rf"(?i)(?<!\w){words}(?! ?(?!vol\b)[^\W\d])"
    return re.search(pattern, typed.replace("&", "and")) is not None
