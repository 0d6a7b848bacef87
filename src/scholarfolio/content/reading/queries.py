"""From a list directive's options to a Query."""

from scholarfolio.content.reading.fields import FALSE, TRUE, split_commas
from scholarfolio.content.reading.options import Options
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.problems import did_you_mean
from scholarfolio.model.query import Query

_GROUPINGS = ("year", "type", "none")


def read_query(name: str, argument: str, options: Options) -> Query:
    if argument and name != "entries":
        options.complain(
            options.location,
            f'{{{name}}} takes nothing after its name, so "{argument}" is not shown; '
            "put a heading above it, and options on the lines below",
        )
    people = options.refs("people", "person")
    papers = options.refs("papers", "paper")
    return Query(
        name=name,
        docname=options.docname,
        location=options.location,
        people=tuple(ref for ref in people if ref.target.lower() != "all"),
        everyone=any(ref.target.lower() == "all" for ref in people),
        limit=_number(options, "limit", "a whole number such as 5", 1),
        # Headings would break up the order in which the keys were typed.
        group_by=_choice(options, "group-by", _GROUPINGS) or ("none" if papers else "year"),
        selected="selected" in options.values
        and _choice(options, "selected", TRUE + FALSE) not in FALSE,
        papers=papers,
        types=_kinds(argument, options) if name == "entries" else tuple(options.items("type")),
        since=_number(options, "since", "a year such as 2020", 1000),
        tags=tuple(options.items("tags")),
        groups=tuple(options.items("group")),
    )


def _number(options: Options, name: str, wanted: str, least: int) -> int | None:
    text = options.text(name)
    if text.isdecimal() and len(text) < 10 and int(text) >= least:
        return int(text)
    if name in options.values:
        options.complain(options.place(name), f'":{name}:" cannot be "{text}"; write {wanted}')
    return None


def _choice(options: Options, name: str, choices: tuple[str, ...]) -> str:
    text = options.text(name).lower()
    if not text or text in choices:
        return text
    advice = did_you_mean(text, choices, f"write one of {', '.join(choices)}")
    options.complain(options.place(name), f'":{name}:" cannot be "{text}"; {advice}')
    return ""


def _kinds(argument: str, options: Options) -> tuple[str, ...]:
    kinds = [word.lower() for item in split_commas(argument) for word in item.split()]
    everything = f"name one of {', '.join(ENTRY_KINDS)}"
    if not kinds:
        options.complain(options.location, f"{{entries}} needs a kind after it; {everything}")
    for kind in kinds:
        if kind not in ENTRY_KINDS:
            advice = did_you_mean(kind, ENTRY_KINDS, everything)
            options.complain(options.location, f'unknown kind of entry "{kind}"; {advice}')
    return tuple(kinds)
