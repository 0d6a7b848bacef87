"""Notebooks, which myst-nb parses: their front matter, and outputs that work on a static page."""

import json
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from scholarfolio.content.reading.fields import as_literal
from scholarfolio.content.reading.frontmatter import Notebook, load_notebook
from scholarfolio.ext.compat import extensions
from scholarfolio.ext.core.state import Edition
from scholarfolio.ext.markdown.audience.readings import is_shown
from scholarfolio.ext.markdown.terminal import settle_printed_text
from scholarfolio.maths.delimiters import pieces
from scholarfolio.maths.mathml import complaint
from scholarfolio.model.html_syntax import TAG
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs.cleaning.edits import without_home_folders
from scholarfolio.outputs.cleaning.notebook import removed_parts

_SCRIPTED = ("application/javascript", "application/vnd.jupyter.widget-view+json")
_ELSEWHERE = r"""["']?\s*(?:https?:)?//"""
_NEEDS_ANOTHER_HOST = re.compile(
    rf"<(?!a\b)\w+\s[^<>]*\b(?:src|srcset|href|data|poster)\s*={_ELSEWHERE}"
    rf"|(?:url\(|@import){_ELSEWHERE}"
    r"|<script\b(?:(?!</script).)*?(?:https?:\\?/|\brequire\(|\bBokeh\b)",
    re.IGNORECASE | re.DOTALL,
)
#: What pandas and Colab add to a table: styles that are not valid there, and Colab's buttons.
_AROUND_A_TABLE = re.compile(r'<style scoped>.*?</style>| border="1"(?= class="dataframe)', re.S)
_COLAB_TABLE = re.compile(r'class="colab-df-container".*?(<table.*?</table>)', re.DOTALL)
#: The plain form of an object that has no text, such as "<IPython.core.display.HTML object>".
_ONLY_A_NAME = re.compile(r"<[\w.]+(?: object| at 0x\w+)+>")
_DRAWS = re.compile(r"<(?:svg|img|canvas|iframe|video|audio|object|embed|input|math)\b", re.I)
_ROW = re.compile(r"<tr\b.*?(?=</?tr\b|\Z)", re.DOTALL | re.IGNORECASE)
_CELL = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
_PAGE_WIDTH = 85  # in letters


def work_folder(edition: Edition) -> Path:
    """Return myst-nb's work folder. All languages share one, so that a plot is published once."""
    return Path((edition.original or edition).app.doctreedir) / "notebooks"


def keep_work_out_of_site(app: Sphinx, edition: Edition) -> None:
    """Move myst-nb's work into the cache. Beside the output, copies could be read as pages."""
    if "myst_nb" in app.extensions:
        extensions.set_notebook_folder(app.env, folder := work_folder(edition))
        if folder.is_relative_to(app.srcdir):
            app.config.exclude_patterns.append(folder.relative_to(app.srcdir).as_posix())


def rewritten(text: str, matter: Notebook, foreign: dict[str, Any]) -> str:
    """Rewrite a notebook for myst-nb: only ``foreign`` front matter, and pictures inline."""
    notebook = load_notebook(text)
    kept = {key: value for key, value in notebook["metadata"].items() if key not in matter.values}
    notebook["metadata"] = {**kept, **foreign}
    notebook["metadata"].pop("widgets", None)
    if not kept.get("language_info"):  # myst-nb would warn at each cell
        language = (kept.get("kernelspec") or {}).get("language", "python")
        notebook["metadata"]["language_info"] = {"name": language}
    if matter.length and notebook["cells"]:
        cell = notebook["cells"][0]
        body = "".join(cell["source"].split("\n", matter.length)[matter.length :])
        cell["source"] = "\n" * matter.length + body
    for cell in notebook["cells"]:
        removed = removed_parts(cell, notebook["metadata"])
        if "input" in removed and cell["cell_type"] != "code":
            removed.add("cell")
        if removed:  # in the one spelling that myst-nb knows
            tags = cell["metadata"].get("tags")
            known = [f"remove-{part}" for part in sorted(removed)]
            cell["metadata"]["tags"] = list(
                dict.fromkeys([*known, *(tags if isinstance(tags, list) else ())])
            )
        for output in cell.get("outputs", ()):
            output.update(without_home_folders(output))
            _mend_forms(output.get("data"))
        for name, forms in sorted(cell.get("attachments", {}).items(), reverse=True):
            for kind, data in list(forms.items())[:1]:
                address = f"data:{kind};base64,{''.join(''.join(data).split())}"
                for typed in (name, name.replace(" ", "%20")):
                    cell["source"] = cell["source"].replace(f"attachment:{typed}", address)
    return json.dumps(notebook, default=str)


