"""BibTeX entries for papers that the old site kept as pages."""

import re

from scholarfolio.bibliography.drafts import date_fields, venue_field
from scholarfolio.bibliography.fields.name_writing import join_names, name_as_typed
from scholarfolio.bibliography.fields.names import read_names
from scholarfolio.bibliography.fields.venues import TYPE_OF_ENTRY
from scholarfolio.bibliography.identifiers import (
    NAMED_ARXIV,
    doi_url,
    field_doi,
    resolved_doi,
)
from scholarfolio.bibliography.keys import SMALL_WORDS, new_key, slug_for
from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.bibliography.latex.reading import plain_text
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.bibliography.library import paper_of
from scholarfolio.bibliography.syntax.entries import RawEntry, split_entries
from scholarfolio.content.reading.when import read_when
from scholarfolio.importers.common.entries import without_headings
from scholarfolio.importers.common.new_site import NewPaper, NewSite
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import is_remote
from scholarfolio.importers.old.site import Fate, OldSite
from scholarfolio.model.problems import quoted
from scholarfolio.model.slugs import slugify

_LINK_FIELDS = {
    "pdf": r".*\bpdf\b.*|(download|access|read|view|full)( the)? (paper|text)( here)?|paper",
    "code": r"(source )?code|github|software",
    "data": r"data(set)?",
    "slides": r"(download )?slides( here)?",
    "poster": r"poster",
    "video": r"video|talk|recording",
    "website": r"project( page| website)?|website|site|demo",
    "supp": r"supp.*|(online )?appendix",
    "blog": r"blog( post)?",
    "url": r"source|url|link|preprint|publisher|arxiv|doi",
}
#: What ends a list of names that are editors.
_EDITOR = re.compile(r"(,? *\((?i:eds?|editors?|hrsg|hg|dir)\.?\)|, eds?|, editors?)\.?$")
#: The fields that can name a paper's venue, best first.
VENUE_FIELDS = ("journal", "booktitle", "howpublished", "school", "institution", "type")
#: The order in which an entry's fields are written. All others follow.
_FIRST = (
    "title",
    "author",
    "author+an",
    "editor",
    *VENUE_FIELDS,
    "volume",
    "number",
    "pages",
    "year",
    "month",
)


def read_bibtex(old: OldSite, path: str, text: str | None = None, line: int = 1) -> list[RawEntry]:
    """Read the entries in a file, or in the ``text`` that starts on this line of it."""
    entries, problems = split_entries((old.text(path) or "") if text is None else text, path)
    for problem in problems:
        old.note(path, Fate.DOUBT, problem.message, line - 1 + problem.location.line)
    return entries


def take_entry(paper: NewPaper, title: str, entries: list[RawEntry]) -> bool:
    """Copy the entry with this title, and tell whether there was one.

    A page that began as a copy may hold another paper's entry.
    """

    def likeness(entry: RawEntry) -> float:
        ours, theirs = (set(slugify(t).split("-")) - SMALL_WORDS for t in (title, title_of(entry)))
        return len(ours & theirs) / max(1, min(len(ours), len(theirs)))

    def title_of(entry: RawEntry) -> str:
        return plain_text(entry.fields.get("title", "")) or title

    if not (entry := max(entries, key=likeness, default=None)):
        return False
    if likeness(entry) < 0.5:
        # In the same year, it may be the same paper in another language.
        year = entry.fields.get("year") or entry.fields.get("date", "")[:4]
        may_be_it = bool(year) and year in paper.origin.fields.raw("date")
        verdict = "its other details are used" if may_be_it else "only the page is used"
        message = f"its BibTeX has the title {quoted(title_of(entry))}; {verdict}"
        paper.origin.fields.note("title", Fate.DOUBT, message)
        if not may_be_it:
            return False
    paper.key, paper.type = entry.key, entry.type
    paper.fields = {name: value for name, value in entry.fields.items() if value.strip()}
    return True


def report_script_input(old: OldSite, path: str) -> None:
    """Report a .bib from which a script once made the pages, and which need not match them."""
    old.note(path, Fate.HIDDEN, "a script's input; scholarfolio add FILE adds its other papers")


