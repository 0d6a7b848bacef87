"""What we use of Sphinx's HTML builder that it does not document."""

from collections.abc import Callable, Container, Iterable, Iterator, Set
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from docutils import nodes
from jinja2 import BytecodeCache, ChoiceLoader, DictLoader, Environment, TemplateError
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.jinja2glue import BuiltinTemplateLoader
from sphinx.util._serialise import stable_hash
from sphinx.util.osutil import relative_uri

from scholarfolio.ext.compat.patches import wrap_method
from scholarfolio.ext.compat.sphinx_names import copied_from, is_set, tags_of


def fix_addresses(builder: Builder, as_folders: Container[str], as_file: str) -> None:
    """Have any builder write some pages as ``<name>/index.html``, and one as ``<name>.html``."""

    def moved(name: str) -> str:
        return f"{name.removesuffix('/index')}/index" if name in as_folders else name

    def uri(own: Callable[..., str], name: str, *arguments: Any, **options: Any) -> str:
        if name == as_file:  # beside the home page, in any language's folder
            return "".join(own("index").rpartition("/")[:2]) + f"{name}.html"
        return own(moved(name), *arguments, **options)

    def path(own: Callable[[str], Path], name: str) -> Path:
        return own("index").with_name(f"{name}.html") if name == as_file else own(moved(name))

    wrap_method(builder, "get_target_uri", uri)
    wrap_method(builder, "get_output_path", path)


def turn_off_own_search(app: Sphinx) -> None:
    if app.builder.name in ("html", "dirhtml"):
        setattr(app.builder, "search", False)  # noqa: B010


def keep_index_if_used(builder: StandaloneHTMLBuilder) -> None:
    """Have Sphinx make the general index only for a site that has index entries."""
    if not is_set(builder.config, "html_use_index"):
        builder.use_index = any(builder.env.domains["index"].entries.values())


def files_written(builder: StandaloneHTMLBuilder, with_source: Iterable[str]) -> Iterator[str]:
    """Yield the files that the builder writes besides pages and the folders of static files."""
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
    builder: Builder, wrapper: Callable[[Callable[[Set[str]], None], Set[str]], None]
) -> None:
    """Give ``wrapper`` the builder's own function for writing pages, and the pages to write."""
    wrap_method(builder, "write_documents", wrapper)


def watch_pages(builder: StandaloneHTMLBuilder, note: Callable[[str, list[str]], None]) -> None:
    """Give ``note`` each page's name and images, once it is resolved and before it is written."""

    def prepare_page(own: Callable[..., None], name: str, doctree: nodes.document) -> None:
        before, builder.images = builder.images, {}
        own(name, doctree)
        note(name, list(builder.images))
        before |= builder.images
        builder.images = before

    wrap_method(builder, "write_doc_serialized", prepare_page)


def copy_images_too(builder: StandaloneHTMLBuilder, files: Iterable[str]) -> None:
    """Have Sphinx copy the images of pages that it does not write."""
    builder.images |= {file: builder.env.images[file][1] for file in files}


def doctree_file(builder: Builder, docname: str) -> Path:
    return Path(builder.doctreedir, f"{docname}.doctree")


def settings_stamp(builder: Builder) -> str:
    """Digest every setting and tag, and conf.py, whose code may change Sphinx itself."""
    conf = [file.read_bytes() for file in Path(builder.confdir).glob("conf.py")]
    return stable_hash([conf, tags_of(builder.env), *(each[:2] for each in builder.config)])


def writes_in_parallel(builder: Builder) -> bool:
    """Tell whether ``-j`` will fork processes to write the pages."""
    return builder.parallel_ok


def is_in_toctree(env: BuildEnvironment, docname: str) -> bool:
    return bool(env.files_to_rebuild.get(docname))


def toctree_neighbours(builder: Builder, docname: str) -> list[str]:
    """Return the names of the pages before and after a page, with "" for none."""
    relations: dict[str, list[str]] = getattr(builder, "relations", {})
    return relations.get(docname, [""] * 3)[1:]


def page_context_modules(builder: Builder) -> list[str]:
    """List the modules whose hooks see each page's context."""
    hooks = builder.events.listeners["html-page-context"]
    return [str(getattr(hook.handler, "__module__", "")) for hook in hooks]


def start_page(builder: StandaloneHTMLBuilder, docname: str) -> None:
    """Set the builder up for a page, as Sphinx does before writing a typed page."""
    address = builder.get_target_uri(docname)
    builder.current_docname = docname
    builder.imgpath = relative_uri(address, builder.imagedir)
    builder.dlpath = relative_uri(address, "_downloads")
    builder.secnumbers, builder.fignumbers = {}, {}


def body_html(builder: StandaloneHTMLBuilder, document: nodes.document) -> str:
    """Write a resolved document as HTML. Call ``start_page`` first."""
    builder.post_process_images(document)
    document.settings = builder.docsettings
    writer: Any = builder.create_translator(document, builder)
    document.walkabout(writer)
    return "".join(writer.fragment)


def leave_static_files(builder: Builder) -> None:
    """Have Sphinx leave the theme's and the site's static files as the last build copied them."""
    wrap_method(builder, "copy_static_files", lambda own: None)


def keep_compiled_templates(builder: Builder, cache: BytecodeCache) -> None:
    if isinstance(templates := getattr(builder, "templates", None), BuiltinTemplateLoader):
        templates.environment.bytecode_cache = cache


def compile_templates(builder: Builder, names: Iterable[str]) -> None:
    """Compile these templates of the theme, and leave any fault for the page that meets it."""
    for name in names:
        with suppress(TemplateError, AttributeError):
            cast("Any", builder).templates.environment.get_template(name)


def body_block(builder: Builder, template: str, context: dict[str, Any]) -> str:
    """Render just the ``body`` block of a template that extends page.html."""
    jinja: Environment = cast("Any", builder).templates.environment
    bare = DictLoader({"page.html": "{% block body %}{% endblock %}"})
    loader = ChoiceLoader([bare, *filter(None, [jinja.loader])])
    return jinja.overlay(loader=loader).get_template(template).render(context)