def _mend_forms(forms: Any) -> None:
    """Give an output's forms the types under which myst-nb shows them as Jupyter does."""
    if not isinstance(forms, dict) or not forms:
        return
    if all(kind.startswith("application/vnd.") for kind in forms):
        forms[_SCRIPTED[0]] = ""  # a chart for one of Jupyter's plugins, which is then reported
    latex = "".join(map(str, forms.get("text/latex") or ()))
    words = "".join(each for each in pieces(latex) if isinstance(each, str))
    formulas = sum(not isinstance(each, str) for each in pieces(latex))
    if (formulas > 1 or (formulas and words.strip())) and "\\" not in words:  # a sentence
        del forms["text/latex"]
        forms.setdefault("text/markdown", as_literal(latex))


def choose_outputs(edition: Edition, doctree: nodes.document) -> None:
    """Keep one form of each output: the best that needs no other host and no running Python."""
    settle_printed_text(doctree)
    for output, forms in extensions.notebook_outputs(doctree):
        usable = [form for kind, form in forms.items() if _stands_alone(kind, form)]
        if len(usable) < len(forms) and all(f is forms.get("text/plain") for f in usable):
            message = (
                "an interactive output is left out, since pages load nothing from other hosts; "
                "have the cell show a picture, such as a PNG"
            )
            where = Location(edition.current_source.file)
            output["problems"] = [Problem(where, message, "note")]
        if len(forms) > 1:
            usable = [form for form in usable if not _ONLY_A_NAME.fullmatch(form.astext())]
        usable.sort(key=_has_broken_formula)
        if len(usable) > 1 and not _fits_document(usable[0]):
            usable = usable[1:] if is_shown(edition, on_web=False, in_print=True) else usable
        output[:] = usable[:1]
        for image in output.findall(nodes.image):
            image.setdefault("alt", edition.labels("Output of the code"))
        for html in output.findall(nodes.raw) if usable[:1] == [forms.get("text/html")] else ():
            html[:] = [nodes.Text(_tidy(html.astext()))]
            html["classes"].append("table-wrapper")


def _stands_alone(kind: str, form: nodes.Element) -> bool:
    return kind not in _SCRIPTED and not any(map(_NEEDS_ANOTHER_HOST.search, _html_in(form)))


def _has_broken_formula(form: nodes.Element) -> bool:
    """Tell whether a form is LaTeX that is no formula, such as a ``tabular``."""
    formulas = (each for each in form.children[:1] if isinstance(each, nodes.math_block))
    return any(complaint(each.astext(), block=True) for each in formulas)


def _fits_document(form: nodes.Element) -> bool:
    """Tell whether a form's HTML draws nothing, and has no table that is wider than a page."""
    html = "".join(_html_in(form))
    rows = (_CELL.split(row)[1:] for row in _ROW.findall(html))
    widths = (sum(3 + _longest_word(cell) for cell in row) for row in rows)
    return not _DRAWS.search(html) and max(widths, default=0) <= _PAGE_WIDTH


def _longest_word(html: str) -> int:
    return max(map(len, re.sub(TAG, " ", html).split()), default=0)


def _html_in(form: nodes.Element) -> list[str]:
    return [_tidy(html.astext()) for html in form.findall(nodes.raw)]


def _tidy(html: str) -> str:
    table = _COLAB_TABLE.search(html)
    return _AROUND_A_TABLE.sub("", table[1] if table else html).replace("<th></th>", "<td></td>")
