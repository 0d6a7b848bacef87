"""What we use of Sphinx, docutils and sphinx-design that they do not document."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any, cast

from babel import Locale
from docutils import nodes
from docutils.parsers.rst import directives, roles
from jinja2 import ChoiceLoader, DictLoader, Environment, TemplateError
from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util._serialise import stable_hash
from sphinx.util.osutil import relative_uri
from sphinx_design.icons import get_octicon_data

ENVIRONMENT_FILE = ENV_PICKLE_FILENAME


def names_in_conf(config: Config) -> Iterable[str]:
    return config._raw_config


def is_set(config: Config, name: str) -> bool:
    """Whether the user gave this setting, in conf.py or on the command line."""
    return name in config._raw_config or name in config.overrides


def directive_names() -> set[str]:
    return {*directives._directives, *directives._directive_registry}  # type: ignore[attr-defined]


def role_names() -> set[str]:
    return set(roles._roles)  # type: ignore[attr-defined]


def icon_shape(name: str) -> str:
    return str(get_octicon_data()[name]["heights"]["16"]["path"])


def always_reread(env: BuildEnvironment, docnames: Iterable[str]) -> None:
    env.reread_always.update(docnames)


def included_pages(env: BuildEnvironment) -> set[str]:
    return {name for holder, names in env.included.items() for name in names - {holder}}


def downloads(env: BuildEnvironment) -> set[str]:
    """The files that pages link to, from the site's root."""
    return {Path(file).as_posix() for file in env.dlfiles}


def included_here(env: BuildEnvironment) -> set[str]:
    """The pages that the one being read has included so far."""
    return set(env.included.get(env.docname, ()))


def tags_of(env: BuildEnvironment) -> list[str]:
    return sorted(env._tags)


def add_source(env: BuildEnvironment, file: str, name: str | None) -> str | None:
    """Make a page of a file that Sphinx skipped. Returns its name, unless it was one already."""
    name = name or env.path2doc(file)
    if not name or name in env.found_docs or not (env.srcdir / file).is_file():
        return None
    env.found_docs.add(name)
    env.project._docname_to_path[name], env.project._path_to_docname[Path(file)] = Path(file), name
    return name


def keep_images(env: BuildEnvironment, docname: str, images: Iterable[nodes.image]) -> None:
    """Forget the page's other images."""
    files = {
        file for image in images for file in image["candidates"].values() if file in env.images
    }
    env.images.purge_doc(docname)
    for file in files:
        env.images.add_file(docname, file)


def drop_index_entries(env: BuildEnvironment, docname: str, anchors: Container[str]) -> None:
    entries = env.domains["index"].entries.get(docname, [])
    entries[:] = [entry for entry in entries if entry[2] not in anchors]


def image_copies(builder: Builder) -> dict[str, str]:
    """The images in pages' text, each with the path of its copy in the output."""
    images = sorted(builder.env.images.items())
    return {str(file): Path(builder.imagedir, name).as_posix() for file, (_, name) in images}


def copied_from(builder: Builder) -> dict[str, str]:
    """The images and downloads in the output, each with its source."""
    env = builder.env
    images = {path: file for file, path in image_copies(builder).items()}
    downloads = {f"_downloads/{name.as_posix()}": f for f, (_, name) in env.dlfiles.items()}
    return {path: Path(file).as_posix() for path, file in (images | downloads).items()}


def number_images_by_path(env: BuildEnvironment, taken: Sequence[str]) -> list[str]:
    """Sphinx numbers two images of one name in the order read, which depends on past builds.

    ``taken`` are the images of other editions, which keep their names. Returns those and these.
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
    """JavaScript that defines ``sfStemmer``: Snowball's for this language, or else for English."""
    folder = files("sphinx.search") / "minified-js"
    code = {"nb": "no", "nn": "no"}.get(code := Locale.parse(language).language, code)
    name = Locale("en").languages.get(code, "")
    if not (folder / f"{name.lower()}-stemmer.js").is_file():
        name = "English"
    base, own = ((folder / f"{n}-stemmer.js").read_text("utf-8") for n in ("base", name.lower()))
    body = f"var BaseStemmer;\n{base}\n{own}\nreturn new {name}Stemmer();"
    return f"var sfStemmer = (() => {{\n{body}\n}})();\n"


