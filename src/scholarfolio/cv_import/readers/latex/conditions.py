"""Conditions, of which only the branch that LaTeX would take is read."""

import re
from collections.abc import Callable

from scholarfolio.cv_import.readers.latex.languages import language_code
from scholarfolio.cv_import.readers.latex.machine import Builtin, Commands, Machine
from scholarfolio.cv_import.readers.latex.macros import NO_VALUE, TRUE, Macro
from scholarfolio.cv_import.readers.latex.quantities import COMPARISONS, take_quantity
from scholarfolio.cv_import.readers.latex.tokens import END_OF_FILE, source_of

COMMANDS = Commands()
Test = Callable[[Machine], object]


def is_unknown_switch(tex: Machine, name: str) -> bool:
    r"""Tell whether a command that was just taken is like ``\ifxetex``, from an absent package."""
    return name.startswith("\\if") and name != "\\iff" and tex.peek() != "{"


def branch(tex: Machine, is_true: object) -> None:
    if not is_true:
        _skip_to(tex, "\\else", "\\fi")


def _skip_to(tex: Machine, *ends: str) -> str:
    depth = 0
    while tex.peek() != END_OF_FILE:
        text = tex.pop().text
        if not depth and text in ends:
            return text
        meaning = tex.meanings.get(text)
        is_condition = isinstance(meaning, Builtin) and meaning.is_condition
        depth += is_condition or (not meaning and is_unknown_switch(tex, text))
        depth -= text == "\\fi"
        if text == "\\newif":
            tex.pop()
    tex.project.note(tex.current.place, "has an \\if with no \\fi, so the file's rest is left out")
    return ""


@COMMANDS.add("else or fi", expands=True, is_fixed=True)
def _end_branch(tex: Machine) -> None:
    if tex.name != "fi":
        _skip_to(tex, "\\fi")


@COMMANDS.add("ifcase", expands=True, is_condition=True)
def _case(tex: Machine) -> None:
    number = take_quantity(tex, has_unit=False)
    while number and _skip_to(tex, "\\or", "\\else", "\\fi") == "\\or":
        number -= 1


def _compare(tex: Machine) -> bool:
    has_unit = tex.name == "ifdim"
    left = take_quantity(tex, has_unit=has_unit)
    tex.skip_spaces()
    relation = COMPARISONS.get(tex.pop().text) if tex.peek() in COMPARISONS else None
    return bool(relation and relation(left, take_quantity(tex, has_unit=has_unit)))


def _meaning(tex: Machine, name: str) -> object:
    meaning = None if name == "\\relax" else tex.meanings.get(name)  # as after \csname
    if isinstance(meaning, Macro):
        return (
            name
            if meaning.is_known and not meaning.body and "empty" not in name
            else source_of(meaning.body)
        )
    return meaning if name.startswith("\\") else (name,)


def _are_same(tex: Machine) -> bool:
    first, second = (tex.character().text for _ in range(2))
    return _meaning(tex, first) == _meaning(tex, second)


def _have_same_character(tex: Machine) -> bool:
    first, second = (tex.peek_expanded() and tex.character() for _ in range(2))
    return bool(
        first and second and (first.text == second.text or (first.is_command and second.is_command))
    )


def _switch(tex: Machine, name: str) -> float:
    return tex.numbers.get(f"\\if{name}", 0)


_TEX_TESTS: dict[str, Test] = {
    "iftrue ifhmode ifpdf ifpdftex ifPDFTeX": lambda tex: True,
    "iffalse ifvmode ifmmode": lambda tex: False,
    "ifnum ifdim": _compare,
    "ifodd": lambda tex: take_quantity(tex, has_unit=False) % 2,
    "ifx": _are_same,
    "if ifcat": _have_same_character,
    "ifdefined": lambda tex: tex.pop().text in tex.meanings,
    "ifcsname": lambda tex: (
        f"\\{source_of(tex.expanded(tex.until(_END_NAME) or ()))}" in tex.meanings
    ),
}
_END_NAME = "\\endcsname"


def _as_condition(test: Test) -> Builtin:
    def run(tex: Machine) -> None:
        is_negated = tex.numbers.pop("\\unless", 0)
        branch(tex, bool(test(tex)) != bool(is_negated))

    return Builtin(run, expands=True, is_condition=True)


COMMANDS.update(
    {
        f"\\{name}": _as_condition(test)
        for names, test in _TEX_TESTS.items()
        for name in names.split()
    }
)


@COMMANDS.add("unless", expands=True)
def _unless(tex: Machine) -> None:
    tex.numbers["\\unless"] = 1


