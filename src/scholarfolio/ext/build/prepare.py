"""The prepare step: pictures, fonts and documents, which complete the frozen Site."""

from dataclasses import replace
from pathlib import Path
from typing import cast

from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.ext.build.bundles import bundles
from scholarfolio.ext.build.write.publish import Publisher
from scholarfolio.ext.build.write.stamps import Stamps
from scholarfolio.ext.compat import html_builder, sphinx_names
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.site import Site, makes_website
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.documents.files import DocumentFiles
from scholarfolio.ext.features.frame.fonts import publish_fonts
from scholarfolio.ext.features.frame.sharing import card_path, cards_of
from scholarfolio.ext.files import copied_files
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.outputs.media import publish_media
from scholarfolio.outputs.pictures import make_pictures
from scholarfolio.storage.atomic import write_atomically


def prepare(edition: Edition, builder: Builder) -> None:
    if not makes_website(builder):
        if isinstance(builder, StandaloneHTMLBuilder):  # such as singlehtml and epub
            for path, data in bundles():
                write_atomically(Path(builder.outdir, path), data, durable=False)
        return
    builder, shared = cast("StandaloneHTMLBuilder", builder), edition.shared
    if not edition.original:
        afresh = bool(edition.app.fresh_env_used)
        shared.folder = OutputFolder(Path(builder.outdir), shared.cache, afresh=afresh)
        shared.extra_files = copied_files.extra_files(builder)
        for path, data in bundles():
            shared.folder.write(path, data)
    html_builder.keep_index_if_used(builder)
    shared.folder.claim([*copied_files.sphinx_assets(builder, shared.gate), *shared.extra_files])
    site = replace(_with_pictures(edition), fonts=publish_fonts(edition, builder))
    cards = {} if shared.request.is_trial else cards_of(site)
    paths = {whose: card_path(card) for whose, card in cards.items()}
    edition.documents = documents = DocumentFiles(edition)
    edition.site = replace(site, cards=paths, documents=documents)
    edition.templates.keep_rows(shared.cache, edition.site)
    Publisher(edition).claim_pages(stamps := Stamps(edition))
    documents.start({paths[whose]: card for whose, card in cards.items()}, stamps.of_document)
    if html_builder.writes_in_parallel(builder):  # a forked process would wait for Typst for ever
        documents.finish()
    if shared.request.is_whole_site:
        Publisher(edition).start()


def _with_pictures(edition: Edition) -> Site:
    shared, catalog = edition.shared, edition.site.catalog
    in_text = sphinx_names.image_copies(edition.app.builder)
    made = edition.original.site.media if edition.original else {}
    media, problems = publish_media(
        shared.gate, catalog, in_text, shared.resizer, shared.folder, made
    )
    report(problems)
    pictures = make_pictures(edition.root, catalog, shared.cache)
    for picture in pictures.values():
        shared.folder.write(picture.path, picture.data)
    return replace(edition.site, pictures=pictures, media=media)
