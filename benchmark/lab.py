"""A seeded synthetic lab. Its people, papers and words are all made up."""

import random
from dataclasses import dataclass
from itertools import accumulate

PAGES = ("index", "publications", "cv", "talks", "research")
_SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]


@dataclass(frozen=True)
class Member:
    id: str
    given: str
    family: str
    pages: dict[str, list[str]]  #: five paragraphs of 60 words on each


@dataclass(frozen=True)
class Work:
    key: str
    title: str
    authors: list[tuple[str, str]]
    members: list[str]
    venue: str
    year: int
    abstract: str

    @property
    def bibtex(self) -> str:
        authors = " and ".join(f"{family}, {given}" for given, family in self.authors)
        return (
            f"@article{{{self.key},\n  title = {{{self.title}}},\n  author = {{{authors}}},\n"
            f"  journal = {{{self.venue}}},\n  year = {{{self.year}}},\n"
            f"  doi = {{10.5555/{self.key}}},\n  abstract = {{{self.abstract}}}\n}}\n\n"
        )


class Lab:
    def __init__(self, people: int, papers: int, authors: int = 7) -> None:
        self._random, self._outsiders = random.Random(1), authors - 2
        self._words = [self._word() for _ in range(8000)]
        self._weights = list(accumulate(1 / rank for rank in range(1, 8001)))  # Zipf's law
        self.members = [self._member(number) for number in range(people)]
        others = max(people * 20, authors * 6 // 5)
        self._others = [(self._name(), self._name()) for _ in range(others)]
        self._venues = [f"Journal of {self.text(2).title()}" for _ in range(40)]
        self.works = [self.work(f"paper{number}") for number in range(papers)]

    def _word(self) -> str:
        return "".join(self._random.choices(_SYLLABLES, k=self._random.randint(1, 4)))

    def _name(self) -> str:
        return "".join(self._random.choices(_SYLLABLES, k=4)).title()

    def text(self, words: int) -> str:
        return " ".join(self._random.choices(self._words, cum_weights=self._weights, k=words))

    def _member(self, number: int) -> Member:
        pages = {page: [self.text(60).capitalize() + "." for _ in range(5)] for page in PAGES}
        return Member(f"person-{number}", self._name(), self._name(), pages)

    def work(self, key: str) -> Work:
        """Two of its authors are members. One title in ten holds LaTeX."""
        members = self._random.sample(self.members, min(2, len(self.members)))
        authors = [(m.given, m.family) for m in members]
        authors += self._random.sample(self._others, self._outsiders)
        self._random.shuffle(authors)
        latex = r" in {\"U}ber-\emph{small} $\alpha$ fields" if self._random.random() < 0.1 else ""
        return Work(
            key=key,
            title=self.text(9).capitalize() + latex,
            authors=authors,
            members=[member.id for member in members],
            venue=self._random.choice(self._venues),
            year=self._random.randint(2005, 2025),
            abstract=self.text(150).capitalize() + ".",
        )
