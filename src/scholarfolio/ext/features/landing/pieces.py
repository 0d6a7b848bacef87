"""What the blocks are made of: what was typed, marked parts, buttons, and pictures."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from posixpath import dirname
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes

from scholarfolio.content.reading.directives import Options
from scholarfolio.content.reading.site_files.files import VIDEO_SUFFIXES, Unusable, find_image
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.canvas import Canvas, Nodes, raw
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.core.templates import HOLE
from scholarfolio.ext.markdown.audience.readings import is_shown
from scholarfolio.model.focus import FOCUS_POINTS

_LINKS = (nodes.reference, addnodes.pending_xref, addnodes.download_reference)
#: What people type between the links of a row.
_SEPARATORS = " \n\xa0|·•,/"


def take(block: nodes.Element, part: str) -> nodes.Element | None:
    """Remove the child that was marked as this part when the block was read."""
    for child in block.children:
        if isinstance(child, nodes.Element) and child.get("part") == part:
            block.remove(child)
            return child
    return None


def around(canvas: Canvas, macro: str, content: Nodes, *arguments: object) -> Nodes:
    """Put nodes inside the HTML of a macro whose last argument is its content."""
    before, after = canvas.render("landing", macro, *arguments, HOLE).split(HOLE)
    return [raw(before), *content, raw(after)]


def make_buttons(holder: nodes.Element) -> None:
    """Show a block's last paragraph as buttons, if that paragraph has only links."""
    shown = [child for child in holder.children if not isinstance(child, nodes.Invisible)]
    if shown and isinstance(last := shown[-1], nodes.paragraph) and (links := only_links(last)):
        last[:] = [node for link in links for node in (link, nodes.Text(" "))]
        last["classes"].append("sf-buttons")


def only_links(paragraph: nodes.paragraph) -> Nodes:
    """Return a paragraph's links, or nothing if it also holds other words or a picture."""
    links = [child for child in paragraph.children if not _is_gap(child, _SEPARATORS)]
    are_links = all(isinstance(k, _LINKS) and not k.next_node(nodes.image) for k in links)
    return links if are_links else []


def take_picture(block: nodes.Element, sizes: str) -> nodes.image | None:
    """Remove what ``TypedBlock.picture`` made. ``sizes`` says how wide it is shown, as in HTML."""
    if not (picture := take(block, "picture")):
        return None
    image = next(picture.findall(nodes.image))
    image["sizes"] = sizes
    return image


class Pictured(NamedTuple):
    picture: nodes.Element  #: an image, or a link that holds one
    caption: Nodes

    @property
    def image(self) -> nodes.image:
        return next(self.picture.findall(nodes.image))


def split_pictures(body: Iterable[nodes.Node]) -> tuple[list[Pictured], Nodes]:
    """Split a block's body into its pictures and all the rest."""
    pictures: list[Pictured] = []
    rest: Nodes = []
    for node in body:
        found = list(_pictures(node))
        pictures += found
        rest += [] if found else [node]
    return pictures, rest


def _pictures(node: nodes.Node) -> Iterator[Pictured]:
    """Yield a node's pictures, if the node holds only pictures and their captions."""
    if not isinstance(node, nodes.Element):
        return
    children = [child for child in node.children if not _is_gap(child, " \n")]
    pictures = [c for c in children if isinstance(c, nodes.Element) and _is_picture(c)]
    if _is_picture(node):
        yield Pictured(node, [])
    elif isinstance(node, nodes.bullet_list | nodes.list_item):
        if all(parts := [list(_pictures(child)) for child in children]):
            yield from (each for part in parts for each in part)
    elif isinstance(node, nodes.figure) and pictures and not node["ids"] and len(node) < 3:
        if all(isinstance(child, nodes.caption) for child in children[1:]):
            yield Pictured(pictures[0], [w for caption in children[1:] for w in caption.children])
    elif isinstance(node, nodes.paragraph) and pictures and pictures[0] is children[0]:
        starts = [node.index(picture) for picture in pictures]
        for picture, start, end in zip(pictures, starts, [*starts[1:], len(node)], strict=True):
            words = node.children[start + 1 : end]
            yield Pictured(picture, [] if all(_is_gap(w, _SEPARATORS) for w in words) else words)


def _is_picture(node: nodes.Node) -> bool:
    while isinstance(node, (*_LINKS, nodes.inline)) and len(node) == 1:
        node = node[0]
    return isinstance(node, nodes.image)


def _is_gap(node: nodes.Node, characters: str) -> bool:
    if isinstance(node, nodes.raw):  # a line break, which MyST writes for HTML and for LaTeX
        return node.astext().strip() in ("<br />", "<br>", "\\\\")
    return isinstance(node, nodes.Text) and not node.astext().strip(characters)


@dataclass(frozen=True)
class TypedBlock:
    argument: str
    options: Options
    body: list[nodes.Node]
    inline: Callable[[str], list[nodes.Node]]  #: parses a line of Markdown
    document: nodes.document
    edition: Edition

    @property
    def folder(self) -> str:
        return dirname(self.edition.env.docname)

    def complain(self, message: str) -> None:
        self.options.complain(self.options.location, message)

    def image(self, path: str, alt: str = "") -> nodes.image:
        """Make an image node for a path from the site's root."""
        image = nodes.image(uri=f"/{path}", alt=alt)
        image.source, image.line = self.document["source"], self.options.location.line
        return image

    def picture(self, *, or_video: bool) -> list[nodes.Node]:
        """Make the node for the picture that ``:image:`` names, if there is one."""
        focus = self.options.choice("focus", FOCUS_POINTS)
        if not (name := self.options.text("image")):
            if focus:
                message = '":focus:" has no picture to crop; add ":image:" or remove it'
                self.options.complain(self.options.place("focus"), message, "note")
            return []
        try:
            path = find_image(self.edition.root, name, [self.folder, ""], or_video=or_video)
        except Unusable as cause:
            self.options.complain(self.options.place("image"), str(cause), "link")
            return []
        plays = "html" in sphinx_names.tags_of(self.edition.env)
        is_video = path.lower().endswith(VIDEO_SUFFIXES)
        if is_video and not is_shown(self.edition, on_web=plays, in_print=False):
            return []
        made = self.image(path, self.options.text("alt"))
        made["part"], made["focus"] = "picture", focus
        return [made]
