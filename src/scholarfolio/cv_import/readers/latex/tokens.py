"""LaTeX as tokens, and the stream from which commands take their arguments.

pylatexenc's walker must know each command's arguments before it starts. A CV defines its own.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scholarfolio.cv_import.blocks import Place
from scholarfolio.model.problems import UserError

PAR = "\\par"
END_OF_FILE = "\\sf@endfile"
#: The token after this one is the whole text of a ``filecontents`` environment.
FILE_CONTENTS = "\\sf@filecontents"
_PATTERN = (
    r"(?P<skipped>\\begin ?\{{comment\}}(?s:.*?)(?:\\end ?\{{comment\}}|\Z)"
    r"|\\ExplSyntaxOn(?s:.*?)(?:\\ExplSyntaxOff|\Z))"
    r"|(?P<file>\\begin\{{filecontents\*?\}}(?:\[[\w, ]*\])?\{{(?P<name>[^{{}}\n]*)\}}"
    r"(?P<contents>(?s:.*?))(?:\\end\{{filecontents\*?\}}|\Z))"
    r"|(?P<verbatim>\\verb\*?(?P<fence>[^\sA-Za-z])(?P<code>.{{0,500}}?)(?P=fence))"
    r"|(?P<word>\\[A-Za-z{at}]+)|(?P<symbol>\\(?s:.))|(?P<comment>%.*)"
    r"|(?P<space>[ \t]*\n[ \t]*|[ \t]+)"
    r"|(?P<text>[^\W\d_]+|[0-9]+|---?|``|''|.)"
)
_TOKEN = {at: re.compile(_PATTERN.format(at="@" * at)) for at in (False, True)}
#: An address, in which a percent sign starts no comment.
_ADDRESS = re.compile(
    r"\\(?:url|href|nolinkurl)\{[^\s{}]+\}|https?://(?:[^\s{}%]|%[0-9A-Fa-f]{2})+"
)


class Token(NamedTuple):
    text: str  #: a command with its backslash, a word, a number, or one other character
    place: Place
    depth: int = 0  #: how many macros, one inside the other, have made it

    @property
    def is_command(self) -> bool:
        return len(self.text) > 1 and self.text[0] == "\\"


Tokens = Sequence[Token]


def tokenize(source: str, file: str, *, has_at_letter: bool = False) -> list[Token]:
    tokens: list[Token] = []
    is_at_letter = has_at_letter
    place, position, address_end = Place(file, "line", 1), 0, 0
    last = "line"  # what decides the meaning of a space: "line", "word", "comment" or "text"
    while found := _TOKEN[is_at_letter].match(source, position):
        kind, text = found.lastgroup, found[0]
        if position >= address_end and (address := _ADDRESS.match(source, position)):
            address_end = address.end()
        if kind == "comment" and position < address_end:
            kind, text = "text", "%"
        if kind == "space":
            if "\n" in text and last == "line":
                tokens.append(Token(PAR, place))
            elif last == "text":
                tokens.append(Token(" ", place))
            last = "line" if "\n" in text else "word" if last == "text" else last
        elif kind == "file":
            parts = (FILE_CONTENTS, f" {found['name']}", f" {found['contents']}")
            tokens += (Token(part, place) for part in parts)
        elif kind == "verbatim":
            escaped = (
                {"\\": "\\textbackslash", "~": "\\textasciitilde"}.get(c, c) for c in found["code"]
            )
            tokens += (Token(f"\\{c}" if c in "{}$&#" else c, place) for c in escaped)
            last = "text"
        elif kind in ("comment", "skipped"):
            last = "comment"
        else:
            tokens.append(Token("\\ " if text in ("\\\n", "\\\t") else text, place))
            last = (
                "line" if text == "\\\n" else "word" if kind == "word" and text != "\\@" else "text"
            )
            is_at_letter = {"\\makeatletter": True, "\\makeatother": has_at_letter}.get(
                text, is_at_letter
            )
        position += len(text)
        if lines := text.count("\n"):
            place = place._replace(number=place.number + lines)
    return tokens


def balanced(tokens: Tokens) -> tuple[list[Token], list[Place]]:
    """Drop each stray ``}``, and close each stray ``{`` with its paragraph. Say where those are."""
    opened, strays = [], set()
    for number, token in enumerate(tokens):
        if token.text == "{":
            opened.append(number)
        elif token.text == "}" and opened:
            opened.pop()
        elif token.text == "}":
            strays.add(number)
    unclosed, made, depth, owed = set(opened), list[Token](), 0, 0
    for number, token in enumerate(tokens):
        if number in unclosed:
            owed += 1
        elif number not in strays:
            depth += (token.text == "{") - (token.text == "}")
        if token.text == PAR and not depth:
            made += [token._replace(text="}")] * owed
            owed = 0
        if number not in strays:
            made.append(token)
    made += [tokens[-1]._replace(text="}")] * owed if owed else []
    return made, [tokens[number].place for number in opened]


def source_of(tokens: Iterable[Token]) -> str:
    """Write tokens as LaTeX again."""
    text = "".join(t.text + "\0" * (t.is_command and t.text[-1].isalpha()) for t in tokens)
    return re.sub(r"\0(?=[^\W\d_])", " ", text).replace("\0", "").strip()


class Stream:
    """The tokens that are still to be read."""

    def __init__(self, place: Place) -> None:
        self._tokens: list[Token] = []  #: the next one is last
        self.current = Token("", place)  #: the command that is being carried out
        self.room = 1_000_000  #: how many more tokens may be made; each file adds to this

    def __bool__(self) -> bool:
        return bool(self._tokens)

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[-1 - ahead].text if ahead < len(self._tokens) else END_OF_FILE

    def pop(self) -> Token:
        return self._tokens.pop() if self._tokens else self.current._replace(text=END_OF_FILE)

    def push(self, *parts: str | Tokens) -> None:
        """Put tokens back, so that the first is read next. A string is one token."""
        for part in reversed(parts):
            self._tokens += [self.token(part)] if isinstance(part, str) else reversed(part)
            self.spend(1 if isinstance(part, str) else len(part) + 1)

    def token(self, text: str) -> Token:
        return Token(text, self.current.place, self.current.depth + 1)

    def spend(self, tokens: int) -> None:
        self.room -= tokens
        if self.room < 0:
            raise UserError(
                f"{self.current.place}: the commands here expand without end, or too far; "
                "correct them, or import the CV's PDF"
            )

    def clear(self) -> None:
        self._tokens.clear()

    def take(self, text: str) -> bool:
        """Take a token, and any space before it, if that token is next."""
        ahead = 0
        while self.peek(ahead) == " " and ahead < 8:
            ahead += 1
        if is_next := self.peek(ahead) == text:
            del self._tokens[-1 - ahead :]
        return is_next

    def skip_spaces(self) -> None:
        while self.peek() == " ":
            self.pop()

    def character(self) -> Token:
        """Take one command or character, which may be the first of a word."""
        token = self.pop()
        if len(token.text) > 1 and not token.is_command:
            self.spend(len(token.text) // 16)
            self._tokens.append(token._replace(text=token.text[1:]))
            return token._replace(text=token.text[0])
        return token

    def argument(self) -> list[Token]:
        self.skip_spaces()
        if self.peek() in ("}", END_OF_FILE):
            return []
        return self.until("}") or [] if self.take("{") else [self.character()]

    def group(self) -> list[Token] | None:
        """Take an argument if it has braces."""
        return self.until("}") if self.take("{") else None

    def optional(self, opener: str = "[", closer: str = "]") -> list[Token] | None:
        if not self.take(opener):
            return None
        if (found := self.until(closer, within_paragraph=True)) is None:
            self.push(opener)
        return found

    def until(self, *end: str, within_paragraph: bool = False) -> list[Token] | None:
        """Take all before some tokens that are in no braces. Take nothing if those never come."""
        depth = 0
        for ahead in range(len(self._tokens)):
            text = self._tokens[-1 - ahead].text
            if (
                not depth
                and text == end[0]
                and all(self.peek(ahead + n) == e for n, e in enumerate(end))
            ):
                found = self._tokens[: -ahead - 1 : -1]
                del self._tokens[-ahead - len(end) :]
                return found
            depth += (text == "{") - (text == "}")
            if depth < 0 or text == END_OF_FILE or (within_paragraph and text == PAR and not depth):
                self.spend(ahead)
                break
        return None
