"""The components' Jinja templates, which escape every value, and the view that they are given."""

import os
import re
import traceback
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, cast

import jinja2
from jinja2.bccache import Bucket
from jinja2.debug import rewrite_traceback_stack
from jinja2.runtime import Context
from markupsafe import Markup
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder

from scholarfolio.bibliography.bibtex_out import bibtex_of
from scholarfolio.content.citations import free_copy_of
from scholarfolio.content.link_kinds import LINK_KINDS, link_icon, link_label
from scholarfolio.content.lists import year_heading
from scholarfolio.content.reading.site_files.files import is_photo
from scholarfolio.content.tags import spellings_by_tag
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.log import report
from scholarfolio.ext.core.site import Site
from scholarfolio.i18n.formats import format_date, format_number, format_when
from scholarfolio.i18n.languages import direction_of
from scholarfolio.model.paper import MANY_AUTHORS, PAPER_TYPES, Paper
from scholarfolio.model.person import Person
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.text import Span, Text, shorten
from scholarfolio.outputs import pictures
from scholarfolio.outputs.accent import initials
from scholarfolio.outputs.icons import OUTLINES
from scholarfolio.outputs.media import media_html
from scholarfolio.outputs.text_html import to_html
from scholarfolio.references.house import legend
from scholarfolio.references.style import MAX_AUTHORS
from scholarfolio.references.tiles import tile_of
from scholarfolio.storage.cache import Cache, Memo, NoCache

#: Stands in a template's output for what docutils writes: the output is split there.
HOLE = Markup("<!--hole-->")
THEME = Path(__file__).parents[2] / "theme"
_MACRO = re.compile(r"{%-?\s*macro\s+(\w+)")


def has_our_theme(builder: Builder) -> bool:
    """Tell whether an HTML builder's theme is ours, or inherits from ours."""
    folders = cast("StandaloneHTMLBuilder", builder).theme.get_theme_dirs()
    return any(Path(folder).is_relative_to(THEME) for folder in folders)


@cache
def icon(name: str) -> Markup:
    drawn = f'<path fill-rule="evenodd" d="{OUTLINES[name]}"/>' if name in OUTLINES else ""
    shape = drawn or sphinx_names.icon_shape(name)
    return Markup(f'<svg class="sf-icon" viewBox="0 0 16 16" aria-hidden="true">{shape}</svg>')


def filter_words(paper: Paper, members: Sequence[Person], with_title: bool) -> str:
    """Return the words by which a list's filter finds a row, beyond those that the row shows."""
    names = [author.display for author in paper.creators[:MANY_AUTHORS]]
    names += [name for member in members for name in (member.name, member.native_name)]
    # A typeset formula has no spaces between its words, as in "n log n".
    has_markup = any(span.kind != "text" for span in paper.title.spans)
    title = paper.title.plain if with_title or has_markup else ""
    return " ".join(filter(None, (*names, paper.doi, paper.arxiv, title)))


