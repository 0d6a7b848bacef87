"""Labelled references in the styles of CVs."""

from benchmark.references.material import (
    BOLD,
    ITALIC,
    LINKED,
    NAME_FORMS,
    RARE_NAME_FORMS,
    Material,
)
from scholarfolio.model.styled_text import PLAIN, Style, StyledText

#: A reference as its parts in order, each with our label and the punctuation that follows it.
Example = list[tuple[str, StyledText]]
_QUOTES = ["“”"] * 8 + ['""'] * 4 + ["‘’", "''", "„“", "«»", ("« ", " »")]
#: Orders of the parts: Authors, With, Date, Title, Venue with its numbers, and a line's end.
_ORDERS = {
    "ADTV": 26, "ATVD": 22, "ATV": 4, "ADT": 2, "AT": 2, "DATV": 4, "TAVD": 7, "T/A/VD": 7,
    "T/A/V": 2, "A/T/VD": 2, "AD/T/V": 1, "TWVD": 5, "TWD": 1, "TW": 3, "TVDW": 3, "T/W/VD": 2,
    "TVD": 6, "DTV": 4, "DTWV": 1, "DTVW": 1, "T": 2, "TD": 1, "TV": 1, "T/VD": 2, "TD/A/V": 2,
    "TDV": 1, "TVDA": 1, "DT/A/V": 1, "WDTV": 1, "WTVD": 1, "T/A": 1, "MDT": 1,
    "W": 0.5, "A": 1.5, "ADVT": 1.5, "AVDT": 0.5, "DTAV": 2, "T/VD/A": 2.5, "DA/V/T": 1,
    "T/A/V/D": 1.5, "T/W": 1, "T/AVD": 1.5, "T/AD/V": 1,
}  # fmt: skip


