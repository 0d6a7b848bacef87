"""Dates at the precision that people give them."""

import datetime
from dataclasses import dataclass, field, replace

#: Each term's first and last month. They serve only to sort.
TERMS = {"Winter": (1, 2), "Spring": (3, 5), "Summer": (6, 8), "Fall": (9, 12), "Autumn": (9, 12)}
#: The names of months that every site reads, whatever its language.
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

Day = tuple[int, int, int]
_NEVER: Day = (0, 0, 0)
_FOREVER: Day = (9999, 12, 31)


@dataclass(frozen=True, slots=True)
class Date:
    year: int
    month: int = 0  #: 0 when not given
    day: int = 0
    term: str = ""  #: in place of a month: a key of TERMS, or any name if it has ``months``
    months: tuple[int, int] | None = None  #: the term's first and last month within ``year``
    academic_year: int = 0  #: 2020 for either end of a term that is shown as "Winter 2020/21"

    @property
    def first(self) -> Day:
        return self.year, self._months[0], self.day or 1

    @property
    def last(self) -> Day:
        return self.year, self._months[1], self.day or 31

    @property
    def _months(self) -> tuple[int, int]:
        if self.term:
            return self.months or TERMS[self.term]
        return self.month or 1, self.month or 12

    @property
    def parts(self) -> tuple[int, ...]:
        """The year, month and day, as far as they are known."""
        return tuple(part for part in (self.year, self.month, self.day) if part)

    @property
    def iso(self) -> str:
        return "-".join(f"{part:02}" for part in self.parts)

    @property
    def exact(self) -> datetime.date | None:
        """The day in the calendar, or None for a year, a month or a term."""
        return datetime.date(self.year, self.month, self.day) if self.day else None


@dataclass(frozen=True, slots=True)
class Hours:
    """The times of day of a period. They hold on each of its days, unless it ``runs_on``."""

    start: datetime.time
    end: datetime.time | None = None
    zone: str = ""  #: as typed; empty for the site's
    runs_on: bool = False  #: ``start`` is on the first day, and ``end`` on the last

    @property
    def passes_midnight(self) -> bool:
        return not self.runs_on and self.end is not None and self.end <= self.start


@dataclass(frozen=True, slots=True)
class Period:
    """One date (``end`` is ``start``), a range, or an open range (``end`` is None)."""

    start: Date
    end: Date | None
    academic: bool = False  #: typed as an academic year, 2023/24
    open_start: bool = False  #: typed as "until 2021"
    hours: Hours | None = field(default=None, compare=False)

    @property
    def days(self) -> tuple[datetime.date, datetime.date] | None:
        """The first and the last day, if both are known."""
        first, last = self.start.exact, self.end and self.end.exact
        return (first, last) if first and last and not self.open_start else None


@dataclass(frozen=True, slots=True)
class When:
    """The dates in a ``when``. With no periods it is undated, or unreadable and shown as typed."""

    typed: str = ""
    periods: tuple[Period, ...] = ()
    expected: bool = False
    time: tuple[int, ...] = ()  #: hours, minutes and seconds, which serve only to sort
    doubt: str = ""  #: a note for the user, if what was typed could also mean another date
    time_doubt: str = ""  #: why a time that was typed gave no period its ``hours``

    @classmethod
    def of(cls, date: Date | None) -> "When":
        return cls(date.iso, (Period(date, date),)) if date else cls()

    def __bool__(self) -> bool:
        return bool(self.typed)

    @property
    def start(self) -> Date | None:
        return min((p.start for p in self.periods), key=lambda date: date.first, default=None)

    @property
    def known_start(self) -> Date | None:
        """The first date, or None if a period such as "until 2021" began at an unknown time."""
        return None if any(period.open_start for period in self.periods) else self.start

    @property
    def end(self) -> Date | None:
        """The last date, or None if there is no date or a period is still going on."""
        ends = [period.end for period in self.periods if period.end]
        return max(ends, key=lambda date: date.last) if ends and not self.ongoing else None

    @property
    def ongoing(self) -> bool:
        return any(period.end is None for period in self.periods)

    @property
    def recency(self) -> tuple[Day, Day, tuple[int, ...]]:
        """A key that sorts newest first when reversed: by end, then start, with undated last."""
        if not (start := self.start):
            return _NEVER, _NEVER, ()
        return (end.last if (end := self.end) else _FOREVER), start.first, self.time

    @property
    def seniority(self) -> tuple[Day, tuple[int, ...], Day]:
        """A key that sorts the earliest first: by start, then end, with undated last."""
        return (self.start.first if self.start else _FOREVER), self.time, self.recency[0]

    def is_upcoming(self, today: datetime.date) -> bool:
        start = self.known_start
        return start is not None and start.first > (today.year, today.month, today.day)

    def is_over(self, today: datetime.date) -> bool:
        return self.end is not None and self.end.last < (today.year, today.month, today.day)


@dataclass(frozen=True, slots=True)
class Window:
    """A stretch of time that takes in the whole of both dates. Either end may be open."""

    since: Date | None = None
    until: Date | None = None
    moves: bool = field(default=False, compare=False)  #: an end was counted from today

    def __bool__(self) -> bool:
        return bool(self.since or self.until)

    def holds(self, when: When) -> bool:
        """Tell whether any date overlaps this window. Undated things are only in an endless one."""
        first = self.since.first if self.since else _NEVER
        last = self.until.last if self.until else _FOREVER
        return not self or any(
            (period.open_start or period.start.first <= last)
            and (period.end is None or period.end.last >= first)
            for period in when.periods
        )

    def trim(self, when: When) -> When:
        """Drop the terms or dates that lie outside this window. A range is never cut short."""
        kept = tuple(period for period in when.periods if self.holds(When(periods=(period,))))
        if not kept or kept == when.periods:
            return when
        hours = min(kept, key=lambda period: period.start.first).hours
        time = (hours.start.hour, hours.start.minute) if hours else when.time
        is_expected = when.expected and when.periods[-1] in kept
        return replace(when, periods=kept, expected=is_expected, time=time)
