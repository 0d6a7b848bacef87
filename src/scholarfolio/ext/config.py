"""The defaults that let conf.py be one line. A value that the user gives always wins."""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from scholarfolio.content.reading.tree import publication_files
from scholarfolio.ext import hosts
from scholarfolio.ext.compat.sphinx_names import is_set

THEME = Path(__file__).parent.parent / "theme"

_DEFAULTS = {
    "html_theme": "scholarfolio",
    "html_copy_source": False,
    "html_use_index": False,
    "html_permalinks_icon": "#",
    "html_math_renderer": "scholarfolio",
    "highlight_language": "none",
    "pygments_dark_style": "github-dark",
    "myst_heading_anchors": 3,
    # "$5 and $10" is money.
    "myst_dmath_allow_digits": False,
    "myst_dmath_allow_space": False,
    "myst_url_schemes": dict.fromkeys(("http", "https", "mailto", "ftp", "tel")),
    "bibtex_default_style": "scholarfolio",
    "bibtex_reference_style": "author_year",
}
_MYST_EXTENSIONS = (
    *("amsmath", "attrs_block", "attrs_inline", "colon_fence", "deflist", "dollarmath"),
    *("html_image", "strikethrough", "tasklist"),
)
#: Skipped heading levels are closed up, and strikethrough works in all that we write.
_HARMLESS = ("myst.header", "myst.strikethrough")
_NOT_PAGES = (
    *("_build", "_static", "_templates", "_drafts", "node_modules", "**/node_modules"),
    *(".*.md", "**/.*.md", "**/.ipynb_checkpoints"),
    *("README.*", "**/README.*", "readme.*", "LICENSE.*", "CHANGELOG.*", "CONTRIBUTING.*"),
    *("CODE_OF_CONDUCT.*", "SECURITY.*", "AGENTS.*"),
)


def apply_defaults(app: Sphinx, config: Config) -> None:
    defaults: dict[str, Any] = {**_DEFAULTS, "html_baseurl": hosts.base_url()}
    if is_set(config, "project"):
        defaults["html_title"] = defaults["html_short_title"] = config.project
    for name, value in defaults.items():
        if not is_set(config, name):
            config[name] = value
    if config.html_baseurl:
        config.html_baseurl = config.html_baseurl.rstrip("/") + "/"

    root = Path(app.srcdir)
    own_static = ["_static"] if (Path(app.confdir) / "_static").is_dir() else []
    tools = [path.name for path in sorted(root.iterdir()) if _is_tool_folder(path)]
    outputs = [app.outdir.relative_to(root).as_posix()] if app.outdir.is_relative_to(root) else []
    config.myst_enable_extensions = sorted({*config.myst_enable_extensions, *_MYST_EXTENSIONS})
    config.exclude_patterns = _joined(config.exclude_patterns, _NOT_PAGES, tools, outputs)
    config.html_static_path = _joined([str(THEME / "static")], config.html_static_path, own_static)
    config.suppress_warnings = _joined(config.suppress_warnings, _HARMLESS)
    bibfiles = [root / file for file in publication_files(root)]
    bibfiles += [app.confdir / file for file in config.bibtex_bibfiles or ()]
    config.bibtex_bibfiles = _joined(os.path.relpath(file, app.confdir) for file in bibfiles)
    if (Path(app.confdir) / "_static" / "custom.css").is_file():
        config.html_css_files = _joined(config.html_css_files, ["custom.css"])


def _is_tool_folder(path: Path) -> bool:
    return path.is_dir() and (path.name.startswith(".") or (path / "pyvenv.cfg").is_file())


def _joined(*lists: Any) -> list[Any]:
    joined: list[Any] = []
    for item in (item for each in lists for item in each):
        if item not in joined:
            joined.append(item)
    return joined
