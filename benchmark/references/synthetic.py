"""Labelled references in the styles of CVs, made of stock phrases and the parts of real ones."""

import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from benchmark.references.labelled import Labelled
from scholarfolio.model.styled_text import PLAIN, Style, StyledText
from scholarfolio.sources.typed_reference.authors import people_in
from scholarfolio.sources.typed_reference.title import bare_title

#: A reference as its parts in order, each with our label and the punctuation that follows it.
Example = list[tuple[str, StyledText]]
T = TypeVar("T")
BOLD, ITALIC, LINKED = Style(bold=True), Style(italic=True), Style(url="https://example.org/")
_LINES = Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines()[1:]
PHRASES = {name: ways.split("|") for name, _, ways in (line.partition(": ") for line in _LINES)}
_QUOTES = ["“”"] * 8 + ['""'] * 4 + ["‘’", "''", "„“", "«»", ("« ", " »")]
_NAME_FORMS = [
    *["{given} {family}"] * 4, "{given} {middle}. {family}", *["{family}, {dotted}"] * 3,
    "{family}, {tight}", *["{family} {bare}"] * 2, *["{dotted} {family}"] * 2, "{tight} {family}",
    "{family} {tight}", "{bare} {family}", "{family}, {given}", "{family}, {bare}",
]  # fmt: skip
#: Orders of the parts: Authors, With, Date, Title, Venue with its numbers, and a line's end.
_ORDERS = {
    "ADTV": 26, "ATVD": 22, "ATV": 4, "ADT": 2, "AT": 2, "DATV": 4, "TAVD": 7, "T/A/VD": 7,
    "T/A/V": 2, "A/T/VD": 2, "AD/T/V": 1, "TWVD": 5, "TWD": 1, "TW": 3, "TVDW": 3, "T/W/VD": 2,
    "TVD": 6, "DTV": 4, "DTWV": 1, "DTVW": 1, "T": 2, "TD": 1, "TV": 1, "T/VD": 2, "TD/A/V": 2,
    "TDV": 1, "TVDA": 1, "T/VD/A": 1, "DT/A/V": 1, "WDTV": 1, "WTVD": 1, "T/A": 1, "MDT": 1,
}  # fmt: skip


