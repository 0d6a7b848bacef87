"""The form for an entry: news, an event, or a line of a CV."""

from collections.abc import Sequence
from posixpath import join

from scholarfolio.bibliography.duplicates import squeezed
from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.forms.paper import offer, read_papers
from scholarfolio.forms.picture import fetch_picture, without_pictures
from scholarfolio.forms.prose import as_prose
from scholarfolio.forms.request import Change, Request, already_there
from scholarfolio.model.entry import ENTRY_KINDS, EntryKind
from scholarfolio.model.person import Person
from scholarfolio.model.problems import either, quoted
from scholarfolio.page_edit.new_entry import check_options, plan_entry, with_default_date
from scholarfolio.page_edit.people import find_people
from scholarfolio.page_edit.placing import OwnPages
from scholarfolio.starter.entries import draft_from_text
from scholarfolio.starter.pages import site_labels


def add_entry(request: Request) -> Change:
    root, answers, mistakes = request.root, request.answers, request.answers.mistakes
    picture = fetch_picture(request, "picture", "text")  # first, since its address expires
    kind, title, catalog = _kind(request), answers.required("title"), request.read_catalog()
    options = {name: answers[name] for name in ("when", "at", "where", "with")}
    options = with_default_date(kind.directive, options, request.issue.day)
    check_options(language := site_labels(root).language, kind.directive, options, mistakes)
    people = find_people(answers["people"], catalog.people.values(), mistakes)
    if people and _would_join_anothers_cv(kind, people, catalog):
        advice = "name first the person whose CV it belongs in, or make it News"
        mistakes.add("people", f"{people[0].name} has no page, and so no CV; {advice}")
    change = Change(f"{kind.name}: {title}")
    options["papers"] = ", ".join(_paper_keys(request, catalog, change))

    owner = _owner(kind, people, catalog)
    options["people"] = ", ".join(person.id for person in people if person is not owner)
    pages = OwnPages(root, catalog, owner)
    image = picture and join(pages.folder, "images", kind.directive + picture.ending)
    options["image"] = f"/{image}" if image else ""
    draft = draft_from_text(kind.directive, title, options, language=language)
    draft.body = as_prose(without_pictures(answers["text"]))
    location, files = plan_entry(pages, draft)
    if not files:
        change.sentences.append(already_there(title, location.file))
        return change
    change.include(files)
    if picture and image:
        change.files[image] = picture.data
    holder = owner or next((person for person in people if person.is_researcher), None)
    when = f" ({options['when']})" if options["when"] else ""
    whose = f" It joins the CV of {holder.name}." if holder else " It names nobody, so is in no CV."
    what = f'{kind.name}: "{title}"{when}{", with its picture," * bool(picture)}'
    change.sentences.insert(0, f"{what} goes into {location.file}.{whose * bool(kind.cv_rank)}")
    return change


def _kind(request: Request) -> EntryKind:
    kinds = {n.casefold(): k for k in ENTRY_KINDS.values() for n in (k.name, k.directive)}
    typed = request.answers["kind"] or "news"
    if typed.casefold() not in kinds:
        names = either(kind.name for kind in ENTRY_KINDS.values())
        request.answers.mistakes.add("kind", f"{quoted(typed)} is no kind of entry; write {names}")
    return kinds.get(typed.casefold(), ENTRY_KINDS["news"])


def _paper_keys(request: Request, catalog: Catalog, change: Change) -> list[str]:
    """Find the papers that the entry is about, by key or title, and add those that are new."""
    public = [paper for paper in catalog.papers if not is_private(paper.location.file)]
    known = {squeezed(name): p.key for p in public for name in (p.title.plain, p.key)}
    known.pop("", None)
    keys, others = list[str](), []
    for line in request.answers["papers"].split("\n"):
        names = [line] if squeezed(line) in known else line.replace(",", " ").split()
        if names and all(squeezed(name) in known for name in names):
            keys += (known[squeezed(name)] for name in names)
        else:
            others.append(line)
    offered = offer(request, "papers", read_papers(request, "papers", "\n".join(others)), change)
    keys += (each.item.key for each in offered if not is_private(each.item.file))
    return list(dict.fromkeys(keys))


def _would_join_anothers_cv(kind: EntryKind, people: Sequence[Person], catalog: Catalog) -> bool:
    """Tell whether the entry of a member who has no page would become somebody else's."""
    is_own = kind.cv_rank and kind.people == "partners" and people[0].is_member
    return bool(is_own and not people[0].is_researcher and _owner(kind, people, catalog))


def _owner(kind: EntryKind, people: Sequence[Person], catalog: Catalog) -> Person | None:
    """Choose on whose pages the entry stands. None is for the pages of a whole lab."""
    first = next((person for person in people if person.is_researcher), None)
    if not (first and kind.cv_rank):
        return catalog.root_researcher
    owners = {catalog.owner_of(e.docname) for e in catalog.entries if e.kind == kind.directive}
    is_kept_by_lab = kind.people == "partners" and None in owners and first not in owners
    return None if is_kept_by_lab and not catalog.root_researcher else first
