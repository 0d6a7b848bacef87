"""Where GitHub reads Markdown more freely than MyST and docutils do."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from scholarfolio.content.reading.hiding.fences import CHUNK_LANGUAGES
from scholarfolio.content.reading.site_files.addresses import opening_tags
from scholarfolio.ext.compat import extensions, myst_names
from scholarfolio.ext.core.nodes import ancestors, locate
from scholarfolio.model.problems import Problem

#: Not inside a word or number, so that the ratio 1:100:1000 stays one.
_SHORTCODES = re.compile(r"(?<![A-Za-z0-9])((?::[a-z0-9_+-]+:)+)(?![A-Za-z0-9])")
CHUNK_NAMES = {dot + language for language in CHUNK_LANGUAGES for dot in ("", ".")}
_VERBATIM = (nodes.literal, nodes.FixedTextElement, nodes.math, nodes.raw)


class Chunk(SphinxDirective):
    """A fence such as ```{r}, shown as code."""

    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        code = "\n".join(self.content)
        node = nodes.literal_block(code, code, language=self.name.lower().lstrip("."))
        self.set_source_info(node)
        return [node]


def accept_spellings(doctree: nodes.document) -> None:
    """Accept a footnote's label in any case, and a picture at ``//host/path``."""
    if not myst_names.is_markdown(doctree):
        return
    labels = [name for note in doctree.findall(nodes.footnote) for name in note["names"]]
    spellings = {label.casefold(): label for label in labels}
    for typed in sorted(doctree.footnote_refs.keys() - labels):
        if label := spellings.get(typed.casefold()):
            for mark in doctree.footnote_refs.pop(typed):
                mark["refname"] = label
                doctree.footnote_refs.setdefault(label, []).append(mark)
    for image in doctree.findall(nodes.image):
        if image["uri"].startswith("//"):
            image["uri"] = f"https:{image['uri']}"


def show_undefined_footnotes(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Show the mark of a footnote that has no text as it was typed, and report the mark."""
    if doctree.footnote_refs and myst_names.is_markdown(doctree):
        notes = doctree.findall(nodes.footnote)
        labels = {name for note in notes for name in note["names"]}
        for label in sorted(doctree.footnote_refs.keys() - labels):
            _show_as_typed(env, doctree, label)


def _show_as_typed(env: BuildEnvironment, document: nodes.document, label: str) -> None:
    message = f'the footnote [^{label}] has no text; add a line that starts with "[^{label}]: "'
    for mark in document.footnote_refs.pop(label):
        if mark in document.autofootnote_refs:
            document.autofootnote_refs.remove(mark)
        problem = Problem(locate(env, mark.source, mark.line), message, "page")
        mark.parent.replace(mark, nodes.inline("", f"[^{label}]", problems=(problem,)))


def show_as_on_github(env: BuildEnvironment, config: Config, doctree: nodes.document) -> None:
    """Show emoji, rules, anchors and diagrams as GitHub does."""
    if myst_names.is_markdown(doctree):
        _show_emoji(doctree)
        _allow_rules(doctree)
        _allow_anchors(env, doctree)
        if extensions.MERMAID in config.extensions:
            _draw_diagrams(doctree)


def _show_emoji(document: nodes.document) -> None:
    for text in list(document.findall(nodes.Text)):
        if _SHORTCODES.search(text) and not any(map(_is_verbatim, ancestors(text))):
            pieces = enumerate(_SHORTCODES.split(text))
            text.parent.replace(text, [_emoji(p) if n % 2 else nodes.Text(p) for n, p in pieces])


def _emoji(codes: str) -> nodes.Node:
    import emoji  # late, since it is slow to load and few pages need it

    shown = emoji.emojize(codes, language="alias")
    return nodes.Text(codes) if shown == codes else nodes.inline("", shown, shortcodes=codes)


def _is_verbatim(node: nodes.Element) -> bool:
    return isinstance(node, _VERBATIM) or ("refuri" in node and node.astext() in node["refuri"])


def _allow_rules(document: nodes.document) -> None:
    """Turn into HTML each rule that docutils refuses, since it is not between two blocks."""
    for rule in reversed(list(document.findall(nodes.transition))):
        if "footnotes" in rule["classes"]:
            continue
        parent, after = rule.parent, rule.next_node(descend=False, ascend=True)
        place = parent.index(rule)
        is_in_section = isinstance(parent, nodes.section | nodes.document)
        follows_block = place > 0 and isinstance(parent[place - 1], nodes.Body | nodes.section)
        is_doubled = isinstance(after, nodes.transition)
        is_above_notes = isinstance(after, nodes.transition) and "footnotes" in after["classes"]
        if is_in_section and is_above_notes and not rule["ids"]:
            parent.remove(rule)  # footnotes bring their own
        elif not (is_in_section and follows_block) or is_doubled or after is None:
            rule.replace_self(nodes.raw("", '<hr class="docutils" />\n', format="html"))


def _allow_anchors(env: BuildEnvironment, document: nodes.document) -> None:
    """Let links reach the anchors typed in HTML, the top of the page, and headings in any case."""
    typed = set()
    for node in document.findall(nodes.raw):
        for tag in opening_tags(node.astext()):
            name = tag.attributes.get("name") if tag.name == "a" else None
            for anchor in filter(None, (tag.attributes.get("id"), name)):
                typed.add(anchor)
                myst_names.allow_anchor(env, anchor, node.line or 1, anchor)
    for link, anchor in myst_names.links_within_page(document):
        is_known = anchor in document.ids or anchor in document.nameids
        if not is_known and (anchor in typed or anchor in ("", "top")) and link.children:
            myst_names.point_at(link, anchor)
        elif not is_known:
            link["refuri"] = "#" + myst_names.heading_anchor(env, env.docname, anchor)


def _diagrams(document: nodes.document) -> list[nodes.literal_block]:
    """List the plain mermaid fences. A {code-block}, which has ``force``, asks for the source."""
    blocks = document.findall(nodes.literal_block)
    return [each for each in blocks if each.get("language") == "mermaid" and "force" not in each]


def _draw_diagrams(document: nodes.document) -> None:
    for block in _diagrams(document):
        block.replace_self(extensions.mermaid_diagram(block.astext()))


def undrawn_diagrams(env: BuildEnvironment, doctree: nodes.document) -> Iterator[Problem]:
    message = (
        "this diagram is shown as its source; to draw it, install sphinxcontrib-mermaid "
        f'and add "{extensions.MERMAID}" to extensions in conf.py'
    )
    for block in _diagrams(doctree):
        yield Problem(locate(env, block.source, block.line), message, "note")
