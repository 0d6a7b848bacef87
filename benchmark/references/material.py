"""Random names, titles and venues, from stock phrases and the parts of real references."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from benchmark.references.labelled import Labelled
from scholarfolio.model.styled_text import PLAIN, Style, StyledText
from scholarfolio.sources.typed_reference.authors import people_in
from scholarfolio.sources.typed_reference.title import bare_title

T = TypeVar("T")
BOLD, ITALIC, LINKED = Style(bold=True), Style(italic=True), Style(url="https://example.org/")
_LINES = Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines()[1:]
PHRASES = {name: ways.split("|") for name, _, ways in (line.partition(": ") for line in _LINES)}
NAME_FORMS = [
    *["{given} {family}"] * 4, "{given} {middle}. {family}", *["{family}, {dotted}"] * 3,
    "{family}, {tight}", *["{family} {bare}"] * 2, *["{dotted} {family}"] * 2, "{tight} {family}",
    "{family} {tight}", "{bare} {family}", "{family}, {given}", "{family}, {bare}",
]  # fmt: skip
RARE_NAME_FORMS = [
    *["{family}"] * 3, "{capitals}, {dotted}", "{capitals} {tight}", "{capitals} {given}",
    "{given} {capitals}", "{capitals}, {given}", "{dotted} {capitals}", "{capitals} {bare}",
]  # fmt: skip


class Material:
    def __init__(self, real: Sequence[Labelled], seed: int) -> None:
        self.random = random.Random(seed)
        self.owner = ("", "")

        def parts(label: str) -> list[str]:
            typed = (words for each in real for name, words in each if name == label)
            return [bare for words in typed if (bare := bare_title(StyledText.of(words)).plain)]

        self.titles = [title for title in parts("title") if title[0].isupper()]
        self.nouns = sorted(
            {w.title() for w in re.findall(r"\b[a-z]{5,}\b", " ".join(self.titles))}
        )
        self.journals = parts("journal")
        people = [each for names in parts("author") for each in people_in(names) if each.given]
        self.families = sorted({each.family for each in people if each.family.istitle()})
        self.givens = sorted(
            {p.given for p in people if p.given.isalpha() and p.given[1:].islower()}
        )

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, *choices: T) -> T:
        return self.random.choice(choices)

    def phrase(self, name: str) -> str:
        number = self.random.randint
        if name in PHRASES:
            return self.filled(self.pick(*PHRASES[name]))
        if name == "unknown":  # most venues have no word that the model knows
            return " ".join(self.random.choices(self.nouns, k=self.pick(1, 2, 2, 3)))
        if name == "shortened":
            nouns = self.random.choices(self.nouns, k=self.pick(2, 3, 4))
            return " ".join(
                noun[: self.pick(3, 4, 6)] + "." if self.chance(0.8) else noun for noun in nouns
            )
        if name == "letters":
            return "".join(self.random.choices("ABCDEFGHIKLMNOPRSTUVW", k=self.pick(2, 3, 4, 4, 5)))
        if name == "name":
            return " ".join(self.name())
        ranges = {"year": (1985, 2028), "short": (10, 29), "number": (1, 999), "ordinal": (4, 40)}
        return str(number(*ranges[name])) + "th" * (name == "ordinal")

    def filled(self, template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: self.phrase(found[1]), template)

    def name(self) -> tuple[str, str]:
        given = self.phrase("given") if self.chance(0.4) else self.pick(*self.givens)
        return given, self.phrase("family") if self.chance(0.3) else self.pick(*self.families)

    def names(self, form: str, count: int, *, has_owner: bool) -> StyledText:
        people = [self.name() for _ in range(count)]
        if has_owner:
            people[self.random.randrange(count)] = self.owner
        own_style = self.pick(PLAIN, PLAIN, BOLD, BOLD, Style(underline=True))
        is_chicago = form == "{family}, {given}" and self.chance(0.7)
        mark = self.pick("*", "*", "†", "+", "#") if self.chance(0.2) else ""
        names = []
        for n, (given, family) in enumerate(people):
            letters = [given[0], *self.random.choices("ABCDEJKLMRST", k=self.pick(0, 0, 1, 1, 2))]
            name = ("{given} {family}" if is_chicago and n else form).format(
                given=given, family=family, middle=letters[-1], bare="".join(letters),
                dotted=". ".join(letters) + ".", tight=".".join(letters) + ".",
                capitals=family.upper(), affiliation=self.phrase("affiliation"),
            )  # fmt: skip
            style = PLAIN
            if (given, family) == self.owner:
                style, name = own_style, given[0] + family[0] if self.chance(0.02) else name
            names.append(StyledText.of(name + mark * self.chance(0.4), style))
        comma = "; " if self.chance(0.4 if form == "{family}, {given}" else 0.05) else ", "
        if count > 3 and self.chance(0.08):
            names.insert(-1, StyledText.of(self.pick("…", "...", "et al.", "[12 others]")))
        if self.chance(0.4 if form == "{family}" and has_owner else 0.1):
            names.append(StyledText.of(self.phrase(self.pick("others", "others", "team"))))
            return StyledText.joined(names, self.pick(comma, comma, " ") if count == 1 else comma)
        joint = self.pick(
            comma,
            comma,
            " and ",
            " and ",
            ", and ",
            ", and ",
            " & ",
            ", & ",
            self.pick(" und ", " y ", " et "),
        )
        return StyledText.joined([StyledText.joined(names[:-1], comma), names[-1]], joint)

    def title_words(self) -> StyledText:
        def some(most: int) -> str:
            words = self.pick(*self.titles).split()[: self.random.randint(2, most)]
            return re.sub(
                r"(?i)(?: (?:of|the|and|in|an?|for|on|to|de))+$|\W+$", "", " ".join(words)
            )

        title = self.pick(*self.titles)
        lower = title[0].lower() + title[1:]
        title = self.pick(
            *[title] * 14, f"{self.phrase('system')}: {title}", f"{self.phrase('system')}: {lower}",
            f"{self.phrase('opening')} {lower}", f"{self.phrase('opening')} {lower}",
            f"{some(5)}: {title}", f"{some(6)}. {title}",
            f"{some(4)}, {some(3).lower()}, and {lower}",
            f"{self.phrase('question')} {some(6).lower()}? {title}",
            f"{self.phrase('question')} {lower}?",
            self.pick("“{}”: {}", "'{}' {}", "{} – {}").format(some(4), lower),
        )  # fmt: skip
        if self.chance(0.05):
            title = f"{self.phrase('unknown')} {self.pick(*self.nouns)}"
        elif self.chance(0.02):
            title = self.filled("{unknown}, {unknown} and {unknown}")
        if self.chance(0.25):
            ending = self.phrase("ending")
            title = title.rstrip("?") + " " * (ending[0] not in ",:.") + ending
        if self.chance(0.3):
            title = re.sub(r"(?<![\w'’])[a-z](?=\w{3})", lambda first: first[0].upper(), title)
        text = StyledText.of(title)
        if self.chance(0.07):
            cut = self.pick(len(title), *(gap.start() for gap in re.finditer(" ", title)))
            species = StyledText.of(self.phrase("species"), ITALIC)
            text = text[:cut] + StyledText.of(self.pick(" in ", " of ")) + species + text[cut:]
        return text
