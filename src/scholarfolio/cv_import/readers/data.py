"""The reader of CVs that are kept as data: RenderCV's YAML, and JSON Resume."""

import re
from pathlib import Path
from typing import Any

from scholarfolio.bibliography.drafts import Draft, date_fields, url_field, venue_field
from scholarfolio.bibliography.identifiers import find_doi
from scholarfolio.bibliography.latex.escaping import escape
from scholarfolio.content.heading_topics import kind_for
from scholarfolio.content.link_kinds import SERVICES, link_kind, service_address
from scholarfolio.cv_import.blocks import Block, Cell, Place, Source
from scholarfolio.cv_import.readers.flow import LIST_INDENT
from scholarfolio.cv_import.readers.limits import refuse_long_text
from scholarfolio.cv_import.readers.markdown import inline_text
from scholarfolio.cv_import.readers.records import readable
from scholarfolio.importers.common import cv_keys
from scholarfolio.importers.old.data_files import as_text, leaves
from scholarfolio.importers.old.loading import DataError, load_data
from scholarfolio.model.links import is_allowed_url
from scholarfolio.model.problems import UserError
from scholarfolio.model.slugs import humanize
from scholarfolio.model.styled_text import Style, StyledText
from scholarfolio.model.typed_text import without_controls
from scholarfolio.starter.entries import period
from scholarfolio.storage.saved_text import read_saved_text

#: The field of each key in the CV's head. A line with no field is recognised by its words.
_HEAD = {
    "name": "name", "label": "", "headline": "", "email": "email", "phone": "phone",
    "location": "address", "summary": "text", "url": "", "website": "",
}  # fmt: skip
_ACCOUNTS = ("profiles", "social_networks", "custom_connections")
_PICTURES = ("image", "photo")
_SETTINGS = ("$schema", "meta", "sort_entries", "icon", "fontawesome_icon")
_OF_PAPER = {"releaseDate", "publisher"}  #: JSON Resume's keys
_LONGEST_NOTE = 200
_MARKERS = {"bullet": "•", "number": "1.", "reversed_number": "1."}
#: What a script puts under a key that has to be there, and is not to be shown.
_PLACEHOLDER = re.compile(r"__[A-Z_]+__")
#: The values that say nothing. A script writes -1 for a count that it could not find.
_UNKNOWN = ("", "-1")
_PROCEEDINGS = re.compile(r"(?i)\b(?:proc\b|proceedings|conference|workshop|symposium)")

Values = dict[str, Any]


def read(path: Path) -> Source:
    text = read_saved_text(path)
    refuse_long_text(path, len(text))
    try:
        values = load_data(text, path.suffix.lower())
        return _Reader(path, text).read(values if isinstance(values, dict) else {})
    except DataError as error:
        raise UserError(f"{path}:{error.line}: this file {error}") from None
    except RecursionError:
        raise UserError(f"{path} is nested too deeply to be a CV; give the CV's file") from None


def _whole_names(names: list[str]) -> list[str]:
    """Pair the halves of names that were split at each comma: "Okafor", "A.", "Wen", "L."."""
    halves = [re.sub(r"^and |[{}]", "", name) for name in names]
    has_given_names = any(re.search(r"\b[A-Z]\b", each) for each in halves[1::2])
    are_split = len(halves) > 3 and 2 * sum(" " not in each for each in halves) > len(halves)
    are_split = are_split and (has_given_names or names[-2].startswith("and "))
    if not are_split or len(halves) % 2 or any("," in each for each in halves):
        return halves
    return [f"{family}, {given}" for family, given in zip(halves[::2], halves[1::2], strict=True)]


def _take(values: Values, *keys: str) -> str:
    """Remove and return the first of some values that is text."""
    key = next(
        (k for k in keys if not isinstance(values.get(k), dict) and as_text(values.get(k))), ""
    )
    return as_text(values.pop(key, None))


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _styled(value: str) -> StyledText:
    return inline_text(without_controls(value))


def _link(url: str) -> StyledText:
    url = without_controls(url)
    return StyledText.of(url, Style(url=url if is_allowed_url(url) else ""))


