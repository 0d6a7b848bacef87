"""A notebook that is offered for download holds no more than its page would show."""

import base64
import io
import json

import nbformat
import pytest
from PIL import Image

from scholarfolio.outputs.cleaning import CannotClean, write_cleaned


def code(source="shown()", *outputs, **metadata):
    return {
        "cell_type": "code",
        "execution_count": 1,
        "metadata": metadata,
        "source": source,
        "outputs": [*outputs],
    }


def prose(source, **more):
    return {"cell_type": "markdown", "metadata": {}, "source": source, **more}


def printed(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": [text]}


def failure(*lines):
    return {"output_type": "error", "ename": "shown", "evalue": "", "traceback": [*lines]}


def cleaned(folder, *cells, name="a.ipynb", **metadata):
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    (source := folder / name).write_text(json.dumps(notebook), "utf-8")
    text = (folder / "copy" if write_cleaned(source, folder / "copy") else source).read_text(
        "utf-8"
    )
    nbformat.validate(json.loads(text))
    return text


CELLS = [
    *(code("SECRET", printed("SECRET"), tags=[tag]) for tag in ("remove-cell", "remove_cell", "Remove-Cell")),
    *(code("SECRET", printed("shown"), tags=[tag]) for tag in ("remove-input", "remove_input")),
    *(code("shown", printed("SECRET"), tags=[tag]) for tag in ("remove-output", "remove_output", "remove-stdout")),
    prose("SECRET", metadata={"tags": ["remove-cell"]}),
    code("SECRET", printed("shown"), mystnb={"remove_code_source": True}),
    code("shown", printed("SECRET"), mystnb={"remove_code_outputs": True}),
    code("#| include: false\nSECRET", printed("SECRET")),
    code("#| label: a\n# | echo: FALSE\nSECRET", printed("shown")),
    code("#| output: false\nshown", printed("SECRET")),
    code("#| tags: [remove-cell]\nSECRET"),
    code("#| tags:\n#|   - remove-cell\nSECRET"),
    code("SECRET", failure("--> 1 SECRET"), tags=["remove-input"]),
    code("shown", printed("SECRET", "stderr")),
    code("shown", executionInfo={"user": {"displayName": "SECRET"}}),
    code("", failure("File \x1b[0;32m/home/SECRET/shown.py", "C:\\Users\\Ada SECRET\\a.py")),
    code("", printed("'/Users/SECRET/shown' /mnt/c/Users/SECRET/a /gpfs/home/SECRET file:///home/SECRET")),
    prose("shown <!-- SECRET\n\n```\nSECRET\n```\n-->"),
    prose("% SECRET\nshown\n\n[//]: # (SECRET)"),
    prose("$$\nshown % SECRET\n$$ and $x % SECRET$"),
    prose("```{note}\nshown <!-- SECRET -->\n```"),
    prose("---\n# SECRET\ntitle: shown # SECRET\n---"),
    prose("shown <!-- ![](attachment:a.png) -->", attachments={"a.png": {"image/png": "SECRET"}}),
]  # fmt: skip


@pytest.mark.parametrize("cell", CELLS)
def test_what_a_page_hides_is_removed(tmp_path, cell):
    text = cleaned(tmp_path, cell, code("last()"))
    assert "SECRET" not in text and "last()" in text
    assert ("shown" in text) == ("shown" in json.dumps(cell))


def test_the_notebooks_own_metadata_is_cleaned_whatever_its_name(tmp_path):
    kernel = {"name": "python3", "display_name": "/home/SECRET/env"}
    hiding = {"remove_code_source": True}
    text = cleaned(
        tmp_path,
        code("SECRET"),
        name="a.json",
        kernelspec=kernel,
        colab={"a": "SECRET"},
        mystnb=hiding,
    )
    assert "SECRET" not in text and "~/env" in text


def test_a_pasted_photo_is_cleaned(tmp_path):
    Image.new("RGB", (4, 4)).save(photo := io.BytesIO(), "JPEG", comment="SECRET")
    forms = {"image/jpeg": base64.b64encode(photo.getvalue()).decode()}
    text = cleaned(tmp_path, prose("![](attachment:a%20b.jpg)", attachments={"a b.jpg": forms}))
    data = base64.b64decode(json.loads(text)["cells"][0]["attachments"]["a b.jpg"]["image/jpeg"])
    assert b"SECRET" not in data and Image.open(io.BytesIO(data)).size == (4, 4)


def test_a_notebook_with_nothing_to_hide_needs_no_copy(tmp_path):
    text = cleaned(
        tmp_path,
        prose(
            "From $5, 10% of $6. `<!-- a -->`\n\n```\n%matplotlib inline\n<!-- b -->\n```\n\n$5\\%$"
        ),
        prose(":::{only} html\nOn the web\n:::"),
        code("%time a()  # why", printed("https://example.org/home/ada"), tags=["hide-input"]),
    )
    assert "matplotlib" in text and not (tmp_path / "copy").exists()


@pytest.mark.parametrize(
    "source",
    [":::{only} draft\na\n:::", "```{only} cv\na\n```", "::: {.content-hidden}\na\n:::", "<div hidden>a</div>", "a <!-- b"],
)  # fmt: skip
def test_other_hidden_text_is_refused(tmp_path, source):
    with pytest.raises(CannotClean, match="its cell 2 has hidden text"):
        cleaned(tmp_path, code(), prose(source))


@pytest.mark.parametrize("text", ['{"cells": [', '{"cells": [{"cell_type": "code", "source": "", "outputs": 3}], "nbformat": 4}'])  # fmt: skip
def test_a_damaged_notebook_is_refused(tmp_path, text):
    (tmp_path / "a.ipynb").write_text(text, "utf-8")
    with pytest.raises(CannotClean, match="open it in Jupyter"):
        write_cleaned(tmp_path / "a.ipynb", tmp_path / "copy")
