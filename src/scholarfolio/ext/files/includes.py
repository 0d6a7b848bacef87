"""The directives that put a file's content into a page, each made to ask the gate first."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive
from docutils.parsers.rst.directives.misc import Raw
from sphinx.directives.code import LiteralInclude
from sphinx.directives.other import Include
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.reading.hidden_sources import is_in_hidden_text
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.state import edition_of
from scholarfolio.ext.files.named import access_of, admit
from scholarfolio.ext.markdown.limits import LimitedCsvTable
from scholarfolio.model.problems import Problem
from scholarfolio.outputs.gate import Withheld


class _Gated(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        try:
            self.ask()
        except Withheld as cause:
            where = locate(self.env, *self.get_source_info())
            return [nodes.comment(problems=(Problem(where, str(cause), "link"),))]
        return list(self.run_own())

    def ask(self) -> None:
        raise NotImplementedError

    def run_own(self) -> Sequence[nodes.Node]:
        return super().run()

    def noted(self, file: str | Path) -> Path:
        self.env.note_dependency(file)
        return Path(file)

    def require_as_it_is(self, file: Path) -> None:
        access = access_of(edition := edition_of(self.env), self.env.docname)
        edition.shared.gate.admit_as_it_is(file, access=access)


class GatedInclude(_Gated):
    """The {include} directive. MyST would run its own class in place of a subclass of Sphinx's."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[dict[str, Any]] = {
        **(Include.option_spec or {}),
        **myst_names.INCLUDE_OPTIONS,
    }

    def ask(self) -> None:
        if (name := self.arguments[0]).startswith("<"):  # one of docutils' own
            return
        file = self.noted(self.env.relfn2path(name)[1])
        if {"literal", "code"}.isdisjoint(self.options):
            access = access_of(edition := edition_of(self.env), self.env.docname)
            edition.shared.gate.admit_as_markup(file, access=access)
            self._require_open_start(file)
        else:
            self.require_as_it_is(file)

    def _require_open_start(self, file: Path) -> None:
        """Refuse a part that starts inside hidden text, and so has lost the mark that hides it."""
        if {"start-line", "start-after"}.isdisjoint(self.options) or not file.is_file():
            return
        text = file.read_text("utf-8-sig", "replace")
        start = sum(map(len, text.splitlines(keepends=True)[: self.options.get("start-line") or 0]))
        if (marker := self.options.get("start-after")) and marker in text[start:]:
            start = text.index(marker, start) + len(marker)
        if is_in_hidden_text(text, start):
            name = locate(self.env, file, 1).file
            raise Withheld(f'this part of "{name}" starts inside hidden text; start it elsewhere')

    def run_own(self) -> Sequence[nodes.Node]:
        return myst_names.run_include(self)


class GatedLiteralInclude(_Gated, LiteralInclude):
    def ask(self) -> None:
        for name in filter(None, (self.arguments[0], self.options.get("diff"))):
            self.require_as_it_is(self.noted(self.env.relfn2path(name)[1]))


class GatedRaw(_Gated, Raw):
    def ask(self) -> None:
        if name := self.options.get("file"):
            folder = Path(self.state.document.current_source or "").parent
            file = admit(edition_of(self.env), self.noted(folder / name), self.env.docname)
            self.options["file"] = str(file)


class GatedCsvTable(_Gated, LimitedCsvTable):  # type: ignore[misc]
    def ask(self) -> None:
        if name := self.options.get("file"):
            self.require_as_it_is(self.noted(self.env.relfn2path(name)[1]))


REPLACED: dict[str, type[Directive]] = {
    "include": GatedInclude,
    "literalinclude": GatedLiteralInclude,
    "raw": GatedRaw,
    "csv-table": GatedCsvTable,
}
