"""The citations that the old site showed, as BibTeX entries, with each paper once."""

import html
import re
from collections import Counter, defaultdict

from scholarfolio.bibliography.drafts import Draft, arxiv_fields, venue_field
from scholarfolio.bibliography.duplicates import Identity, is_same_work, supersedes
from scholarfolio.bibliography.identifiers import (
    DOI,
    doi_url,
    field_doi,
    read_identifier,
    read_pubmed_id,
)
from scholarfolio.bibliography.latex.writing import from_markup, from_plain
from scholarfolio.importers.common import papers
from scholarfolio.importers.common.entries import without_headings
from scholarfolio.importers.common.new_site import NewPaper
from scholarfolio.importers.jekyll.lab_template.content import Item, LabContent
from scholarfolio.importers.jekyll.lab_template.links import typed_link
from scholarfolio.importers.jekyll.lab_template.listings import Run
from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import is_remote
from scholarfolio.importers.old.data_files import as_text
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.html_syntax import without_tags
from scholarfolio.model.problems import quoted

#: The keys that are read, and those with which the template's script keeps its books.
_KNOWN = {"id", "title", "authors", "publisher", "date", "link", "type", "remove", "style"}
_KNOWN |= {"journal", "venue", "doi", "year", "url"}
_KNOWN |= {"plugin", "file", "orcid", "term", "gsid", "_plugin", "_input", "_cache"}
_EXTRAS = {"description", "image", "buttons", "extra-links", "tags", "repo"}
_TYPES = {"book": "book", "preprint": "misc", "conference": "inproceedings", "patent": "patent"}
_TYPES |= {"chapter": "incollection", "thesis": "phdthesis", "journal": "article"}
#: Crossref names the company behind bioRxiv and medRxiv in place of the server.
_RXIV_OWNERS = ("openRxiv", "Cold Spring Harbor Laboratory")


def add_citations(content: LabContent, runs: list[Run]) -> dict[Item, NewPaper]:
    """Add the citations that some list showed, and return the paper that each has become."""
    shown = dict.fromkeys(item for run in runs for item in run.items)
    listings = [each for run in runs for each in run.listings]
    in_full = {item for each in listings if each.style == "rich" for item in each.items}
    content.report_others(shown, content.citations)
    made = {}
    for item in shown:
        if item.title:
            made[item] = _read(content, item, in_full=item in in_full)
        else:
            item.leave_out(Fate.LOST, "which has no title; scholarfolio add finds it by its id")
    _report_other_keys(content, list(made), in_full)
    made = _join_doubles(made)
    papers.add_publications(content.site.new, list({id(p): p for p in made.values()}.values()))
    return made


def _read(content: LabContent, item: Item, *, in_full: bool) -> NewPaper:
    document, fields = item.page, item.page.fields
    venue, ids = (
        html.unescape(fields.raw("publisher", "journal", "venue")),
        _identifiers(fields.raw("id")),
    )
    ids = ids or _identifiers(fields.raw("doi"))
    is_rxiv = re.match(r"10\.(1101|64898)/\d", ids.get("doi", ""))
    if is_rxiv and venue in _RXIV_OWNERS:  # a DOI of medRxiv ends in eight digits
        venue = "medRxiv" if re.search(r"[./]\d{8}$", ids["doi"]) else "bioRxiv"
    # PubMed ends each title with a full stop.
    title = re.sub(r"(?<=\w\w\w)\.$|(?<=\))\.$", "", item.title) if "pmid" in ids else item.title
    typed = fields.raw("type").lower() or item.source.removesuffix("s")  # such as patents.yaml
    kind = _TYPES.get(typed) or _type_of(venue, ids.get("doi", ""))
    paper = NewPaper("", kind, {"title": from_markup(title), **ids}, document)
    if venue:
        paper.fields[venue_field(kind)] = from_markup(venue)
    names = fields.texts("authors")
    if not isinstance(fields.peek("authors"), list):
        names = [name for line in names for name in re.split(r",\s*(?:and )?| and ", line)]
    papers.set_authors(paper, [n for name in names if (n := _plain_name(name))], "title")
    papers.set_date(paper, fields.raw("date", "year"))
    link = fields.raw("link", "url")
    is_same = field_doi(link) and "doi.org" in link and ("doi" in ids or "eprint" in ids)
    if not is_same and link.lower() != "none":  # a shortDOI leads where the DOI does
        papers.add_link(paper, "Link", typed_link({}, "link", link)[1])
    if in_full:
        _add_extras(content, paper)
    return paper


def _plain_name(name: str) -> str:
    """Drop the emphasis with which a lab marks its own members."""
    name = html.unescape(without_tags(name)).replace("\\*", "*")
    return " ".join(re.sub(r"(\*\*|__)(.+?)\1", r"\2", name).split()).strip(", ")


def _identifiers(typed: str) -> dict[str, str]:
    if pubmed := read_pubmed_id(typed):
        return {pubmed.kind: str(pubmed).removeprefix("pmid:")}
    known = read_identifier(typed.removeprefix("url:"))
    if known and known.kind == "arxiv":
        return arxiv_fields(known.value)
    if known:
        return {"doi": doi if (doi := field_doi(typed)).lower() == known.value else known.value}
    return {"isbn": from_plain(typed[5:].strip())} if typed.lower().startswith("isbn:") else {}


def _type_of(venue: str, doi: str) -> str:
    guessed = papers.guess_type(venue)
    is_in_book = re.search(r"/(b?978-?\d[\d-]+)[_.-]\w", doi.lower())
    return "incollection" if is_in_book and guessed == "article" else guessed


