"""Where each passage of a page is published: on the web, in documents, in both or nowhere.

That is decided here, as the page is read, and marked on its nodes. Everything else asks
``on_web`` and ``in_documents`` in ``ext/nodes.py``.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.directives.other import Only
from sphinx.util.tags import Tags

from scholarfolio.content.reading.directives.options import is_closed
from scholarfolio.ext.compat import myst_names, sphinx_names
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.nodes import in_documents, is_published, on_web
from scholarfolio.ext.read.roles import locate
from scholarfolio.model.html_syntax import CLOSED_COMMENT, TAG, whole_element
from scholarfolio.model.problems import Problem, ProblemKind

_NEVER = "html and not html"
_LEFT_OUT = "this passage is left out"
_MEANT = {"cv": "cv", "pdf": "cv", "html": "html", "web": "html"}
#: A comment, or what may hold the same characters and be none.
_COMMENT = re.compile(
    f"(?P<comment>{CLOSED_COMMENT}|(?P<unclosed><!--.*))"
    f"|{whole_element('script|style|textarea')}|{TAG}",
    re.DOTALL | re.IGNORECASE,
)


class OnlyDirective(Only):
    """Sphinx's, which would publish a passage whose condition is mistyped, and MyST's headings."""

    def run(self) -> list[nodes.Node]:
        condition, tags = self.arguments[0], sphinx_names.tags_of(self.env)
        own = [tag for tag in tags if not re.fullmatch(r"(\w+_)?(dir)?html", tag)]
        try:
            web, documents, as_html = (
                Tags(each).eval_condition(condition)
                for each in (tags, [*own, "cv"], [*own, "html"])
            )
        except Exception:  # Jinja's parser and Sphinx's raise several kinds
            first = condition.partition("\n")[0]
            advice = 'write "cv" or "html", and start the text on the next line'
            return self._mark(f'{_LEFT_OUT}, since "{first}" is not a condition; {advice}', "page")
        if web or documents or as_html:
            made = self._parsed(web, documents)
        elif meant := _MEANT.get(condition.lower()):
            made = self._mark(
                f'{_LEFT_OUT}, since "{condition}" is unknown; write "{meant}"', "note"
            )
        else:
            made = [nodes.comment()]  # not even parsed, so it can leave no trace
        if self._ends_early():
            made.append(end := nodes.comment(ends_early=(condition, web, documents)))
            self.set_source_info(end)
        return made

    def _parsed(self, web: bool, documents: bool) -> list[nodes.Node]:
        document, here = self.state.document, self.state_machine.node
        holders = [document, *document.findall(nodes.section)]
        before = {id(child) for holder in holders for child in holder.children}
        included = sphinx_names.included_here(self.env)
        made = super().run()
        # MyST puts a heading, and all under it, beside the page's other sections.
        strays = [
            child
            for holder in holders
            for child in holder.children
            if id(child) not in before and isinstance(child, nodes.section | addnodes.only)
        ]
        passages: list[nodes.Element] = [node for node in made if isinstance(node, addnodes.only)]
        for stray in strays:
            if made and stray.parent is here and here is not document:
                here.remove(stray)
                passages[0].append(stray)
            else:
                passages.append(stray if web else _wrap(stray, self.arguments[0]))
        for passage in passages:
            # MyST moves footnotes to the end of the page, so each takes the marks along.
            for node in (passage, *passage.findall(nodes.footnote)):
                node["on_web"] = web and node.get("on_web", True)
                node["in_documents"] = documents and node.get("in_documents", True)
        for name in () if web else sphinx_names.included_here(self.env) - included:
            if page := domain_of(self.env).tree.pages.get(name):
                message = f'{page.location.file} is also a page of its own; give it "draft: true"'
                made += self._mark(message, "page")
        return made

    def _ends_early(self) -> bool:
        """Whether the closing fence of something inside has closed this too."""
        where = locate(self.env, *self.get_source_info())
        if not (block := myst_names.fenced_block(self, where, lambda *_: "")):
            return False
        outermost = [line for line in block.lines if not line.startswith(("    ", "\t"))]
        return not is_closed(block.fence, outermost, block.fence)

    def _mark(self, message: str, kind: ProblemKind) -> list[nodes.Node]:
        where = locate(self.env, *self.get_source_info())
        return [nodes.comment(problems=(Problem(where, message, kind),))]


def without_comments(html: str) -> str:
    return _COMMENT.sub(lambda found: "" if found["comment"] else found[0], html)


def hide_the_rest(app: Sphinx, doctree: nodes.document) -> None:
    """Hide what no ``only`` holds: comments, mistyped fences, and hidden passages' footnotes."""
    for node in list(doctree.findall(nodes.Element)):
        is_html = isinstance(node, nodes.raw) and "html" in node["format"]
        if (is_html or isinstance(node, nodes.math | nodes.math_block)) and "<!--" in node.astext():
            _drop_comments(app, node)
        elif "ends_early" in node:
            _hide_to_fence(app, node)
        elif re.match(r"\{only\b|only$", _fence_word(node), re.IGNORECASE):
            message = f'{_LEFT_OUT}; write ":::{{only}}", then a space and the condition'
            hide(node)["problems"] = (_problem(app, node, message),)
    for note in list(doctree.findall(nodes.footnote)):
        marks = [
            m for m in doctree.findall(nodes.footnote_reference) if m.get("refid") in note["ids"]
        ]
        if not on_web(note) or (marks and not any(map(on_web, marks))):
            _wrap(note, _NEVER).attributes.update(on_web=False, in_documents=in_documents(note))
    if not any(map(on_web, doctree.findall(nodes.footnote))):
        for rule in list(doctree.findall(nodes.transition)):
            if "footnotes" in rule["classes"]:
                rule.parent.remove(rule)


