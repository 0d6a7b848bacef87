"""Applying an issue's form to a site, and wording the answer for its author."""

import re
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from scholarfolio.forms import entry, paper, person
from scholarfolio.forms.answers import read_answers
from scholarfolio.forms.issue import ACCEPTED, Issue
from scholarfolio.forms.request import Change, Request
from scholarfolio.model.problems import UserError, one_line
from scholarfolio.page_edit.mistakes import Mistakes
from scholarfolio.sources.http import open_http
from scholarfolio.storage.editing import editing, save_together

#: By the name of the form's file, the function that plans its change.
FORMS: dict[str, Callable[[Request], Change]] = {
    "paper": paper.add_papers,
    "entry": entry.add_entry,
    "person": person.add_person,
    "leaving": person.add_leaving,
}
#: The workflow forms.yml acts on these words.
Outcome = Literal["changed", "unchanged", "mistaken", "waiting", "no-form", "closed"]
_OPENINGS: dict[Outcome, str] = {
    "changed": "Thank you. This is the change:",
    "unchanged": "This changes nothing:",
    "mistaken": "The site cannot take this yet:",
    "waiting": "Thank you. This goes ahead when the site's owner gives it the label "
    f'"{ACCEPTED}", under Labels beside this issue.',
    "no-form": "This issue lacks the headings of the site's forms, so nothing was changed.",
    "closed": "This issue is closed, so nothing was changed.",
}
_MEND = "To correct your form, choose **Edit** in the **…** menu at its top right, and save it."
_MAX_REPLY = 25_000


class Result(NamedTuple):
    outcome: Outcome
    sentences: Sequence[str] = ()  #: they quote the form, so they are never Markdown
    title: str = ""
    files: Sequence[str] = ()

    @property
    def text(self) -> str:
        return "\n".join([_OPENINGS[self.outcome], *map(one_line, self.sentences)])

    @property
    def markdown(self) -> str:
        """Write the reply. In a block of code, a text mentions nobody and closes no issue."""
        lines = (line for each in self.sentences for line in _wrapped(one_line(each)))
        block = "\n".join(lines)[:_MAX_REPLY].rstrip()
        blocks = (_OPENINGS[self.outcome], block, _MEND * (self.outcome == "mistaken"))
        return "\n\n".join(filter(None, blocks)) + "\n"


def apply_issue(root: Path, issue: Issue, notify: Callable[[str], None]) -> Result:
    """Save the change that an issue asks for: all of it, or after any mistake nothing."""
    if not issue.is_open:
        return Result("closed")
    if not (answers := read_answers(root, issue.body, list(FORMS))):
        return Result("no-form")
    if not issue.is_accepted:
        return Result("waiting")
    try:
        answers.mistakes.raise_if_any()
        with open_http() as http, editing(root):
            change = FORMS[answers.form](Request(root, issue, answers, http, notify))
            save_together(root, change.files)
    except Mistakes as mistakes:
        order = list(answers.labels)
        mistakes.found.sort(key=lambda each: order.index(each[0]) if each[0] in order else 0)
        return Result("mistaken", mistakes.lines(lambda id: answers.labels.get(id, id)))
    except UserError as error:
        return Result("mistaken", str(error).split("\n"))
    change.sentences += (f'"{each}" is not put on the site.' for each in answers.unused())
    if not change.files:
        return Result("unchanged", change.sentences)
    return Result("changed", change.sentences, _as_title(change.title), list(change.files))


def _wrapped(sentence: str) -> list[str]:
    return textwrap.wrap(sentence, 76, initial_indent=" " * 4, subsequent_indent=" " * 6)


def _as_title(text: str) -> str:
    """Keep only words. In a commit, "fixes #3", "GH-3", "@ada" and "[skip ci]" are commands."""
    words = re.sub(r"""[#@\[\]/<>`*\\]|(?<=[Gg][Hh])-|(?<=checks):""", " ", one_line(text))
    return textwrap.shorten(words, 72, placeholder="…") if " " in words[20:72] else words[:72]