def _add_extras(content: LabContent, paper: NewPaper) -> None:
    """Add what only the template's full form of a citation shows."""
    document, fields, markup = paper.origin, paper.origin.fields, content.site.markup
    for button in fields.each("buttons", "extra-links"):
        usual, target = typed_link(content.types, button.raw("type"), button.raw("link"))
        label = button.raw("text") or {"Source": "Code"}.get(usual, usual) or "Link"
        is_doi = re.fullmatch(DOI, typed := button.raw("link").removeprefix("doi:"))
        papers.add_link(paper, label, doi_url(typed) if is_doi else target)
    if (repo := fields.raw("repo")) and "code" not in paper.links:
        papers.add_link(paper, "Code", typed_link({}, "github", repo)[1])
    tags = [tag.strip() for each in fields.texts("tags") for tag in each.split(",")]
    if tags := [tag for tag in tags if tag]:
        paper.fields["keywords"] = from_plain(", ".join(tags))
    if is_remote(picture := content.picture(fields.raw("image"), document)):
        message = f"the image {quoted(picture)} is on another host; save a copy to show it"
        fields.note("image", Fate.LOST, message)
    elif picture:
        paper.links["preview"] = picture
    if "description" in (content.source_of("citation.html") or "description"):
        text = markup.block(fields.text("description"), document)
        paper.summary = myst.join_blocks(without_headings(text), paper.summary)


def _report_other_keys(content: LabContent, items: list[Item], in_full: set[Item]) -> None:
    """Report once each key that has not come over, such as the owner's own remarks."""
    component = content.source_of("citation.html")
    holders = defaultdict(list)
    for item in items:
        read = _KNOWN | _EXTRAS if item in in_full else _KNOWN
        for key, value in item.page.fields.values.items():
            if key not in read and as_text(value).lower() not in ("", "true", "false"):
                holders[key].append(item)
    for key, found in holders.items():
        is_shown = key not in _EXTRAS and re.search(rf"citation\.{re.escape(key)}\b", component)
        message = f"the key {quoted(key)}, which {len(found)} of the citations have"
        found[0].page.fields.note(key, Fate.LOST if is_shown else Fate.HIDDEN, message)


def _join_doubles(made: dict[Item, NewPaper]) -> dict[Item, NewPaper]:
    """Keep one entry of a paper that several services gave, or that was also a preprint."""
    identities = {item: Draft(paper.type, paper.fields).identity for item, paper in made.items()}
    kept: dict[object, list[Item]] = defaultdict(list)  # by title, and by each id
    joined = dict(made)
    for item in sorted(made, key=lambda each: _rank(identities[each])):
        ours = identities[item]
        keys = [ours.title, *ours.ids]
        others = (other for key in keys for other in kept[key])
        if main := next((o for o in others if is_same_work(identities[o], ours)), None):
            _merge(made[main], made[item], supersedes(identities[main].paper, ours.paper))
            joined[item] = made[main]
        for key in () if main else keys:
            kept[key].append(item)
    return joined


def _rank(identity: Identity) -> tuple[bool, bool, bool]:
    paper = identity.paper
    return paper.type == "preprint", not paper.authors, not paper.doi


def _merge(main: NewPaper, other: NewPaper, is_preprint: bool) -> None:
    if is_preprint and "doi" in other.fields:
        papers.add_labelled_link(main, "Preprint", doi_url(other.fields["doi"]))
    shared = ("eprint", "archiveprefix", "keywords", "additional_info")
    for name in shared if is_preprint else (*shared, "doi", "pmid", "pmcid"):
        if name in other.fields:
            main.fields.setdefault(name, other.fields[name])
    for name, target in other.links.items():
        if name != "url" or not (is_preprint or "pmid" in other.fields):
            main.links.setdefault(name, target)
        elif is_preprint and "eprint" not in other.fields and not _has_preprint(main):
            papers.add_labelled_link(main, "Preprint", target)
    if other.summary not in main.summary:
        main.summary = myst.join_blocks(main.summary, other.summary)
    what = "the preprint of" if is_preprint else "the same paper as"
    title, line = quoted(other.origin.fields.raw("title"), 50), main.origin.fields.line()
    other.origin.fields.note("", Fate.DOUBT, f"{title} is {what} line {line}; both are one entry")


def _has_preprint(paper: NewPaper) -> bool:
    return "{Preprint}" in paper.fields.get("additional_info", "")


def write_list(run: Run, made: dict[Item, NewPaper]) -> str:
    """Write a list of papers: whole, or by type or tag if that chooses the same, or else by key."""
    keys = list(dict.fromkeys(made[item].key for item in run.items if item in made))
    if not keys:
        return ""
    is_chosen = all(each.is_chosen for each in run.listings)
    is_rich = any(each.style == "rich" for each in run.listings)
    options = {"papers": ", ".join(keys), "layout": "" if is_rich or not is_chosen else "compact"}
    if not is_chosen:
        everything = {p.key: Draft(p.type, p.fields).paper for p in made.values()}
        types = Counter(everything[key].type for key in keys)
        # A member's page lists their papers by itself, and the main list may lack a few.
        is_nearly_all = run.heading.lower() in ("", "all") and len(keys) > 0.8 * len(everything)
        if len(keys) == len(everything) or is_nearly_all or "name" in run.page.front:
            options = {}
        elif sum(paper.type in types for paper in everything.values()) == len(keys):
            options = {"type": ", ".join(types)}
        else:
            has_years = len(keys) > 5 and len({everything[key].year for key in keys}) > 1
            options |= {"sort": "date", "group-by": "year" if has_years else "none"}
            message = f"the list under {quoted(run.label)} names its papers; add new ones to it"
            run.page.origin.note(Fate.DOUBT, message, run.listings[0].condition)
    return myst.directive("publications", options=options)