class Synthesizer:
    def __init__(self, real: Sequence[Labelled], seed: int) -> None:
        self.random = random.Random(seed)

        def parts(label: str) -> list[str]:
            typed = (words for each in real for name, words in each if name == label)
            return [bare for words in typed if (bare := bare_title(StyledText.of(words)).plain)]

        self.titles = [title for title in parts("title") if title[0].isupper()]
        self.journals = parts("journal")
        people = [each for names in parts("author") for each in people_in(names) if each.given]
        self.families = sorted({each.family for each in people if each.family.istitle()})
        self.givens = sorted(
            {p.given for p in people if p.given.isalpha() and p.given[1:].islower()}
        )

    def make(self) -> tuple[Example, str]:
        """Make a reference, and its owner's name."""
        self.owner = self._name()
        order = self.random.choices(list(_ORDERS), list(_ORDERS.values()))[0]
        self.stop = self.pick(".", ".", ".", ",", ",")
        if order[0] == "T" and self.chance(0.1):
            self.stop = self.pick(" –", " |", " -", ";", " ·")
        self.parts: Example = []
        self.is_title_italic = False
        if self.chance(0.03):
            self._add("note", self.phrase("label"), "")
        steps = {"A": self._authors, "W": self._with, "T": self._title, "V": self._venue}
        for n, step in enumerate(order):
            if step == "/":
                self._break("\n")
            elif step == "D":
                self._date(is_first=n == 0, is_last=n == len(order) - 1)
            elif step == "M":
                self._add("book", self.phrase("meeting"))
            else:
                steps[step]()
        while self.chance(0.17):
            if self.chance(0.25):
                self._break("\n")
            remark = self.pick("({})", "[{}]", "{}", "{}").format(self.phrase("remark"))
            self._add("note", remark, self.pick(".", ""), self.pick(PLAIN, PLAIN, BOLD, ITALIC))
        label, last = self.parts.pop()
        self.parts.append((label, last.strip(" ,;–|-·") + StyledText.of(self.pick(".", ""))))
        if last.plain.rstrip().endswith((".", "”", '"', "?")):
            self.parts[-1] = (label, last)
        return self.parts, " ".join(self.owner) if self.chance(0.8) else ""

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def pick(self, *choices: T) -> T:
        return self.random.choice(choices)

    def phrase(self, name: str) -> str:
        number = self.random.randint
        if name in PHRASES:
            return self._filled(self.pick(*PHRASES[name]))
        if name == "name":
            return " ".join(self._name())
        ranges = {"year": (1985, 2028), "short": (10, 29), "number": (1, 999), "ordinal": (4, 40)}
        return str(number(*ranges[name])) + "th" * (name == "ordinal")

    def _filled(self, template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: self.phrase(found[1]), template)

    def _add(
        self, label: str, words: str | StyledText, stop: str | None = None, style: Style = PLAIN
    ) -> None:
        text = StyledText.of(words, style) if isinstance(words, str) else words
        stop = self.stop if stop is None else stop
        stop = "" if stop == "." and text.plain.endswith((".", "?", "!")) else stop
        self.parts.append((label, text + StyledText.of(f"{stop} ")))

    def _break(self, space: str) -> None:
        label, last = self.parts.pop()
        kept = last.strip(" ,;–|-·." if self.chance(0.7) else " ")
        self.parts.append((label, kept + StyledText.of(space)))

    def _unstop(self) -> None:
        """Leave out the punctuation before a bracket, as most styles do."""
        if self.parts and self.chance(0.7):
            label, last = self.parts.pop()
            self.parts.append((label, last.replace(r"(?<![A-Z])\. $|(?:,|;| [–|·-]) $", " ")))

    def _name(self) -> tuple[str, str]:
        given = self.phrase("given") if self.chance(0.4) else self.pick(*self.givens)
        return given, self.phrase("family") if self.chance(0.3) else self.pick(*self.families)

    def _names(self, form: str, count: int, *, has_owner: bool) -> StyledText:
        people = [self._name() for _ in range(count)]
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
            )  # fmt: skip
            style = own_style if (given, family) == self.owner else PLAIN
            names.append(StyledText.of(name + mark * self.chance(0.4), style))
        comma = "; " if self.chance(0.4 if form == "{family}, {given}" else 0.05) else ", "
        if count > 3 and self.chance(0.08):
            names.insert(-1, StyledText.of(self.pick("…", "...", "et al.", "[12 others]")))
        if self.chance(0.1):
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

    def _authors(self) -> None:
        count = self.pick(1, 1, 2, 2, 3, 3, 4, 5, 6, 9)
        names = self._names(self.pick(*_NAME_FORMS), count, has_owner=self.chance(0.95))
        if self.chance(0.03):
            names += StyledText.of(self.pick(" (Eds.)", " (ed.)", ", eds.", " (Hrsg.)"))
        self._add("author", names, ":" if self.chance(0.05) else None)

    def _with(self) -> None:
        form = self.pick("{given} {family}", "{given} {family}", "{dotted} {family}", "{family}")
        names = self._names(form, self.pick(1, 1, 2, 2, 3, 4), has_owner=False)
        names = StyledText.of(self.phrase("with") + " ") + names
        if self.chance(0.6):
            self._unstop()
            names = StyledText.of("(") + names + StyledText.of(")")
        self._add("author", names)

    def _date(self, *, is_first: bool, is_last: bool) -> None:
        forms = (
            ["{year}"] * 12
            + ["{month} {year}"] * 2
            + ["{year}, {month}", "{month} {short}, {year}", "{year}a"]
        )
        label, date = "date", self._filled(self.pick(*forms))
        if self.chance(0.1):
            label, date = "note", self.phrase("status")
        elif is_last and any(name == "date" for name, _ in self.parts):
            return
        if is_first:
            self._add(label, date, self.pick(".", "", ":"), self.pick(PLAIN, PLAIN, BOLD))
            if self.chance(0.6):
                self._break("\t")
        elif self.chance(0.3 if is_last else 0.6):
            self._unstop()
            self._add(
                label, f"({date})", self.pick(self.stop, self.stop, "", ":" if not is_last else "")
            )
        else:
            if self.chance(0.12):
                self._break(self.pick("\t", " "))
            self._add(label, date, None, self.pick(*[PLAIN] * 9, BOLD))

    def _title_words(self) -> StyledText:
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

    def _title(self) -> None:
        if self.chance(0.025):
            book = StyledText.of(self.pick(*self.titles), self.pick(ITALIC, ITALIC, PLAIN))
            by = self._filled(self.pick(" by {name}", ", by {name}", ""))
            self._add("title", StyledText.of("Review of ") + book + StyledText.of(by))
            return
        title, is_quoted = self._title_words(), self.chance(0.33)
        style = self.pick(*[PLAIN] * (14 if is_quoted else 6), ITALIC, BOLD, LINKED)
        self.is_title_italic = style == ITALIC
        if style != PLAIN:
            title = StyledText.of(title.plain, style)
        if not is_quoted:
            self._add(
                "title",
                title,
                "" if title.plain[-1] == "?" else self.pick(self.stop, self.stop, self.stop, "."),
            )
            return
        quotes = self.pick(*_QUOTES)
        inside = self.pick(".", ",", "", "") if title.plain[-1].isalnum() else ""
        quoted = StyledText.of(quotes[0]) + title + StyledText.of(inside + quotes[1])
        self._add("title", quoted, "" if inside or self.chance(0.2) else None)

    def _venue(self) -> None:
        style = self.pick(
            PLAIN, PLAIN, PLAIN, ITALIC, ITALIC, ITALIC, self.pick(BOLD, Style(True, True), LINKED)
        )
        kinds = [self._journal] * 9 + [self._meeting] * 5 + [self._chapter] * 2
        self.pick(*kinds, self._book, self._unpublished, self._unpublished, self._thesis)(style)

    def _journal(self, style: Style) -> None:
        name = self.phrase("journal") if self.chance(0.65) else self.pick(*self.journals)
        has_numbers = self.chance(0.8)
        self._add("journal", name, self.pick(",", ",", "", ".") if has_numbers else None, style)
        if not has_numbers:
            return
        if self.chance(0.2):
            date = self.pick(
                "{year};",
                "{year};",
                "{year} {month};",
                "{year} {month} {short};",
                "{year},",
                "({year})",
            )
            self.parts.append(
                (
                    "date",
                    StyledText.of(self._filled(date) + self.pick(" ", " " * (date[-1] != ";"))),
                )
            )
        pages = self.pick(
            *["{number}–{number}", "{number}-{number}"] * 3, "e{number}{number}", "{number}{short}"
        )
        forms = (
            "{number}({short}), @", "{short}({short}):@", "{short}, @", "{number}: @",
            "{short}", "@", "vol. {short}, no. {short}, pp. @", "{short} ({short}): @",
            "{short}({short})", "{short}.{short}", "Volume {short}, Issue {short}", "{short}:@",
        )  # fmt: skip
        self._add("numbers", self._filled(self.pick(*forms).replace("@", pages)))

    def _meeting(self, style: Style) -> None:
        lead = self.pick("", "", "", "In ", "in ", "In: ")
        if self.chance(0.2):
            self._add("note", self.phrase("presented"), "")
            lead = ""
        self._add(
            "book",
            StyledText.of(lead) + StyledText.of(self.phrase("meeting"), style),
            self.pick(",", self.stop),
        )
        if self.chance(0.3):
            self._add("place", self.phrase("place"))
        if self.chance(0.2):
            self._add(
                "numbers", self._filled(self.pick("pp. ", "pages ", "") + "{number}–{number}")
            )

    def _chapter(self, style: Style) -> None:
        form = self.pick(
            "{given} {family}", "{dotted} {family}", "{family}, {dotted}", "{family} {bare}"
        )
        editors = self._names(form, self.pick(1, 2, 2, 3), has_owner=False).plain
        book = self.pick(
            self.pick(*self.titles), self._filled("The {city} Handbook of {adjective} {field}")
        )
        lead = self.pick("In ", "In ", "in ", "In: ", "En: ", "dans ")
        if self.chance(0.5):
            self._add(
                "editor",
                lead
                + editors
                + self.pick(" (Eds.)", " (ed.)", ", editors", " (Hg.)", " (dir.)", " (eds)"),
                self.pick(",", ".", ":"),
            )
            self._add("book", book, None, style)
        else:
            self._add(
                "book", StyledText.of(lead) + StyledText.of(book, style), self.pick(",", self.stop)
            )
            if self.chance(0.8):
                self._add(
                    "editor",
                    self.pick(
                        "edited by {}", "ed. {}", "eds. {}", "{} (eds.)", "Edited by {}"
                    ).format(editors),
                )
        if self.chance(0.4):
            self._add(
                "numbers",
                self._filled(self.pick("(pp. @)", "pp. @", "@").replace("@", "{number}–{number}")),
            )
        self._book(style)

    def _book(self, _: Style) -> None:
        if self.chance(0.5):
            self._add("place", self.phrase("city"), ":")
        self._add("publisher", self.phrase("publisher"))

    def _unpublished(self, style: Style) -> None:
        if self.chance(0.25):
            self._add("journal", self.phrase("server"), None, style)
        elif self.chance(0.4):
            status = self.phrase("status")
            self._add("note", self.pick(status, f"({status})"), None, style)
        else:
            self._add("note", self.phrase("status_at"), "", self.pick(PLAIN, style))
            label, name = self.pick(
                ("journal", "journal"), ("journal", "journal"), ("book", "meeting")
            )
            self._add(label, self.phrase(name), None, style)

    def _thesis(self, _: Style) -> None:
        self._add("note", self.phrase("genre"), self.pick(",", self.stop))
        if self.chance(0.7):
            self._add("publisher", self.phrase("school"))
