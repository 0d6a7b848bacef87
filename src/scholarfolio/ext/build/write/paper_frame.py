"""Writing papers' pages without Sphinx, by filling each into one frame that Sphinx has rendered."""

import re
from pathlib import Path
from typing import cast

from markupsafe import escape
from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.content.urls import paper_page
from scholarfolio.ext.build.write.generated_pages import paper_context
from scholarfolio.ext.compat import html_builder
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.features.frame.page_context import PageSlots, edit_address, page_slots
from scholarfolio.model.paper import Paper
from scholarfolio.storage.cache import digest

_SLOT = re.compile("\0(\\w+)\0")
#: The modules whose hooks treat every paper's page alike.
_KNOWN_HOOKS = ("sphinx.", "alabaster", "furo", "sphinx_design.", "myst_", "scholarfolio.")


def can_share_frame(builder: StandaloneHTMLBuilder) -> bool:
    """Tell whether no other theme, template or extension may treat each page differently."""
    config, modules = builder.config, html_builder.page_context_modules(builder)
    uses_our_maths = config.html_theme == "scholarfolio" and not config.templates_path
    is_utf8 = config.html_output_encoding == "utf-8"
    return uses_our_maths and is_utf8 and all(module.startswith(_KNOWN_HOOKS) for module in modules)


def rendered(builder: StandaloneHTMLBuilder, name: str, context: dict[str, object]) -> str:
    """Return the page that Sphinx would write, and leave no file."""
    file = Path(builder.doctreedir, "frame.html")
    try:
        builder.handle_page(name, context, "page.html", outfilename=file)
        return file.read_text("utf-8")
    finally:
        file.unlink(missing_ok=True)


class PaperFrame:
    """The HTML round every paper's page, rendered once from a sample paper, with slots."""

    def __init__(self, edition: Edition, sample: Paper) -> None:
        self._edition, self._site = edition, edition.site
        builder, name = cast("StandaloneHTMLBuilder", edition.app.builder), paper_page(sample)
        own = page_slots(self._site, name, {"sf_paper": sample}, builder.config)
        slots = PageSlots(*(f"\0{key}\0" if value else "" for key, value in own._asdict().items()))
        self._pieces = _SLOT.split(rendered(builder, name, {"body": "\0body\0", "sf_own": slots}))
        self._stamp = digest(self._site.stamp, *self._pieces)

    def stamp_of(self, paper: Paper) -> str:
        """Digest all that a paper's page is made from, or return "" if that cannot be known."""
        catalog = self._site.catalog
        if catalog.is_mentioned(paper):
            return ""
        return digest(self._stamp, catalog.stamp_of(paper), edit_address(self._site, paper))

    def page_of(self, paper: Paper) -> str:
        """Fill the frame for a paper, which gives the same HTML as Sphinx would write."""
        name, context, _ = paper_context(self._edition, paper)
        own = page_slots(self._site, name, context, self._edition.app.config)
        texts = {"head": own.head, "body": str(context["body"])}
        return "".join(
            texts.get(piece) or escape(getattr(own, piece)) if n % 2 else piece
            for n, piece in enumerate(self._pieces)
        )
