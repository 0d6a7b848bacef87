"""Turning the engine's HTML into a ``Reference``, with its punctuation and case mended."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from scholarfolio.bibliography.latex.runs import Run, nested
from scholarfolio.model.paper import Author
from scholarfolio.model.text import Span, SpanKind, Text
from scholarfolio.references.csl import markers as m
from scholarfolio.references.csl.entry import Entry, for_initials, is_unsplit
from scholarfolio.references.csl.item import spaced
from scholarfolio.references.style import Reference, marks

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
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)|(?<=\ws)'(?=\s)|(?<=\s)'(?=\d\d\b(?!'))")
_DATE = re.compile(f"{m.YEAR}({m.SLOTS['year-suffix']}?)([^{m.YEAR_END}]*){m.YEAR_END}")
_SPACES = re.compile("  +")
_INNER_QUOTES = str.maketrans("“”", "‘’")
_SMALL = frozenset(
    """a about across after against among an and around as at before between beyond but by down
    during for from in into nor of on onto or over per so than the through till to toward towards
    under up upon versus via vs with within without yet de del et la van von""".split()  # noqa: SIM905
)
_CASED = re.compile(f"{m.CASE}([^{m.CASE}{m.CASE_END}]*){m.CASE_END}")
# A tag or entity; a stop that ends a phrase; or a word, whole with what is joined to it.
_CASED_TOKEN = re.compile(
    rf"<[^>]*>|&#?\w+;|(?P<stop>[:?!—](?=\s)|—)"
    rf"|(?P<word>[\w{m.STAND_INS}]+(?:['’.@][\w{m.STAND_INS}]+)*)"
)


class Output:
    """The engine's HTML for one paper. ``ours`` gives the ids of the site's people."""

    def __init__(self, markup: str, entry: Entry, ours: Mapping[Author, str]) -> None:
        self._originals, self._paper, self._ours = entry.originals, entry.paper, ours
        self._parts: list[list[Run]] = [[]]
        self._open: list[SpanKind | None] = []
        self._last = " "  # the last character that a reader sees, marks aside
        #: Each person who is named, in the style's form.
        self.names: dict[Author, str] = {}
        #: The part and position at which the first list of names ends.
        self._names_end: tuple[int, int] | None = None
        year = str(self._paper.year)
        markup = _DATE.sub(lambda date: date[2].replace(year, entry.years + date[1], 1), markup)
        filled = _DUMMY.sub("", markup).translate(entry.slots)
        for n, piece in enumerate(_NAME.split(_in_title_case(filled))):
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
        styles = {kind: "" for kind in self._open if kind and kind != without}
        self._parts[-1].append(Run(tuple(styles.items()), span))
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
            self._add(Span("text", _APOSTROPHE.sub("’", _SPACES.sub(" ", words))))

    def _span(self, span: Span) -> None:
        runs = self._parts[-1]
        if span.kind == "emph" and "emph" in self._open:  # Italics within italics are upright.
            for child in span.children or (Span("text", span.text),):
                self._add(child, without="emph")
            return
        before = runs[-1].span.text if runs and runs[-1].span.kind == "text" else ""
        if span.kind == "link" and (prefix := _LINK_PREFIX.search(before)):
            runs[-1] = runs[-1].with_text(before[: prefix.start()])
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
            before, _, after = _STAND_IN.sub("\0", markup).partition("\0")
            self._read(before)
            self._add(Span("text", person.display))
            self._read(after)
        else:
            self._read(markup)
            fed, typed = for_initials(person.given), spaced(person.given)
            if fed != typed and not fed.isupper():  # Where it is in full, it is as typed.
                runs[start:] = [r.with_text(r.span.text.replace(fed, typed)) for r in runs[start:]]
        self.names[person] = name = _plain(runs[start:])
        if name and (whose := self._ours.get(person)):
            runs[start:] = [Run(runs[start].styles, Span("person", name, source=whose))]
        if (own_marks := marks(person, self._paper)) and person in self._paper.byline:
            runs += (Run((), span) for span in own_marks)

    def reference(self, after_names: Sequence[Span], status: str) -> Reference:
        """Make the reference, adding ``after_names``, and the status if the style left it out."""
        parts = [list(part) for part in self._parts] + [[] for _ in range(3 - len(self._parts))]
        if after_names and self._names_end:
            part, at = self._names_end
            added = [Run((), span) for span in after_names]
            following = _plain(chain(parts[part][at:], *parts[part + 1 :]))
            before = _plain(run for run in parts[part][:at] if run.span.kind != "marks")
            if before.endswith(".") and following.startswith(" "):  # it ended initials and names
                added.append(Run((), Span("text", ".")))
            parts[part][at:at] = added
        if parts[0] and parts[0][-1].span.text.endswith("“"):
            for n, run in enumerate(parts[1]):
                if run.span.kind == "text":
                    parts[1][n] = run.with_text(run.span.text.translate(_INNER_QUOTES))
        last = next((runs for runs in reversed(parts) if runs), [])
        if last and last[-1].span.kind == "text":
            last[-1] = last[-1].with_text(last[-1].span.text.rstrip(" "))
        if last and status.casefold() not in _plain(parts[0] + parts[2]).casefold():
            parts[2].append(Run((), Span("text", f" {status[0].upper()}{status[1:]}.")))
        kept = ([run for run in part if run.span.plain or run.span.source] for part in parts)
        authors, title, details = (Text(nested(part)) for part in kept)
        return Reference(authors, title, details, punctuated=True)


def _plain(runs: Iterable[Run]) -> str:
    return "".join(run.span.plain for run in runs)


def _in_title_case(markup: str) -> str:
    """Put the engine's HTML in English title case between the markers that ask for it."""
    # The engine's own title case lowers capitals, as in "RGB+Depth", and raises "of".
    while _CASED.search(markup):  # One pair may lie within another.
        markup = _CASED.sub(lambda found: _cased(found[1]), markup)
    return markup.replace(m.CASE, "")  # The engine merges two ends that meet.


def _cased(markup: str) -> str:
    opens_phrase = True

    def change(token: re.Match[str]) -> str:
        nonlocal opens_phrase
        word = token["word"]
        if not word:
            opens_phrase |= bool(token["stop"])
            return token[0]
        is_first, opens_phrase = opens_phrase, False
        # Not mRNA, p53, node.js, the k of k-means or a Greek letter.
        is_ordinary = word.islower() and re.fullmatch(r"a|[^\W\d_α-ω]{2,}(['’][a-z]+)?", word)
        return word.capitalize() if is_ordinary and (is_first or word not in _SMALL) else word

    return _CASED_TOKEN.sub(change, markup)
