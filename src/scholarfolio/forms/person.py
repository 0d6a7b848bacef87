"""The forms for a lab's members: joining, changing a profile, and leaving."""

from collections.abc import Iterator, Mapping, Sequence
from posixpath import dirname, join

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.content.reading.profiles import read_orcid
from scholarfolio.content.reading.tree import read_people
from scholarfolio.content.reading.when import read_when
from scholarfolio.forms.picture import fetch_picture, without_pictures
from scholarfolio.forms.prose import as_prose
from scholarfolio.forms.request import Change, Request
from scholarfolio.model.person import Person
from scholarfolio.model.problems import UserError, either, quoted
from scholarfolio.model.slugs import fold, slugify
from scholarfolio.page_edit.edits import PageEdit
from scholarfolio.page_edit.people import find_person, people_called, similar_name
from scholarfolio.starter.pages import free_person_id, site_labels
from scholarfolio.starter.researcher import profile

_MAX_NAME = 100


def add_person(request: Request) -> Change:
    answers, mistakes = request.answers, request.answers.mistakes
    photo = fetch_picture(request, "photo", "bio")
    name, people = answers.required("name"), read_people(request.root)[0]
    is_new = bool(name) and not people_called(name, people)
    known = find_person(name, people, "name", mistakes, "") if name and not is_new else None
    biography, orcid = as_prose(without_pictures(answers["bio"])), _orcid(request, known, people)
    if known and biography and not known.is_researcher:
        advice = f"ask the site's owner to move {known.location.file} to people/{known.id}/index.md"
        mistakes.add("bio", f"{known.name} has no page to show it on; leave it empty, or {advice}")
    id = known.id if known else _new_id(request, name) if is_new else ""
    groups = {slugify(person.group): person.group for person in people if person.group}
    group = groups.get(slugify(answers["group"]), answers["group"])
    if is_new or group:
        _require_listed_group(request, group)
    mistakes.raise_if_any()

    facts = {"role": answers["role"], "group": group, "photo": id + photo.ending if photo else ""}
    if known:
        is_respelt = slugify(name) == slugify(known.name) and fold(name) != fold(known.name)
        facts["name"] = name if is_respelt and known.name.isascii() and not name.isascii() else ""
        change, page = _changed(request, known, facts, orcid, biography), known.location.file
    else:
        change, page = Change(f"Add a member: {name}"), f"people/{id}/index.md"
        given = {**facts, "links": {"orcid": orcid} if orcid else ""}
        change.files[page] = profile(name, member=True, biography=biography, facts=given)
        change.sentences.append(f"{name} gets a page, {page}.")
        if similar := similar_name(name, people):
            change.sentences.append(f'If that is the site\'s "{similar}", write the name so.')
    if photo and change.files:
        change.files[join(dirname(page), facts["photo"])] = photo.data
    if group and groups and slugify(group) not in (*groups, "none", "alumni"):
        others = either(f'"{each}"' for each in groups.values())
        change.sentences.append(f'"{group}" becomes a new group. The others are in {others}.')
    return change


def add_leaving(request: Request) -> Change:
    answers, mistakes = request.answers, request.answers.mistakes
    name, advice = answers.required("name"), "write the name as the site shows it"
    person = name and find_person(name, read_people(request.root)[0], "name", mistakes, advice)
    when, complaint = read_when(answers["until"], site_labels(request.root).language)
    if complaint or when.ongoing:
        mistakes.add("until", complaint or "this has no end; write a date such as Aug 2027")
    elif person and when.end and person.joined.start and when.end.last < person.joined.start.first:
        mistakes.add("until", f"this is before they joined, in {person.joined.typed}; correct it")
    if mistakes.found or not person:
        raise mistakes
    day = request.issue.day
    until = answers["until"] or ("" if person.until and person.has_left(day) else day.isoformat())
    change = _changed(request, person, {"until": until, "now": answers["now"]})
    change.title = f"Move to the alumni: {person.name}"
    return change


