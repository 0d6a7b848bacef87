"""What our directives share: reading their options, and checking their fences."""

import re
from collections.abc import Collection

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.reading.directives import Options, is_closed, read_options
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.core.nodes import locate
from scholarfolio.ext.core.state import Edition, edition_of
from scholarfolio.model.outline import Typed
from scholarfolio.model.problems import Location


class OwnOptionsDirective(SphinxDirective):
    """A directive that reads its own options, which MyST leaves in the content."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    in_languages = False  #: whether the directive takes options such as ``:title-de:``
    _typed = _opening = ""  # the directive's text once it is read, with and without its body

    @property
    def edition(self) -> Edition:
        return edition_of(self.env)

    def read(self, known: Collection[str]) -> tuple[str, Options]:
        """Return the argument and the options, and leave just the body in ``self.content``."""
        where = locate(self.env, *self.get_source_info())
        argument, *wrapped = (self.arguments[0] if self.arguments else "").split("\n")
        if fenced := myst_names.fenced_block(self, where, self._line):
            where = fenced.location
            options = read_options(
                fenced.lines, known, where, self.env.docname, in_languages=self.in_languages
            )
            first = self.block_text.partition("\n")[0]
            self._typed, self._opening = (
                "\n".join([first, *lines, fenced.fence])
                for lines in (fenced.lines, fenced.lines[: options.length])
            )
            self._check_fence(fenced.fence, fenced.lines, options)
            self.content = self.content[options.length :]
            self.content_offset += options.length - fenced.added_lines
        else:  # reStructuredText, which takes the option lines for part of the argument
            if argument.startswith(":"):
                argument, wrapped = "", [argument, *wrapped]
            options = read_options(
                wrapped, known, where, self.env.docname, in_languages=self.in_languages
            )
            self._typed, self._opening = self.block_text, self.block_text.partition("\n\n")[0]
        if known and (stray := re.search(rf"(?:^|\s):({'|'.join(known)}):", argument)):
            options.complain(where, f'":{stray[1]}:" is on the opening line; give it its own line')
        return argument.strip(), options

    def _line(self, opening: Location, offset: int) -> str:
        return self.edition.source_line(opening.file, opening.line + offset)

    def _check_fence(self, fence: str, lines: list[str], options: Options) -> None:
        where = options.location
        # MyST does not say whether it found the closing fence, so look at the file.
        in_own_file = f"{{{self.name}}}" in self._line(where, 0)
        after = self._line(where, len(lines) + 1) if in_own_file else fence
        if not is_closed(fence, lines, after):
            options.complain(
                where,
                f"this {{{self.name}}} is not closed; end it with a {fence} line, "
                "and give it a longer fence than any that it holds",
            )

    def finish(self, node: nodes.Element, options: Options) -> list[nodes.Node]:
        self.set_source_info(node)
        node["problems"] = tuple(options.problems)
        if self.edition.languages:
            node["typed"], node["opening"] = Typed(self._typed, options.location), self._opening
        return [node]
