"""An entry's fields, decoded on request, with a place to report what is wrong with them."""

from dataclasses import dataclass

from scholarfolio.bibliography.latex import reading as latex
from scholarfolio.bibliography.syntax.entries import RawEntry
from scholarfolio.model.problems import Problem, ProblemKind
from scholarfolio.model.text import Text


@dataclass(slots=True)
class FieldReader:
    """Each method takes a field's spellings, and reads the first that is not empty."""

    entry: RawEntry
    problems: list[Problem]

    def which(self, *names: str) -> str:
        fields = self.entry.fields
        for name in names:
            if fields.get(name):
                return name
        return ""

    def raw(self, *names: str) -> str:
        for name in names:
            if value := self.entry.fields.get(name):
                return value
        return ""

    def text(self, *names: str, paragraphs: bool = False, links: bool = False) -> Text:
        if not (name := self.which(*names)):
            return _NOTHING
        text, unknown = latex.read_latex(
            self.entry.fields[name], paragraphs=paragraphs, links=links
        )
        if unknown:
            self.report(
                name,
                f"has the unknown command \\{unknown[0][:40]} in its {name}; type the text that "
                "it stands for, or define it with \\newcommand in a @preamble",
            )
        return text

    def plain(self, *names: str) -> str:
        if not (raw := self.raw(*names)):
            return ""
        simple = latex.simple_text(raw)
        return self.text(*names).plain if simple is None else simple

    def verbatim(self, *names: str) -> str:
        raw = self.raw(*names)
        return raw and latex.verbatim(raw)

    def report(self, name: str, message: str, kind: ProblemKind = "bib") -> None:
        self.problems.append(self.entry.problem(message, name, kind))


_NOTHING = Text()
