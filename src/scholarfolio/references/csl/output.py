"""Turning the engine's HTML into a ``Reference``, and mending punctuation round our markers."""

import html
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scholarfolio.model.paper import Author
from scholarfolio.model.text import Span, SpanKind, Text, merged
from scholarfolio.references.csl import markers as m
from scholarfolio.references.csl.entry import for_initials, is_unsplit, spaced
from scholarfolio.references.csl.title_case import in_title_case
from scholarfolio.references.style import Reference

_FORMATS: dict[str, SpanKind] = {"em": "emph", "strong": "strong", "sup": "sup", "sub": "sub"}
_TAG = r"<[^>]*>"
_TOKEN = re.compile(rf"({_TAG}|[{m.TITLE}-{m.REFERENCE_END}{m.STAND_INS}])")
_DUMMY = re.compile(rf"{m.OPENING}|{m.DUMMY}1(?:\s?[-–‑]\s?2)?")
_BETWEEN = rf"[^{m.GIVEN}{m.FAMILY}{m.NAMES_END}]*"
_GIVEN = rf"{m.GIVEN}[^{m.GIVEN_END}]*{m.GIVEN_END}"
_FAMILY = rf"{m.FAMILY}[^{m.FAMILY_END}]*{m.FAMILY_END}"
_NAME = re.compile(
    rf"({m.FAMILY}(?:{_TAG})*[{m.STAND_INS}](?:{_TAG})*{m.FAMILY_END}"  # unsplit
    rf"|(?:{_GIVEN}{_BETWEEN}{_FAMILY}|{_FAMILY}(?:{_BETWEEN}{_GIVEN})?)"
    rf"(?:{_BETWEEN}{m.SUFFIX_END})?)"
)
_LINK_PREFIX = re.compile(r"https?://(dx\.|www\.)?doi\.org/$")
_STRAY = re.compile(
    r"(?<=[^.]\.)(?: ?\.)(?=[\s),]|$)|, *(?=[,.](?:\s|$))|(?<=[^.]) +(?=[,.](?:\s|$))"
)
_STAND_IN = re.compile(f"[{m.STAND_INS}]")
_FIRST_STOP = re.compile(r"^ ?\.")
_SPACES = re.compile("  +")
_INNER_QUOTES = str.maketrans("“”", "‘’")


class _Run(NamedTuple):
    formats: tuple[SpanKind, ...]
    span: Span


