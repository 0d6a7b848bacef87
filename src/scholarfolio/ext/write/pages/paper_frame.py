"""Writing paper pages into one frame, rendered once: they differ in only a few places."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from markupsafe import escape
from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.site import Site
from scholarfolio.ext.write.page_context import PageSlots, page_slots
from scholarfolio.ext.write.pages.generated_pages import Generated

_SLOT = re.compile("\0(\\w+)\0")
_KNOWN = ("sphinx.", "alabaster", "furo", "sphinx_design.", "myst_", "scholarfolio.")


def can_share_frame(builder: StandaloneHTMLBuilder) -> bool:
    """False if another theme, template or extension may treat each page differently."""
    config, modules = builder.config, sphinx_names.page_context_modules(builder)
    is_ours = config.html_theme == "scholarfolio" and not config.templates_path
    is_utf8 = config.html_output_encoding == "utf-8"
    return is_ours and is_utf8 and all(module.startswith(_KNOWN) for module in modules)


def framed(
    builder: StandaloneHTMLBuilder, site: Site, pages: Iterable[Generated]
) -> Iterator[tuple[str, str]]:
    """Each page's name and HTML, the same as Sphinx would write."""
    pieces: list[str] = []
    for name, context, template in pages:
        own = page_slots(site, name, context, builder.config)
        if not pieces:
            slots = PageSlots(
                *(f"\0{key}\0" if value else "" for key, value in own._asdict().items())
            )
            pieces = _SLOT.split(
                _render(builder, name, {"body": "\0body\0", "sf_own": slots}, template)
            )
        texts = {key: str(escape(value)) for key, value in own._asdict().items()}
        texts |= {"head": own.head, "body": str(context["body"])}
        yield name, "".join(texts[piece] if n % 2 else piece for n, piece in enumerate(pieces))


def _render(
    builder: StandaloneHTMLBuilder, name: str, context: dict[str, object], template: str
) -> str:
    with tempfile.TemporaryDirectory(prefix="scholarfolio-") as scratch:
        file = Path(scratch, "frame.html")
        builder.handle_page(name, context, template, outfilename=file)
        return file.read_text("utf-8")
