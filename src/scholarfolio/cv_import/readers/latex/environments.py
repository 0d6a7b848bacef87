"""Environments and groups: the document, any that is skipped, and drawings."""

from scholarfolio.cv_import.readers.flow import Flow, Look
from scholarfolio.cv_import.readers.latex.machine import Commands, Machine
from scholarfolio.cv_import.readers.latex.tokens import END_OF_FILE, Tokens, source_of
from scholarfolio.cv_import.readers.latex.unknown import unknown_environment

COMMANDS = Commands()


@COMMANDS.add("begin", is_fixed=True)
def _begin(tex: Machine) -> None:
    name = tex.word()
    if name == "document":
        _begin_document(tex)
        return
    tex.open(name)
    if f"\\{name}" in tex.meanings:
        tex.push(f"\\{name}")
    else:
        unknown_environment(tex, name)


def _begin_document(tex: Machine) -> None:
    if tex.is_in_body:  # an included file that can be typeset alone
        tex.open("document")
        return
    tex.close_to(0)
    tex.is_in_body, tex.flow, tex.look = True, Flow(), Look()
    tex.push(tex.head)


@COMMANDS.add("end", is_fixed=True)
def _end(tex: Machine) -> None:
    name = tex.word()
    if name != "document":
        tex.push(*[f"\\end{name}"] * (f"\\end{name}" in tex.meanings), "\\sf@close", "{", name, "}")
    elif any(group.name == name for group in tex.groups):
        tex.close(name)
        tex.push("\\endinput")
    else:
        tex.clear()
        tex.push("\\sf@atend")


@COMMANDS.add("sf@close")
def _close(tex: Machine) -> None:
    tex.close(tex.word())


@COMMANDS.add("sf@skipenvironment")
def _skip_environment(tex: Machine) -> None:
    name = tex.groups[-1].name if tex.groups else ""
    while tex.peek() != END_OF_FILE:
        if tex.pop().text == "\\end" and source_of(tex.argument()) == name:
            break
    tex.close(name)


@COMMANDS.add("tikzpicture tikz")
def _drawing(tex: Machine) -> None:
    """Keep the words of a drawing's nodes, which may be the name or a heading."""
    tex.optional()
    drawing = tex.group() if tex.name == "tikz" else None
    if drawing is None:
        drawing = tex.until(";" if tex.name == "tikz" else "\\end") or []
        tex.push(*["\\end"] * (tex.name != "tikz" and bool(drawing)))
    cells: list[str | Tokens] = []
    with tex.reading(drawing):
        while tex:
            if tex.pop().text in ("node", "\\node"):
                while (
                    tex.optional() is not None
                    or tex.optional("(", ")") is not None
                    or tex.take("at")
                ):
                    pass
                cells += ("\\sf@cell", "{", tex.group() or (), "}")
    tex.push(*cells)


@COMMANDS.add("begingroup bgroup", is_fixed=True)
def _begin_group(tex: Machine) -> None:
    tex.open("\\begingroup")


@COMMANDS.add("endgroup egroup", is_fixed=True)
def _end_group(tex: Machine) -> None:
    tex.close("\\begingroup")
