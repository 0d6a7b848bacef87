"""Dropping the comments of a page, and the footnotes of whatever is hidden."""

import re
from collections.abc import Iterator
from itertools import islice

from docutils import nodes
from sphinx.environment import BuildEnvironment

from scholarfolio.content.reading.hiding.comments import find_comments, without_comments
from scholarfolio.content.reading.hiding.fences import with_mended_passages
from scholarfolio.ext.compat import bibtex, myst_names, sphinx_names
from scholarfolio.ext.core.nodes import add_problem, locate, set_text, unreached_footnotes
from scholarfolio.ext.core.state import Edition, edition_of
from scholarfolio.maths import tex
from scholarfolio.model.html_syntax import without_html_comments
from scholarfolio.model.problems import Problem, ProblemKind, line_at

_INCLUDE = re.compile(r"(?:\{include\}|\.\. include::) +(.*\S)")
_NOT_CLOSED = 'this comment is not closed, so the text after it is left out; end it, as with "-->"'


def before_parsing(document: nodes.document, markdown: str) -> str:
    """Take the comments out of a page, an included file or a cell, and mend its passages."""
    env, comments = document.settings.env, list(find_comments(markdown))
    edition_of(env).reading.skipped += (markdown[each.start : each.end] for each in comments)
    text, slips = with_mended_passages(without_comments(markdown, comments))
    said: list[tuple[int, str, ProblemKind]] = [(*slip, "page") for slip in slips]
    for comment in (each for each in comments if each.is_in_doubt or not each.is_closed):
        first, last = (line_at(markdown, place) for place in comment[:2])
        if comment.is_closed:
            doubt = f"this comment hides all up to line {last}; check that it ends there"
            said.append((first, doubt, "note"))
        else:
            said.append((first, _NOT_CLOSED, "page"))
    for comment in comments:
        for message in notes_on_included_pages(env, markdown[comment.start : comment.end]):
            said.append((line_at(markdown, comment.start), message, "note"))
    for line, message, kind in said:
        add_problem(document, Problem(locate(env, document["source"], line), message, kind))
    return text


def notes_on_included_pages(env: BuildEnvironment, hidden: str) -> Iterator[str]:
    """Yield a note for each page that hidden text includes, since that page is still published."""
    for name in _INCLUDE.findall(hidden):
        if page := edition_of(env).tree.pages.get(env.path2doc(env.relfn2path(name)[1]) or ""):
            yield f'{page.location.file} is still a page of its own; to hide it, add "draft: true"'


def drop_hidden_text(edition: Edition, doctree: nodes.document) -> None:
    """Empty a page's comments, and drop the footnotes of whatever is hidden."""
    for node in list(doctree.findall(nodes.Element)):
        if isinstance(node, nodes.comment) and node.children:
            edition.reading.skipped.append(node.astext())
            set_text(node, "")
        elif isinstance(node, nodes.raw) and "html" in node["format"]:
            set_text(node, without_html_comments(node.astext()))
        elif isinstance(node, nodes.math | nodes.math_block):
            set_text(node, tex.without_comments(without_html_comments(node.astext())))
    if doctree.footnote_refs or doctree.next_node(nodes.footnote):
        _drop_footnotes(edition, doctree)


def _drop_footnotes(edition: Edition, document: nodes.document) -> None:
    """Drop each footnote that no shown text refers to, and each mark of a hidden footnote."""
    env, hidden = edition.env, edition.reading.skipped
    notes = list(document.findall(nodes.footnote))
    labelled = {note["names"][0]: note for note in notes if note["names"]}
    unused = unreached_footnotes(document, labelled, lambda mark: mark.get("refname"))
    unused += _notes_of_skipped_marks(document, notes)
    typed = "\n".join([*hidden, *(mark.rawsource for mark in _marks(document))]).casefold()
    for note in unused:
        if note["names"] and not _has_mark(typed, note["names"][0]):
            if not myst_names.is_markdown(document):
                continue  # reStructuredText shows such a footnote, and warns
            label = note["names"][0]
            message = f"this footnote is left out; type [^{label}] in the text, or remove it"
            add_problem(document, Problem(locate(env, note.source, note.line), message, "page"))
        bibtex.forget_citations(env, note)
        sphinx_names.remove_footnote_part(document, note)
    defined = {name for note in notes for name in note["names"]}
    for mark in _marks(document):
        name = mark.get("refname")
        if name and name not in defined and _has_mark("\n".join(hidden).casefold(), name):
            sphinx_names.remove_footnote_part(document, mark)


def _marks(holder: nodes.Element) -> list[nodes.footnote_reference]:
    return list(holder.findall(nodes.footnote_reference))


def _has_mark(text: str, label: str) -> bool:
    return any(f"[{sign}{label.casefold()}]" in text for sign in ("^", "#", ""))


def _notes_of_skipped_marks(
    document: nodes.document, notes: list[nodes.footnote]
) -> Iterator[nodes.footnote]:
    """Yield the footnotes of hidden ``[#]_`` marks, each of which takes the next unlabelled one."""
    unlabelled = iter([note for note in notes if note.get("auto") == 1 and not note["names"]])
    for node in document.findall(nodes.Element):
        if isinstance(node, nodes.footnote_reference) and "refname" not in node:
            next(unlabelled, None)
        yield from islice(unlabelled, max(0, node.attributes.pop("unlabelled_marks", 0)))
