"""Telling by an issue's headings which form was filled in, and what each answer is."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import yaml

from scholarfolio.model.typed_text import without_controls
from scholarfolio.page_edit.mistakes import Mistakes
from scholarfolio.sources.loose_json import dig, list_at, text_at
from scholarfolio.starter.tool_files import FORMS_FOLDER, form_file

_HEADING = re.compile(r"(?m)^### +(.+)")
#: GitHub puts the answer to a field with ``render`` between fences.
_FENCE = re.compile(r"(?m)^`{3,}\w* *$")
#: They make a text read in another order than it is stored in.
_OVERRIDES = re.compile("[\u202d\u202e]")
#: It stands for an empty answer, and may be left beside a later one.
_EMPTY = re.compile(r"(?m)^_No response_")
_COMMENT = re.compile(r"(?s)<!--(?! ?(?:Uploading|Failed to upload)).*?-->")
_PROSE = ("text", "bio")
#: In characters. Far longer prose would slow every later build.
_MAX_LINE, _MAX_PROSE = 500, 8000


class _Question(NamedTuple):
    id: str
    label: str
    is_one_line: bool


@dataclass(frozen=True)
class Answers:
    form: str
    labels: dict[str, str]  #: by a field's id
    texts: dict[str, str]  #: likewise; those that were left empty are absent
    mistakes: Mistakes

    def __getitem__(self, id: str) -> str:
        return self.texts.get(id, "")

    def unused(self) -> list[str]:
        """List the labels of the answered fields that the site's owner has added to the form."""
        ours = {each.id for each in _questions(form_file(self.form))}
        return [self.labels[id] for id in self.texts if id not in ours]

    def required(self, id: str) -> str:
        """Give an answer, and note a mistake if it is empty. GitHub does not always insist."""
        if not self[id]:
            self.mistakes.add(id, "this is empty; fill it in")
        return self[id]


def read_answers(root: Path, body: str, forms: Sequence[str]) -> Answers | None:
    """Read the answers to one of ``forms``, or return None for any other issue."""
    body = re.sub(r"\r\n?", "\n", body)
    body = unicodedata.normalize("NFC", _OVERRIDES.sub("", without_controls(body)))
    headings = list(_HEADING.finditer(body))
    wordings = [(form, asked) for form in forms for asked in _wordings(root, form)]
    found = [(form, asked, _places(asked, headings)) for form, asked in wordings]
    fitting = [each for each in found if _fits(each[1], dict(each[2]))]
    if not fitting:
        return None
    # An answer may hold another form's headings, but not before its own.
    form, asked, places = min(fitting, key=lambda each: (each[2][0][1].start(), -len(each[2])))
    answers = Answers(form, {each.id: each.label for each in asked}, {}, Mistakes())
    lacking = [each.label for each in asked if each not in dict(places)]
    ends = [following.start() for _, (_, following) in pairwise(places)]
    for (question, heading), end in zip(places, [*ends, len(body)], strict=True):
        if text := _answer(question, body[heading.end() : end], lacking, answers.mistakes):
            answers.texts[question.id] = text
    return answers


def _fits(asked: Sequence[_Question], found: Collection[_Question]) -> bool:
    """Tell a form, perhaps with headings deleted, from an issue that shares a word or two."""
    return len(found) >= min(2, len(asked)) and any(each in found for each in asked[:2])


def _answer(question: _Question, typed: str, lacking: Sequence[str], mistakes: Mistakes) -> str:
    text = _EMPTY.sub("", typed)
    limit = _MAX_LINE if question.is_one_line else _MAX_PROSE if question.id in _PROSE else None
    if limit and len(text.strip()) > limit:
        mistakes.add(question.id, f"this is longer than {limit:,} characters; shorten it")
        return ""
    if question.is_one_line or question.id in _PROSE:  # GitHub's page shows no comment
        text = _COMMENT.sub("", text).strip()
    else:
        text = _FENCE.sub("", text).strip()
    if not question.is_one_line:
        return text
    if re.search(r"\n\s*\n", text):
        advice = f'put the heading "### {lacking[0]}" back' if lacking else "delete the others"
        mistakes.add(question.id, f"this takes one line; {advice}")
    return " ".join(text.split())


def _places(
    asked: Sequence[_Question], headings: Sequence[re.Match[str]]
) -> list[tuple[_Question, re.Match[str]]]:
    """Find each question's heading, in the body's order. A heading inside prose stays prose."""
    places, which = [], 0
    for question in asked:
        if own := [each for each in headings if _plain(each[1]) == _plain(question.label)]:
            places.append((question, own[which]))
        if question.id in _PROSE:
            which = -1
    return sorted(places, key=lambda place: place[1].start())


def _plain(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label).casefold().split())


def _wordings(root: Path, form: str) -> Iterator[list[_Question]]:
    """Yield a form's questions as the site has worded them, and then as a new site has them."""
    with suppress(OSError, yaml.YAMLError):
        if own := _questions((root / FORMS_FOLDER / f"{form}.yml").read_bytes()):
            yield own
    yield _questions(form_file(form))


def _questions(source: bytes) -> list[_Question]:
    return [
        _Question(text_at(field, "id") or label, label, dig(field, "type") in ("input", "dropdown"))
        for field in list_at(yaml.load(source, yaml.BaseLoader), "body")
        if (label := text_at(field, "attributes", "label"))
    ]