def _new_id(request: Request, name: str) -> str:
    if len(name) > _MAX_NAME:
        request.answers.mistakes.add("name", f"this is longer than {_MAX_NAME} characters")
        return ""
    try:
        return free_person_id(request.root, name)
    except UserError:
        cause = "another page has this name's address" if slugify(name) else "this has no letter"
        request.answers.mistakes.add("name", f"{cause}; write the full name, or add an initial")
        return ""


def _require_listed_group(request: Request, group: str) -> None:
    """Note a mistake if the site's page of people has lists, and none that would show a group."""
    facts = request.read_catalog().facts
    queries = (
        q for page in ("people/index", "people") if page in facts for q in facts[page].queries
    )
    lists = [query.groups for query in queries if query.name == "people" and not query.people]
    listed = [name for groups in lists for name in groups if fold(name) != "alumni"]
    if listed and all(lists) and fold(group) not in (*map(fold, listed), "none", "alumni"):
        names = either(f'"{name}"' for name in dict.fromkeys(listed))
        request.answers.mistakes.add("group", f"the page of people shows only {names}; write one")


def _orcid(request: Request, person: Person | None, people: Sequence[Person]) -> str:
    typed, mistakes = request.answers["orcid"], request.answers.mistakes
    orcid = read_orcid(typed)
    if typed and not (orcid and _has_check_digit(orcid)):
        mistakes.add(
            "orcid", f"{quoted(typed)} is no ORCID iD; copy it from your page at orcid.org"
        )
    elif other := next((p for p in people if orcid and p.orcid == orcid and p is not person), None):
        mistakes.add(
            "orcid", f'this is the iD of "{other.name}"; if that is you, write the name so'
        )
    return orcid


def _has_check_digit(orcid: str) -> bool:
    """Test an iD by ISO 7064's MOD 11-2, which finds any one mistyped digit."""
    values = ["0123456789X".find(each) for each in orcid.replace("-", "")]
    return sum(value << place for place, value in enumerate(reversed(values))) % 11 == 1


def _changed(
    request: Request, person: Person, facts: Mapping[str, str], orcid: str = "", biography: str = ""
) -> Change:
    """Change what was filled in of a profile, and keep all else."""
    edit = PageEdit(file := TextFile.read(request.root, person.location.file), ())
    done = [edit.set_key(key, value) for key, value in facts.items() if value]
    if orcid and orcid != person.orcid:
        done.append(edit.set_link("orcid", orcid))
    if biography:
        done.append(edit.replace_opening(biography))
    if not all(done):
        raise UserError(
            f"{file.name} is written in a way that a form cannot change safely; "
            "the site's owner can change it by hand"
        )
    edit.apply()
    change = Change(f"Update a member: {person.name}")
    change.include([file])
    if not change.files:
        change.sentences.append(f"The profile of {person.name} says all of this already.")
        return change
    filled = {**facts, "ORCID iD": orcid, "biography": biography}
    change.sentences += (*_report(person, filled), *_translations(request, file.name))
    if old := edit.dropped_text.split():
        words = " ".join(old if len(old) <= 12 else [*old[:6], "…", *old[-6:]])
        change.sentences.append(f'The biography replaces "{words}"')
    elif biography:
        change.sentences.append("The biography goes on top. Any older text on the page stays.")
    return change


def _report(person: Person, filled: Mapping[str, str]) -> Iterator[str]:
    yield f"The profile of {person.name}, {person.location.file}, gets:"
    for name, value in filled.items():
        if value:
            yield f"- a new {name}" if name in ("photo", "biography") else f"- {name}: {value}"


def _translations(request: Request, file: str) -> Iterator[str]:
    path = request.root / file
    if names := sorted(each.name for each in path.parent.glob(f"{path.stem}.*.md")):
        yield f"Its translations keep their own words: {', '.join(names)}."