class Synthesizer(Material):
    def make(self) -> tuple[Example, str]:
        """Make a reference, and its owner's name."""
        self.owner = self.name()
        order = self.random.choices(list(_ORDERS), list(_ORDERS.values()))[0]
        self.stop = self.pick(".", ".", ".", ",", ",")
        if order[0] == "T" and self.chance(0.1):
            self.stop = self.pick(" –", " |", " -", ";", " ·")
        self.parts: Example = []
        if self.chance(0.015):
            return self._in_chinese(), ""
        if self.chance(0.03):
            self._add("note", self.phrase("label"), "")
        steps = {"A": self._authors, "W": self._with, "T": self._title, "V": self._venue}
        for n, step in enumerate(order):
            if step == "/":
                self._break("\t" if self.chance(0.2) else "\n")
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
        if self.chance(0.04):  # a line that describes the work
            self._break("\n")
            self._add("note", f"{self.phrase('described')} {self.pick(*self.titles).lower()}")
        label, last = self.parts.pop()
        self.parts.append((label, last.strip(" ,;–|-·") + StyledText.of(self.pick(".", ""))))
        if last.plain.rstrip().endswith((".", "”", '"', "?")):
            self.parts[-1] = (label, last)
        return self.parts, " ".join(self.owner) if self.chance(0.8) else ""

    def _in_chinese(self) -> Example:
        def some(least: int, most: int) -> str:
            return "".join(
                self.random.choices("山水木火土金日月", k=self.random.randint(least, most))
            )

        self.stop, comma = self.pick((".", ", "), ("。", "，"), ("，", "、"))
        self._add("author", comma.join(some(2, 3) for _ in range(self.pick(1, 2, 3, 5))))
        self._add("title", self.pick("{}", "{}", "《{}》", "「{}」").format(some(6, 20)))
        self._add("journal", some(4, 8), comma.strip())
        self._add("date", self.phrase("year"), comma.strip())
        self._add("numbers", self.filled("{short}({short}): {number}-{number}"))
        return self.parts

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

    def _authors(self) -> None:
        count = self.pick(1, 1, 2, 2, 3, 3, 4, 5, 6, 9)
        form = self.pick(*RARE_NAME_FORMS if self.chance(0.1) else NAME_FORMS)
        names = self.names(form, count, has_owner=self.chance(0.95))
        if self.chance(0.015):
            names = StyledText.of(self.pick("———", "---", "______", "—"))
        elif self.chance(0.03):
            names += StyledText.of(self.pick(" (Eds.)", " (ed.)", ", eds.", " (Hrsg.)"))
        if len(names) > 50 and self.chance(0.1):  # wrapped by hand
            cut = names.plain.index(" ", 25) if " " in names.plain[25:] else 25
            names = names[:cut] + StyledText.of("\n") + names[cut + 1 :]
        self._add("author", names, ":" if self.chance(0.05) else None)

    def _with(self) -> None:
        form = self.pick("{given} {family}", "{given} {family}", "{dotted} {family}", "{family}")
        if self.chance(0.15):
            form = self.pick("", "", "Prof. ", "Dr. ") + form + self.pick(" ({affiliation})", "")
        names = self.names(form, self.pick(1, 1, 2, 2, 3, 4), has_owner=False)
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
            + ["{mm}/{year}", "{mm}/{year}", "{year}.{mm}", "{year}-{mm}"] * is_first
        )
        label, date = "date", self.filled(self.pick(*forms))
        if self.chance(0.015) and not is_first:
            self._unstop()
            self._add("note", f"({self.phrase('status_at')}", "")
            self._add("journal", f"{self.phrase('journal')})")
            return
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

    def _title(self) -> None:
        if self.chance(0.025):
            book = StyledText.of(self.pick(*self.titles), self.pick(ITALIC, ITALIC, PLAIN))
            by = self.filled(self.pick(" by {name}", ", by {name}", ""))
            self._add("title", StyledText.of("Review of ") + book + StyledText.of(by))
            return
        title, is_quoted = self.title_words(), self.chance(0.33)
        style = self.pick(*[PLAIN] * (14 if is_quoted else 6), ITALIC, BOLD, LINKED)
        if style != PLAIN:
            title = StyledText.of(title.plain, style)
        if style != PLAIN and not is_quoted and self.chance(0.1):  # the emphasis alone ends it
            self._add("title", title, "")
            return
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
        name = self.phrase("journal") if self.chance(0.75) else self.pick(*self.journals)
        if self.chance(0.02):  # as lawyers cite
            self._add("numbers", self.phrase("number"), "")
            self._add("journal", self.phrase("law"), "", style)
            self._add("numbers", self.phrase("number"))
            return
        has_numbers = self.chance(0.8)
        lead = StyledText.of(self.pick("in ", "in the ", "In: ") * self.chance(0.07))
        stop = self.pick(",", ",", "", ".") if has_numbers else None
        self._add("journal", lead + StyledText.of(name, style), stop)
        if has_numbers and self.chance(0.04):
            self._break("\n")
        if not has_numbers:
            return
        if self.chance(0.08):  # as physicists cite
            self._add("numbers", self.phrase("number"), "")
            self._add("date", self.filled("({year})"), self.pick("", "", ","))
            rest = self.pick("{short}, 0{short}{number}", "0{short}{number}", "{number}–{number}")
            self._add("numbers", self.filled(rest))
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
                    StyledText.of(self.filled(date) + self.pick(" ", " " * (date[-1] != ";"))),
                )
            )
        pages = self.pick(
            *["{number}–{number}", "{number}-{number}"] * 3, "e{number}{number}", "{number}{short}"
        )
        forms = (
            "{number}({short}), @", "{short}({short}):@", "{short}, @", "{number}: @",
            "{short}", "@", "vol. {short}, no. {short}, pp. @", "{short} ({short}): @",
            "{short}({short})", "{short}.{short}", "Volume {short}, Issue {short}", "{short}:@",
            "{number}, {short}", "{number}, L{short}", "Volume {number}, id.A{short}",
            "{short}, {short}{short}",
        )  # fmt: skip
        self._add("numbers", self.filled(self.pick(*forms).replace("@", pages)))

    def _meeting(self, style: Style) -> None:
        lead = self.pick("", "", "", "In ", "in ", "In: ", "in the ")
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
            self._add("numbers", self.filled(self.pick("pp. ", "pages ", "") + "{number}–{number}"))

    def _chapter(self, style: Style) -> None:
        form = self.pick(
            "{given} {family}", "{dotted} {family}", "{family}, {dotted}", "{family} {bare}"
        )
        editors = self.names(form, self.pick(1, 2, 2, 3), has_owner=False).plain
        book = self.pick(
            self.pick(*self.titles), self.filled("The {city} Handbook of {adjective} {field}")
        )
        lead = self.pick("In ", "In ", "in ", "In: ", "En: ", "dans ", "")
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
                self.filled(self.pick("(pp. @)", "pp. @", "@").replace("@", "{number}–{number}")),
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
