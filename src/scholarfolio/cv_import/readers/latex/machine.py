"""The state of reading a LaTeX file: what commands mean, the open groups, and the page so far."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from scholarfolio.cv_import.blocks import Block, Place
from scholarfolio.cv_import.readers.flow import Flow, Look
from scholarfolio.cv_import.readers.latex.bibliographies import Bibliographies
from scholarfolio.cv_import.readers.latex.macros import Macro
from scholarfolio.cv_import.readers.latex.project import Project
from scholarfolio.cv_import.readers.latex.tokens import Stream, Token, Tokens, source_of
from scholarfolio.cv_import.readers.limits import refuse_long_text
from scholarfolio.model.problems import UserError

_MAX_GROUPS = 255  # as in TeX
_MAX_DEPTH = 400


class Builtin(NamedTuple):
    """A command that is carried out here, and not made of other commands."""

    run: Callable[["Machine"], object]
    expands: bool = False  #: it only puts tokens back, as a macro does
    is_condition: bool = False  #: a ``\\fi`` belongs to it
    is_fixed: bool = False  #: it is LaTeX's own, and a new definition only changes how it looks


Meaning = Macro | Builtin
Handler = Callable[["Machine"], object]
_AnyHandler = TypeVar("_AnyHandler", bound=Handler)


class Commands(dict[str, Builtin]):
    """A table of commands, by their names with the backslash."""

    def add(self, names: str, **flags: bool) -> Callable[[_AnyHandler], _AnyHandler]:
        def register(run: _AnyHandler) -> _AnyHandler:
            self.update({f"\\{name}": Builtin(run, **flags) for name in names.split()})
            return run

        return register


@dataclass
class Group:
    name: str  #: "{", an environment's name, or the command that opened it
    look: Look  #: as it was outside
    on_close: Callable[[], object] | None = None
    #: What a command keeps for the commands inside, such as a list's count.
    state: object = None
    saved: dict[str, Meaning | None] = field(default_factory=dict)


class Machine(Stream):
    def __init__(
        self, project: Project, builtins: Mapping[str, Builtin], otherwise: Handler
    ) -> None:
        super().__init__(Place(project.main.name, "line", 1))
        self.project, self.bibliographies = project, Bibliographies(project)
        self.meanings: dict[str, Meaning] = dict(builtins)
        self.otherwise = otherwise  #: reads a token that has no meaning
        self.groups: list[Group] = []
        self.look, self.flow = Look(), Flow()
        self.numbers: dict[str, float] = {}  #: counters, lengths and switches
        self.head: list[Token] = []  #: the facts of the preamble, which wait for the page
        self.unknown: dict[str, None] = {}
        self.language = ""
        self.is_in_body = self.has_headings = self.is_global = False
        self.written = 0

    @property
    def name(self) -> str:
        """The command that is being carried out, without its backslash."""
        return self.current.text[1:]

    def run(self) -> None:
        while self:
            self.current = self.pop()
            if not (meaning := self.meanings.get(self.current.text)):
                self.otherwise(self)
            else:
                self._carry_out(meaning)
        self.close_to(0)

    def _carry_out(self, meaning: Meaning) -> None:
        if self.current.depth > _MAX_DEPTH:
            self.project.note(self.current.place, "has a command that calls itself; check its text")
        elif isinstance(meaning, Macro):
            meaning.expand(self)
        else:
            meaning.run(self)

    def expand_next(self) -> bool:
        """Expand the next token once, if it is a macro or a condition."""
        meaning = self.meanings.get(self.peek())
        if not meaning or not (isinstance(meaning, Macro) or meaning.expands):
            return False
        outer, self.current = self.current, self.pop()
        self._carry_out(meaning)
        self.current = outer
        return True

    def peek_expanded(self) -> str:
        while self.expand_next():
            pass
        return self.peek()

    @contextmanager
    def reading(self, tokens: Tokens) -> Iterator[None]:
        """Read only some tokens for a while."""
        outer, self._tokens = self._tokens, []
        self.push(tokens)
        yield
        self._tokens = outer

    def expanded(self, tokens: Tokens) -> list[Token]:
        made = []
        with self.reading(tokens):
            while self.peek_expanded() and self:
                token = self.pop()
                made.append(self.pop() if token.text == "\\noexpand" else token)
        return made

    def word(self) -> str:
        """Take an argument that is a name, a key or an address."""
        return source_of(t for t in self.expanded(self.argument()) if t.text != "\\relax")

    def option(self) -> str:
        return source_of(self.expanded(self.optional() or ()))

    def define(self, name: str, meaning: Meaning | None, *, is_global: bool = False) -> None:
        old = self.meanings.get(name)
        is_global, self.is_global = is_global or self.is_global, False
        if not name.startswith("\\") or (isinstance(old, Builtin) and old.is_fixed):
            return
        if self.groups and not is_global:
            self.groups[-1].saved.setdefault(name, old)
        self._set_meaning(name, meaning)

    def _set_meaning(self, name: str, meaning: Meaning | None) -> None:
        if meaning:
            self.meanings[name] = meaning
        else:
            self.meanings.pop(name, None)

    def write(self, text: str, look: Look | None = None) -> None:
        self.written += len(text.strip())
        refuse_long_text(self.project.main, self.written)
        self.flow.write(text, look or self.look, self.current.place)

    def open(
        self, name: str, on_close: Callable[[], object] | None = None, state: object = None
    ) -> None:
        if len(self.groups) > _MAX_GROUPS:
            raise UserError(
                f"{self.current.place}: more than {_MAX_GROUPS} groups are open here; "
                "close each { and each \\begin, or import the CV's PDF"
            )
        self.groups.append(Group(name, self.look, on_close, state))

    def open_box(
        self, name: str, take: Callable[[list[Block]], object], state: object = None
    ) -> None:
        """Open a group whose text makes blocks of its own, which ``take`` gets as it closes."""
        outer, self.flow = self.flow, Flow()

        def close() -> None:
            inner, self.flow = self.flow, outer
            take(inner.close())

        self.open(name, close, state)
        self.look = self.look._replace(indent=0, is_centred=False)

    def open_argument(
        self, look: Look | None = None, on_close: Callable[[], object] | None = None
    ) -> None:
        """Read the next argument as text in a group."""
        self.enter_argument()
        self.open("{", on_close)
        self.look = look or self.look

    def enter_argument(self) -> None:
        """Step inside the next argument, so that a ``}`` ends it."""
        if not self.take("{"):
            self.push(self.argument(), "}")

    def close(self, name: str) -> None:
        """Close the innermost group of a name, and all that was left open inside it."""
        for number in reversed(range(len(self.groups))):
            if self.groups[number].name == name:
                self.close_to(number)
            # A brace that was opened in one cell of a table may be closed in the next.
            if number >= len(self.groups) or (name, self.groups[number].name) == ("{", "\\cell"):
                return

    def close_to(self, count: int) -> None:
        while len(self.groups) > count:
            group = self.groups.pop()
            self.look = group.look
            for name, meaning in group.saved.items():
                self._set_meaning(name, meaning)
            if group.on_close:
                group.on_close()
