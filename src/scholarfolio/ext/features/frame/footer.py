"""The line of Markdown at the foot of every page, and the files that it names."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from scholarfolio.content.reading import cjk_emphasis
from scholarfolio.content.reading.hiding.comments import find_comments, without_comments
from scholarfolio.content.reading.site_files.addresses import is_local
from scholarfolio.content.reading.site_files.files import Unusable, find_address
from scholarfolio.ext.core.settings import place_in_conf
from scholarfolio.ext.core.site import Site
from scholarfolio.ext.core.templates import View
from scholarfolio.ext.files.pointing import made_address
from scholarfolio.model.links import Link
from scholarfolio.model.problems import Problem
from scholarfolio.outputs.gate import Gate

_PARSER = MarkdownIt("commonmark", {"html": False}).use(cjk_emphasis.plugin)


def footer_files(site: Site, root: Path, gate: Gate) -> tuple[Mapping[str, Link], list[Problem]]:
    """Find the page or file for each address in the footer. A withheld file has no target."""
    files, problems = {}, []
    for token, attribute in _addresses(_parsed(site.settings.footer)):
        typed, file = str(token.attrs[attribute]), None
        try:
            file = find_address(root, typed, "", site.catalog.pages)
            if not site.catalog.page_at(file):
                gate.admit(file.target)
            files[typed] = file
        except Unusable as cause:
            if file:
                files[typed] = Link("", "")
            # From the top of the host, an address may mean another site there.
            elif typed.startswith(("/", "_static/")) or made_address(site, "index", "", typed):
                continue
            problems.append(Problem(place_in_conf(root, "scholarfolio_footer"), str(cause), "link"))
    return files, problems


def footer_html(view: View) -> Markup:
    """Write the footer with addresses that work from this page."""
    if not view.site.settings.footer:
        return Markup()
    for token, attribute in _addresses(tokens := _parsed(view.site.settings.footer)):
        typed = str(token.attrs[attribute])
        if file := view.site.footer_files.get(typed):
            token.attrSet(attribute, view.urls.to(file) if file.target else "#")
        elif address := made_address(view.site, view.docname, "", typed):
            token.attrSet(attribute, address)
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def footer_addresses(line: str) -> list[str]:
    """List the targets of the footer's links, as typed."""
    links = (token for token in _parsed(line)[0].children or () if token.type == "link_open")
    return [str(link.attrs["href"]) for link in links]


def _parsed(line: str) -> list[Token]:
    return _PARSER.parseInline(without_comments(line, find_comments(line)).replace("<!---->", ""))


def _addresses(tokens: list[Token]) -> Iterator[tuple[Token, str]]:
    """Yield each link and picture that may name a file, with the attribute that does."""
    for token in tokens[0].children or ():
        yield from ((token, k) for k in ("href", "src") if is_local(str(token.attrGet(k) or "")))
