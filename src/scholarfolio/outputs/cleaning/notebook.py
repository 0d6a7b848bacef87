"""Cleaning a Jupyter notebook of what its page would not show, and of its author's account."""

import json
import re
from typing import Any
from urllib.parse import unquote

from scholarfolio.content.reading.frontmatter import MAX_NOTEBOOK_BYTES, NotANotebook, load_notebook
from scholarfolio.content.reading.hidden_sources import has_hidden_passage, without_remarks
from scholarfolio.content.reading.site_files.addresses import opening_tags
from scholarfolio.model.html_syntax import hides
from scholarfolio.outputs.cleaning.edits import OR_ZIP, CannotClean, Content, Edit, without_home
from scholarfolio.outputs.cleaning.media import clean_base64, clean_data_addresses
from scholarfolio.outputs.cleaning.svg import clean_if_drawing

Json = dict[str, Any]

#: Other keys hold accounts (Colab), paths (papermill), and the state of removed cells' widgets.
_OF_NOTEBOOK = ("kernelspec", "language_info", "title", "author", "authors", "license", "rise")
_OF_CELL = ("tags", "slideshow", "jupyter", "collapsed", "scrolled", "format", "raw_mimetype")
_FOR_EXERCISES = ("editable", "deletable", "nbgrader", "cellView")
#: The options of Quarto that remove a part when false, and of myst-nb that do so when true.
_QUARTO = {"include": "cell", "echo": "input", "output": "output"}
_MYST_NB = {"remove_code_source": "input", "remove_code_outputs": "output"}
_OPTION = re.compile(r"^(?:#|//|%%?|--) ?\| *([\w-]+) *[:=](.*(?:\n\S+ ?\| +- .*)*)", re.MULTILINE)
_REMOVAL_TAG = re.compile(r"\bremove[-_ ]?(cell|input|output|stdout)s?\b", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\s*---\n(?=(?:#.*\n)*[\w-]+ ?:)(?s:.*?)\n---")
_YAML_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|(?:^|[ \t]+)#.*""", re.MULTILINE)


def is_notebook(head: bytes, suffix: str) -> bool:
    start = rb'(?:\xef\xbb\xbf)?\s*\{.*"(?:cell_type|nbformat|kernelspec)"'
    return suffix == ".ipynb" or bool(re.match(start, head, re.DOTALL))


def edits(content: Content, suffix: str) -> list[Edit]:
    if content.size > 4 * MAX_NOTEBOOK_BYTES:
        raise CannotClean(
            f"it is over the limit of {4 * MAX_NOTEBOOK_BYTES // 10**6} MB for a notebook; "
            f"clear its largest outputs, {OR_ZIP}"
        )
    try:
        notebook = load_notebook(content[:].decode("utf-8-sig"))
        before = json.dumps(notebook)
        _clean(notebook)
    except (NotANotebook, ValueError, TypeError, AttributeError, KeyError, RecursionError):
        if suffix != ".ipynb" and b'"cell_type"' not in content[:]:
            return []
        raise CannotClean(
            "this notebook is damaged or very old; open it in Jupyter and save it again"
        ) from None
    if json.dumps(notebook) == before:
        return []
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    return [Edit(0, content.size, text.encode(errors="backslashreplace"))]


def _clean(notebook: Json) -> None:
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        removed = removed_parts(cell, notebook["metadata"])
        is_code = cell["cell_type"] == "code"
        if "cell" in removed or ("input" in removed and ("output" in removed or not is_code)):
            continue
        if is_code:
            _clean_code(cell, removed)
        else:
            _clean_prose(cell, number)
        cell["metadata"] = _kept(cell["metadata"], (*_OF_CELL, *_FOR_EXERCISES))
        cells.append(cell)
    notebook["cells"], notebook["metadata"] = cells, _kept(notebook["metadata"], _OF_NOTEBOOK)


def removed_parts(cell: Json, of_notebook: Json) -> set[str]:
    """Find which of "cell", "input", "output" and "stdout" the author has marked for removal."""
    metadata = cell["metadata"]
    options = dict(_OPTION.findall(cell["source"])) if cell["cell_type"] == "code" else {}
    tags = f"{metadata.get('tags')} {options.get('tags')}"
    removed = {part.lower() for part in _REMOVAL_TAG.findall(tags)}
    for option, part in _QUARTO.items():
        if re.match(r"\W*(false|no)\b", str(options.get(option, metadata.get(option))), re.I):
            removed.add(part)
    if cell["cell_type"] == "code":
        settings: Json = {}
        for each in (of_notebook.get("mystnb"), metadata.get("render"), metadata.get("mystnb")):
            settings |= each if isinstance(each, dict) else {}
        removed |= {part for option, part in _MYST_NB.items() if settings.get(option)}
    return removed


def _clean_code(cell: Json, removed: set[str]) -> None:
    outputs = [] if "output" in removed else cell.get("outputs", [])
    cell["outputs"] = [each for each in outputs if each.get("name") not in ("stderr", *removed)]
    if "input" in removed:
        cell["source"] = ""
    for output in cell["outputs"]:
        if "input" in removed and "traceback" in output:  # which quotes the code
            output["traceback"] = [f"{output.get('ename')}: {output.get('evalue')}"]
        for key, value in output.items():
            output[key] = _cleaned_forms(value) if key == "data" else _cleaned_texts(value)


def _clean_prose(cell: Json, number: int) -> None:
    source = _without_comments(cell["source"], number)
    cell["source"] = clean_data_addresses(source, clean_if_drawing)
    if "attachments" in cell:
        cell["attachments"] = {
            name: _cleaned_forms(forms)
            for name, forms in cell["attachments"].items()
            if name in source or name in unquote(source)
        }


def _without_comments(source: str, cell_number: int) -> str:
    """Remove comments. Other hidden text, whose end may be in doubt, raises CannotClean."""
    text = re.sub(r"\r\n?", "\n", source)
    if cell_number == 1 and (matter := _FRONT_MATTER.match(text)):
        text = _YAML_COMMENT.sub(lambda found: found[1] or "", matter[0]) + text[matter.end() :]
    if has_hidden_passage(text) or any(hides(tag.attributes) for tag in opening_tags(text)):
        raise CannotClean(
            f"its cell {cell_number} has hidden text; "
            'tag that cell "remove-cell", or offer a copy without the text'
        )
    return without_remarks(text)


def _cleaned_forms(forms: Json) -> Json:
    """Clean an output or an attachment in each of its media types."""
    cleaned = {}
    for kind, value in forms.items():
        if not kind.startswith(("image/", "video/", "audio/", "application/pdf")):
            cleaned[kind] = _cleaned_texts(value)
            continue
        text = "".join(value)
        if text.lstrip().startswith("<"):
            new = clean_if_drawing(text.encode()).decode()
        else:
            new = clean_base64(text, clean_if_drawing)
        cleaned[kind] = value if new == text else new
    return cleaned


def _cleaned_texts(value: Any) -> Any:
    if isinstance(value, str):
        return without_home(clean_data_addresses(value, clean_if_drawing))
    if isinstance(value, dict):
        return {without_home(key): _cleaned_texts(each) for key, each in value.items()}
    return [_cleaned_texts(each) for each in value] if isinstance(value, list) else value


def _kept(metadata: Json, keys: tuple[str, ...]) -> Json:
    return {key: _cleaned_texts(value) for key, value in metadata.items() if key in keys}
