"""Adding up entries' amounts, each currency apart. A sum that is in doubt is never given."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from scholarfolio.i18n.amounts import Amount, format_amount, may_be_misread, read_amount
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import Entry, Money
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.text import shorten

_PERCENT = re.compile(r"(\d{1,3}(?:[.,]\d{1,2})?) ?[%％]")
#: Signs that several currencies have.
_SHARED_SIGNS = ("$", "¥")
_ONE_SUM = "write one sum with its currency, like $1.2M or EUR 50,000, and the rest in :note:"


class Sums(NamedTuple):
    """What some entries add up to, by currency. Sums that are in doubt are empty."""

    amounts: dict[str, Decimal]
    shares: dict[str, Decimal]  #: empty if no entry states a share
    counted: int  #: how many entries the amounts are made of
    out_of: int  #: the same, with the entries that have no amount or were cut by a limit
    has_whole_shares: bool  #: an entry that states no share is in ``shares`` in full


class Total(NamedTuple):
    funded: Sums
    requested: Sums  #: of pending and unfunded grants, which are never part of ``funded``
    problems: list[Problem]
    without_amount: list[Entry]


def add_up(entries: Iterable[Entry], not_shown: Iterable[Entry] = ()) -> Total:
    """Add up amounts and shares. ``not_shown`` are the entries that a limit has cut off.

    An entry that is nested in one with an amount is part of that one, and is not added again.
    """
    shown, problems = list(entries), list[Problem]()
    wholes, cut = _wholes(shown, problems), _wholes(list(not_shown), [])
    funded, requested = (
        _sums(
            [entry for entry in wholes if bool(entry.status) == is_proposal],
            sum(bool(entry.status) == is_proposal for entry in cut),
            problems,
        )
        for is_proposal in (False, True)
    )
    return Total(funded, requested, problems, [e for e in wholes if "amount" not in e.money])


def total_line(total: Total, labels: Labels) -> str:
    """Word a total, and what it leaves out. Return "" if there is none, or if it is in doubt."""
    parts = ((labels("Total"), total.funded), (labels("Total requested"), total.requested))
    return " · ".join(_worded(heading, sums, labels) for heading, sums in parts if sums.amounts)


def _worded(heading: str, sums: Sums, labels: Labels) -> str:
    amounts, shares = (
        " + ".join(
            format_amount(Amount(v, currency), labels.language) for currency, v in of.items()
        )
        for of in (sums.amounts, sums.shares)
    )
    if sums.counted < sums.out_of:
        part = labels("{shown} of {total} entries", shown=sums.counted, total=sums.out_of)
        heading = f"{heading} ({part})"
    line = labels("{heading}: {value}", heading=heading, value=amounts)
    if shares and sums.has_whole_shares:
        shares += f" ({labels('in full where none is stated')})"
    return f"{line}; {labels('share: {amount}', amount=shares)}" if shares else line


def including_entries(entries: Sequence[Entry]) -> dict[tuple[str, str], Entry]:
    """Find the entry whose amount includes each nested entry's, by the nested entry's place.

    That is the parent, if the parent has an amount and the same status.
    """
    priced = {entry.place: entry for entry in entries if "amount" in entry.money}
    return {
        entry.place: parent
        for entry in entries
        if (parent := priced.get(entry.parent_place)) and parent.status == entry.status
    }


def _wholes(entries: Sequence[Entry], problems: list[Problem]) -> list[Entry]:
    """Leave out each entry whose money another of these entries accounts for."""
    included_in = including_entries(entries)
    holders = {(entry.parent_place, entry.status) for entry in entries if "amount" in entry.money}
    wholes = []
    for entry in entries:
        if entry.place in included_in:
            if amount := entry.money.get("amount"):
                message = (
                    "this amount is taken for a part of the entry that holds it, and is not added "
                    "again; if it comes on top, move the entry out"
                )
                problems.append(Problem(amount.location, message, "note"))
        elif "amount" in entry.money or (entry.place, entry.status) not in holders:
            wholes.append(entry)
    return wholes


def _sums(entries: Sequence[Entry], cut: int, problems: list[Problem]) -> Sums:
    doubts: list[Problem] = []
    read = {}
    for entry in entries:
        if (typed := entry.money.get("amount")) and (amount := _read(typed, doubts)):
            read[entry.place] = typed, amount
    doubts += (*_currency_doubts([*read.values()], problems), *_repeats(entries, read))
    doubts += _unmarked_proposals(entries)
    amounts = {} if doubts else _by_currency(amount for _, amount in read.values())
    shares, is_whole = [], False
    for entry in entries if amounts and any("share" in e.money for e in entries) else ():
        whole = read[entry.place][1] if entry.place in read else None
        if "share" in entry.money:
            shares.append(_share(entry.money["share"], whole, doubts))
        elif whole:
            shares.append(whole)
            is_whole = True
            if entry.people or entry.names:
                message = (
                    "this grant names others and states no share, so all of it is counted in the "
                    'total\'s share; add ":share:"'
                )
                problems.append(Problem(entry.location, message, "note"))
    problems += doubts
    in_shares = {} if doubts else _by_currency(filter(None, shares))
    return Sums(amounts, in_shares, len(read), len(entries) + cut, is_whole)


def _by_currency(amounts: Iterable[Amount]) -> dict[str, Decimal]:
    sums: dict[str, Decimal] = {}
    for amount in amounts:
        sums[amount.currency] = sums.get(amount.currency, 0) + amount.value
    return sums


def _doubt(typed: Money, cause: str) -> Problem:
    message = f'a total is not shown because of "{shorten(typed.text, 60)}", {cause}'
    return Problem(typed.location, message, "page")


def _read(typed: Money, doubts: list[Problem]) -> Amount | None:
    if may_be_misread(typed.text, typed.language):
        doubts.append(
            _doubt(typed, "which can be read in two ways; write it in full, like $1,250,000")
        )
        return None
    amount = read_amount(typed.text, typed.language)
    if amount and " " not in amount.currency:  # which is how two currencies come back
        return amount
    doubts.append(_doubt(typed, f"which cannot be read as one amount; {_ONE_SUM}"))
    return None


def _currency_doubts(read: Sequence[tuple[Money, Amount]], notes: list[Problem]) -> list[Problem]:
    """Find the amounts whose currency the others put in doubt, and note those that are guessed."""
    named = {amount.currency for _, amount in read if amount.sign not in ("", *_SHARED_SIGNS)}
    has_currency, doubts = any(amount.currency for _, amount in read), []
    guessed: dict[str, tuple[Location, str]] = {}
    for typed, amount in read:
        if has_currency and not amount.currency:
            doubts.append(_doubt(typed, "which has no currency where others have one; add it"))
        elif amount.sign in _SHARED_SIGNS and amount.currency in named:
            guessed.setdefault(amount.sign, (typed.location, amount.currency))
    for sign, (where, code) in guessed.items():
        message = f'each "{sign}" is added up as {code}; if it is another currency, write its code'
        notes.append(Problem(where, message, "note"))
    return doubts


def _repeats(
    entries: Sequence[Entry], read: dict[tuple[str, str], tuple[Money, Amount]]
) -> Iterator[Problem]:
    """Find the grants that are typed twice, as each of two colleagues may do."""
    first: dict[object, Entry] = {}
    for entry in (each for each in entries if each.place in read):
        (typed, amount), start = read[entry.place], entry.when.start
        names = (entry.values.get("number"), entry.title and (entry.title, entry.values.get("at")))
        keys = [(name, amount, start and start.year) for name in names if name]
        if others := [e for key in keys if (e := first.setdefault(key, entry)) is not entry]:
            advice = 'keep one entry, and name the others who hold it in ":people:"'
            yield _doubt(typed, f"which repeats the grant at {others[0].location}; {advice}")


def _unmarked_proposals(entries: Sequence[Entry]) -> Iterator[Problem]:
    for entry in (each for each in entries if each.status_hint):
        message = (
            f'a total is not shown, since this grant is called "{entry.status_hint}" and has no '
            'status; add ":status: pending" or ":status: unfunded", or reword it if it is funded'
        )
        yield Problem(entry.location, message, "page")


def _share(typed: Money, whole: Amount | None, doubts: list[Problem]) -> Amount | None:
    """Read a share. A percentage is of the ``whole``, and a bare number is in its currency."""
    if (percent := _PERCENT.fullmatch(typed.text)) and whole:
        share = Amount(whole.value * Decimal(percent[1].replace(",", ".")) / 100, whole.currency)
    elif not percent and (found := _read(typed, doubts)):
        share = found
    else:
        doubts += [_doubt(typed, 'which is a part of nothing; add ":amount:"')] if percent else []
        return None
    if not (percent or share.currency):
        if not whole or 0 < share.value <= 100:
            doubts.append(_doubt(typed, 'which has no unit; add its currency, or "%"'))
            return None
        share = Amount(share.value, whole.currency)
    if whole and share.currency == whole.currency and share.value > whole.value:
        doubts.append(_doubt(typed, 'which is more than ":amount:"; correct one of the two'))
    return share
