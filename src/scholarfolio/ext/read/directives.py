"""Entries, paper cards, lists and landing blocks. They record only what was typed."""

import re
from collections.abc import Collection
from posixpath import dirname

from docutils import nodes
from sphinx import addnodes
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.reading.directives.options import Options, is_closed, read_options
from scholarfolio.content.reading.directives.queries import read_query
from scholarfolio.content.reading.site_files.files import Unusable, find_file
from scholarfolio.content.reading.when import read_when
from scholarfolio.ext.compat import myst_names
from scholarfolio.ext.components import paper_card
from scholarfolio.ext.components.landing.blocks import BLOCKS
from scholarfolio.ext.components.landing.typed import Typed
from scholarfolio.ext.components.lists import LISTS
from scholarfolio.ext.languages.options import translate_options
from scholarfolio.ext.nodes import CardNode, EntryNode, ListNode, Part, locate
from scholarfolio.ext.state import edition_of
from scholarfolio.model.entry import ENTRY_KINDS, Entry
from scholarfolio.model.html_syntax import without_html_comments
from scholarfolio.model.links import Link, has_scheme, is_allowed_url
from scholarfolio.model.problems import Location
from scholarfolio.model.refs import Ref

#: Outside code, what Markdown must not take for an image.
_LITERAL = re.compile(r"(`+).*?\1|\\.|(<(?=img\b))", re.IGNORECASE)


class _Directive(SphinxDirective):
    """A directive that reads its own options, which MyST leaves in the content."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    in_languages = False  #: whether it takes options such as ``:title-de:``
    typed = ""  #: its whole text, once it is read

    def read(self, known: Collection[str]) -> tuple[str, Options]:
        """Return the argument and the options, and leave just the body in ``self.content``."""
        where = locate(self.env, *self.get_source_info())
        argument, *wrapped = (self.arguments[0] if self.arguments else "").split("\n")
        if fenced := myst_names.fenced_block(self, where, self._line):
            where = fenced.location
            options = read_options(
                fenced.lines, known, where, self.env.docname, in_languages=self.in_languages
            )
            self.typed = "\n".join(
                [self.block_text.partition("\n")[0], *fenced.lines, fenced.fence]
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
            self.typed = self.block_text
        if known and (stray := re.search(rf"(?:^|\s):({'|'.join(known)}):", argument)):
            options.complain(where, f'":{stray[1]}:" is on the opening line; give it its own line')
        return argument.strip(), options

    def _line(self, opening: Location, offset: int) -> str:
        return edition_of(self.env).source_line(opening.file, opening.line + offset)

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
        return [node]


class EntryDirective(_Directive):
    in_languages = True

    def run(self) -> list[nodes.Node]:
        kind = ENTRY_KINDS[self.name.lower()]
        title, options = self.read(kind.options)
        languages = edition_of(self.env).languages
        translate_options(options, kind, languages)
        when, complaint = read_when(
            options.text("when"), edition_of(self.env).language_of(options.location.file)
        )
        if complaint:
            options.complain(options.place("when"), complaint, "date")
        elif when.doubt and not kind.is_moment:
            options.complain(options.place("when"), when.doubt, "note")
        texts = {name: options.text(name) for name in kind.fields}
        texts["title"] = texts["title"] or title
        given = [(kind.fields[name], text) for name, text in texts.items() if text]
        node = EntryNode(typed=self.typed if languages else "")
        node["entry"] = Entry(
            kind=kind.directive,
            docname=self.env.docname,
            anchor="",
            location=options.location,
            values={field.name: (text,) for field, text in given if field.type == "text"},
            when=when,
            tags=tuple(options.items("tags")),
            people=options.refs("people", "person"),
            papers=options.refs("papers", "paper"),
            projects=options.refs("projects", "project"),
            links=tuple(
                (Link(field.name, text), options.place(field.name))
                for field, text in given
                if field.type == "link"
            ),
            language=languages.current
            if options.text("title")
            else languages.of_file(options.location.file),
        )
        if options.text("title"):  # its anchor is the same in every language
            node += self._part("original", title, options)
        for field, text in given:
            if field.type in ("markdown", "links"):
                node += self._part(field.name, text, options)
        node.extend(self.parse_content_to_nodes())
        return self.finish(node, options)

    def _part(self, name: str, text: str, options: Options) -> Part:
        """Parse a field's inline Markdown, in which HTML stays text."""
        where = options.place(name)
        markdown = _LITERAL.sub(lambda found: f"\\{found[2]}" if found[2] else found[0], text)
        children, _ = self.state.inline_text(markdown, where.line - 1)
        part = Part(text, "", *children, name=name, support_smartquotes=False)
        for node in list(part.findall(nodes.Element, include_self=False)):
            if isinstance(node, nodes.raw):  # "List<T>" is text, not a tag
                node.parent.replace(node, nodes.Text(without_html_comments(node.astext())))
            elif complaint := self._forbidden(node):
                options.complain(where, complaint, "link")
                node.parent.replace(node, nodes.Text(node.astext()))
        return part

    def _forbidden(self, node: nodes.Element) -> str:
        """Return why a link or picture may not be shown, or "" if it may."""
        target = str(node.get("refuri") or node.get("reftarget") or node.get("uri") or "")
        is_link = "refuri" in node or node.get("reftype") == "myst"
        if is_link and has_scheme(target) and not is_allowed_url(target):
            return f'"{target}" is not a web or mail address; start it with https:// or mailto:'
        if isinstance(node, addnodes.download_reference | nodes.image) and "://" not in target:
            try:
                find_file(edition_of(self.env).tree.root, target, [dirname(self.env.docname)])
            except Unusable as cause:
                return str(cause)
        return ""


class CardDirective(_Directive):
    def run(self) -> list[nodes.Node]:
        key, options = self.read(paper_card.OPTIONS)
        ref = Ref("paper", key, options.location, self.env.docname)
        node = CardNode("", *self.parse_content_to_nodes(), ref=ref, title=options.text("title"))
        return self.finish(node, options)


class ListDirective(_Directive):
    def run(self) -> list[nodes.Node]:
        name = self.name.lower()
        argument, options = self.read(LISTS[name].OPTIONS)
        language = edition_of(self.env).language_of(options.location.file)
        query = read_query(name, argument, options, language, LISTS[name].LAYOUTS)
        if any(line.strip() for line in self.content) and not options.problems:
            message = f"{{{name}}} takes no text; move it outside the fences"
            options.complain(options.location, message)
        # What an unclosed list swallowed is still shown.
        return [*self.finish(ListNode(query=query), options), *self.parse_content_to_nodes()]


class BlockDirective(_Directive):
    def run(self) -> list[nodes.Node]:
        name = self.name.lower()
        argument, options = self.read(BLOCKS[name].OPTIONS)

        def inline(text: str) -> list[nodes.Node]:
            return list(self.state.inline_text(text, options.location.line - 1)[0])

        body = self.parse_content_to_nodes()
        typed = Typed(argument, options, body, inline, self.state.document, self.env)
        block = myst_names.div("", *BLOCKS[name].read(typed))
        block["block"] = name
        return self.finish(block, options)


DIRECTIVES: dict[str, type[_Directive]] = {
    **dict.fromkeys(ENTRY_KINDS, EntryDirective),
    **dict.fromkeys(LISTS, ListDirective),
    "paper": CardDirective,
}
