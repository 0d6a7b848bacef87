"""From a list directive's options to a Query."""

from scholarfolio.content.reading.directives.options import Options
from scholarfolio.content.reading.directives.window import doubts_in, read_window
from scholarfolio.content.reading.fields import FALSE, TRUE, split_commas
from scholarfolio.model.dates import Window
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.problems import did_you_mean
from scholarfolio.model.query import Query

_GROUPINGS = ("year", "type", "none")
#: The first is the default.
_LAYOUTS = {
    "publications": ("list", "showcase", "compact"),
    "people": ("cards", "portraits"),
    "projects": ("cards", "list"),
    "posts": ("cards", "list"),
}


def read_query(name: str, argument: str, options: Options, language: str) -> Query:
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
        layout=options.choice("layout", _LAYOUTS.get(name, ())),
    )


def _limit(options: Options) -> int | None:
    text = options.text("limit")
    if text.isdecimal() and len(text) < 10 and int(text):
        return int(text)
    if "limit" in options.values:
        message = f'":limit:" cannot be "{text}"; write a whole number such as 5'
        options.complain(options.place("limit"), message)
    return None


def _window(options: Options, language: str) -> Window:
    typed: dict[str, str] = {
        name: options.text(name) for name in ("since", "until") if name in options.values
    }
    window, complaints = read_window(typed, language)
    for name, complaint in complaints.items():
        options.complain(options.place(name), f'":{name}:" {complaint}')
    for name, doubt in doubts_in(typed, language).items():
        options.complain(options.place(name), f'":{name}:" {doubt}', "note")
    return window


def _flag(options: Options, name: str) -> bool:
    """An option that is true when it has no value."""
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
