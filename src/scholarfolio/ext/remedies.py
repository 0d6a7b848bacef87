"""Sphinx's and MyST's commonest warnings, put as ours are: the cause, then what to do."""

import posixpath
import re
from pathlib import Path

from sphinx.application import Sphinx

from scholarfolio.content.reading.site_files.files import Unusable, find_file, split_address
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.domain import domain_of
from scholarfolio.model.problems import Location, did_you_mean


def with_remedy(message: str, where: Location, app: Sphinx) -> str:
    root, catalog = Path(app.srcdir), domain_of(app.env).site.catalog
    if found := re.match(r"(?:image|download) file not readable: (.*)", message):
        return _missing(root, found[1], "") or message
    if found := re.match(r"'myst' cross-reference target not found: ['\"](.*)['\"]", message):
        name = split_address(found[1])[0]
        is_path = posixpath.splitext(name)[1] or name.endswith("/")
        is_file = is_path and not re.search(r"[@:]|^www\.|^//", name)
        missing = _missing(root, name, posixpath.dirname(where.file)) if is_file else ""
        advice = "name a page, file or label of the site, or start it with https:// or mailto:"
        return missing or f'the link to "{found[1]}" leads nowhere; {advice}'
    if found := re.match(r"Unknown source document '(.*)'", message):
        return f'the link to "{found[1]}" leads to a draft or a file with no page; remove the link'
    if found := re.match(r"unknown document: '(.*)'", message):
        return (
            f'unknown page "{found[1]}"; {did_you_mean(found[1], catalog.pages, "check its path")}'
        )
    if found := re.match(r"Unknown directive type: '(.*)'", message):
        advice = did_you_mean(found[1], sphinx_names.directive_names(), "check its spelling")
        return f'unknown directive "{found[1]}", so its text is not shown; {advice}'
    if found := re.match(r'Unknown interpreted text role "(.*?)"', message):
        known = {*sphinx_names.role_names(), "cite:t", "cite:p", "doc", "ref"}
        return f'unknown role "{found[1]}"; {did_you_mean(found[1], known, "check its spelling")}'
    if re.match(r"Footnote \[.*\] is not referenced", message):
        return "no text points to this footnote; put its mark in the text, or remove it"
    if found := re.match(r"Duplicate footnote definition found for label: '(.*)'", message):
        return f"the footnote [^{found[1]}] is written twice, and this one is not shown; rename it"
    if found := re.match(r'Unknown target name: "(.*)"', message):
        return f'no footnote or link target is named "{found[1]}"; add it, or correct the name'
    if message.startswith("Too many autonumbered footnote references"):
        return 'a footnote here has no text; add a line that starts with ".. [#name] "'
    if message.startswith("circular inclusion"):
        return "this file would include itself without end; remove this include"
    if re.match("circular substitution", message, re.IGNORECASE):
        return "this substitution is defined by itself; take its name out of its own text"
    if found := re.match(r'could not find bibtex key "(.*)"', message):
        if catalog.paper(found[1]):
            return f'"{found[1]}" is cited but listed nowhere; add a {{bibliography}} to this page'
        advice = did_you_mean(found[1], catalog.papers_by_key, "add it to a .bib file")
        return f'unknown paper "{found[1]}"; {advice}'
    return message


def _missing(root: Path, name: str, folder: str) -> str:
    try:
        find_file(root, name, [folder])
    except Unusable as cause:
        return str(cause)
    return ""
