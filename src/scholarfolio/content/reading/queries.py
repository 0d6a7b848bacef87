"""Reading a list's options into a Query."""

import datetime
from collections.abc import Collection
from posixpath import basename

from scholarfolio.content.reading.directives import Options
from scholarfolio.content.reading.fields import split_commas
from scholarfolio.content.reading.frontmatter import FALSE, TRUE
from scholarfolio.content.reading.window import read_window
from scholarfolio.content.statuses import STATUSES
from scholarfolio.model.dates import Window
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.facts import Query
from scholarfolio.model.problems import did_you_mean

_GROUPINGS = ("year", "type", "none")


def read_query(
    name: str,
    argument: str,
    options: Options,
    language: str,
    layouts: Collection[str],
    today: datetime.date,
) -> Query:
    """Read the options of the list called ``name``, and report their mistakes in ``options``."""
    if argument and name != "entries":
        options.complain(
            options.location,
            f'{{{name}}} takes nothing after its name, so "{argument}" is not shown; '
            "put a heading above it, and options on the lines below",
        )
    people = options.refs("people", "person")
    papers = options.refs("papers", "paper")
    is_entries = name == "entries"
    sort = options.choice("sort", ("date", "oldest", "start" if is_entries else "citations"))
    types = tuple(options.items("type"))
    kinds = _kinds(argument, options) if is_entries else ()
    layout = options.choice("layout", layouts) or ("table" if options.text("columns") else "")
    return Query(
        name=name,
        docname=options.docname,
        location=options.location,
        people=tuple(ref for ref in people if ref.target.lower() != "all"),
        everyone=any(ref.target.lower() == "all" for ref in people),
        limit=_limit(options),
        # Headings would break up the order in which the keys were typed, or that of the counts.
        group_by=options.choice("group-by", _GROUPINGS)
        or ("year" if name == "publications" and not papers and sort != "citations" else "none"),
        sort=sort,
        selected=(or_latest := options.text("selected").lower() == "or-latest")
        or _flag(options, "selected"),
        or_latest=or_latest,
        unless_selected=_flag(options, "unless-selected"),
        papers=papers,
        types=kinds if is_entries else types,
        entry_types=types if is_entries else (),
        statuses=_statuses(options),
        window=_window(options, language, today),
        tags=tuple(options.items("tags")),
        groups=tuple(options.items("group")),
        while_members=_flag(options, "while-members"),
        style=options.text("style"),
        style_line=options.place("style").line,
        numbered=_numbering(options),
        marks=tuple(options.items("mark")),
        counted=_flag(options, "counted"),
        brief=_flag(options, "brief"),
        total=_flag(options, "total"),
        layout=layout,
        columns=_columns(options, kinds, layout),
    )


def _limit(options: Options) -> int | None:
    text = options.text("limit")
    if text.isdecimal() and len(text) < 10 and int(text):
        return int(text)
    if "limit" in options.values:
        message = f'":limit:" cannot be "{text}"; write a whole number such as 5'
        options.complain(options.place("limit"), message)
    return None


def _window(options: Options, language: str, today: datetime.date) -> Window:
    names: tuple[str, ...] = ("since", "until")
    typed = {name: options.text(name) for name in names if name in options.values}
    window, complaints, doubts = read_window(typed, language, today)
    for name, complaint in complaints.items():
        options.complain(options.place(name), f'":{name}:" {complaint}')
    for name, doubt in doubts.items():
        options.complain(options.place(name), f'":{name}:" {doubt}', "note")
    return window


def _statuses(options: Options) -> tuple[str, ...]:
    """Read ``:status:``. An unknown one is kept, so that the list shows less and never more."""
    words = [word for item in options.items("status") for word in item.lower().split()]
    statuses = tuple(dict.fromkeys(word for word in words if word not in ("and", "or")))
    everything = f"write any of {', '.join(STATUSES)}"
    if "status" in options.values and not statuses:
        options.complain(options.place("status"), f'":status:" needs a value; {everything}')
    for status in statuses:
        if status not in STATUSES:
            advice = did_you_mean(status, STATUSES, everything)
            options.complain(options.place("status"), f'":status:" cannot be "{status}"; {advice}')
    return statuses


def _columns(options: Options, kinds: Collection[str], layout: str) -> tuple[str, ...]:
    """Read a table's columns, which are fields of the kinds that it lists."""
    fields = {n: f for k in kinds if k in ENTRY_KINDS for n, f in ENTRY_KINDS[k].fields.items()}
    fields.pop("image", None)  # a row has no room for a picture
    known = [*dict.fromkeys([*fields, "status", "text"])]
    typed = [word for item in options.items("columns") for word in item.lower().split()]
    where = options.place("columns")
    if typed and layout != "table":
        options.complain(where, 'only a table has ":columns:"; write ":layout: table"')
    for name in typed:
        if fields and name not in known:
            alike = (f.name for f in fields.values() if name in (*f.other_names, f.heading.lower()))
            meant = next(alike, "title" if name == "name" else name)
            advice = did_you_mean(meant, known, f"write any of {', '.join(known)}")
            options.complain(where, f'there is no column "{name}"; {advice}')
    return tuple(name for name in dict.fromkeys(typed) if name in known)


def _flag(options: Options, name: str) -> bool:
    """Read a yes-or-no option, which is true if it is typed with no value."""
    return name in options.values and options.choice(name, TRUE + FALSE) not in FALSE


def _numbering(options: Options) -> str:
    typed = options.choice("numbered", ("up", "down", *TRUE, *FALSE))
    if "numbered" not in options.values:
        return ""
    return "none" if typed in FALSE else "down" if typed == "down" else "up"


def _kinds(argument: str, options: Options) -> tuple[str, ...]:
    kinds = [word.lower() for item in split_commas(argument) for word in item.split()]
    if kinds == ["all"]:
        # A CV or a report holds what people have done, which an event is not.
        is_record = options.text("group-by").lower() == "type" or basename(options.docname) == "cv"
        return tuple(kind for kind in ENTRY_KINDS if not (is_record and kind == "event"))
    everything = f"name one of {', '.join(ENTRY_KINDS)}"
    if not kinds:
        options.complain(options.location, f"{{entries}} needs a kind after it; {everything}")
    for kind in kinds:
        if kind not in ENTRY_KINDS:
            advice = did_you_mean(kind, ENTRY_KINDS, everything)
            options.complain(options.location, f'unknown kind of entry "{kind}"; {advice}')
    return tuple(kinds)
