"""Reading a list directive's options into a Query."""

from collections.abc import Collection, Mapping

from scholarfolio.content.reading.directives.options import Options
from scholarfolio.content.reading.fields import FALSE, TRUE, split_commas
from scholarfolio.content.reading.when import read_when
from scholarfolio.model.dates import Date, Window
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.problems import did_you_mean
from scholarfolio.model.query import Query

_GROUPINGS = ("year", "type", "none")


def read_query(
    name: str, argument: str, options: Options, language: str, layouts: Collection[str]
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
    sort = options.choice("sort", ("date", "citations"))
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
        papers=papers,
        types=_kinds(argument, options) if name == "entries" else tuple(options.items("type")),
        window=_window(options, language),
        tags=tuple(options.items("tags")),
        groups=tuple(options.items("group")),
        while_members=_flag(options, "while-members"),
        style=options.text("style"),
        style_line=options.place("style").line,
        numbered=_numbering(options),
        marks=tuple(options.items("mark")),
        counted=_flag(options, "counted"),
        brief=_flag(options, "brief"),
        layout=options.choice("layout", layouts),
    )


def _limit(options: Options) -> int | None:
    text = options.text("limit")
    if text.isdecimal() and len(text) < 10 and int(text):
        return int(text)
    if "limit" in options.values:
        message = f'":limit:" cannot be "{text}"; write a whole number such as 5'
        options.complain(options.place("limit"), message)
    return None


def read_window(
    typed: Mapping[str, str], language: str
) -> tuple[Window, dict[str, str], dict[str, str]]:
    """Read ``since`` and ``until``, from a list's options or from the command line.

    With the window come, by the name of the end, what is wrong with an end and what is doubtful.
    """
    ends: dict[str, Date | None] = {}
    complaints, doubts = {}, {}
    for name, text in typed.items():
        when, complaint = read_when(text, language)
        if when.doubt:
            doubts[name] = when.doubt
        if when.periods:
            ends[name] = when.start if name == "since" else when.end
        elif text.casefold() not in ("present", "now") or name == "since":
            complaints[name] = complaint or "needs a date; write it like 2021 or Apr 2025"
    window = Window(**ends)
    if window.since and window.until and window.since.first > window.until.last:
        complaints["until"] = f'"{typed["until"]}" is before "{typed["since"]}"; swap the two'
    return window, complaints, doubts


def _window(options: Options, language: str) -> Window:
    names: tuple[str, ...] = ("since", "until")
    typed = {name: options.text(name) for name in names if name in options.values}
    window, complaints, doubts = read_window(typed, language)
    for name, complaint in complaints.items():
        options.complain(options.place(name), f'":{name}:" {complaint}')
    for name, doubt in doubts.items():
        options.complain(options.place(name), f'":{name}:" {doubt}', "note")
    return window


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
        return tuple(ENTRY_KINDS)
    everything = f"name one of {', '.join(ENTRY_KINDS)}"
    if not kinds:
        options.complain(options.location, f"{{entries}} needs a kind after it; {everything}")
    for kind in kinds:
        if kind not in ENTRY_KINDS:
            advice = did_you_mean(kind, ENTRY_KINDS, everything)
            options.complain(options.location, f'unknown kind of entry "{kind}"; {advice}')
    return tuple(kinds)