def mark_printed(app: Sphinx, doctree: nodes.document) -> None:
    """Mark a page that the site may also offer as a PDF or a Word file."""
    page = domain_of(app.env).tree.pages[app.env.docname]
    if page.name == "cv" or (page.kind != "profile" and {"pdf", "docx"} & {*page.downloads}):
        doctree["printed"] = True


def withhold_downloads(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx would copy every download, even a draft, or one that only hidden text names."""
    visibility = domain_of(app.env).tree.visibility
    for link in list(doctree.findall(addnodes.download_reference)):
        if "://" in link["reftarget"]:
            continue
        file, full = app.env.relfn2path(link["reftarget"])
        words = nodes.inline("", "")
        if is_published(link):
            if file.startswith("../") or not visibility.hides_source(file):
                continue
            app.env.note_dependency(full)
            where = locate(app.env, link.source, link.line)
            message = f'"{file}" is a draft or hidden; remove the link'
            words["problems"] = (Problem(where, message, "link"),)
        words.extend(link.children)
        link.parent.replace(link, words)


def _hide_to_fence(app: Sphinx, end: nodes.Element) -> None:
    """Treat what follows as the passage, up to the fence that was meant to close it."""
    condition, web, documents = end.attributes.pop("ends_early")
    for after in end.parent.children[end.parent.index(end) + 1 :]:
        if _is_bare_fence(after):
            break
        _wrap(after, condition).attributes.update(on_web=web, in_documents=documents)
        message = "this {only} ends early; give it a longer fence than any that it holds"
        end["problems"] = (_problem(app, end, message),)


def _is_bare_fence(node: nodes.Node) -> bool:
    if isinstance(node, nodes.literal_block):
        return _fence_word(node) in ("", "none", "default")
    return (
        isinstance(node, nodes.container) and myst_names.is_plain_box(node) and not node["classes"]
    )


def _drop_comments(app: Sphinx, node: nodes.Element) -> None:
    html = node.astext()
    node[:], node.rawsource = [nodes.Text(without_comments(html))], ""
    node["had_comment"] = True
    if any(found["unclosed"] is not None for found in _COMMENT.finditer(html)):
        # Inside a tag, Markdown ends the HTML at a blank line, and takes the rest for text.
        for after in node.parent.children[node.parent.index(node) + 1 :]:
            hide(after)
            if re.search("(--|–)>", after.astext()):
                break
        message = 'this comment is not closed; end it with "-->", before any blank line'
        node["problems"] = (_problem(app, node, message),)


def _fence_word(node: nodes.Element) -> str:
    """What follows the fence of a box or of a block of code."""
    if isinstance(node, nodes.literal_block):
        return str(node.get("language", ""))
    return str(node["classes"][-1]) if myst_names.is_plain_box(node) and node["classes"] else ""


def hide(node: nodes.Node) -> addnodes.only:
    passage = _wrap(node, _NEVER)
    passage["on_web"] = passage["in_documents"] = False
    return passage


def _wrap(node: nodes.Node, condition: str) -> addnodes.only:
    passage = addnodes.only(expr=condition)
    node.parent.replace(node, passage)
    passage += node
    return passage


def _problem(app: Sphinx, node: nodes.Element, message: str) -> Problem:
    return Problem(locate(app.env, node.source, node.line), message, "page")


def note_hidden(app: Sphinx, doctree: nodes.document) -> None:
    """Take back what Sphinx has collected from passages that are not on the web."""
    domain, docname = domain_of(app.env), app.env.docname
    passages = [node for node in doctree.findall(addnodes.only) if not on_web(node)]
    anchors = frozenset(_anchors(passages))
    if passages:
        shown = (image for image in doctree.findall(nodes.image) if on_web(image))
        sphinx_names.keep_images(app.env, docname, shown)
        sphinx_names.drop_index_entries(app.env, docname, anchors)
    matter = domain.tree.sources[docname]
    has_comment = any(
        isinstance(node, nodes.comment) or "had_comment" in node
        for node in doctree.findall(nodes.Element)
    ) or any(re.search(r"(^|\s)#", matter.line(n + 1)) for n in range(matter.length))
    domain.facts[docname] = replace(
        domain.facts[docname], hidden_anchors=anchors, has_hidden=bool(passages) or has_comment
    )


def _anchors(passages: Iterable[nodes.Element]) -> Iterable[str]:
    for passage in passages:
        for node in passage.findall(nodes.Element):
            yield from node["ids"]
