"""What a second Sphinx application, run inside the first, needs of Sphinx's and MyST's insides."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from docutils import nodes
from docutils.statemachine import StringList
from myst_parser.config.main import merge_file_level
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from sphinx import locale
from sphinx.application import Sphinx
from sphinx.builders.dirhtml import DirectoryHTMLBuilder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

#: In the first edition's cache, the folder that holds the translations' caches.
CACHES = ".languages"


class TranslationApp(Sphinx):
    """An application that builds one more language's pages, into the output of ``original``."""

    def __init__(self, original: Sphinx, code: str, language: str) -> None:
        self.original, self.code = original, code
        config = original.config
        # Sphinx moves -A, and -D for a part of a setting, in among those of conf.py.
        merged = {
            n: v for n, v in config._raw_config.items() if isinstance(v, dict) and n in config
        }
        own = {"language": language, "html_copy_source": False, "extensions": config.extensions}
        super().__init__(
            original.srcdir,
            original.confdir if (original.confdir / "conf.py").is_file() else None,
            original.outdir,
            original.doctreedir / CACHES / code,
            original.builder.name,
            merged | config.overrides | own,
            status=None,
            warning=None,  # the first has said the same of conf.py
            freshenv=bool(original.fresh_env_used),
            tags=list(original.tags),
            verbosity=original.verbosity,
            parallel=original.parallel,
        )
        self.config._verbosity = config.verbosity


class _InFolder(StandaloneHTMLBuilder):
    """A builder that writes pages in its language's folder, and none of the shared files."""

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return f"{cast('TranslationApp', self._app).code}/{super().get_target_uri(docname, typ)}"

    def get_output_path(self, page_name: str, /) -> Path:
        return super().get_output_path(f"{cast('TranslationApp', self._app).code}/{page_name}")

    def get_outdated_docs(self) -> Iterator[str]:
        return iter(())  # the link step names the pages to write

    def _get_translations_js(self) -> None:
        return None

    def copy_assets(self) -> None:
        self.copy_download_files()

    def write_buildinfo(self) -> None:
        pass

    def dump_inventory(self) -> None:
        pass


class _DirectoriesInFolder(_InFolder, DirectoryHTMLBuilder):
    name = "dirhtml"


def use_own_builders(app: TranslationApp) -> None:
    for builder in (_InFolder, _DirectoriesInFolder):
        app.add_builder(builder, override=True)


@contextmanager
def translation_app(original: Sphinx, code: str, language: str) -> Iterator[TranslationApp]:
    """Make a language's application, which logs through the original's handlers for -W."""
    log, translators = logging.getLogger("sphinx"), dict(locale.translators)
    handlers = log.handlers[:]
    _forget_translations()
    try:
        try:
            app = TranslationApp(original, code, language)
        finally:
            log.handlers[:] = handlers
        yield app
    finally:
        locale.translators.clear()
        locale.translators.update(translators)


def build_quietly(app: Sphinx) -> None:
    """Build as ``Sphinx.build`` does, without the closing words."""
    app.builder.build_update()
    app.events.emit("build-finished", None)
    app.builder.cleanup()


@contextmanager
def using_sites_language(app: Sphinx) -> Iterator[None]:
    """Have Sphinx use this site's words until the block ends, and the next site load its own."""
    locale.translators["general", "sphinx"] = app.translator
    try:
        yield
    finally:
        del locale.translators["general", "sphinx"]


def _forget_translations() -> None:
    for key in [key for key in locale.translators if key[0] == "general"]:
        del locale.translators[key]


def change_language(app: Sphinx, language: str) -> None:
    """Set ``language`` and reload Sphinx's words, which are loaded before any extension is."""
    app.config.language = language
    locale.translators.pop(("general", "sphinx"), None)
    app._init_i18n()


def name_file(env: BuildEnvironment, docname: str, file: str, *, is_source: bool) -> None:
    """Let a link to ``file`` lead to a page. With ``is_source``, read the page from that file."""
    for path in (Path(file), Path(env.srcdir, file)):
        env.project._path_to_docname[path] = docname
    if is_source:
        env.project._docname_to_path[docname] = Path(file)


def addressing(renderer: DocutilsRenderer) -> tuple[tuple[str, Any], ...]:
    """Return the options of the running {include} that change where addresses lead."""
    names = ("relative-images", "relative-docs")
    return tuple((name, renderer.md_env[name]) for name in names if name in renderer.md_env)


def link_definitions(renderer: DocutilsRenderer) -> Mapping[str, Any]:
    """Return the page's ``[label]: address`` lines, in a table that grows as the page is parsed."""
    return cast("Mapping[str, Any]", renderer.md_env.setdefault("references", {}))


def parse_from_file(
    directive: SphinxDirective,
    text: str,
    file: Path,
    line: int,
    links: Mapping[str, Any],
    options: Iterable[tuple[str, Any]],
) -> nodes.Element:
    """Parse text that stands at this line of another file, as an include would.

    ``links`` and ``options`` are that file's ``link_definitions`` and ``addressing``.
    """
    holder, document = nodes.container(), directive.state.document
    if not (renderer := getattr(directive.state, "_renderer", None)):  # reStructuredText
        lines = text.split("\n")
        items = [(str(file), line - 1 + n) for n in range(len(lines))]
        directive.state.nested_parse(StringList(lines, items=items), line - 1, holder)
        return holder
    reporter: Any = renderer.reporter
    source, before = document["source"], vars(reporter).copy()
    document["source"] = reporter.source = str(file)
    reporter.get_source_and_line = lambda number=None: (str(file), number)
    own_env = renderer.md_env
    references = {**links, **link_definitions(renderer)}
    renderer.md_env = {**own_env, **dict(options), "references": references}
    try:
        with renderer.current_node_context(holder):
            renderer.nested_render_text(text, line - 1)
    finally:
        document["source"], renderer.md_env = source, own_env
        del reporter.get_source_and_line
        vars(reporter).update(before)
    return holder


def set_myst_options(env: BuildEnvironment, front_matter: dict[str, Any] | None) -> None:
    """Have MyST read the next page as if it had this front matter. None undoes that."""
    own: Any = env
    own.myst_config = vars(env).pop("scholarfolio_myst_config", own.myst_config)
    if front_matter:
        own.scholarfolio_myst_config = own.myst_config
        own.myst_config = merge_file_level(own.myst_config, front_matter, lambda *_: None)


def headings(env: BuildEnvironment, docname: str) -> dict[str, tuple[str, str]]:
    """Map each anchor that a Markdown link can name on a page to its node's id and words."""
    slugs = env.metadata.get(docname, {}).get("myst_slugs", {})
    return {name: (anchor, words) for name, (_, anchor, words) in slugs.items()}
