"""Commands that define other commands, and those that steer how commands expand."""

from dataclasses import replace

from scholarfolio.cv_import.readers.latex.machine import Commands, Handler, Machine
from scholarfolio.cv_import.readers.latex.macros import (
    REQUIRED,
    Macro,
    Parameter,
    parameters_of_def,
    parameters_of_xparse,
)
from scholarfolio.cv_import.readers.latex.tokens import Tokens, source_of

COMMANDS = Commands()
#: The ending of the files in which we define what the common classes mean.
KNOWN = ".known"


def _define(tex: Machine, name: str, macro: Macro, *, is_global: bool = False) -> None:
    """Define a macro, unless a class only says how a command that we know is drawn."""
    old = tex.meanings.get(name)
    if tex.project.open_files[-1].endswith(KNOWN):
        macro = replace(macro, is_known=True)
    elif tex.name.lower().startswith("provide") and old:
        return
    elif isinstance(old, Macro) and old.is_known and tex.project.is_in_package:
        counts = {each.parameters.count(REQUIRED) for each in (old, macro)}
        has_own_head = (
            name == "\\maketitle" and old.body
        )  # which may show facts that we do not know
        if (len(counts) == 1 or 0 in counts) and not has_own_head:
            return
    tex.define(name, macro, is_global=is_global)


def _command_name(tex: Machine) -> str:
    tex.take("*")
    tokens = [token for token in tex.argument() if token.text != " "]
    return tokens[0].text if tokens else ""


def _counted_parameters(tex: Machine) -> tuple[Parameter, ...]:
    count, default = source_of(tex.optional() or ()), tex.optional()
    parameters = (REQUIRED,) * (int(count) if count in [*"123456789"] else 0)
    return parameters if default is None else (Parameter("optional", (), default), *parameters[1:])


def _listed_parameters(tex: Machine, environment: str = "") -> tuple[Parameter, ...]:
    with tex.reading(tex.argument()):
        return parameters_of_xparse(tex, environment)


def _body(tex: Machine) -> Tokens:
    while tex.take("\\par"):
        pass
    return tex.argument()


@COMMANDS.add(
    "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd"
)
def _new_command(tex: Machine) -> None:
    _define(tex, _command_name(tex), Macro(_counted_parameters(tex), _body(tex)))


@COMMANDS.add(
    "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand "
    "DeclareDocumentCommand NewExpandableDocumentCommand"
)
def _new_document_command(tex: Machine) -> None:
    _define(tex, _command_name(tex), Macro(_listed_parameters(tex), _body(tex)))


@COMMANDS.add("newenvironment renewenvironment")
def _new_environment(tex: Machine) -> None:
    tex.take("*")
    name = tex.word()
    _define(tex, f"\\{name}", Macro(_counted_parameters(tex), _body(tex)))
    _define(tex, f"\\end{name}", Macro((), _body(tex)))


@COMMANDS.add("NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment")
def _new_document_environment(tex: Machine) -> None:
    """Define an environment whose end may use its arguments too."""
    name = tex.word()
    parameters, start, end = _listed_parameters(tex, name), _body(tex), _body(tex)
    before = [*map(tex.token, ("\\def", f"\\end{name}", "{")), *end, tex.token("}")]
    takes_body = any(parameter.kind == "until" for parameter in parameters)
    after = map(tex.token, ("\\end", "{", name, "}") * takes_body)
    _define(tex, f"\\{name}", Macro(parameters, [*before, *start, *after]))


@COMMANDS.add("NewEnviron RenewEnviron")
def _new_environ(tex: Machine) -> None:
    """Define an environment whose code shows its text with ``\\BODY``, or else hides that text."""
    name, parameters = tex.word(), _counted_parameters(tex)
    code, last = _body(tex), tex.optional() or ()
    with tex.reading([tex.token("b")]):
        parameters += parameters_of_xparse(tex, name)
    before = map(tex.token, ("\\def", "\\BODY", "{", "#", str(len(parameters)), "}"))
    after = map(tex.token, ("\\end", "{", name, "}"))
    _define(tex, f"\\{name}", Macro(parameters, [*before, *code, *last, *after]))


@COMMANDS.add("excludecomment includecomment excludeversion includeversion")
def _new_comment(tex: Machine) -> None:
    is_hidden, name = tex.name.startswith("exclude"), tex.word()
    body = [tex.token("\\sf@skipenvironment")] * is_hidden
    tex.define(f"\\{name}", Macro((), body))


@COMMANDS.add("def gdef edef xdef protected@edef csdef csgdef @namedef", is_fixed=True)
def _def(tex: Machine) -> None:
    command = tex.name
    name = f"\\{tex.word()}" if command.startswith(("cs", "@")) else _command_name(tex)
    if (parameters := tex.until("{", within_paragraph=True)) is not None:
        body = tex.until("}") or []
        body = (
            tex.expanded(body)
            if command.endswith(("edef", "xdef")) and command != "@namedef"
            else body
        )
        is_global = command in ("gdef", "xdef", "csgdef")
        _define(tex, name, Macro(parameters_of_def(parameters), body), is_global=is_global)


@COMMANDS.add("let LetLtxMacro NewCommandCopy", is_fixed=True)
def _let(tex: Machine) -> None:
    name = _command_name(tex)
    tex.take("=")
    other = tex.argument()[:1]
    # A copy of a command that is built in must keep the name by which that is carried out.
    meaning = tex.meanings.get(other[0].text) if other else None
    if meaning is COMMANDS["\\relax"]:
        tex.define(name, Macro())
    elif meaning and not isinstance(meaning, Macro):
        tex.define(
            name, meaning._replace(run=_under_name(other[0].text, meaning.run), is_fixed=False)
        )
    elif meaning or (other and other[0].text != name):
        _define(tex, name, meaning or Macro((), other))


def _under_name(name: str, run: Handler) -> Handler:
    def renamed(tex: Machine) -> None:
        tex.current = tex.current._replace(text=name)
        run(tex)

    return renamed


@COMMANDS.add("g@addto@macro appto gappto")
def _append(tex: Machine) -> None:
    name, more = _command_name(tex), tex.argument()
    if isinstance(old := tex.meanings.get(name, Macro()), Macro):
        tex.spend(len(old.body))
        tex.define(name, replace(old, body=[*old.body, *more]), is_global=True)


@COMMANDS.add("relax", is_fixed=True)
def _relax(tex: Machine) -> None:
    """Do nothing. Unlike an empty macro, this command ends a number and can be compared."""


@COMMANDS.add("global")
def _global(tex: Machine) -> None:
    tex.is_global = tex.peek() in ("\\def", "\\edef", "\\let", "\\expandafter", "\\long")


@COMMANDS.add("expandafter", expands=True, is_fixed=True)
def _expand_after(tex: Machine) -> None:
    first = tex.pop()
    tex.expand_next()
    tex.push([first])


@COMMANDS.add("csname csuse @nameuse", expands=True, is_fixed=True)
def _named_command(tex: Machine) -> None:
    tokens = tex.until("\\endcsname") if tex.name == "csname" else tex.argument()
    tex.push(f"\\{source_of(tex.expanded(tokens or ())) or 'relax'}")


@COMMANDS.add("sf@ignore")
def _ignore(tex: Machine) -> None:
    """Define commands that take some arguments, and print nothing."""
    macro = Macro(_listed_parameters(tex), is_known=True)
    tex.meanings.update({token.text: macro for token in tex.argument() if token.is_command})