def publish_as_folders(builder: Builder, docnames: Container[str]) -> None:
    """Have the builder write these pages as ``<name>/index.html``, as dirhtml does."""

    def moved(method: Any) -> Any:
        def call(name: str, *arguments: Any, **options: Any) -> Any:
            name = f"{name.removesuffix('/index')}/index" if name in docnames else name
            return method(builder, name, *arguments, **options)

        return call

    for name in ("get_target_uri", "get_output_path"):
        setattr(builder, name, moved(getattr(type(builder), name)))


def turn_off_own_search(app: Sphinx) -> None:
    if app.builder.name in ("html", "dirhtml"):
        setattr(app.builder, "search", False)  # noqa: B010


def keep_index_if_used(builder: StandaloneHTMLBuilder) -> None:
    """The general index is made only for a site that has entries for it."""
    if not is_set(builder.config, "html_use_index"):
        builder.use_index = any(builder.env.domains["index"].entries.values())


def files_written(builder: StandaloneHTMLBuilder, with_source: Iterable[str]) -> Iterator[str]:
    """What the builder writes besides pages and the folders of static files."""
    config, env = builder.config, builder.env
    if builder._get_translations_js():
        yield "_static/translations.js"
    yield from copied_from(builder)
    if builder.use_index:
        yield builder.get_output_path("genindex").relative_to(builder.outdir).as_posix()
    if config.html_copy_source:
        for docname in with_source:
            source = env.doc2path(docname, False).as_posix()
            yield f"_sources/{source}{config.html_sourcelink_suffix}"


def wrap_writing(
    builder: Builder, wrapper: Callable[[Set[str], Callable[[Set[str]], None]], None]
) -> None:
    """``wrapper`` gets the pages to write, and the builder's own function for writing pages."""
    own = partial(type(builder).write_documents, builder)
    setattr(builder, "write_documents", lambda docnames: wrapper(docnames, own))  # noqa: B010


def warning_count(builder: Builder) -> int:
    return builder._app._warncount


def doctree_file(builder: Builder, docname: str) -> Path:
    return Path(builder.doctreedir, f"{docname}.doctree")


def settings_stamp(builder: Builder) -> str:
    """A digest of every setting and tag."""
    return stable_hash([tags_of(builder.env), *(each[:2] for each in builder.config)])


def writes_in_parallel(builder: Builder) -> bool:
    """Whether ``-j`` will fork processes to write the pages."""
    return builder.parallel_ok


def is_in_toctree(env: BuildEnvironment, docname: str) -> bool:
    return bool(env.files_to_rebuild.get(docname))


def toctree_neighbours(builder: Builder, docname: str) -> list[str]:
    """The pages before and after this one, or empty names."""
    relations: dict[str, list[str]] = getattr(builder, "relations", {})
    return relations.get(docname, [""] * 3)[1:]


def page_context_modules(builder: Builder) -> list[str]:
    """The modules whose hooks see each page's context."""
    hooks = builder.events.listeners["html-page-context"]
    return [str(getattr(hook.handler, "__module__", "")) for hook in hooks]


def start_page(builder: StandaloneHTMLBuilder, docname: str) -> None:
    """Set the builder up as it does itself before it writes a typed page."""
    address = builder.get_target_uri(docname)
    builder.current_docname = docname
    builder.imgpath = relative_uri(address, builder.imagedir)
    builder.dlpath = relative_uri(address, "_downloads")
    builder.secnumbers, builder.fignumbers = {}, {}


def body_html(builder: StandaloneHTMLBuilder, document: nodes.document) -> str:
    """The HTML of a resolved document, after ``start_page``."""
    builder.post_process_images(document)
    document.settings = builder.docsettings
    writer: Any = builder.create_translator(document, builder)
    document.walkabout(writer)
    return "".join(writer.fragment)


def compile_templates(builder: Builder, names: Iterable[str]) -> None:
    """Of the theme. A fault in one is left for the page that uses it."""
    for name in names:
        with suppress(TemplateError, AttributeError):
            cast("Any", builder).templates.environment.get_template(name)


def body_block(builder: Builder, template: str, context: dict[str, Any]) -> str:
    """The ``body`` block alone, of a template that extends page.html."""
    jinja: Environment = cast("Any", builder).templates.environment
    bare = DictLoader({"page.html": "{% block body %}{% endblock %}"})
    loader = ChoiceLoader([bare, *filter(None, [jinja.loader])])
    return jinja.overlay(loader=loader).get_template(template).render(context)
