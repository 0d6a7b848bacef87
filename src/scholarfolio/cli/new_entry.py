"""``scholarfolio new entry``: one entry, beside the others of its kind."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from scholarfolio.bibedit.text_file import save_changed
from scholarfolio.content.reading.site_files.private import is_private, private_folder_holding
from scholarfolio.content.reading.tree import researcher_holding
from scholarfolio.ext.commands.runner import read_catalog
from scholarfolio.maths.delimiters import change_words
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.problems import UserError, did_you_mean, either
from scholarfolio.model.typed_text import without_controls
from scholarfolio.page_edit.mistakes import Mistakes
from scholarfolio.page_edit.new_entry import check_options, plan_entry, with_default_date
from scholarfolio.page_edit.people import find_people
from scholarfolio.page_edit.placing import OwnPages
from scholarfolio.page_edit.targets import Targets
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.markdown import as_markdown, as_paragraphs
from scholarfolio.starter.pages import site_labels
from scholarfolio.starter.templates import tidy_title
from scholarfolio.storage.editing import editing


def create_entry(
    root: Path, words: Sequence[str], options: Mapping[str, str], *, private: bool
) -> None:
    """Add the entry whose kind is the first of ``words``, and whose title is the rest."""
    kind = words[0].lower()
    _require_known(kind, options)
    if not "".join(words[1:]).strip():
        raise UserError(f'the title is missing; write it like: new entry {kind} "Tides in teacups"')
    title, holding = tidy_title(" ".join(words[1:])), private_folder_holding(root, Path.cwd())
    here, private = root / holding if holding else Path.cwd(), private or bool(holding)
    with editing(root):
        catalog = read_catalog(root)
        draft = _draft(
            kind, title, options, Targets(catalog, root, _from_root(here, root), private)
        )
        pages = OwnPages(root, catalog, researcher_holding(here, root, catalog.people.values()))
        location, files = plan_entry(pages, draft, private=private)
        save_changed(root, files)
    place = f"{os.path.relpath(root / location.file)}:{location.line}"
    print(f"Added to {place}" if files else f"The site has this already, at {place}")
    if not (files or private) and is_private(location.file):
        print("That entry is private. To publish it, move it to a public page.")


def _draft(kind: str, title: str, options: Mapping[str, str], targets: Targets) -> EntryDraft:
    """Write what was typed as plain text with formulas, or refuse all its mistakes at once."""
    catalog, mistakes = targets.catalog, Mistakes()
    typed = {n: " ".join(without_controls(v).split()) for n, v in options.items() if n != "text"}
    typed = with_default_date(kind, typed, catalog.today)
    check_options(language := site_labels(targets.root).language, kind, typed, mistakes)
    people = find_people(typed.get("people", ""), catalog.people.values(), mistakes)
    typed["people"] = ", ".join(person.id for person in people)
    as_line = partial(change_words, change=as_markdown)
    typed |= {
        n: as_line(v) for n, v in typed.items() if ENTRY_KINDS[kind].fields[n].type == "markdown"
    }
    body = as_paragraphs(without_controls(options.get("text", "")), as_line)
    draft, missing = targets.fit(EntryDraft(kind, as_line(title), typed, body, language=language))
    lines = mistakes.lines(lambda name: f"--{name}")
    lines += (f"the site lacks {each}; add it to the site first" for each in missing)
    if lines:
        raise UserError("\n".join(lines))
    return draft


def _require_known(kind: str, options: Mapping[str, str]) -> None:
    if kind not in ENTRY_KINDS:
        advice = did_you_mean(kind, ENTRY_KINDS, f"write {either(ENTRY_KINDS)}, and then the title")
        raise UserError(f'there is no kind of entry "{kind}"; {advice}')
    known = (*ENTRY_KINDS[kind].options, "text")
    for name in (each for each in options if each not in known):
        advice = did_you_mean(name, known, f"its options are {', '.join(known)}")
        raise UserError(f'"{kind}" has no option --{name}; {advice}')


def _from_root(here: Path, root: Path) -> str:
    return here.relative_to(root).as_posix().removeprefix(".") if here.is_relative_to(root) else ""
