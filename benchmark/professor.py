"""A seeded, invented professor with 150 entries and 60 papers, some of them private."""

import datetime
import random
from collections.abc import Iterator
from pathlib import Path

_GIVEN = [
    "Dana",
    "Kit",
    "Noor",
    "Ines",
    "Tomas",
    "Mei",
    "Ravi",
    "Sanne",
    "Yusuf",
    "Clara",
    "Joaquín",
    "Freya",
    "Oren",
    "Lucía",
]
_FAMILY = [
    "Pellow",
    "Orrin",
    "Vale",
    "Marrow",
    "Quill",
    "Tessaly",
    "Brandt-Oke",
    "Sørby",
    "Ashgrove",
    "Núñez-Lark",
]
_TOPICS = (
    "salt marsh accretion", "tidal creek networks", "estuarine mixing", "storm surge barriers",
    "sediment budgets", "seagrass recovery", "coastal carbon storage", "dune migration",
)  # fmt: skip
_ANGLES = (
    "Thresholds in {}", "A long record of {} from the northern coast",
    "Modelling {} under rising seas",
    "What drones reveal about {}", "Uncertainty in {}: lessons from forty field sites",
)  # fmt: skip
_PLACES = (
    "Example University",
    "Northshore Institute",
    "University of Sampleton",
    "Harbour College",
)
_FUNDERS = ("Example Science Foundation", "Coastal Research Council", "Tidewater Trust")
_JOURNALS = ("Journal of Invented Coasts", "Estuary Letters", "Example Reviews in Earth Science")
_AMOUNTS = ("$1.2M", "$450,000", "£250k", "1.200.000 €", "USD 50,000", "$85,500")
_PROFILE = """---
name: Maren Okonde
role: Professor of Coastal Science
affiliation: Example University
email: maren@example.edu
interests: [Salt marshes, Sediment transport, Coastal adaptation]
---

Maren Okonde is an invented researcher who studies how coasts keep pace with the sea.
"""


def write_professor(root: Path) -> None:
    career = _Career(datetime.date.today().year)
    pending = career.grant(career.year + 1, status="pending")
    files = {
        "conf.py": 'extensions = ["scholarfolio"]\nhtml_baseurl = "https://example.org/"\n',
        "index.md": _PROFILE,
        "refs.bib": "".join(map(career.paper, range(60))),
        "records.md": "# Records\n\n" + "".join(career.entries()),
        "_private/index.md": "---\nphone: +1 555 0142\n---\n",
        "_private/proposals.md": f"# Proposals\n\n{pending}",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


def _entry(kind: str, title: str, **options: object) -> str:
    lines = (f":{name.rstrip('_')}: {value}\n" for name, value in options.items() if value)
    return f":::{{{kind}}} {title}\n{''.join(lines)}:::\n\n"


class _Career:
    def __init__(self, year: int) -> None:
        self.year, self._random = year, random.Random(1)
        self._names = self._random.sample([f"{g} {f}" for g in _GIVEN for f in _FAMILY], 50)

    def _pick(self, *choices: object) -> str:
        return str(self._random.choice(choices))

    def _title(self) -> str:
        return self._pick(*_ANGLES).format(self._pick(*_TOPICS))

    def paper(self, number: int) -> str:
        authors = [*self._random.sample(self._names, self._random.randint(1, 4)), "Maren Okonde"]
        return (
            f"@article{{paper{number}, author = {{{' and '.join(authors)}}},\n"
            f"  title = {{{self._title()}}},\n"
            f"  journal = {{{self._pick(*_JOURNALS)}}}, year = {self.year - 1 - number // 4},\n"
            f"  volume = {40 - number // 4}, pages = {{{number * 9 + 1}--{number * 9 + 14}}},\n"
            f"  doi = {{10.5555/coast.{number}}}, abstract = {{An invented abstract.}}}}\n"
        )

    def grant(self, start: int, status: str = "") -> str:
        return _entry(
            *("grant", self._title()),
            at=self._pick(*_FUNDERS),
            when=f"Sep {start} - Aug {start + 3}",
            role=self._pick("PI", "PI", "Co-PI"),
            number="" if status else f"CS-{start}-{self._random.randint(100, 999)}",
            amount=self._pick(*_AMOUNTS),
            share=self._pick("100%", "50%", "40%"),
            effort=self._pick("1 month a year", "10%"),
            with_=self._pick(*self._names[30:]),
            status=status,
        )

    def _trainee(self, number: int) -> str:
        degree, years = (("PhD", 5), ("MSc", 2), ("Postdoc", 3))[number % 3]
        start = self.year - 1 - number * 2 // 3
        is_over = start + years < self.year
        job = f"{self._pick('Lecturer', 'Research scientist', 'Engineer')}, {self._pick(*_PLACES)}"
        return _entry(
            *("mentoring", self._names[number]),
            degree=degree,
            when=f"{start} - {start + years if is_over else 'present'}",
            thesis=self._title() if is_over and degree != "Postdoc" else "",
            now=job if is_over else "",
        )

    def entries(self) -> Iterator[str]:
        year, pick = self.year, self._pick
        degrees = (("Ph.D. in Oceanography", 24, 19), ("B.Sc. in Geology", 28, 24))
        for title, start, end in degrees:
            advised = {"with_": "Ansel Whitlock", "thesis": self._title()} if end == 19 else {}
            when = f"{year - start} - {year - end}"
            yield _entry("education", title, at=pick(*_PLACES), when=when, **advised)
        posts = ("Professor", "Associate Professor", "Assistant Professor", "Postdoctoral Fellow")
        for n, post in enumerate(posts):
            when = f"{year - 4 - 5 * n} - {year + 1 - 5 * n if n else 'present'}"
            yield _entry("position", post, at=_PLACES[n // 3], when=when)
        yield from (self.grant(year - n) for n in range(16))
        yield from map(self._trainee, range(22))
        for n in range(45):
            when = f"{pick('Mar', 'Jun', 'Oct')} {year - 1 - n // 4}"
            kind = pick("invited", "keynote", "", "")
            yield _entry("talk", self._title(), at=pick(*_PLACES), when=when, type=kind)
        for n in range(16):
            title = f"{pick('Introduction to', 'Seminar on')} {pick(*_TOPICS)}"
            when, students = f"Fall {year - 1 - n // 2}", self._random.randint(8, 120)
            yield _entry(
                "course", title, number=f"GEO {110 + 17 * n}", when=when, students=students
            )
        others = {
            "award": (11, ("Teaching Prize", "Best Paper Award", "Early Career Medal"), _PLACES),
            "service": (19, ("Reviewer", "Associate editor", "Guest editor"), _JOURNALS),
            "outreach": (6, ("Marsh walk for schools", "Public lecture"), ("Harbour Museum",)),
            "media": (5, ("Interview on rising seas", "Feature on marshes"), ("Example Radio",)),
            "membership": (3, ("Member", "Fellow"), ("Example Geophysical Society",)),
        }
        for kind, (count, titles, places) in others.items():
            for n in range(count):
                yield _entry(kind, pick(*titles), at=pick(*places), when=year - 1 - n)