def guess_type(venue: str) -> str:
    patterns = {
        "misc": r"(?i:rxiv|preprint|ssrn|working paper|under review|submitted)|^$",
        "mastersthesis": r"(?i:master.*thesis)",
        "phdthesis": r"(?i:thesis|dissertation)",
        "article": r"(?i:journal|transactions|letters|proceedings of the (national|royal|ieee$))",
        "inproceedings": r"(?i:proceedings|conference|workshop|symposium|meeting|congress)"
        r"|[A-Z]\w*[A-Z]\w* ?(['’]\d\d|(19|20)\d\d)\b"
        r"|\b(NeurIPS|ICML|ICLR|CVPR|ICCV|ECCV|N?A?ACL|EMNLP|AAAI|IJCAI|CHI|KDD|SIG[A-Z]+)\b",
    }
    return next((kind for kind, words in patterns.items() if re.search(words, venue)), "article")


def credits_editors(paper: NewPaper, names: list[str], key: str) -> bool:
    """Tell whether a page's authors are there for what its BibTeX calls editors or translators.

    The BibTeX's names then stand. Other names are reported at the line of ``key``.
    """

    words = {name: set(slugify(name).split("-")) for name in names}

    def named_in(*roles: str) -> list[str]:
        people = (p for role in roles for p in read_names(paper.fields.get(role, "")).people)
        families = [set(slugify(person.family).split("-")) for person in people]
        return [n for n in names if any(f <= words[n] for f in families)]

    is_whole_book = TYPE_OF_ENTRY.get(paper.type) == "book"
    if paper.fields.get("author"):
        everyone = named_in("author", "translator", *(["editor"] if is_whole_book else []))
        return everyone == names != named_in("author")
    if not (is_whole_book and paper.fields.get("editor")):
        return False
    if others := [name for name in names if name not in named_in("editor", "translator")]:
        message = (
            f"its BibTeX has only editors, which are used, and lacks {quoted(', '.join(others))}"
        )
        paper.origin.fields.note(key, Fate.DOUBT, message)
    return True


def set_authors(paper: NewPaper, names: list[str], key: str) -> None:
    """Set the names that a page shows. If there are none, report that at the line of ``key``."""
    editors = [_EDITOR.sub("", name) for name in names]
    if names and _EDITOR.search(names[-1]) and not paper.fields.get("author"):
        paper.fields.setdefault("editor", join_names(map(name_as_typed, editors)))
        return
    paper.fields["author"] = join_names(map(name_as_typed, names))
    if not names:
        message = "found no authors; add them to this paper in refs.bib"
        paper.origin.fields.note(key, Fate.DOUBT, message)


def set_venue(paper: NewPaper, venue: str) -> None:
    paper.fields[venue_field(paper.type)] = from_plain(venue)


