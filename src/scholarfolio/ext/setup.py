"""All that we add to Sphinx, and the order in which it runs."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from scholarfolio.ext.build import (
    bundles,
    editions,
    link,
    neighbours,
    patches,
    prepare,
    private,
    translations,
)
from scholarfolio.ext.build.configure import (
    cache_folder,
    defaults,
    language_settings,
    missing_files,
)
from scholarfolio.ext.build.read import facts, pictures_ahead, rebuilds, sources
from scholarfolio.ext.build.write import feed_posts, publish
from scholarfolio.ext.build.write.placeholders import FillPlaceholders
from scholarfolio.ext.compat import bibtex, copying, html_builder, numbering, sphinx_names
from scholarfolio.ext.compat.bibtex import PybtexStyle
from scholarfolio.ext.core.disk_errors import explaining_disk_errors
from scholarfolio.ext.core.domain import PortfolioDomain
from scholarfolio.ext.core.garbage import collect_now_and_then, pass_over_loaded
from scholarfolio.ext.core.hooks import connect
from scholarfolio.ext.core.settings import PREFIX, Settings
from scholarfolio.ext.core.templates import THEME
from scholarfolio.ext.features import blog, downloads, empty_sections
from scholarfolio.ext.features.frame import page_context
from scholarfolio.ext.features.inheritance import merging, original
from scholarfolio.ext.features.papers import cited_works, styles
from scholarfolio.ext.files import file_names, images, named, pointing
from scholarfolio.ext.markdown import (
    apostrophes,
    citation_html,
    controls,
    github,
    headings,
    hints,
    limits,
    notebook_places,
    notebooks,
    titles,
)
from scholarfolio.ext.markdown.audience import hidden_text, invisible_html, readings
from scholarfolio.ext.markdown.formulas import completion, formula_html

#: Where a hook stands among those of Sphinx and other extensions.
BEFORE, AMONG, AFTER = 100, 500, 900
#: Each hook with its event and place, in the order of a build.
HOOKS: list[tuple[str, int, Callable[..., Any]]] = [
    # Configure
    ("config-inited", BEFORE, controls.clean_settings),
    ("config-inited", BEFORE, private.drop_private_paths),
    ("config-inited", BEFORE, file_names.report_misnamed_settings),
    ("config-inited", BEFORE, defaults.apply_defaults),
    ("config-inited", BEFORE, language_settings.choose_language),
    ("config-inited", BEFORE, language_settings.check_language),
    ("config-inited", BEFORE, cache_folder.move_out_of_output),
    ("config-inited", AMONG, rebuilds.discard_damaged_cache),
    ("config-inited", AMONG, missing_files.excuse_missing_files),
    ("builder-inited", BEFORE, editions.start_edition),
    ("builder-inited", BEFORE, language_settings.complete_sphinx_words),
    ("builder-inited", BEFORE, language_settings.add_direction_styles),
    ("builder-inited", BEFORE, defaults.add_preset_styles),
    ("builder-inited", BEFORE, sources.share_library_with_bibtex),
    ("builder-inited", AMONG, html_builder.turn_off_own_search),
    ("builder-inited", AMONG, copying.replace_only_if_changed),
    ("builder-inited", AFTER, notebooks.keep_work_out_of_site),
    ("builder-inited", AFTER, notebook_places.name_cells_in_log),
    ("builder-inited", AFTER, patches.add_common_names),
    ("builder-inited", AFTER, readings.read_for_each_audience),
    ("builder-inited", AFTER, patches.patch_while_building),
    # Read
    ("env-get-outdated", BEFORE, pass_over_loaded),
    ("env-get-outdated", BEFORE, sources.read_front_matter),
    ("env-get-outdated", BEFORE, named.open_gate),
    ("env-get-outdated", AFTER, rebuilds.pages_with_changed_text),
    ("env-get-outdated", AFTER, completion.pages_with_old_macros),
    ("env-before-read-docs", AMONG, styles.format_citations_ahead),
    ("env-before-read-docs", AMONG, pictures_ahead.start_with_portraits),
    ("source-read", BEFORE, controls.clean_source),
    ("source-read", BEFORE, limits.cut_deep_rst),
    ("source-read", BEFORE, sources.rewrite_front_matter),
    ("source-read", AFTER, merging.ask_for_original),
    ("include-read", BEFORE, controls.clean_source),
    # A transform's place is its priority among those of docutils, Sphinx and MyST.
    ("transform", 1, original.note_sections),
    ("transform", 2, merging.add_original_anchors),
    ("transform", 2, headings.add_names),
    ("transform", 5, limits.apply_limits),
    ("transform", 195, bibtex.add_unlisted_footnotes),
    ("transform", 200, github.accept_spellings),  # before footnotes are matched
    ("transform", 205, rebuilds.reread_dated_pages),  # before Sphinx fills in "today"
    ("transform", 205, hidden_text.drop_hidden_text),
    ("transform", 215, github.show_undefined_footnotes),  # before footnotes are numbered
    ("transform", 700, translations.keep_page_language),
    ("transform", 740, github.show_as_on_github),  # after anchors are made, before smart quotes
    ("transform", 760, controls.clean_text),  # after smart quotes, which read docutils' escapes
    ("transform", 799, neighbours.title_for_ablog),
    ("doctree-read", BEFORE, hints.drop_hints),
    ("doctree-read", BEFORE, notebooks.choose_outputs),
    ("doctree-read", BEFORE, completion.complete_formulas),
    ("doctree-read", BEFORE, titles.add_title),
    ("doctree-read", BEFORE, sources.mend_images),
    ("doctree-read", BEFORE, named.admit_pictures_and_downloads),
    ("doctree-read", BEFORE, invisible_html.mark_invisible),
    ("doctree-read", BEFORE, bibtex.accept_our_styles),
    ("doctree-read", BEFORE, cited_works.mark_footnotes),
    ("doctree-read", AMONG, numbering.name_equations),
    ("doctree-read", AFTER, facts.record_facts),
    ("doctree-read", AFTER, pictures_ahead.start_pages_pictures),
    ("doctree-read", AFTER, original.record_outline),
    ("doctree-read", AFTER, translations.inherit_metadata),
    ("doctree-read", AFTER, rebuilds.note_sources),
    ("doctree-read", AFTER, file_names.report_misnamed_files),
    ("doctree-read", AFTER, collect_now_and_then),
    # Link
    ("env-updated", BEFORE, rebuilds.number_images),
    ("env-updated", BEFORE, bibtex.forget_past_builds),
    ("env-updated", AFTER, link.link),
    ("env-get-updated", AFTER, numbering.number_figures),
    # Prepare
    ("write-started", BEFORE, rebuilds.record_checksum),
    ("write-started", BEFORE, neighbours.say_what_is_left_out),
    ("write-started", BEFORE, empty_sections.shorten_sphinx_contents),
    ("write-started", BEFORE, pictures_ahead.stop),
    ("write-started", AMONG, prepare.prepare),
    # Write. FillPlaceholders runs on each page before these.
    ("missing-reference", AMONG, pointing.resolve_doc_role),
    ("doctree-resolved", AMONG, numbering.unname_wrappers),
    ("html-page-context", BEFORE, collect_now_and_then),
    ("html-page-context", BEFORE, named.withhold_source),
    ("html-page-context", AMONG, blog.link_posts),
    ("html-page-context", AFTER, neighbours.frame_ablog_archives),
    ("html-page-context", AFTER, page_context.add_context),
    ("html-page-context", AFTER, downloads.write_embed),
    ("html-page-context", AFTER, feed_posts.mark_post),
    ("html-collect-pages", AMONG, publish.generate_pages),
    ("build-finished", BEFORE, empty_sections.restore_sphinx_contents),
    ("build-finished", BEFORE, pictures_ahead.stop),
    ("build-finished", AMONG, publish.finish),
    ("build-finished", AMONG, editions.build_translations_and_close),
]


def set_up(app: Sphinx, version: str) -> ExtensionMetadata:
    app.require_sphinx("9.0")
    with explaining_disk_errors(app.outdir):
        app.outdir.mkdir(parents=True, exist_ok=True)  # Sphinx would, before any event
    sphinx_names.registries_of(app)  # before any directive is added for our site
    # myst-nb sets MyST up itself, and a second parser for ".md" would stop the build.
    markdown = (
        "myst_nb" if "myst_nb" in {*app.extensions, *app.config.extensions} else "myst_parser"
    )
    for name in (markdown, "sphinxcontrib.bibtex", "sphinx_design"):
        app.setup_extension(name)
    for each in fields(Settings):
        # All settings are in each kept page's stamp, so none needs to ask for a rebuild.
        app.add_config_value(PREFIX + each.name, getattr(Settings(), each.name), "", Any)
    app.add_domain(PortfolioDomain)
    patches.add_directives_and_roles(app)
    PybtexStyle.register()
    app.add_transform(apostrophes.CurlApostrophes)
    app.add_post_transform(FillPlaceholders)
    app.add_post_transform(cited_works.StyleCitations)
    app.add_node(nodes.image, override=True, html=(images.visit_image, images.depart_image))
    app.add_node(nodes.citation, override=True, html=(citation_html.visit, citation_html.depart))
    app.add_html_theme("scholarfolio", THEME / "scholarfolio")
    app.add_html_math_renderer(
        "scholarfolio", (formula_html.inline, None), (formula_html.block, None)
    )
    app.add_css_file("scholarfolio/tokens.css", priority=690)
    app.add_css_file(bundles.STYLES, priority=700)
    for script in ("scholarfolio/site.js", bundles.SCRIPTS):
        app.add_js_file(script, loading_method="defer")
    for event, place, hook in HOOKS:
        connect(app, event, place, hook)
    return {
        "version": version,
        "env_version": 1,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }
