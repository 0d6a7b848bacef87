"""Completing a page's formulas: macros are expanded, equations numbered, references resolved."""

import contextlib
import re
from itertools import islice
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from scholarfolio.ext.compat import numbering
from scholarfolio.ext.core.domain import domain_of
from scholarfolio.ext.core.nodes import add_problem, latex_of, locate
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.markdown.formulas import misplaced
from scholarfolio.maths.delimiters import REFERENCE, pieces
from scholarfolio.maths.equations import Equations, asks_for_number, referred_labels, subequations
from scholarfolio.maths.macros import Macro, Macros
from scholarfolio.maths.mathml import complaint
from scholarfolio.maths.plain import as_plain_text
from scholarfolio.maths.tex import TexError, is_balanced, without_comments
from scholarfolio.model.problems import Location, Problem, ProblemKind
from scholarfolio.model.slugs import unused
from scholarfolio.model.text import shorten

_MATHJAX = ("mathjax_config", "mathjax2_config", "mathjax3_config", "mathjax4_config")
_NOTHING = re.compile(r"(?:[\s{}]|\\require\{\w*\})*")
#: LaTeX's spaces before a reference to an equation, as in "Eq.~(\ref{a})", and its tie after one.
_TIE_BEFORE, _TIE_AFTER = re.compile(r"(?:~|\\ )(?=\(?\Z)"), re.compile(r"\A(\)?)~(?=[^\W\d])")


def uses_our_maths(config: Config) -> bool:
    """Tell whether we draw the site's formulas, and not another renderer such as MathJax."""
    return bool(config.html_math_renderer == "scholarfolio")


def site_macros(config: Config) -> dict[str, Macro]:
    """Read the macros that conf.py gives MathJax: each a body, or a list that starts with one."""
    macros = {}
    for setting in _MATHJAX:
        given: Any = getattr(config, setting, None)
        for keys in (("tex", "TeX"), ("macros", "Macros")):
            given = next(filter(None, map(given.get, keys)), {}) if isinstance(given, dict) else {}
        if not isinstance(given, dict):
            continue
        for name, typed in given.items():
            match typed:
                case str(body) | [str(body)]:
                    macros[name] = Macro(body)
                case [str(body), int(count), *default] if 0 <= count <= 9:
                    macros[name] = Macro(body, count, str(default[0]) if default else None)
    return macros


def pages_with_old_macros(env: BuildEnvironment, config: Config) -> list[str]:
    """Return every page, if the settings that formulas are read with have changed."""
    data, settings = domain_of(env).data, (uses_our_maths(config), site_macros(config))
    is_changed = data.get("formula_settings", settings) != settings
    data["formula_settings"] = settings
    return sorted(env.found_docs) if is_changed else []


def complete_formulas(edition: Edition, config: Config, doctree: nodes.document) -> None:
    if uses_our_maths(config):
        misplaced.find_in_html(doctree)
    misplaced.lift_displays(doctree)
    page = _Page(edition, doctree)
    for node in list(doctree.findall(nodes.Element)):
        if isinstance(node, nodes.math | nodes.math_block):
            page.expand(node)
        elif isinstance(node, nodes.comment):
            page.define(node, node.attributes.pop("macros", ""))
    if edition.is_translated:
        doctree["macros"] = tuple(page.history)
    for node in _formulas(doctree):
        if isinstance(node, nodes.math_block) and "latex" in node:
            page.number(node)
    for node in _formulas(doctree):
        page.resolve(node)
    for link in doctree.findall(pending_xref):
        if link.get("refdomain") == "math":
            _tie(link)
    for passage, command, is_certain in misplaced.leftovers(doctree):
        remedy = r"close its formula, or mark it as `code`; in a table, write \vert for |"
        message = f'"{command}" is outside any formula; {remedy}'
        page.complain(passage, command, message, "page" if is_certain else "note")
    for row in doctree.findall(nodes.row):
        page.check_row(row)
    if uses_our_maths(config):
        add_problem(doctree, *page.problems)


def _formulas(doctree: nodes.document) -> list[nodes.Element]:
    kinds = (nodes.math, nodes.math_block)
    return [node for node in doctree.findall(nodes.Element) if isinstance(node, kinds)]


class _Page:
    """One page's formulas. Each keeps its typed text for other renderers, and gains "latex"."""

    def __init__(self, edition: Edition, doctree: nodes.document) -> None:
        self.edition, env = edition, edition.env
        self.env, self.doctree, self.uses_our_maths = env, doctree, uses_our_maths(env.config)
        self.macros, self.equations = Macros(), Equations()
        self.site_macros = site_macros(env.config)
        self.macros.defined |= self.site_macros
        #: As ``Outline.macros``: this page's so far, and those of the page that it translates.
        self.history: list[tuple[Location, dict[str, Macro]]] = []
        self.original_history = doctree.attributes.pop("original_macros", ())
        self.has_formulas = any(not REFERENCE.fullmatch(n.astext()) for n in _formulas(doctree))
        self.anchors: dict[str, str] = {}
        self.problems: list[Problem] = []

    def define(self, node: nodes.Element, passage: str) -> None:
        """Learn the macros of a passage that this doctree does not hold."""
        with contextlib.suppress(TexError):  # reported by the reading that has the passage
            self._learn(node, without_comments(passage))

    def _learn(self, node: nodes.Element, latex: str) -> str:
        rest = self.macros.define(latex)
        if rest != latex:
            own = {n: m for n, m in self.macros.defined.items() if m is not self.site_macros.get(n)}
            self.history.append((locate(self.env, node.source, node.line), own))
        return rest

    def _macros_at(self, node: nodes.Element) -> Macros:
        """Return a formula's macros. A translation also has those of its original.

        A formula that the original has typed keeps the meaning that it has there.
        """
        if not self.original_history:
            return self.macros
        where, macros = locate(self.env, node.source, node.line), Macros()
        above = [
            defined
            for place, defined in self.original_history
            if place.file == where.file and place.line <= where.line
        ]
        own = [defined for _, defined in self.history[-1:]]
        theirs = [defined for _, defined in reversed(self.original_history)] + above[-1:]
        languages = self.edition.languages
        is_own = languages.of_file(where.file) == languages.current
        for defined in (self.site_macros, *(theirs + own if is_own else own + theirs)):
            macros.defined |= defined
        return macros

    def expand(self, node: nodes.Element) -> None:
        latex = without_comments(node.astext())
        try:
            if is_balanced(latex):
                latex = self._learn(node, latex)
                latex = self._macros_at(node).expand(latex)
        except TexError as error:
            self._refuse(node, str(error))
            return
        node["latex"] = latex.strip()
        if _NOTHING.fullmatch(latex) and is_balanced(latex) and not node["ids"]:
            node["latex"] = ""
            if self.uses_our_maths:
                misplaced.remove(node)

    def number(self, node: nodes.math_block) -> None:
        is_ours = self.uses_our_maths and not numbering.typed_name(node)
        if not (group := is_ours and subequations(node["latex"])):
            self._number(node, is_counted=bool(node.get("label")))
            return
        labels, parts = group
        blocks = misplaced.replace_by_parts(node, parts)
        self._anchor(blocks[0], labels)
        with self.equations.group(labels):
            for block in blocks:
                self._number(block, is_counted=asks_for_number(block["latex"]))

    def _number(self, node: nodes.math_block, *, is_counted: bool) -> None:
        name = numbering.typed_name(node)
        made = self.equations.add(node["latex"], is_counted=is_counted, is_named=bool(name))
        node["latex"] = made.latex.strip()
        if name:
            self.equations.name([name], made.number)
            self.anchors.setdefault(name, nodes.make_id(f"equation-{name}"))
        if self.uses_our_maths:
            numbering.renumber(self.env, node, made.number)
            self._anchor(node, made.labels)

    def _anchor(self, node: nodes.math_block, labels: list[str]) -> None:
        for n, label in enumerate(labels):
            if label in self.anchors:
                message = (
                    f'an earlier equation on this page has the label "{label}" too, and '
                    "references lead to that one; give each equation a label of its own"
                )
                self.complain(node, rf"\label{{{label}}}", message, skip=labels[:n].count(label))
                continue
            anchor = unused(nodes.make_id(f"equation-{label}"), self.doctree.ids)
            self.doctree.ids[anchor] = node
            self.anchors[label] = anchor
            node["ids"].append(anchor)
            node["fixed_number"] = True

    def resolve(self, node: nodes.Element) -> None:
        if "latex" not in node:
            return
        alone = REFERENCE.fullmatch(latex_of(node))
        node["latex"], unknown = self.equations.resolve(latex_of(node))
        if isinstance(node, nodes.math_block) and isinstance(node.get("number"), str):
            tag, in_tag = self.equations.resolve(node["number"], is_text=True)
            numbering.renumber(self.env, node, _plain(tag))
            unknown += in_tag
        is_quoted = not self.has_formulas  # the page may only be speaking of the command
        for label in unknown:
            message = (
                f'no equation on this page has the label "{label}"; give one \\label{{{label}}}'
            )
            if label in self.equations.numbers:
                message = f'the \\tag of the equation "{label}" refers to itself; refer to another'
            self.complain(node, label, message, "note" if is_quoted else "page")
        is_reference = alone and isinstance(node, nodes.math)
        if is_reference and not is_quoted:
            _tie(node)
        if alone and is_reference and self.uses_our_maths:
            node.parent.replace(
                node, nodes.Text(node.astext()) if is_quoted else self._links(node, alone)
            )
        elif cause := complaint(node["latex"], block=isinstance(node, nodes.math_block)):
            self._refuse(node, cause)

    def _links(self, node: nodes.Element, reference: re.Match[str]) -> list[nodes.Node]:
        """Make the links that stand for a formula which is only a reference to equations."""
        labels, between = referred_labels(reference)
        made: list[nodes.Node] = []
        for label in labels:
            typed = rf"\{reference[1]}{{{label}}}"
            number: nodes.Node = nodes.Text(_plain(self.equations.resolve(typed, is_text=True)[0]))
            if (anchor := self.anchors.get(label)) and not isinstance(node.parent, nodes.reference):
                number = nodes.reference("", "", number, refid=anchor, internal=True)
            made += nodes.Text(between), number
        return made[1:]

    def check_row(self, row: nodes.row) -> None:
        """Report a bar in a formula, which ends its cell so that Markdown drops the rest."""
        if not (cell := row.next_node(nodes.paragraph)):
            return
        where = locate(self.env, cell.source, cell.line)
        source = self.edition.current_source
        typed = source.line(where.line) if source.file == where.file else ""
        extra = re.split(r"(?<!\\)\|", typed.strip(" >|\r\n"))[len(row) :]
        cuts = any("|" in each.latex for each in pieces(typed) if not isinstance(each, str))
        if cuts and extra and all(each.location != where for each in self.problems):
            message = r"a bar in a formula ends this table's cell; write \vert for |"
            self.problems.append(Problem(where, message, "page"))

    def _refuse(self, node: nodes.Element, cause: str) -> None:
        typed = node.astext().strip()
        message = f'the formula "{shorten(typed, 60)}" is shown as typed, since {cause}'
        self.complain(node, typed.partition("\n")[0], message)

    def complain(
        self,
        node: nodes.Element,
        typed: str,
        message: str,
        kind: ProblemKind = "page",
        skip: int = 0,
    ) -> None:
        """Report at the line that has ``typed``, since a node knows only its paragraph's start.

        ``skip`` is how many such lines to pass over.
        """
        where = locate(self.env, node.source, node.line)
        lines = range(where.line, where.line + 40)
        found = (n for n in lines if typed in self.edition.source_line(where.file, n))
        line = next(islice(found, skip, None), where.line)
        self.problems.append(Problem(Location(where.file, line), message, kind))


def _tie(reference: nodes.Element) -> None:
    """Turn the "~" beside a reference to an equation into a space that does not break."""
    siblings = reference.parent.children
    place = next(n for n, each in enumerate(siblings) if each is reference)
    for n, pattern, space in ((place - 1, _TIE_BEFORE, "\xa0"), (place + 1, _TIE_AFTER, "\\1\xa0")):
        if 0 <= n < len(siblings) and isinstance(text := siblings[n], nodes.Text):
            reference.parent[n] = nodes.Text(pattern.sub(space, text))


def _plain(tag: str) -> str:
    """Return the plain text of an equation's tag, in which people also type bare commands."""
    if "\\" not in tag and "$" not in tag:
        return tag
    return as_plain_text(rf"\text{{{tag}}}")