class _DirectCalls(Context):
    """A context that calls a function at once, since none of ours asks to be given the context."""

    def call(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        if named:  # Jinja's own, for a function that does ask
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        return function(*arguments, **named)


class CompiledTemplates(jinja2.BytecodeCache):
    """A store of compiled templates between builds. Jinja checks each against its source."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def keep(self, names: Iterable[str]) -> None:
        """Keep these templates compiled, even through a build that does not use them."""
        self._cache.keep([self._cache.key(self.get_cache_key(name)) for name in names])

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._cache.load(self._cache.key(bucket.key)) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.store(self._cache.key(bucket.key), bucket.bytecode_to_string())


class Templates:
    """The components' macros, with any that ``<templates_path>/components`` defines again."""

    def __init__(self, confdir: Path, templates_path: Sequence[str], cache: Cache) -> None:
        self._confdir = confdir
        found = ((confdir / path).glob("components/*.html") for path in reversed(templates_path))
        self._overrides = {file.name: file for files in found for file in files}
        self._jinja = _standard()
        self._jinja.bytecode_cache = compiled = CompiledTemplates(cache)
        compiled.keep(file.name for file in (THEME / "components").glob("*.html"))
        if self._overrides:
            self._jinja = self._jinja.overlay(loader=jinja2.FunctionLoader(self._source))
            report(self._unused_macros())
        self._modules: dict[str, Any] = {}
        #: Finished HTML that many pages share, such as a stylesheet's tag.
        self.shared: dict[object, str] = {}
        self.rows = Memo(NoCache())  #: each paper's row in a list

    def keep_rows(self, cache: Cache, site: Site) -> None:
        """Keep the rows between builds, unless the site's macros may show what no stamp covers."""
        if not self._overrides:
            self.rows = Memo(cache, "rows", site.stamp)

    def render(self, template: str, macro: str, *arguments: object) -> Markup:
        try:
            if template not in self._modules:
                self._modules[template] = self._jinja.get_template(f"{template}.html").module
            return Markup(getattr(self._modules[template], macro)(*arguments))
        except Exception as error:  # a site's template can raise anything
            if not self._overrides:
                raise
            report([self._problem(error)])
            self._overrides, self._modules, self._jinja = {}, {}, _standard()
            return self.render(template, macro, *arguments)

    def _source(self, name: str) -> tuple[str, str, None]:
        """Append a site's template to ours, so that its macros replace ours for every caller."""
        own = self._overrides.get(name)
        return _our_source(name) + (own.read_text("utf-8-sig") if own else ""), name, None

    def _problem(self, error: Exception) -> Problem:
        frames = reversed(traceback.extract_tb(rewrite_traceback_stack().__traceback__))
        places = (
            (self._overrides[f.filename], (f.lineno or 0) - _our_source(f.filename).count("\n"))
            for f in frames
            if f.filename in self._overrides
        )
        file, line = next((p for p in places if p[1] > 0), (min(self._overrides.values()), 1))
        message = f"{error}; until this is mended, our templates are used"
        return Problem(self._place(file, line), message, "setting")

    def _unused_macros(self) -> Iterator[Problem]:
        """Note each of a site's macros that replaces none of ours and is never called."""
        texts = {file: file.read_text("utf-8-sig", "replace") for file in self._overrides.values()}
        whole = "".join(texts.values())
        for file, text in texts.items():
            ours = _MACRO.findall(_our_source(file.name))
            for found in _MACRO.finditer(text):
                if found[1] not in ours and len(re.findall(rf"\b{found[1]}\s*\(", whole)) == 1:
                    message = (
                        f'our {file.name} has no macro "{found[1]}", so yours is not used; '
                        "look for its successor in the package's theme/components"
                    )
                    line = text.count("\n", 0, found.start()) + 1
                    yield Problem(self._place(file, line), message, "note")

    def _place(self, file: Path, line: int) -> Location:
        return Location(Path(os.path.relpath(file, self._confdir)).as_posix(), line)


def _our_source(name: str) -> str:
    file = THEME / "components" / name
    return file.read_text("utf-8") if file.is_file() else ""


@cache
def _standard() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_our_source),
        autoescape=True,
        optimized=False,  # folding constants takes longer than it saves
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.context_class = _DirectCalls
    functions = (
        icon,
        initials,
        filter_words,
        free_copy_of,
        is_photo,
        legend,
        link_icon,
        link_label,
        media_html,
        bibtex_of,
        format_date,
        format_number,
        direction_of,
        format_when,
        spellings_by_tag,
        tile_of,
        year_heading,
    )
    environment.globals.update({function.__name__: function for function in functions})
    environment.globals.update(images=pictures, PAPER_TYPES=PAPER_TYPES, LINK_KINDS=LINK_KINDS)
    environment.globals.update(MAX_AUTHORS=MAX_AUTHORS, MANY_AUTHORS=MANY_AUTHORS)
    environment.filters.update(html=to_html, shorten=shorten)
    return environment


def compile_components() -> None:
    for file in (THEME / "components").glob("*.html"):
        _standard().get_template(file.name)


class View:
    """The site as seen from one page. Every macro is given one, as ``v``."""

    def __init__(self, site: Site, templates: Templates, docname: str) -> None:
        self.site, self.templates, self.docname = site, templates, docname
        self.catalog, self.labels = site.catalog, site.labels
        self.urls = site.urls.on(docname) if site.is_website else site.urls

    def render(self, template: str, macro: str, *arguments: object) -> Markup:
        return self.templates.render(template, macro, self, *arguments)

    def names(self, text: Text) -> Markup:
        """Render a reference's authors, with the site's people linked and members in bold."""
        return to_html(text, person=lambda span: self.once(lambda: self._name(span), span))

    def card_of(self, person: Person) -> Markup:
        """Render a person's card, once for the pages of all their papers."""
        return Markup(self.once(lambda: self.render("people", "card", person), "card", person.id))

    def once(self, draw: Callable[[], str], *key: Hashable) -> str:
        """Draw HTML once under ``key``, for all pages of one depth."""
        shared, key = self.templates.shared, (self.urls.up, *key)
        if key not in shared:
            shared[key] = draw()
        return shared[key]

    def _name(self, span: Span) -> str:
        person = self.catalog.people[span.source]
        name = Markup("<strong>{}</strong>" if person.is_member else "{}").format(span.text)
        address = self.urls.to(person)
        return Markup('<a href="{}">{}</a>').format(address, name) if address else name