def _label(key: str) -> str:
    return humanize(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).lower()) if " " not in key else key


class _Reader:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.source = path, Source()
        self.line = 1
        #: JSON's parser keeps no lines, so a value is looked up by its first place in the text.
        self.lines: dict[str, int] = {}
        for number, line in enumerate(
            text.split("\n") if path.suffix.lower() == ".json" else (), 1
        ):
            for found in re.findall(r'"((?:[^"\\]|\\.)*+)"?', line):
                self.lines.setdefault(found, number)

    def read(self, values: Values) -> Source:
        if isinstance(person := values.get("cv"), dict):
            sections = person.pop("sections", None) or {}
        elif isinstance(person := values.pop("basics", None), dict):
            sections = values
        else:
            raise UserError(
                f'{self.path} is neither RenderCV\'s file, which has the key "cv", nor JSON '
                'Resume, which has "basics"; give one of those, or the CV as .pdf or .docx'
            )
        self._head(person)
        for key, items in sections.items() if isinstance(sections, dict) else [("Other", sections)]:
            if key not in _SETTINGS and any(leaves(items)):
                self._find(sections, key, key)
                self._section(cv_keys.HEADINGS.get(key) or _label(key), items)
        return self.source

    def _find(self, holder: object, index: int | str, value: object) -> None:
        """Note the line of a value in a list or a mapping."""
        if isinstance(lines := getattr(holder, "lines", None), dict):
            self.line = lines.get(index, self.line)
        elif lines and isinstance(index, int):
            self.line = lines[index]
        else:
            self.line = max(self.line, *(self.lines.get(each, 0) for each in ("", *leaves(value))))

    def _add(self, *cells: Cell, **look: Any) -> None:
        if shown := tuple(cell for cell in cells if cell.text):
            self.source.blocks.append(
                Block(shown, Place(self.path.name, "line", self.line), **look)
            )

    def _head(self, person: Values) -> None:
        for key in sorted(person, key=lambda key: key != "name"):
            self._find(person, key, value := person[key])
            if key in _PICTURES and value:
                self.source.notes.append(
                    f"{self.path.name} names a picture, which is left out; add it if you want it."
                )
            elif key in _ACCOUNTS:
                for account in _as_list(value):
                    self._account(dict(account) if isinstance(account, dict) else {"url": account})
            elif key not in _SETTINGS:
                for each in _as_list(value):
                    words = ", ".join(leaves(each))
                    line = words if key in _HEAD or not words else f"{_label(key)}: {words}"
                    self._add(Cell(_styled(line), _HEAD.get(key, "")), is_spaced=True)

    def _account(self, account: Values) -> None:
        network, url = _take(account, "network", "placeholder"), _take(account, "url")
        name, service = _take(account, "username"), link_kind(network)
        url = url or (service_address(service, name) if name and service in SERVICES else "")
        if is_allowed_url(url) and network:
            self._add(Cell(StyledText.of(without_controls(network), _link(url).styles[0])))
        else:
            self._add(Cell(_styled(": ".join(filter(None, (network, name, url))))))
        self._details(account)

    def _section(self, title: str, items: object) -> None:
        self._add(Cell(_styled(title)), level=1, is_spaced=True)
        for number, item in enumerate(_as_list(items)):
            self._find(items if isinstance(items, list) else None, number, item)
            if not isinstance(item, dict):
                self._paragraphs(as_text(item), 0)
                continue
            values = _without_placeholders(item)
            if key := next((key for key in _MARKERS if key in values and len(values) == 1), ""):
                self._add(Cell(_styled(as_text(values.pop(key)))), marker=_MARKERS[key])
            elif ("title" in values and "authors" in values and "name" not in values) or (
                title == "Publications" and "name" in values and values.keys() & _OF_PAPER
            ):
                self._paper(values)
            else:
                self._entry(values, kind_for(title))
            self._details(values)

    def _entry(self, values: Values, kind: str) -> None:
        lasts = kind in cv_keys.HELD or "start_date" in values  # as RenderCV reads a missing end
        start, end = _take(values, *cv_keys.START), _take(values, *cv_keys.END)
        span = period(start, end or ("present" if start and lasts else ""))
        when = _take(values, "date", "year", "releaseDate") or span
        if span and when != span:
            values["period"] = span
        degree, area = _take(values, "degree", "studyType"), _take(values, "area")
        title = ", ".join(filter(None, (degree, area))) or _take(values, *cv_keys.TITLE)
        at, where = _take(values, *cv_keys.PLACE, "entity"), _take(values, "location")
        title, at = (title, at) if title else (at, "")
        if when:
            texts = {"title": title, "at": at, "where": where, "when": when}
            texts["role"] = _take(values, "role", "roles")
            cells = [Cell(_styled(text), field) for field, text in texts.items()]
            self._add(*cells, Cell(_link(_take(values, "url", "website")), "url"), is_spaced=True)
        else:
            label = _styled(title)
            more = (
                at,
                where,
                *(_take(values, key) for key in ("details", "fluency", "level", "keywords")),
            )
            self._add(Cell(label), *(Cell(_styled(text)) for text in more), is_spaced=True)

    def _paper(self, values: Values) -> None:
        title = _styled(_take(values, "title", "name"))
        venue = _styled(_take(values, "journal", "publisher", "venue")).plain
        authors = _whole_names([_styled(n).plain for n in leaves(values.pop("authors", None))])
        url, date = _take(values, "url", "website"), _take(values, "date", "releaseDate", "year")
        type = "inproceedings" if _PROCEEDINGS.search(venue) else "article" if venue else "misc"
        year = re.search(r"([12]\d{3})(?:-(\d\d)\b)?", date)
        summary = escape(_styled(_take(values, "summary", "abstract")).plain)
        is_abstract = len(summary) > _LONGEST_NOTE
        notes = ("" if year else escape(without_controls(date)), "" if is_abstract else summary)
        fields = {
            "author": " and ".join(
                escape(re.sub(r"^et al\.?$", "others", name)) for name in authors
            ),
            "title": "".join(
                f"${run}$" if style.math else escape(run) for run, style in title.runs()
            ),
            venue_field(type): escape(venue),
            **date_fields(year.groups("") if year else ()),
            "note": ". ".join(filter(None, notes)),
            "abstract": summary if is_abstract else "",
            "doi": find_doi(as_text(values.get("doi"))),
            "url": url_field(url),
        }
        if fields["doi"]:
            del values["doi"]
        values["url"] = "" if fields["url"] else url
        draft = Draft(type, fields)
        self._add(Cell(readable(draft)), is_spaced=True, paper=draft)

    def _details(self, values: Values) -> None:
        """Add every value that is left, under its key's name unless it is a description."""
        for key, value in values.items():
            if key in cv_keys.TEXT and not isinstance(value, list | dict):
                self._paragraphs(as_text(value), LIST_INDENT)
            elif key in (*cv_keys.LISTS, *cv_keys.TEXT):
                for item in _as_list(value):
                    self._paragraphs(f"- {': '.join(leaves(item))}", LIST_INDENT)
            elif isinstance(value, list) and value and all(isinstance(v, dict) for v in value):
                for item in value:
                    self._details({key: _without_placeholders(item)})
            elif key not in _SETTINGS and (words := ", ".join(leaves(value))) not in _UNKNOWN:
                self._add(Cell(_styled(f"{_label(key)}: {words}")), indent=LIST_INDENT)

    def _paragraphs(self, text: str, indent: float) -> None:
        for paragraph in re.split(r"\n\n|\n(?= {0,8}[-*] )", text):
            bullet = re.match(r"\s*[-*] ", paragraph)
            cell = Cell(_styled(paragraph[bullet.end() if bullet else 0 :]))
            self._add(cell, marker="•" * bool(bullet), indent=indent, is_spaced=not indent)


def _without_placeholders(item: Values) -> Values:
    unused = ("title", "authors") if "name" in item else ()
    return {
        k: v for k, v in item.items() if not (k in unused and _PLACEHOLDER.fullmatch(as_text(v)))
    }
