"""The prepare step: pictures and documents, which complete the frozen Site."""

from dataclasses import replace
from pathlib import Path
from typing import cast

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.ext.compat import html_builder, sphinx_names
from scholarfolio.ext.documents.files import DocumentFiles
from scholarfolio.ext.domain import domain_of
from scholarfolio.ext.report import report
from scholarfolio.ext.site import Site, makes_website
from scholarfolio.ext.write import copied_files
from scholarfolio.ext.write.maths import has_formulas
from scholarfolio.ext.write.publish import Publisher
from scholarfolio.ext.write.sharing import card_path, cards_of
from scholarfolio.maths.font import font_files
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.outputs.media.files import publish_media
from scholarfolio.outputs.pictures import make_pictures


def prepare(app: Sphinx, builder: Builder) -> None:
    if not makes_website(builder):
        return
    builder, domain = cast("StandaloneHTMLBuilder", builder), domain_of(app.env)
    first = domain_of(domain.first).publisher if domain.first else None
    out, afresh = Path(builder.outdir), bool(app.fresh_env_used)
    folder = first.folder if first else OutputFolder(out, domain.cache, afresh=afresh)
    html_builder.keep_index_if_used(builder)
    folder.claim(copied_files.sphinx_assets(builder))
    for name, path in font_files().items() if has_formulas(domain.site.catalog) else ():
        folder.copy(path, f"_static/scholarfolio/{name}")
    site = _with_pictures(builder, folder, first)
    cards, documents = cards_of(site), DocumentFiles(builder, folder)
    paths = {whose: card_path(card) for whose, card in cards.items()}
    domain.site = replace(site, cards=paths, documents=documents)
    domain.publisher = Publisher(builder, folder, documents)
    documents.start({paths[whose]: card for whose, card in cards.items()})
    if html_builder.writes_in_parallel(builder):  # a forked process would wait for Typst for ever
        documents.finish()
    domain.publisher.start()


def _with_pictures(builder: Builder, folder: OutputFolder, first: Publisher | None) -> Site:
    domain, root = domain_of(builder.env), Path(builder.srcdir)
    catalog, in_text = domain.site.catalog, sphinx_names.image_copies(builder)
    media, problems = publish_media(
        domain.gate, catalog, in_text, domain.cache, folder, first.site.media if first else {}
    )
    report(problems)
    pictures = make_pictures(root, catalog, domain.cache)
    for picture in pictures.values():
        folder.write(picture.path, picture.data)
    return replace(domain.site, pictures=pictures, media=media)