class Output:
    """The engine's HTML for one paper. ``marks`` gives what follows a name, and ``ours`` its id."""

    def __init__(
        self,
        markup: str,
        originals: Mapping[str, Span | Author],
        ours: Mapping[Author, str],
        marks: Callable[[Author], Sequence[Span]],
    ) -> None:
        self._originals, self._ours, self._marks = originals, ours, marks
        self._parts: list[list[_Run]] = [[]]
        self._open: list[SpanKind | None] = []
        self._last = " "  # the last character that a reader sees, marks aside
        #: Each person who is named, in the style's form.
        self.names: dict[Author, str] = {}
        #: The part and position at which the first list of names ends.
        self._names_end: tuple[int, int] | None = None
        for n, piece in enumerate(_NAME.split(in_title_case(_DUMMY.sub("", markup)))):
            (self._name if n % 2 else self._read)(piece)

    def _read(self, markup: str) -> None:
        for n, token in enumerate(_TOKEN.split(markup)):
            if not token:
                continue
            if not n % 2:
                self._words(html.unescape(token))
            elif token[0] == "<":
                self._tag(token)
            elif isinstance(original := self._originals.get(token), Span):
                self._span(original)
            elif (token, len(self._parts)) in ((m.TITLE, 1), (m.TITLE_END, 2)):
                self._parts.append([])
            elif token == m.NAMES_END and self.names and not self._names_end:
                self._names_end = len(self._parts) - 1, len(self._parts[-1])

    def _tag(self, tag: str) -> None:
        if tag[1] == "/":
            del self._open[-1:]
        elif tag != "<br>":
            self._open.append("smallcaps" if "small-caps" in tag else _FORMATS.get(tag[1:-1]))

    def _add(self, span: Span, without: SpanKind | None = None) -> None:
        formats = [kind for kind in self._open if kind and kind != without]
        self._parts[-1].append(_Run(tuple(dict.fromkeys(formats)), span))
        self._last = span.plain[-1:] or self._last

    def _words(self, words: str) -> None:
        """Add text, without the stops and spaces that the engine doubles where parts meet."""
        if len(self._parts) != 2:  # A title's punctuation is its author's.
            words = _STRAY.sub("", "x" + words.replace("\t", " "))[1:]
        if self._last == " ":
            words = words.lstrip(" ")
        elif self._last in ".?!。？！" and not words.startswith("..."):
            words = _FIRST_STOP.sub("", words)
            if self._last in "?!" and words.startswith(",”"):
                words = words[1:]
        elif self._last in ",;:":
            words = words.removeprefix(self._last)
        if words:
            self._add(Span("text", _SPACES.sub(" ", words)))

    def _span(self, span: Span) -> None:
        runs = self._parts[-1]
        if span.kind == "emph" and "emph" in self._open:  # Italics within italics are upright.
            for child in span.children or (Span("text", span.text),):
                self._add(child, without="emph")
            return
        before = runs[-1].span.text if runs and runs[-1].span.kind == "text" else ""
        if span.kind == "link" and (prefix := _LINK_PREFIX.search(before)):
            runs[-1] = runs[-1]._replace(span=Span("text", before[: prefix.start()]))
            span = span._replace(children=(Span("text", prefix[0] + span.plain),))
        self._add(span)

    def _name(self, markup: str) -> None:
        runs = self._parts[-1]
        start = len(runs)
        found = (self._originals.get(each) for each in _STAND_IN.findall(markup))
        person = next((each for each in found if isinstance(each, Author)), None)
        if person is None:
            self._read(markup)
            return
        if is_unsplit(person):
            markup = _STAND_IN.sub("\0", markup)
            before, _, after = markup.partition("\0")
            self._read(before)
            self._add(Span("text", person.display))
            self._read(after)
        else:
            self._read(markup)
            fed, typed = for_initials(person.given), spaced(person.given)
            if fed != typed and not fed.isupper():  # Where it is in full, it is as typed.
                runs[start:] = (
                    run._replace(span=run.span._replace(text=run.span.text.replace(fed, typed)))
                    for run in runs[start:]
                )
        self.names[person] = name = "".join(run.span.plain for run in runs[start:])
        if name and (whose := self._ours.get(person)):
            runs[start:] = [_Run(runs[start].formats, Span("person", name, source=whose))]
        runs += (_Run((), span) for span in self._marks(person))

    def reference(self, after_names: Sequence[Span], status: str) -> Reference:
        """Make the reference, adding ``after_names``, and the status if the style left it out."""
        parts = [list(part) for part in self._parts] + [[] for _ in range(3 - len(self._parts))]
        if after_names and self._names_end:
            part, at = self._names_end
            added = [_Run((), span) for span in after_names]
            following = "".join(run.span.plain for runs in parts[part:] for run in runs)
            before = "".join(r.span.plain for r in parts[part][:at] if r.span.kind != "marks")
            following = following[sum(len(run.span.plain) for run in parts[part][:at]) :]
            if before.endswith(".") and following.startswith(" "):  # it ended initials and names
                added.append(_Run((), Span("text", ".")))
            parts[part][at:at] = added
        if parts[0] and parts[0][-1].span.text.endswith("“"):
            parts[1] = [
                run._replace(span=Span("text", run.span.text.translate(_INNER_QUOTES)))
                if run.span.kind == "text"
                else run
                for run in parts[1]
            ]
        last = next((runs for runs in reversed(parts) if runs), [])
        if last and last[-1].span.kind == "text":
            last[-1] = last[-1]._replace(span=Span("text", last[-1].span.text.rstrip(" ")))
        beside_title = "".join(run.span.plain for run in parts[0] + parts[2])
        if last and status.casefold() not in beside_title.casefold():
            parts[2].append(_Run((), Span("text", f" {status[0].upper()}{status[1:]}.")))
        authors, title, details = (Text(_spans(part)) for part in parts)
        return Reference(authors, title, details, punctuated=True)


def _spans(runs: Sequence[_Run]) -> tuple[Span, ...]:
    """Nest runs into spans, so that neighbours with the same format share one span."""
    spans: list[Span] = []
    kept = (run for run in runs if run.span.text or run.span.children or run.span.source)
    for outer, neighbours in groupby(kept, lambda run: run.formats[:1]):
        if outer:
            inner = [_Run(run.formats[1:], run.span) for run in neighbours]
            spans.append(Span(outer[0], children=_spans(inner)))
        else:
            spans += (run.span for run in neighbours)
    return merged(spans)
