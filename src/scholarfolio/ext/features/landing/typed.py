"""What was typed in a block's directive."""

from collections.abc import Callable
from dataclasses import dataclass
from posixpath import dirname

from docutils import nodes

from scholarfolio.content.reading.directives.options import Options
from scholarfolio.content.reading.site_files.files import VIDEO_SUFFIXES, Unusable, find_image
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.markdown.audience.readings import is_shown


@dataclass(frozen=True)
class Typed:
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
        if not (name := self.options.text("image")):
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
        made["part"] = "picture"
        return [made]