@COMMANDS.add("newif newboolean provideboolean newbool providebool")
def _new_switch(tex: Machine) -> None:
    name = source_of(tex.argument()).removeprefix("\\if")
    tex.define(f"\\if{name}", _as_condition(lambda tex: _switch(tex, name)), is_global=True)
    for value in ("true", "false"):
        body = map(tex.token, ("\\setbool", "{", name, "}", "{", value, "}"))
        tex.define(f"\\{name}{value}", Macro((), [*body]), is_global=True)


@COMMANDS.add("setboolean setbool settoggle booltrue boolfalse toggletrue togglefalse")
def _set_switch(tex: Machine) -> None:
    name = tex.word()
    value = tex.word() if tex.name.startswith("set") else tex.name
    tex.numbers[f"\\if{name}"] = value.lower().endswith("true")


def _holds(tex: Machine) -> bool:
    r"""Work out the test of ``\ifthenelse``, from left to right, or that of ``\ifboolexpr``."""
    result = _operand(tex)
    while True:
        if any(map(tex.take, ("\\and", "\\AND", "and"))):
            result &= _operand(tex)
        elif any(map(tex.take, ("\\or", "\\OR", "or"))):
            result |= _operand(tex)
        else:
            return result


def _operand(tex: Machine) -> bool:
    if any(map(tex.take, ("\\not", "\\NOT", "not"))):
        return not _operand(tex)
    for opener, closer in (("\\(", "\\)"), ("(", ")"), ("{", "}")):
        if tex.take(opener):
            result = _holds(tex)
            tex.take(closer)
            return result
    tex.skip_spaces()
    if test := _ARGUMENT_TESTS.get(tex.peek().removeprefix("\\")):
        tex.pop()
        return bool(test(tex))
    return _operand(tex) if any(map(tex.take, ("test", "\\lengthtest"))) else _compare(tex)


def _test_of_argument(tex: Machine) -> bool:
    with tex.reading(tex.argument()):
        return _holds(tex)


def _typed(tex: Machine) -> str:
    return source_of(tex.argument())


def _has_text(tex: Machine) -> bool:
    return bool(_meaning(tex, _typed(tex)))


def _is_next(tex: Machine) -> None:
    wanted = "*" if tex.name == "@ifstar" else _typed(tex)
    yes, no = tex.argument(), tex.argument()
    tex.skip_spaces()
    tex.push(yes if (tex.take("*") if tex.name == "@ifstar" else tex.peek() == wanted) else no)


#: Tests that are followed by two branches in braces, or by one if their name ends in T or F.
_BRACED_TESTS: dict[str, Test] = {
    "ifthenelse ifboolexpr": _test_of_argument,
    "iftoggle ifbool boolean bool togl": lambda tex: _switch(tex, tex.word()),
    "nottoggle notbool": lambda tex: not _switch(tex, tex.word()),
    "ifstrempty ifblank isempty ifempty @ifmtarg IfBlankTF IfBlankT IfBlankF": lambda tex: (
        not _typed(tex)
    ),
    "notblank": _typed,
    "ifstrequal equal IfStrEq IfEq ifdefstring": lambda tex: tex.word() == tex.word(),
    "IfSubStr": lambda tex: (lambda whole, part: part in whole)(tex.word(), tex.word()),
    "ifdefempty ifdefvoid": lambda tex: not _has_text(tex),
    "ifdef": lambda tex: _typed(tex) in tex.meanings,
    "ifundef isundefined": lambda tex: _typed(tex) not in tex.meanings,
    "ifcsdef": lambda tex: f"\\{tex.word()}" in tex.meanings,
    "ifcsundef @ifundefined": lambda tex: f"\\{tex.word()}" not in tex.meanings,
    "IfNoValueTF IfNoValueT IfNoValueF": lambda tex: _typed(tex) == NO_VALUE,
    "IfValueTF IfValueT IfValueF": lambda tex: _typed(tex) != NO_VALUE,
    "IfBooleanTF IfBooleanT IfBooleanF": lambda tex: _typed(tex) == TRUE,
    "IfFileExists": lambda tex: tex.project.find(tex.word(), ".tex"),
    "@ifpackageloaded @ifclassloaded": lambda tex: tex.word() in tex.project.packages,
    "iflanguage IfLanguageName": lambda tex: language_code(tex.word()) == (tex.language or "en"),
}
_ARGUMENT_TESTS = {name: test for names, test in _BRACED_TESTS.items() for name in names.split()}


@COMMANDS.add(
    " ".join(name for name in _ARGUMENT_TESTS if re.match("(?i)@?if|not", name)), expands=True
)
def _choose(tex: Machine) -> None:
    name = tex.name
    is_true = _ARGUMENT_TESTS[name](tex)
    yes = [] if re.search("[a-z]F$", name) else tex.argument()
    no = [] if name.endswith("T") else tex.argument()
    tex.push(yes if is_true else no)


COMMANDS.add("@ifnextchar @ifstar")(_is_next)
