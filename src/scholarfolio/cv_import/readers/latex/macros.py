"""A macro: which arguments it takes, and what it makes of them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from scholarfolio.cv_import.readers.latex.tokens import Stream, Token, Tokens, source_of

#: What xparse gives for an optional argument that is absent, and for a star.
NO_VALUE, TRUE, FALSE = "\\NoValue", "\\BooleanTrue", "\\BooleanFalse"


class Parameter(NamedTuple):
    kind: Literal["required", "optional", "braced", "flag", "until", "literal"]
    marks: tuple[str, ...] = ()  #: the tokens round it, after it, or that it is
    default: Tokens | None = None


REQUIRED = Parameter("required")


@dataclass(frozen=True)
class Macro:
    parameters: tuple[Parameter, ...] = ()
    body: Tokens = ()
    is_known: bool = False  #: it is one of ours, which says what a class means by the command

    def expand(self, stream: Stream) -> None:
        call = stream.current
        taken = [_take(stream, parameter) for parameter in self.parameters]
        arguments = [each for each in taken if each is not None]
        made: list[Token] = []
        body = iter(self.body)
        for token in body:
            text = next(body, token).text if token.text == "#" else token.text
            if token.text == "#" and text[0] in "123456789"[: len(arguments)]:
                made += arguments[int(text[0]) - 1]
                stream.spend(len(arguments[int(text[0]) - 1]))
                text = text[1:]
            elif token.text == "#" and text != "#":
                made.append(Token("#", call.place, call.depth + 1))
            if text:
                made.append(Token(text, call.place, call.depth + 1))
        stream.push(made)


def _take(stream: Stream, parameter: Parameter) -> Tokens | None:
    match parameter.kind:
        case "required":
            return stream.argument()
        case "flag":
            return [stream.token(TRUE if stream.take(*parameter.marks) else FALSE)]
        case "until":
            return stream.until(*parameter.marks) or []
        case "literal":
            stream.take(*parameter.marks)
            return None
    found = stream.group() if parameter.kind == "braced" else stream.optional(*parameter.marks)
    absent = [stream.token(NO_VALUE)] if parameter.default is None else parameter.default
    return absent if found is None else found


def parameters_of_def(text: Tokens) -> tuple[Parameter, ...]:
    r"""Read what stands between a ``\def``'s name and its body."""
    parameters: list[Parameter] = []
    tokens = iter(text)
    for token in tokens:
        if token.text == "#":
            next(tokens, None)
            parameters.append(REQUIRED)
        elif parameters and parameters[-1].kind != "literal":
            parameters[-1] = Parameter("until", (*parameters[-1].marks, token.text))
        else:
            parameters.append(Parameter("literal", (token.text,)))
    return tuple(parameters)


def parameters_of_xparse(specification: Stream, environment: str = "") -> tuple[Parameter, ...]:
    """Read a list of arguments such as ``s O{default} m``."""
    parameters = []
    while specification:
        letter = specification.character().text
        marks: tuple[str, ...] = ("[", "]")
        if letter in "dDrR":
            marks = (specification.character().text, specification.character().text)
        default = specification.argument() if letter in "ODRG>=eE" else None
        if letter in "mv":
            parameters.append(REQUIRED)
        elif letter in "oOdDrRgG":
            parameters.append(Parameter("braced" if letter in "gG" else "optional", marks, default))
        elif letter in "st":
            flag = "*" if letter == "s" else source_of(specification.argument())
            parameters.append(Parameter("flag", (flag,)))
        elif letter == "b":
            parameters.append(Parameter("until", ("\\end", "{", environment, "}")))
    return tuple(parameters)
