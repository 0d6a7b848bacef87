"""What we use of Sphinx, docutils and sphinx-design that they do not document."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, cast

from babel import Locale
from docutils import nodes
from docutils.parsers.rst import directives, roles
from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx_design.icons import get_octicon_data

from scholarfolio.ext.compat.patches import Patch, applied, replaced, require

ENVIRONMENT_FILE = ENV_PICKLE_FILENAME


def names_in_conf(config: Config) -> Iterable[str]:
    return config._raw_config


def is_set(config: Config, name: str) -> bool:
    """Tell whether the user gave a setting, in conf.py or on the command line."""
    return name in config._raw_config or name in config.overrides


def app_of(env: BuildEnvironment) -> Sphinx:
    return env._app


class Registries:
    """The directives and roles that are added from now on to docutils' process-wide tables."""

    _TABLES = ((directives, "_directives"), (roles, "_roles"))

    def __init__(self) -> None:
        self._before = [dict(require(*table)) for table in self._TABLES]

    def hide(self) -> None:
        self._added = []
        for table, before in zip(self._TABLES, self._before, strict=True):
            self._added.append({k: v for k, v in require(*table).items() if before.get(k) is not v})
            setattr(*table, before)

    @contextmanager
    def shown(self) -> Iterator[None]:
        with ExitStack() as stack:
            for table, added in zip(self._TABLES, self._added, strict=True):
                stack.enter_context(replaced(*table, require(*table) | added))
            yield


def registries_of(app: Sphinx) -> Registries:
    """Return an application's additions to the tables, which count from the first call."""
    return cast("Registries", vars(app).setdefault("scholarfolio_registries", Registries()))


def on_log_setup(listener: Callable[[Sphinx], None]) -> AbstractContextManager[None]:
    """Call ``listener`` as soon as a new application has replaced the log's handlers."""

    def set_up(own: Callable[..., None], app: Sphinx, *streams: object, **options: object) -> None:
        own(app, *streams, **options)
        listener(app)

    return applied([Patch(logging, "setup", set_up)])


def directive_names() -> set[str]:
    return {*directives._directives, *directives._directive_registry}  # type: ignore[attr-defined]


def role_names() -> set[str]:
    return set(roles._roles)  # type: ignore[attr-defined]


def icon_shape(name: str) -> str:
    return str(get_octicon_data()[name]["heights"]["16"]["path"])


def included_pages(env: BuildEnvironment) -> set[str]:
    return {name for holder, names in env.included.items() for name in names - {holder}}


def downloads(env: BuildEnvironment) -> set[str]:
    """Return the files that pages link to, from the site's root."""
    return {Path(file).as_posix() for file in env.dlfiles}


def included_here(env: BuildEnvironment) -> set[str]:
    """Return the pages that the current page has included so far."""
    return set(env.included.get(env.docname, ()))


def tags_of(env: BuildEnvironment) -> list[str]:
    return sorted(env._tags)


def add_source(env: BuildEnvironment, file: str, name: str | None) -> str | None:
    """Make a page of a file that Sphinx skipped, and return its name if the page is new."""
    name = name or env.path2doc(file)
    if not name or name in env.found_docs or not (env.srcdir / file).is_file():
        return None
    env.found_docs.add(name)
    env.project._docname_to_path[name], env.project._path_to_docname[Path(file)] = Path(file), name
    return name


def image_copies(builder: Builder) -> dict[str, str]:
    """Map each image in the pages' text to the path of its copy in the output."""
    images = sorted(builder.env.images.items())
    return {str(file): Path(builder.imagedir, name).as_posix() for file, (_, name) in images}


def copied_from(builder: Builder) -> dict[str, str]:
    """Map each image and download in the output to its source."""
    env = builder.env
    images = {path: file for file, path in image_copies(builder).items()}
    downloads = {f"_downloads/{name.as_posix()}": f for f, (_, name) in env.dlfiles.items()}
    return {path: Path(file).as_posix() for path, file in (images | downloads).items()}


def link_targets(env: BuildEnvironment) -> Iterator[str]:
    """Describe all that a link, a number or a picture is resolved from, except citations.

    The order in which pages were read is left out, and so is each heading's line.
    """
    for domain in env.domains.sorted():
        if domain.name not in ("scholarfolio", "cite", "index", "changeset"):
            parts = (
                sorted(map(repr, p.items())) if isinstance(p, dict) else p
                for p in domain.data.values()
            )
            yield repr([*parts])
    for name in sorted(env.all_docs):
        slugs = env.metadata.get(name, {}).get("myst_slugs", {})
        headings = [(slug, *each[1:]) for slug, each in slugs.items()]
        numbers = env.toc_secnumbers.get(name), env.toc_fignumbers.get(name)
        yield repr((name, str(env.titles[name]), headings, numbers))
    for copies in (env.images, env.dlfiles):
        yield repr(sorted((str(file), str(copy)) for file, (_, copy) in copies.items()))


def number_images_by_path(env: BuildEnvironment, taken: Sequence[str]) -> list[str]:
    """Number images of one name by path, since the order of reading depends on past builds.

    ``taken`` are other editions' images, which keep their names. Returns all images so far.
    """
    images, env.images = env.images, type(env.images)()
    for file in taken:
        env.images.add_file("", file)
    for file, (docnames, _) in sorted(images.items()):
        for docname in docnames:
            env.images.add_file(docname, file)
    named = list(env.images)
    for file in taken:
        env.images[file][0].discard("")
        if not env.images[file][0]:
            del env.images[file]
    return named


def stemmer_script(language: str) -> str:
    """Write JavaScript that defines ``sfStemmer``: Snowball's for a language, or null."""
    folder = files("sphinx.search") / "minified-js"
    code = {"nb": "no", "nn": "no"}.get(code := Locale.parse(language).language, code)
    name = Locale("en").languages.get(code, "")
    # match.js has the English endings, since a stem also joins "severe" with "several".
    if name == "English" or not (folder / f"{name.lower()}-stemmer.js").is_file():
        return "var sfStemmer = null;\n"
    base, own = ((folder / f"{n}-stemmer.js").read_text("utf-8") for n in ("base", name.lower()))
    body = f"var BaseStemmer;\n{base}\n{own}\nreturn new {name}Stemmer();"
    return f"var sfStemmer = (() => {{\n{body}\n}})();\nsfStemmer.language = '{code}';\n"


def remove_footnote_part(document: nodes.document, removed: nodes.Element) -> None:
    """Take a footnote or its mark out of the doctree and docutils' lists, before numbering."""
    removed.parent.remove(removed)
    gone = {id(node) for node in removed.findall()}
    lists: tuple[Any, ...] = (
        *(document.footnotes, document.autofootnotes, document.autofootnote_refs),
        *document.footnote_refs.values(),
        *document.refnames.values(),
    )
    for known in lists:
        known[:] = [node for node in known if id(node) not in gone]
    for node in removed.findall(nodes.Element):
        for name in node["names"]:
            document.nameids.pop(name, None)
            document.nametypes.pop(name, None)
