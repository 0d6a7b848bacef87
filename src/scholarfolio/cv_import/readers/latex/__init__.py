"""The reader of LaTeX. It expands a CV's own commands, and runs no program."""

import re
from pathlib import Path

from scholarfolio.cv_import.blocks import Source
from scholarfolio.cv_import.readers.flow import finished
from scholarfolio.cv_import.readers.latex import (
    citations,
    conditions,
    definitions,
    environments,
    files,
    layout,
    lists,
    quantities,
    tables,
    text,
)
from scholarfolio.cv_import.readers.latex.machine import Builtin, Machine
from scholarfolio.cv_import.readers.latex.project import Project
from scholarfolio.cv_import.readers.latex.unknown import unknown_command
from scholarfolio.model.problems import UserError
from scholarfolio.model.text import shorten

_MODULES = (
    citations,
    conditions,
    definitions,
    environments,
    files,
    layout,
    lists,
    quantities,
    tables,
    text,
)
_BUILTINS = {name: each for module in _MODULES for name, each in module.COMMANDS.items()} | {
    "{": Builtin(lambda tex: tex.open("{")),
    "}": Builtin(lambda tex: tex.close("{")),
    "$": Builtin(text.formula),
    "&": Builtin(tables.next_cell),
}


def read(path: Path) -> Source:
    try:
        tex = _typeset(path)
        blocks = finished(tex.bibliographies.filled(tex.flow.close()))
    except RecursionError:
        raise UserError(f"{path} has commands that are nested too deeply; import its PDF") from None
    notes = list(tex.project.notes)
    if names := shorten(", ".join(tex.unknown)):
        notes.append(
            f"{path.name} uses commands that none of its files defines, of which only the words "
            f"in braces are kept: {names}."
        )
    return Source(blocks, tex.language, notes)


def _typeset(path: Path) -> Machine:
    tex = Machine(Project(path), _BUILTINS, _read_other_token)
    # A part of a CV, such as a list of papers, has no preamble.
    has_preamble = re.search(
        r"\\documentclass|\\documentstyle|\\begin ?\{document\}", tex.project.texts[path.name]
    )
    files.push_file(tex, path.name)
    tex.push(*() if has_preamble else ("\\begin", "{", "document", "}"))
    files.push_known(tex, "latex")
    tex.run()
    if not tex.is_in_body:
        raise UserError(
            f"{path} never comes to \\begin{{document}}; give the CV's main file, or its PDF"
        )
    return tex


def _read_other_token(tex: Machine) -> None:
    if tex.current.is_command:
        unknown_command(tex)
    elif tex.is_in_body:
        text.write_character(tex)
