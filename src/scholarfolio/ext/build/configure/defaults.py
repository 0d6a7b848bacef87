"""The defaults that let conf.py be one line. A value that the user gives always wins."""

import os
import re
from pathlib import Path
from posixpath import dirname
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.util.matching import Matcher

from scholarfolio.content.reading.site_files.private import PRIVATE
from scholarfolio.content.reading.site_files.visibility import Visibility
from scholarfolio.content.reading.tree import publication_files
from scholarfolio.ext.build.configure import hosts
from scholarfolio.ext.compat import bibtex
from scholarfolio.ext.compat.sphinx_names import is_set
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.private_reader import private_files_of
from scholarfolio.ext.core.settings import preset_name
from scholarfolio.ext.core.templates import THEME, has_our_theme
from scholarfolio.storage.names import file_on_disk, on_disk

_DEFAULTS = {
    "html_theme": "scholarfolio",
    "html_copy_source": False,
    "html_use_index": False,
    "html_permalinks_icon": "#",
    "html_math_renderer": "scholarfolio",
    "math_numfig": False,  # Sphinx would count other equations than documents do
    "highlight_language": "none",
    "pygments_dark_style": "github-dark",
    "myst_heading_anchors": 6,
    # On, these would make "$5 and $10" a formula.
    "myst_dmath_allow_digits": False,
    "myst_dmath_allow_space": False,
    "myst_url_schemes": dict.fromkeys(("http", "https", "mailto", "ftp", "tel")),
    "bibtex_default_style": bibtex.STYLE,
    "bibtex_reference_style": "author_year",
}
#: For extensions that a site may list. A notebook shows its saved output, and loads no script.
_OF_EXTENSIONS = {
    "nb_execution_mode": "off",
    "nb_ipywidgets_js": {},
    "nb_render_markdown_format": "myst",
    "sitemap_url_scheme": "{link}",
}
_MYST_EXTENSIONS = (
    *("amsmath", "attrs_block", "attrs_inline", "colon_fence", "deflist", "dollarmath"),
    *("alert", "gfm_autolink", "html_image", "strikethrough", "tasklist"),
)
#: Skipped heading levels are closed up, strikethrough works in all that we write, and code
#: that Pygments cannot read is shown all the same, as is an output with a form for some plugin.
#: A work may be in two pages' lists, since a citation leads to its own page's.
_HARMLESS = (
    "myst.header",
    "myst.strikethrough",
    "misc.highlighting_failure",
    "mystnb.unknown_mime_type",
    "bibtex.duplicate_citation",
)
_NOT_PAGES = ("_build", "_static", "_templates")
#: Sphinx copies _static and html_extra_path itself, and asks only ``exclude_patterns``.
_NOT_COPIED = (
    *("_drafts", "node_modules", ".ipynb_checkpoints", ".DS_Store", "Thumbs.db", "desktop.ini"),
    *("~$*", "*~", ".*.md", "README.*", "*conflicted copy*", "*.sync-conflict-*"),
)


def apply_defaults(app: Sphinx, config: Config) -> None:
    base_url = config.html_baseurl if is_set(config, "html_baseurl") else hosts.base_url()
    config.html_baseurl = base_url.rstrip("/") + "/" if base_url else ""
    others = {**_OF_EXTENSIONS, "ogp_site_url": config.html_baseurl, "ogp_site_name": False}
    defaults = {**_DEFAULTS, **{name: value for name, value in others.items() if name in config}}
    if is_set(config, "project"):
        defaults["html_title"] = defaults["html_short_title"] = config.project
        defaults.pop("ogp_site_name", None)
    for name, value in defaults.items():
        if not is_set(config, name):
            config[name] = value

    root = Path(app.srcdir)
    own_static = ["_static"] if on_disk(Path(app.confdir), "_static") else []
    outputs = [app.outdir.relative_to(root).as_posix()] if app.outdir.is_relative_to(root) else []
    config.myst_enable_extensions = sorted({*config.myst_enable_extensions, *_MYST_EXTENSIONS})
    config.exclude_patterns = _joined(config.exclude_patterns, _NOT_PAGES, outputs)
    config.html_static_path = _joined([str(THEME / "static")], config.html_static_path, own_static)
    config.suppress_warnings = _joined(config.suppress_warnings, _HARMLESS)
    if bibtex.uses_our_citations(config):  # which show none of pybtex's labels
        config.suppress_warnings.append("bibtex.duplicate_label")
    bibfiles = [root / file for file in publication_files(root)]
    bibfiles += [app.confdir / file for file in config.bibtex_bibfiles or ()]
    config.bibtex_bibfiles = _joined(os.path.relpath(file, app.confdir) for file in bibfiles)
    _exclude_hidden(app, config)
    private = (
        os.path.relpath(root / file, app.confdir) for file in private_files_of(app).bib_files
    )
    config.bibtex_bibfiles = _joined(config.bibtex_bibfiles, private)
    if file_on_disk(Path(app.confdir), "_static/custom.css"):
        config.html_css_files = _joined(config.html_css_files, ["custom.css"])


def add_preset_styles(app: Sphinx) -> None:
    """Load the preset's stylesheet after our others, and before the site's own."""
    if isinstance(app.builder, StandaloneHTMLBuilder) and has_our_theme(app.builder):
        app.add_css_file(f"styles/presets/{preset_name(app.config)}.css", priority=705)


def _exclude_hidden(app: Sphinx, config: Config) -> None:
    """Keep Sphinx out of hidden folders, and their .bib files out of the library."""
    root, visibility = Path(app.srcdir), Visibility(Path(app.srcdir))
    litter = [f"{start}{name}" for name in _NOT_COPIED for start in ("", "**/")]
    is_excluded = Matcher([*config.exclude_patterns, *litter])
    hidden = (re.sub(r"[*?[]", "?", path) for path in visibility.hidden_folders(is_excluded))
    config.exclude_patterns = _joined(config.exclude_patterns, litter, hidden, [f"**/{PRIVATE}"])
    # Drafts are reported when the pages are read, but Sphinx will not look in these folders.
    report(visibility.problems)

    def is_withheld(file: str) -> bool:
        folder = dirname(file)
        profile = f"{folder}/index.md"
        is_left_out = (
            any(map(is_excluded, ("people", folder, profile))) and (root / profile).exists()
        )
        return bool(folder) and (is_left_out or visibility.hides(folder))

    withheld = {root / file for file in publication_files(root) if is_withheld(file)}
    config.bibtex_bibfiles = [
        file
        for file in config.bibtex_bibfiles
        if Path(os.path.normpath(app.confdir / file)) not in withheld
    ]


def _joined(*lists: Any) -> list[Any]:
    joined: list[Any] = []
    for item in (item for each in lists for item in each):
        if item not in joined:
            joined.append(item)
    return joined
