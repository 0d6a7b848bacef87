"""Sphinx's and MyST's commonest warnings, put as ours are: the cause, then what to do."""

import posixpath
import re
from pathlib import Path

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.files import Unusable, find_file, split_address
from scholarfolio.ext.compat import sphinx_names
from scholarfolio.ext.core.log import UNREADABLE_FILE, LoggedWarning
from scholarfolio.ext.features.directives import DIRECTIVES
from scholarfolio.ext.features.landing.blocks import BLOCKS
from scholarfolio.ext.features.mentions import ROLES
from scholarfolio.model.problems import did_you_mean

_DEFINED_BY_ITSELF = "this substitution is defined by itself; take its name out of its own text"
#: docutils gives its warnings no types, and never translates them, so their openings must serve.
_UNTYPED = {
    "Unknown interpreted text role": "myst.role_unknown",
    "Unknown target name": "docutils.unknown_target",
    "Too many autonumbered footnote": "docutils.no_footnote",
    "circular inclusion": "docutils.circular_include",
    "Circular substitution": "docutils.circular_substitution",
}


def with_remedy(warning: LoggedWarning, root: Path, catalog: Catalog) -> str:
    """Reword a warning whose type we know, and return any other's message as it is."""
    kind, name = warning.type, warning.subject
    if kind == "docutils":
        kind = next((k for start, k in _UNTYPED.items() if warning.message.startswith(start)), "")
    match kind:
        case _ if kind in UNREADABLE_FILE:
            return _why_missing(root, name, "") or warning.message
        case "myst.xref_missing" if warning.link is not None and not warning.link["refdomain"]:
            return _why_link_fails(root, name, warning.location.file if warning.location else "")
        case "myst.xref_missing" if warning.link is not None and name not in catalog.pages:
            return f'the link to "{name}" leads to a draft or a file with no page; remove the link'
        case "ref.doc":
            return f'unknown page "{name}"; {did_you_mean(name, catalog.pages, "check its path")}'
        case "myst.directive_unknown":
            known = {*sphinx_names.directive_names(), *DIRECTIVES, *BLOCKS}
            advice = did_you_mean(name, known, "check its spelling")
            return f'unknown directive "{name}", so its text is not shown; {advice}'
        case "myst.role_unknown":
            known = {*sphinx_names.role_names(), *ROLES, "cite:t", "cite:p", "doc", "ref"}
            return f'unknown role "{name}"; {did_you_mean(name, known, "check its spelling")}'
        case "ref.footnote" if name:
            return f"the footnote [^{name}] is written twice, and this one is not shown; rename it"
        case "ref.footnote":
            return "no text points to this footnote; put its mark in the text, or remove it"
        case "docutils.unknown_target":
            return f'no footnote or link target is named "{name}"; add it, or correct the name'
        case "docutils.no_footnote":
            return 'a footnote here has no text; add a line that starts with ".. [#name] "'
        case "docutils.circular_include":
            return "this file would include itself without end; remove this include"
        case "docutils.circular_substitution":
            return _DEFINED_BY_ITSELF
        case "myst.substitution" if f"{{'{name}'" in warning.message:  # it lists the names as a set
            return _DEFINED_BY_ITSELF
        case "bibtex.key_not_found" if catalog.paper(name):
            return f'"{name}" is cited but listed nowhere; add a {{bibliography}} to this page'
        case "bibtex.key_not_found":
            advice = did_you_mean(name, catalog.papers_by_key, "add it to a .bib file")
            return f'unknown paper "{name}"; {advice}'
    return warning.message


def _why_link_fails(root: Path, target: str, page: str) -> str:
    name = split_address(target)[0]
    is_path = posixpath.splitext(name)[1] or name.endswith("/")
    is_file = is_path and not re.search(r"[@:]|^www\.|^//", name)
    if is_file and (cause := _why_missing(root, name, posixpath.dirname(page))):
        return cause
    advice = "name a page, file or label of the site, or start it with https:// or mailto:"
    return f'the link to "{target}" leads nowhere; {advice}'


def _why_missing(root: Path, name: str, folder: str) -> str:
    try:
        find_file(root, name, [folder])
    except Unusable as cause:
        return str(cause)
    return ""
