"""Reading a directive's options from its raw lines.

MyST's own option parser treats ``#`` as a comment and quotes as syntax, which loses text.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from scholarfolio.content.reading.fields import split_commas
from scholarfolio.content.reading.hiding.fences import FENCE, end_of_code
from scholarfolio.i18n.labels import is_language_code
from scholarfolio.model.entry import FIELDS
from scholarfolio.model.links import Ref, RefKind
from scholarfolio.model.problems import Location, Problem, ProblemKind, did_you_mean
from scholarfolio.model.typed_text import without_curly_quotes

_OPTION = re.compile(r"\s*:\s?([\w-]+)\s?[:：](?!:)(.*)")
_YAML_OPTION = re.compile(r"\s*([\w-]+):(.*)")
#: For an option, the other words that people try.
_OTHER_NAMES = {each.name: each.other_names for each in FIELDS} | {
    "limit": ("max", "count"),
    "since": ("from", "after"),
    "total": ("sum",),
    "sort": ("order",),
}
#: These options are prose, which may well be a quotation, so they keep their quotation marks.
_PROSE = {each.name for each in FIELDS if each.line == "note"}


@dataclass
class Options:
    """One directive's options, each with its place, and the problems found in reading them."""

    location: Location  #: of the opening fence
    docname: str
    values: dict[str, tuple[str, Location]] = field(default_factory=dict)
    #: Those whose names end in a language's code, such as ``title-de``.
    suffixed: dict[str, tuple[str, Location]] = field(default_factory=dict)
    length: int = 0  #: how many lines they take
    problems: list[Problem] = field(default_factory=list)

    def text(self, name: str) -> str:
        return self.values[name][0] if name in self.values else ""

    def place(self, name: str) -> Location:
        return self.values[name][1] if name in self.values else self.location

    def line(self, index: int) -> Location:
        """Return the place of a line between the fences, counted from 0."""
        return Location(self.location.file, self.location.line + 1 + index)

    def items(self, name: str) -> list[str]:
        return split_commas(self.text(name))

    def choice(self, name: str, choices: Collection[str]) -> str:
        """Return an option's value if it is one of ``choices``, and otherwise ""."""
        text = self.text(name).lower()
        if not text or text in choices:
            return text
        advice = did_you_mean(text, choices, f"write one of {', '.join(choices)}")
        self.complain(self.place(name), f'":{name}:" cannot be "{text}"; {advice}')
        return ""

    def refs(self, name: str, kind: RefKind) -> tuple[Ref, ...]:
        """Return the ids or keys in an option. Spaces separate them too, except people's names."""
        items = self.items(name)
        targets = items if kind == "person" else [word for item in items for word in item.split()]
        return tuple(Ref(kind, target, self.place(name), self.docname) for target in targets)

    def complain(self, where: Location, message: str, kind: ProblemKind = "page") -> None:
        self.problems.append(Problem(where, message, kind))


def read_options(
    lines: Sequence[str],
    known: Collection[str],
    opening: Location,
    docname: str,
    *,
    in_languages: bool = False,
) -> Options:
    """Read the options at the top of ``lines``, which stand between a directive's fences."""
    options = Options(opening, docname)
    for index, name, value in _option_lines(lines, options):
        where = options.line(index)
        stem, _, code = name.partition("-")
        is_coded = (
            in_languages and stem in (*known, "title") and is_language_code(code.replace("-", "_"))
        )
        values = options.suffixed if is_coded else options.values
        if not is_coded and name not in known:
            meant = next((each for each in known if name in _OTHER_NAMES.get(each, ())), name)
            offer = f"the options are {', '.join(known)}" if known else "this takes none"
            advice = did_you_mean(meant, known, offer)
            options.complain(where, f'unknown option ":{name}:"; {advice}')
        elif name in values:
            options.complain(where, f'":{name}:" is given twice; put its values on one line')
        elif stem in _PROSE:
            values[name] = (value.strip(), where)
        else:
            values[name] = (without_curly_quotes(value.strip()), where)
    if known:
        _report_strays(lines, known, options)
    return options


def _option_lines(lines: Sequence[str], options: Options) -> Iterator[tuple[int, str, str]]:
    stripped = [line.strip() for line in lines]
    if stripped[:1] == ["---"] and "---" in stripped[1:]:  # MyST's other way to write options
        options.length = stripped.index("---", 1) + 1
        for index in range(1, options.length - 1):
            if match := _YAML_OPTION.match(lines[index]):
                yield index, match[1].lower(), re.sub(r"""^\s*(["'])(.*)\1\s*$""", r"\2", match[2])
            elif stripped[index]:
                message = "this is not an option; keep each on one line"
                options.complain(options.line(index), message)
        return
    for index, line in enumerate(lines):
        if not (match := _OPTION.match(line)):
            if index and line[:1].isspace() and line.strip() and not FENCE.match(line):
                message = "an option cannot wrap; join this line to the one above"
                options.complain(options.line(index), message)
            return
        options.length += 1
        yield index, match[1].lower(), match[2]


def _report_strays(lines: Sequence[str], known: Collection[str], options: Options) -> None:
    """Report each option that stands in the body, where it is not read."""
    names = "|".join(known)
    anywhere = re.compile(rf"\s*:({names}|(?:title|{names})-[\w-]+(?=:))(?::|\s)", re.IGNORECASE)
    # Prose may well say "Note: ..." or "code: ..."; straight under the options it is a slip.
    first_line = re.compile(rf"\s*({names}):\s")
    for index, line in enumerate(_outside_fences(lines[options.length :]), options.length):
        if match := anywhere.match(line) or (index == options.length and first_line.match(line)):
            options.complain(
                options.line(index),
                f'"{match[1]}" slid into the text; write ":{match[1]}: value" with the other '
                "options, straight under the opening line, one a line and no blank line between",
            )


def _outside_fences(lines: Sequence[str]) -> list[str]:
    """Return a body's lines, with those of its code and its nested directives left empty."""
    text, position, kept = "\n".join(lines), 0, []
    while fence := FENCE.search(text, position):
        end = end_of_code(text, fence, ())
        kept += [text[position : fence.start()], "\n" * text.count("\n", fence.start(), end)]
        position = end
    return "".join([*kept, text[position:]]).split("\n")


def is_closed(fence: str, lines: Sequence[str], line_after: str) -> bool:
    """Tell whether a directive ends at its own fence, not at its parent's or a neighbour's."""

    def could_close(line: str) -> bool:
        return (found := FENCE.match(line)) is not None and found["fence"].startswith(fence)

    return could_close(line_after) and not any(map(could_close, lines))
