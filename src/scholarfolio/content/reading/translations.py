"""Translated pages: which file translates which, and the front matter that it inherits."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from posixpath import splitext

from scholarfolio.content.link_kinds import link_kind
from scholarfolio.content.reading.frontmatter import FrontMatter, InheritedLine, Value
from scholarfolio.content.reading.site_files.visibility import Visibility
from scholarfolio.content.reading.when import read_when
from scholarfolio.i18n.languages import Languages, split_code
from scholarfolio.model.html_syntax import CLOSED_COMMENT
from scholarfolio.model.problems import Location, Problem

#: Lists and other pages go by these, so they are the same in every language.
_LABELLED = ("group", "tags")
_DATES = ("date", "when", "joined", "until")
_FIXED = ("id", *_LABELLED, *_DATES, "people", "papers", "cv")
_OPENS_WITH_HEADING = re.compile(rf"\s*(?:(?:{CLOSED_COMMENT}|\(\S+\)=)\s*)*# ", re.DOTALL)
#: For an original's file, its published translations by language.
_Translations = dict[str, dict[str, str]]


def is_beside_original(root: Path, file: str) -> bool:
    original, code = split_code(file)
    return bool(code) and (root / original).is_file()


def sort_sources(
    files: Mapping[str, str], languages: Languages, visibility: Visibility, unhide: Collection[str]
) -> tuple[dict[str, str], _Translations]:
    """Part the original files, by page name, from their translations. Report any unpublished."""
    if not languages:
        return dict(files), {}
    originals, translations, root = {}, _Translations(), visibility.root
    for name, file in sorted(files.items()):
        original, typed = split_code(file)
        code = languages.listed(typed) if typed else ""
        if code in ("", languages.first) and not is_beside_original(root, file):
            originals[name] = file
        elif code in languages.refused or not (original in unhide or visibility.is_page(file)):
            continue
        elif complaint := _why_unpublished(root, original, typed, languages, translations):
            message = f"this page is not published, since {complaint}"
            visibility.problems.add(Problem(Location(file), message, "page"))
        else:
            translations.setdefault(original, {})[code] = file
    return originals, translations


def _why_unpublished(
    root: Path, original: str, typed: str, languages: Languages, translations: _Translations
) -> str:
    """Return why a translation cannot be published, or "" if it can."""
    if not (code := languages.listed(typed)):
        return f'"{typed}" is not in scholarfolio_languages; add it there, or rename this file'
    if code == languages.first:
        return f'{original} is the page in "{code}", the first language; merge the two'
    if other := translations.get(original, {}).get(code):
        return f"{other} is the same translation; merge the two"
    if (root / original).is_file():
        return ""
    stem, ending = splitext(original)
    others = (stem + each for each in (".md", ".rst", ".ipynb") if (root / (stem + each)).is_file())
    if other := next(others, ""):
        return f"its original, {other}, has another ending; write both in one format"
    if (root / (coded := f"{stem}.{languages.first}{ending}")).is_file():
        return f"it has no original; rename {coded} to {original}"
    return f"it has no original; add {original}, or rename this file to that"


def inherit(own: FrontMatter, original: FrontMatter, languages: Languages) -> FrontMatter:
    """Give a translation the original's keys that it leaves out, and its text if it has none."""
    given = {key.lower(): value for key, value in own.values.items()}
    originals = {key.lower(): value for key, value in original.values.items()}
    for key in filter(given.__contains__, _FIXED):
        theirs = _meaning(key, originals[key].plain if key in originals else "", languages.first)
        if _meaning(key, given[key].plain, languages.current) != theirs:
            advice = "translate it in scholarfolio_labels" if key in _LABELLED else "remove it"
            message = f'"{key}" is taken from the original, since lists go by it; {advice}'
            own.complain(given[key].line, message, "note")
    values = {key: value for key, value in own.values.items() if key.lower() not in _FIXED}
    # An opening heading names the page in the menu too.
    left_out = {"title"} if _OPENS_WITH_HEADING.match(own.body) else set()
    for key, value in original.values.items():
        inherited = _from_file(value, original.file)
        if key in _JOINED and key in values:
            values[key] = _JOINED[key](values[key], inherited)
        elif key.lower() in _FIXED or key.lower() not in given.keys() | left_out:
            values[key] = inherited
    if own.body.strip():
        return replace(own, values=values)
    values = {key: _from_file(value, own.file) for key, value in values.items()}
    return replace(original, values=values, problems=own.problems)


def _meaning(key: str, typed: str, language: str) -> object:
    return (key in _DATES and read_when(typed, language)[0].periods) or typed


def _join_lists(own: Value, original: Value) -> Value:
    return Value([*own.items, *original.items], own.line, own.node)


def _join_links(own: Value, original: Value) -> Value:
    """Put each of a translation's links in place of the original's with that label or address."""

    def each_link(value: Value) -> Iterator[tuple[set[str], Value]]:
        for item in value.items:
            if not isinstance(item.data, dict):
                yield set(), item  # a mistake, which is reported when the links are read
                continue
            for label, address in item.data.items():
                yield {link_kind(label), address.plain}, replace(item, data={label: address})

    left, links = list(each_link(own)), []
    for names, link in each_link(original):
        same = next((n for n, (others, _) in enumerate(left) if names & others), None)
        links.append(link if same is None else left.pop(same)[1])
    return Value([*links, *(link for _, link in left)], own.line, own.node)


#: The keys whose values a translation adds to the original's.
_JOINED = {"links": _join_links, "redirect_from": _join_lists, "aliases": _join_lists}


def _from_file(value: Value, file: str) -> Value:
    """Copy a value, so that each of its lines knows which file it was typed in."""
    if isinstance(value.line, InheritedLine):
        return value
    data = value.data
    if isinstance(data, list):
        data = [_from_file(item, file) for item in data]
    elif isinstance(data, dict):
        data = {key: _from_file(item, file) for key, item in data.items()}
    line = InheritedLine(value.line)
    line.file = file
    return Value(data, line, value.node)
