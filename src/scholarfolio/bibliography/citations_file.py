"""Reading and writing sync-citations.json.

Papers are listed by identifier, so that figures never follow a key to another paper. A paper has a
date of its own only if its figures are older than the file's, so that a diff shows what changed.
"""

import datetime
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from scholarfolio.bibliography.identifiers import read_identifier, read_pubmed_id
from scholarfolio.bibliography.library import read_bib_text
from scholarfolio.model.dates import Date
from scholarfolio.model.paper import Citations
from scholarfolio.model.problems import Location, Problem, ProblemKind, line_at

CITATIONS_FILE = "sync-citations.json"
_SOURCE = "OpenAlex"
_REMEDY = 'mend it, or delete this file and run "scholarfolio sync --citations"'


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 10**9


def is_web_address(value: object) -> bool:
    return _matches(r"https?://[^\s/?#]\S*", value)


def is_work_id(value: object) -> bool:
    return _matches("W[0-9]+", value)


def _matches(pattern: str, value: object) -> bool:
    return isinstance(value, str) and value.isprintable() and bool(re.fullmatch(pattern, value))


def plain_line(text: str) -> str:
    """Put a title or name on one line, without invisible characters but those of spelling."""
    kept = (c for c in text if c.isprintable() or c.isspace() or c in "\u200c\u200d")
    return " ".join("".join(kept).split())


def _is_line(value: object) -> bool:
    return isinstance(value, str) and not re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", value)


def _is_date(value: Any) -> bool:
    try:
        return datetime.date.fromisoformat(value).isoformat() == str(value)
    except (TypeError, ValueError):
        return False


def _is_names(value: object) -> bool:
    return isinstance(value, dict) and all(name and _is_line(name) for name in value.values())


#: Each key of an object, with its test and what a message says that it must be.
_Rules = Mapping[str, tuple[Callable[[Any], bool], str]]
_DATE = (_is_date, 'a date such as "2026-01-31"')
_OF_THE_FILE: _Rules = {
    "date": _DATE,
    "papers": (lambda value: isinstance(value, dict), "a list of papers in { }"),
}
_OF_A_PAPER: _Rules = {
    "title": (_is_line, "text"),
    "citations": (is_count, "a whole number"),
    "date": _DATE,
    "retracted": (lambda value: isinstance(value, bool), "true or false"),
    "openalex": (is_work_id, 'an id such as "W123"'),
    "open_access": (is_web_address, 'an address that starts with "https://"'),
    "institutions": (_is_names, "names and their institutions in { }"),
}


class _Object(dict[str, Any]):
    """A JSON object that remembers a repeated key, as a merge by hand leaves behind."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__()
        self.repeated = ""
        for key, value in pairs:
            self.repeated = self.repeated or (key if key in self else "")
            self[key] = value


def read_citations(root: Path) -> tuple[dict[str, Citations], list[Problem]]:
    """Read the citation counts, by identifier. A paper whose record has a problem is left out."""
    if not (path := root / CITATIONS_FILE).exists():
        return {}, []
    if isinstance(text := read_bib_text(path, CITATIONS_FILE), Problem):
        return {}, [text]
    try:
        data = json.loads(text, object_pairs_hook=_Object)
    except (ValueError, RecursionError) as error:
        line = error.lineno if isinstance(error, json.JSONDecodeError) else 1
        is_conflict = re.match("<{7}|={7}|>{7}", text.split("\n")[line - 1])
        cause = "a merge was left unfinished here" if is_conflict else "this is not valid JSON"
        return {}, [_problem(line, cause)]
    data = data if isinstance(data, _Object) else _Object([])
    if "".join(str(data.get("source")).lower().split()) != _SOURCE.lower():
        cause = f'this file is not read, since it lacks "source": "{_SOURCE}"'
        kind: ProblemKind = "bib" if "papers" in data else "note"
        return {}, [_problem(_line_of(text, ("source",)), cause, kind)]
    problem = _check(text, data, (), _OF_THE_FILE, needs=("date", "papers"))
    if problem := problem or _check(text, data["papers"], ("papers",), {}):
        return {}, [problem]
    saved, problems = {}, []
    for id, each in data["papers"].items():
        if problem := _check(text, each, ("papers", id), _OF_A_PAPER, ("citations", "openalex")):
            problems.append(problem)
        else:
            key = str(read_identifier(id) or read_pubmed_id(id) or id)
            saved[key] = _figures(each, data["date"])
    return saved, problems


def _figures(saved: Mapping[str, Any], date: str) -> Citations:
    return Citations(
        count=saved["citations"],
        date=Date(*datetime.date.fromisoformat(saved.get("date", date)).timetuple()[:3]),
        title=plain_line(saved.get("title", "")),
        work=saved["openalex"],
        open_access=saved.get("open_access", ""),
        retracted=saved.get("retracted", False),
        institutions=tuple(
            (name, plain_line(at)) for name, at in saved.get("institutions", {}).items()
        ),
    )


def _check(
    text: str, data: object, path: tuple[str, ...], rules: _Rules, needs: tuple[str, ...] = ()
) -> Problem | None:
    """Return the first problem in ``data``, the JSON object that the keys in ``path`` lead to."""

    def problem(cause: str, *keys: str) -> Problem:
        return _problem(_line_of(text, (*path, *keys)), cause)

    if not isinstance(data, _Object):
        return problem("this must be followed by figures in { }")
    if key := data.repeated:
        return problem(f'"{key}" is given twice', key, key)
    for key, (test, wanted) in rules.items():
        if key in data and not test(data[key]):
            return problem(f'"{key}" must be {wanted}', key)
    return next((problem(f'"{key}" is missing here') for key in needs if key not in data), None)


def _line_of(text: str, keys: tuple[str, ...]) -> int:
    """Return the line of the last key, looking for each key after the one before it."""
    position = 0
    for key in keys:
        pattern = re.compile(re.escape(json.dumps(key, ensure_ascii=False)) + r"\s*:")
        position = found.end() if (found := pattern.search(text, position)) else position
    return line_at(text, position)


def _problem(line: int, cause: str, kind: ProblemKind = "bib") -> Problem:
    return Problem(Location(CITATIONS_FILE, line), f"{cause}; {_REMEDY}", kind)


def format_citations(saved: Mapping[str, Citations], today: Date) -> str:
    """Write the file with one fact a line, in a fixed order."""

    def facts(each: Citations) -> dict[str, object]:
        optional = {
            "date": "" if each.date == today else each.date.iso,
            "retracted": each.retracted,
            "openalex": each.work,
            "open_access": each.open_access,
            "institutions": dict(each.institutions),
        }
        present = {name: value for name, value in optional.items() if value}
        return {"title": each.title, "citations": each.count, **present}

    papers = {id: facts(saved[id]) for id in sorted(saved)}
    data = {"source": _SOURCE, "date": today.iso, "papers": papers}
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"
