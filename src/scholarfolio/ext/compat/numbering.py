"""Figure and equation numbers, on pages that no toctree holds."""

import re
from itertools import count
from typing import Any

from docutils import nodes
from sphinx.environment import BuildEnvironment

_RANDOM_ID = re.compile(r"equation-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def name_equations(doctree: nodes.document) -> None:
    """Replace the random id that MyST gives an amsmath environment, so that builds are alike."""
    numbers, names = count(1), {}
    for node in doctree.findall(nodes.math_block):
        for name in filter(_RANDOM_ID.fullmatch, node["ids"]):
            names[name] = f"equation-ams-{next(numbers)}"
        node["ids"] = [names.get(name, name) for name in node["ids"]]


def typed_name(equation: nodes.math_block) -> str:
    """Return the name by which ``{eq}`` knows an equation, or "" if MyST made the name up."""
    return "" if "amsmath" in equation["classes"] else str(equation.get("label") or "")


def renumber(env: BuildEnvironment, equation: nodes.math_block, number: int | str | None) -> None:
    """Set an equation's number or tag. Sphinx counts only named equations, and knows no tags."""
    equation["number"], equation["fixed_number"] = number, isinstance(number, str)
    if label := equation.get("label"):
        known: dict[str, Any] = env.domains.math_domain.equations
        known[label] = (env.docname, number)


def number_figures(env: BuildEnvironment) -> None:
    """Number from 1 the figures of each page that ``numfig`` misses, since no toctree has it."""
    if not env.config.numfig:
        return
    for docname in env.found_docs - env.toc_fignumbers.keys():
        numbers = env.toc_fignumbers[docname] = {}
        for node in env.get_doctree(docname).findall(nodes.Element):
            if node["ids"] and (kind := _numbered_kind(env, node)):
                of_kind = numbers.setdefault(kind, {})
                of_kind[node["ids"][0]] = (_own_number(node) or len(of_kind) + 1,)


def _own_number(node: nodes.Element) -> Any:
    return node.get("number") if isinstance(node, nodes.math_block) else None


def _numbered_kind(env: BuildEnvironment, node: nodes.Element) -> str | None:
    if isinstance(node, nodes.math_block):
        return "displaymath"
    standard = env.domains.standard_domain
    return standard.get_enumerable_node_type(node) if standard.get_numfig_title(node) else None


def unname_wrappers(doctree: nodes.document) -> None:
    """Take the id off the box that furo wraps round a table or equation, which has that id too."""
    for box in doctree.findall(nodes.container):
        if not {"table-wrapper", "math-wrapper"}.isdisjoint(box["classes"]):
            box["ids"] = []
