"""Real CVs that are typed in markup, against what their labels say that they show and hide."""

import json
import re

import pytest
from support import corpus

from scholarfolio.cv_import.readers import read_source


def _letters(text):
    return re.sub(r"\W", "", text)


@pytest.mark.parametrize(
    "name",
    ["latex/frydman", "latex/grenie", "latex/healy", "latex/miller", "markdown/stiemer", "yaml/denolle", "json/milintsevich"],
)  # fmt: skip
def test_entries_and_papers_are_read_and_hidden_text_is_not(name):
    folder = corpus("cvs") / name
    labels = json.loads((folder / "expect.json").read_text(encoding="utf-8"))
    text = _letters(
        " ".join(block.text.plain for block in read_source(folder / labels["file"]).blocks)
    )
    shown = [*labels["paper_titles"], *(entry["words"] for entry in labels["entries"])]
    assert [each for each in shown if _letters(each).casefold() not in text.casefold()] == []
    assert [each for each in labels.get("hidden", []) if _letters(each).strip("_") in text] == []
