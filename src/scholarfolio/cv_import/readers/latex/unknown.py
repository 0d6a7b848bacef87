"""Commands that have no definition here: symbols, icons, lengths, and those of absent packages."""

import re

from scholarfolio.cv_import.readers.latex.conditions import branch, is_unknown_switch
from scholarfolio.cv_import.readers.latex.machine import Machine
from scholarfolio.cv_import.readers.latex.quantities import LENGTH, REGISTER, assign
from scholarfolio.cv_import.readers.latex.text import sign_of
from scholarfolio.cv_import.readers.latex.tokens import Tokens, source_of

_ICON = re.compile(
    r"(?:fa|ai)[A-Z]\w*|faicon|aiicon|\w+[sS]ymbol|Letter|Telefon|Mobilefone|Email|Mundus|FAX"
)
_SPACES = {**dict.fromkeys(" ,;:>", " "), **dict.fromkeys("-/!@)]", "")}
_OPTIONS = re.compile(r"[a-z!]{0,4}|[\w -]+=.*")
#: How packages name the commands that change a setting.
_SETTING = re.compile(r"(?i)@|set|font|colou?r|style|format|declare|^new|^use|^define")
_FACT = re.compile(r"[^=#]*\w[ @][^=#]*")
#: How people name the commands for remarks that are not to be printed.
_REMARK = re.compile(r"(?i).*(?:todo|fixme|comment|hid(?:e|den)|ignore|private|omit).*")


def unknown_command(tex: Machine) -> None:
    name = tex.name
    if not name[0].isalpha() and (len(name) == 1):
        tex.write(_SPACES.get(name, name))
    elif _ICON.fullmatch(name):
        _icon(tex)
    elif text := sign_of(name):
        tex.write(text)
    elif is_unknown_switch(tex, tex.current.text):
        branch(tex, False)
    elif REGISTER.fullmatch(tex.current.text) and tex.peek() != "{":
        assign(tex)
    elif not tex.is_in_body or _SETTING.search(name):
        _pass_over_setting(tex)
    elif _REMARK.fullmatch(name) and tex.peek() in ("{", "["):
        _arguments(tex)
        tex.project.note(tex.current.place, f"has \\{name}, whose text is left out as a remark")
    else:
        tex.unknown[tex.current.text] = None
        _keep_arguments(tex, _arguments(tex))


def _icon(tex: Machine) -> None:
    tex.take("*")
    if tex.peek() == "[" and tex.peek(1) in ("regular", "solid", "light"):
        tex.optional()
    if tex.name.lower() in ("faicon", "aiicon"):
        tex.argument()
    if not tex.has_headings:
        tex.flow.end_cell()


def _pass_over_setting(tex: Machine) -> None:
    """Drop a setting's arguments, but keep words in a font, or for the head of an absent class."""
    arguments = _arguments(tex)
    if tex.is_in_body and not re.match("(?i)set|declare|new|use|define", tex.name):
        _keep_arguments(tex, arguments)
    elif tex.project.lacks_class and not (tex.is_in_body or _SETTING.search(tex.name)):
        for words in (each for each in arguments if _FACT.fullmatch(source_of(each)[:300])):
            tex.push("\\sf@head", "{", words, "}")


def _arguments(tex: Machine) -> list[Tokens]:
    """Take what follows in braces or brackets, less any lengths and options."""
    arguments: list[Tokens] = []
    if tex.peek() == "*":
        tex.pop()
    while tex.peek() in ("{", "[") or (arguments and (tex.peek(), tex.peek(1)) == (" ", "{")):
        is_option = tex.peek() == "["
        if (found := tex.optional() if is_option else tex.group()) is None:
            break
        source = source_of(found)[:200]
        if not (LENGTH.fullmatch(source) or (is_option and _OPTIONS.fullmatch(source))):
            arguments.append(found)
    return arguments


def _keep_arguments(tex: Machine, arguments: list[Tokens]) -> None:
    """Keep one argument as words in the line, and several as the cells of a line of their own."""
    if len(arguments) == 1:
        tex.push("{", arguments[0], "}")
    elif arguments:
        cells = (part for argument in arguments for part in ("\\sf@cell", "{", argument, "}"))
        edge = ["\\par"] * (len(arguments) > 2 or tex.flow.is_line_empty)
        tex.push(*edge, *cells, *["\\sf@endline"] * len(edge))


def unknown_environment(tex: Machine, name: str) -> None:
    if tex.is_in_body:
        tex.unknown[f"\\begin{{{name}}}"] = None
    tex.flow.end_paragraph()
    tex.groups[-1].on_close = tex.flow.end_paragraph
    arguments = [each for each in _arguments(tex) if not re.fullmatch(r"\d", source_of(each))]
    tex.push("\\sf@endline")
    _keep_arguments(tex, arguments)
