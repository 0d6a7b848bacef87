"""The directive of every kind of entry, such as {talk}. It records only what was typed."""

import re
from dataclasses import replace
from itertools import islice
from posixpath import dirname

from docutils import nodes
from sphinx import addnodes

from scholarfolio.content.reading.directives import Options
from scholarfolio.content.reading.entry_options import (
    read_option,
    read_status,
    read_with,
    status_hint,
)
from scholarfolio.content.reading.site_files.files import Unusable, find_file
from scholarfolio.content.reading.when import read_when
from scholarfolio.ext.core.nodes import (
    EntryNode,
    Part,
    ancestors,
    body_of,
    give_anchor,
    holding_entry,
    part_of,
)
from scholarfolio.ext.core.plain_text import phrase
from scholarfolio.ext.features.own_options import OwnOptionsDirective
from scholarfolio.i18n.languages import Languages
from scholarfolio.model.entry import ENTRY_KINDS, Entry, EntryKind, Image, Money
from scholarfolio.model.html_syntax import without_html_comments
from scholarfolio.model.links import Link, has_scheme, is_allowed_url
from scholarfolio.model.slugs import slugify

#: Outside code, what Markdown must not take for an image.
_LITERAL = re.compile(r"(`+).*?\1|\\.|(<(?=img\b))", re.IGNORECASE)


def _translate_options(options: Options, kind: EntryKind, languages: Languages) -> None:
    """Put the current language's options in place of the plain ones, a "title" included."""
    translated = [name for name, field in kind.fields.items() if field.translated]
    for typed, (text, where) in options.suffixed.items():
        name, _, code = typed.partition("-")
        listed = languages.listed(code)
        if name not in translated:
            advice = f"only {', '.join(translated)} are translated"
            options.complain(where, f'":{name}:" is the same in every language; {advice}')
        elif not listed:
            advice = "add it there, or remove this line"
            options.complain(
                where,
                f'":{typed}:" needs "{code}" in scholarfolio_languages; {advice}',
            )
        elif listed == languages.current and text:
            options.values[name] = text, where


class EntryDirective(OwnOptionsDirective):
    in_languages = True

    def run(self) -> list[nodes.Node]:
        kind = ENTRY_KINDS[self.name.lower()]
        title, options = self.read(kind.options)
        languages = self.edition.languages
        types = tuple(options.items("type"))  # before it is translated
        _translate_options(options, kind, languages)
        language = self.edition.language_of(options.location.file)
        when, complaint = read_when(options.text("when"), language)
        if complaint:
            options.complain(options.place("when"), complaint, "date")
        elif when.time_doubt and kind.in_calendar:  # a talk's time stamp has always been allowed
            options.complain(
                options.place("when"), when.time_doubt, "note" if kind.cv_rank else "date"
            )
        elif when.doubt and not kind.is_moment:
            options.complain(options.place("when"), when.doubt, "note")
        texts = {name: options.text(name) for name in kind.fields}
        texts["title"] = texts["title"] or title
        given = [(kind.fields[name], text) for name, text in texts.items() if text]
        others, node = read_option(options, "with", read_with), EntryNode()
        node["entry"] = Entry(
            kind=kind.directive,
            docname=self.env.docname,
            anchor="",
            location=options.location,
            values={field.name: (text,) for field, text in given if field.type == "text"},
            money={
                field.name: Money(text, language, options.place(field.name))
                for field, text in given
                if field.is_money
            },
            types=types,
            status=read_option(options, "status", read_status),
            when=when,
            when_location=options.place("when") if when.time else None,
            image=Image(texts["image"], options.place("image")) if texts["image"] else None,
            tags=tuple(options.items("tags")),
            people=options.refs("people", "person"),
            names=others.people,
            more_names=others.more,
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
                find_file(self.edition.tree.root, target, [dirname(self.env.docname)])
            except Unusable as cause:
                return str(cause)
        return ""


def complete_entry(node: EntryNode, doctree: nodes.document) -> Entry:
    """Complete an entry's record from its finished nodes, and from its parent's record."""
    entry: Entry = node["entry"]
    fields, parent = ENTRY_KINDS[entry.kind].shown_fields, holding_entry(node)
    values = {}
    for each in fields:
        value = entry.values.get(each.name) or phrase([part_of(node, each.name)])
        if parent and each.inherited and not value:
            value = parent.values.get(each.name, ())
        if value:
            values[each.name] = value
    named, body = values.get("title", ()), phrase(body_of(node))
    if (original := part_of(node, "original")) is not None:
        named = phrase([original])
        node.remove(original)
    words = "".join(part if isinstance(part, str) else part.target for part in named or body)
    name = slugify(words if named else " ".join(words.split()[:6])) or entry.kind
    anchor = node["anchor"] = give_anchor(node, node.get("anchor") or name, doctree)
    above = parent.anchor if parent else ""
    # A part of a proposal is no more funded than the whole.
    status = entry.status or (parent.status if parent and parent.kind == entry.kind else "")
    entry = replace(entry, anchor=anchor, parent=above, values=values, body=body, status=status)
    if "status" in ENTRY_KINDS[entry.kind].fields and not status:
        entry = replace(entry, status_hint=_status_hint(entry, node))
    node["entry"] = entry
    return entry


def _status_hint(entry: Entry, node: EntryNode) -> str:
    """Look in a grant's title, type and note, and in the heading above it."""
    sections = (each for each in ancestors(node) if isinstance(each, nodes.section))
    said = [entry.values.get(name, ()) for name in ("title", "type", "note")]
    said += [phrase([section[0]]) for section in islice(sections, 1)]
    title, *remarks = ("".join(part for part in each if isinstance(part, str)) for each in said)
    return status_hint(title, remarks)