def set_date(paper: NewPaper, typed: str) -> None:
    """Set the year and month. The templates' scripts write 1 January for a bare year."""
    start = read_when(typed)[0].start
    typed = start.iso if start else typed
    if not (found := re.match(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", typed)):
        if typed:
            paper.origin.fields.note("date", Fate.LOST, f"{quoted(typed)} is not a date")
        return
    fields = paper.fields
    if (year := fields.get("year") or fields.get("date", "")[:4]) not in ("", found[1]):
        message = f"the page says {found[1]} and its BibTeX says {year}; the page's year is used"
        paper.origin.fields.note("date", Fate.DOUBT, message)
        fields.pop("month", "")
        fields.pop("date", "")
    fields["year"] = found[1]
    if (month := date_fields(found.groups()).get("month")) and typed[5:10] != "01-01":
        fields.setdefault("month", month)


def set_doi(paper: NewPaper, typed: str) -> None:
    if doi := field_doi(typed.replace("\\_", "_")):
        paper.fields["doi"] = doi
    elif typed:
        paper.origin.fields.note("doi", Fate.LOST, f"{quoted(typed)} is not a DOI")


def add_link(paper: NewPaper, label: str, target: str) -> None:
    """Put a link into the field that its label means, or else keep it under that label."""
    target = target.strip().replace("\\_", "_")
    if not target or target in paper.links.values():
        return
    arxiv = NAMED_ARXIV.search(target) if re.match(r"https?://arxiv\.org/", target) else None
    for name, id in (("doi", resolved_doi(target)), ("arxiv", arxiv[1] if arxiv else "")):
        if id and re.fullmatch(rf"(?i){re.escape(id)}(v\d+)?", paper.fields.setdefault(name, id)):
            return
    named = (name for name, words in _LINK_FIELDS.items() if re.fullmatch(words, label.lower()))
    field = next(named, "")
    if field == "pdf" and "pdf" not in f"{label} {target}".lower():
        field = "url"  # "Access paper here" often leads to the publisher's page
    if field and field not in paper.links and paper.fields.get(field, target) == target:
        paper.links[field] = target
    else:
        add_labelled_link(paper, label, target)


def add_labelled_link(paper: NewPaper, label: str, target: str) -> None:
    """Keep a link under its label: after the reference, or if it is a file, in the summary."""
    if is_remote(target) and not re.search(r"[{}\\]", target):
        links = [paper.fields.get("additional_info"), rf"\href{{{target}}}{{{escape(label)}}}"]
        paper.fields["additional_info"] = ", ".join(filter(None, links))
    else:
        paper.summary = f"{paper.summary}\n\n{myst.text_link(label, target)}".strip()


def add_text(paper: NewPaper, text: str, summary: str = "") -> None:
    """Put a page's links and abstract into the paper's entry, and the rest into its summary."""
    text, links = myst.split_links(text)
    for label, target in links:
        add_link(paper, label, target)
    abstract = re.search(
        r"(?ims)^(?:#+ abstract:?\n+|\*\*abstract\W*?\*\*:?\s*|abstract:\s*)(.+?)(?=\n\n|\Z)", text
    )
    if abstract and not paper.fields.get("abstract") and not myst.LINK.search(abstract[1]):
        paper.fields["abstract"] = from_plain(myst.plain(abstract[1]))
        text = text.replace(abstract[0], "").strip()
    said = slugify(myst.plain(summary))[:60]
    if said and any(slugify(t).startswith(said) for t in (paper.fields.get("abstract", ""), text)):
        summary = ""
    whole = myst.join_blocks(summary, without_headings(text), paper.summary)
    paper.summary = re.sub(r"\n{3,}", "\n\n", whole)


def add_publications(new: NewSite, papers: list[NewPaper]) -> None:
    """Give the site these papers, newest first, each under a key of its own."""
    taken: set[str] = set()
    # Of two papers that share a key, the one whose year is in the key keeps it.
    for paper in sorted(papers, key=lambda paper: paper.fields.get("year", "?") not in paper.key):
        if not re.fullmatch(r"[^\s,{}%#\\]+", paper.key) or slug_for(paper.key) in taken:
            typed, paper.key = paper.key, new_key(paper_of(paper.type, paper.fields), taken)
            if typed:
                message = f"another paper has the key {quoted(typed)}; this one is now {paper.key}"
                paper.origin.fields.note("title", Fate.DOUBT, message)
        taken.add(slug_for(paper.key))
        paper.fields = {k: paper.fields[k] for k in (*_FIRST, *paper.fields) if k in paper.fields}
        new.titles.add(slugify(paper.fields["title"]))
    new.publications = sorted(papers, key=lambda p: p.fields.get("year", ""), reverse=True)
    _separate_shared_dois(new.publications)


def _separate_shared_dois(papers: list[NewPaper]) -> None:
    """Leave each DOI to its first paper. Any other paper keeps it as a plain link."""
    first: dict[str, NewPaper] = {}
    for paper in papers:
        doi = paper_of(paper.type, paper.fields).doi
        if doi and (other := first.setdefault(doi.lower(), paper)) is not paper:
            message = f"{other.origin.path} has the same DOI; here it is only a link"
            paper.origin.fields.note("doi", Fate.DOUBT, message)
            paper.fields.pop("doi", "")
            if resolved_doi(paper.fields.get("url", "")):
                del paper.fields["url"]
            paper.links.setdefault("html", doi_url(doi))
