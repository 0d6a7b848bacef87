"""An entry's fields, decoded on request, with a place to report what is wrong with them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scholarfolio.bibliography.latex.reading import read_latex, simple_text, verbatim
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.maths.mathml import complaint
from scholarfolio.model.problems import Problem, ProblemKind, quoted
from scholarfolio.model.text import Span, Text, shorten

_NOTHING = Text()
#: Fields that exporters fill with whatever they were given, and that a reference can do without.
_INESSENTIAL = {"abstract", "doi", "url", "month", "note"}


@dataclass(slots=True)
class FieldReader:
    """A reader of an entry's fields. Given several names, a method reads the first with a value."""

    entry: RawEntry
    problems: list[Problem]

    def which(self, *names: str) -> str:
        return next(filter(self.entry.fields.get, names), "")

    def raw(self, *names: str) -> str:
        return next(filter(None, map(self.entry.fields.get, names)), "")

    def text(self, *names: str, paragraphs: bool = False, links: bool = False) -> Text:
        if not (name := self.which(*names)):
            return _NOTHING
        text, unknown = read_latex(self.entry.fields[name], paragraphs=paragraphs, links=links)
        if unknown:
            self.report(
                name,
                f"has the unknown command \\{unknown[0][:40]} in its {name}; type the text that "
                "it stands for, or define it with \\newcommand in a @preamble",
            )
        if not unknown:
            for latex in _formulas(text.spans):
                if cause := complaint(latex):
                    shown = f'has the formula "{shorten(latex, 60)}" in its {name}, shown as text'
                    self.report(name, f"{shown} since {cause}", "note")
        return text

    def plain(self, *names: str) -> str:
        if not (raw := self.raw(*names)):
            return ""
        simple = simple_text(raw)
        return self.text(*names).plain if simple is None else simple

    def verbatim(self, *names: str) -> str:
        raw = self.raw(*names)
        return verbatim(raw) if raw else ""

    def report(self, name: str, message: str, kind: ProblemKind = "bib") -> None:
        make = self.entry.flaw if name in _INESSENTIAL else self.entry.problem
        self.problems.append(make(message, name, kind))

    def reject(self, name: str, typed: str, advice: str, kind: ProblemKind = "bib") -> None:
        """Report a field's value. ``advice`` is a remedy, perhaps after a cause and a semicolon."""
        joint = "," if ";" in advice else ";"
        self.report(name, f"has the {name} {quoted(typed)}{joint} {advice}", kind)


def _formulas(spans: Iterable[Span]) -> Iterator[str]:
    for span in spans:
        yield from [span.source] if span.kind == "math" else _formulas(span.children)
