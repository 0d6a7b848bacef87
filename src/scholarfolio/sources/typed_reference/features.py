"""A reference's words, and what the labeller sees of each: its form, emphasis and neighbours.

The weights are fitted to these features, so train them again after any change here.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from scholarfolio.bibliography.duplicates import squeezed
from scholarfolio.model.styled_text import Style, StyledText
from scholarfolio.sources.typed_reference import vocabulary

#: White space, and the joints at which people leave it out.
_GAP = re.compile(
    r"\s+|(?<=[,;])(?=[^\W\d_]|[“(\[])|(?<=[a-z)][.?])(?=[A-Z][a-z]|\d{4}|[“(])|(?<=\d{4};)"
    r"|(?<=[，。、；：”»\]])(?=[\w“])|(?=[—|《「])|(?<=[—|》」])|(?<=[\w.])(?=\(\d{4}\))"
    r"|(?<=\.)(?=“)|(?<=\))(?=\()|(?<=[a-z],)(?=\d)|(?<=\b\d{4},)(?=\d)|(?<=\(\d{4}\))(?=\d)"
    r"|(?<=[A-Z]{3})(?=\d\d\(\d{4}\))"
)
_CLASSES = {
    "month": f"{vocabulary.MONTH}|spring|summer|fall|autumn|winter",
    "and": vocabulary.AND,
    "with": "with|mit|avec|con|com|joint",
    "in": "in|en|dans|em",
    "editor": vocabulary.EDITORS,
    "particle": "van|von|der|den|de|del|della|di|da|dos|du|la|le|ter|al|jr",
    "small": "an?|the|of|for|on|to|from|by|at|as|is|are|its|via|into|through|between|using|under"
    "|how|what|why|when|does|do|can|not|towards?|des|les|une?|sur|pour|die|das|zur|zum|für|im"
    "|eine?|el|los|las|para|por|una|il|nel|per|dei|na|no|uma?",
    "count": "vol|volume|pp?|pages?|nr|issue|bd|heft|núm|n°|art|article|chap|chapter",
    "meeting": vocabulary.MEETING,
    "periodical": vocabulary.PERIODICAL,
    "publisher": vocabulary.PUBLISHER,
    "institution": vocabulary.INSTITUTION,
    "genre": f"{vocabulary.THESIS}|phd|ph\\.d|msc|report|preprint|patent|working|manuscript",
    "presentation": vocabulary.PRESENTATION,
    "award": vocabulary.AWARD,
}
_CLASS = re.compile("|".join(f"(?P<{name}_>{words})" for name, words in _CLASSES.items()))
_FORM = re.compile(
    r"(?P<year>(?:1[5-9]|20)\d\d[a-z]?)|(?P<number>\d+)|(?P<ordinal>\d+(?:st|nd|rd|th|e|ème))"
    r"|(?P<dated>\d\d?/(?:19|20)\d\d|(?:19|20)\d\d[-./](?:0\d|1[0-2]))"
    r"|(?P<range>\w?\d+[-–—]+\w?\d+)|(?P<figures>\d[\d\W]*\w?\d*|\w\d+)"
)
_PUNCTUATION = str.maketrans(
    "“”„«»《》「」‘’‚[]—–，。、；：†‡§+#∗", '"""""""""' + "'''()--,.,;:******"
)
_QUOTED = re.compile(
    r"“[^“”]{3,500}(?:“[^“”]{1,200}”[^“”]{0,300})?”|„[^„“”]{3,500}[“”]|«[^«»]{3,500}»"
    r"|»[^«»]{3,500}«|(?<!\w)[\"“”][^\"“”]{3,500}[\"“”]|[《「][^《「》」]{1,200}[》」]"
    r"|(?<![\w.])['‘‚](?=\w)[^‘]{3,400}?['’‘](?!\w)"
)
_BRACKETED = re.compile(r"\([^()]{1,400}\)|\[[^\[\]]{1,400}\]")
_NAME = re.compile(r"(?:[CU]|I+)(?:[CIU]|p)*")


class Word(NamedTuple):
    """What can be told from a word alone."""

    core: str  #: in lower case, without the punctuation round it
    before: str
    after: str
    form: str
    kind: str  #: its class in the vocabulary, or else its form
    features: tuple[str, ...]


def word_spans(text: str) -> list[tuple[int, int]]:
    cuts = [0, *(end for gap in _GAP.finditer(text) for end in gap.span()), len(text)]
    return [(a, b) for a, b in zip(cuts[::2], cuts[1::2], strict=True) if a < b]


def features_of(text: StyledText, spans: Sequence[tuple[int, int]], owner: str) -> list[list[str]]:
    """List the features of each word of a reference."""
    plain = _with_stars_for_marks(text)
    words = [_word(plain[a:b]) for a, b in spans]
    gaps = ["^", *(_gap(plain[a:b]) for (_, a), (b, _) in pairwise(spans)), "$"]
    looks = [_look(text.styles[(a + b - 1) // 2]) for a, b in spans]
    quoted, bracketed, status = (
        _places(pattern, plain, spans) for pattern in (_QUOTED, _BRACKETED, vocabulary.STATUS)
    )
    family = squeezed(owner.rpartition(" ")[2])
    is_owner = [bool(family) and _folded(word.core) == family for word in words]
    clauses = list(_clauses(words, gaps, looks, is_owner))
    runs = list(_runs(looks, is_owner))
    padded = [_EDGE, _EDGE, *words, _EDGE, _EDGE]
    looks, quoted, bracketed = (["^", *each, "$"] for each in (looks, quoted, bracketed))
    quotes_left, lines = quoted.count("B"), min(gaps.count("line"), 3)
    owners_left, line, has_had_year, rows = sum(is_owner), 0, False, []
    for n, word in enumerate(words):
        second_last, last, _, following, second = padded[n : n + 5]
        joint = f"{last.after}{gaps[n]}{word.before}"
        line += gaps[n] == "line"
        rows.append([
            *word.features, *clauses[n], runs[n], f"j={joint}",
            f"jk={last.kind}{joint}{word.kind}",
            f"jn={joint}{word.form}{word.after}{following.form}{following.after}",
            f"jp={second_last.form}{second_last.after}{last.form}{joint}",
            f"e={word.after}{gaps[n + 1]}{following.before}{following.kind}",
            f"w-={last.core}", f"w+={following.core}", f"k++={second.kind}",
            f"l={looks[n]}>{looks[n + 1]}", f"lj={looks[n] != looks[n + 1]}{joint}",
            f"q={quoted[n]}{quoted[n + 1]}", f"b={bracketed[n]}{bracketed[n + 1]}",
            f"qj={quoted[n]}{quoted[n + 1]}{last.after}",
            f"ql={min(quotes_left, 2)}{quoted[n + 1]}", f"st={status[n]}{bool(last.after)}",
            f"o={is_owner[n]}{owners_left > 0}", f"y={has_had_year}{word.form == 'year'}",
            f"at={min(n, 3)},{min(len(words) - n, 3)}", f"ln={min(line, 3)}/{lines}",
        ])  # fmt: skip
        quotes_left -= quoted[n + 1] == "B"
        owners_left -= is_owner[n]
        has_had_year |= word.form == "year"
    return rows


def _with_stars_for_marks(text: StyledText) -> str:
    return "".join(
        re.sub(r"\S", "*", run) if style.superscript else run for run, style in text.runs()
    )


@lru_cache(maxsize=20_000)
def _word(typed: str) -> Word:
    letters = [n for n, character in enumerate(typed) if character.isalnum() or character == "&"]
    start, end = (letters[0], letters[-1] + 1) if letters else (0, 0)
    core, lower = typed[start:end], typed[start:end].lower()
    before, after = (part.translate(_PUNCTUATION) for part in (typed[:start], typed[end:]))
    before, after, is_marked = before[:2], after.replace("*", "")[-3:], "*" in after
    form = _form(core)
    known = _CLASS.fullmatch(lower) if form != "initials" and len(core) < 30 else None
    kind = f"{known.lastgroup}{form[0]}" if known else form
    features = [f"w={lower}", f"k={kind}", f"f={before}{form}{after}", f"n={min(len(core), 9)}"]
    features += [f"s={lower[-3:]}"] * (len(core) > 5 and core.isalpha()) + ["marked"] * is_marked
    return Word(lower, before, after, form, kind, tuple(features))


def _form(core: str) -> str:
    if found := _FORM.fullmatch(core):
        return found.lastgroup or ""
    if not core or core == "&":
        return "sign"
    if any(map(str.isdigit, core)):
        return "mixed"
    if core.isupper():
        pieces = re.split(r"[-.‐]+", core)
        is_initials = len(core) <= 2 or (len(pieces) > 1 and max(map(len, pieces)) == 1)
        return "initials" if is_initials else "Three" if len(core) == 3 else "UPPER"
    if core[0].isupper():
        return "Capital" if core.istitle() or "-" in core else "CamelCase"
    return "lower" if core[0].islower() else f"uncased{min(len(core), 5)}"


_EDGE = Word("", "", "", "edge", "edge", ())
_folded = lru_cache(maxsize=20_000)(squeezed)


def _gap(space: str) -> str:
    return "line" if "\n" in space else "tab" if "\t" in space else " " if space else ""


def _look(style: Style) -> str:
    return "b" * (style.bold or style.underline) + "i" * style.italic + "l" * bool(style.url)


def _places(pattern: re.Pattern[str], text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    """Tell of each word whether it begins a match, is inside one, or is outside: B, I or O."""
    marks = ["O"] * len(text)
    for found in pattern.finditer(text):
        marks[found.start() : found.end()] = "B" + "I" * (len(found[0]) - 1)
    return ["B" if "B" in marks[a:b] else marks[a] for a, b in spans]


def _runs(looks: Sequence[str], is_owner: Sequence[bool]) -> Iterator[str]:
    """Describe for each word the run of words that share its emphasis."""
    start = 0
    for look, same in groupby(looks):
        end = start + len(list(same))
        size = min((end - start).bit_length(), 4)
        shared = f"r={look},{size},{start == 0:d}{end == len(looks):d}{any(is_owner[start:end]):d}"
        yield from (f"{shared}{n == start:d}" for n in range(start, end))
        start = end


def _clauses(
    words: Sequence[Word], gaps: Sequence[str], looks: Sequence[str], is_owner: Sequence[bool]
) -> Iterator[list[str]]:
    """Give each word the features of its run of words between punctuation, and of nearby runs."""
    bounds = list(pairwise([*_clause_starts(words, gaps), len(words)]))
    shapes = ["^", *(_shape(words[a:b], any(is_owner[a:b])) for a, b in bounds), "$", "$"]
    longest = max((b - a for a, b in bounds), default=0)
    has_had_prose = False
    for n, (a, b) in enumerate(bounds):
        last, own, following, second = shapes[n : n + 4]
        opening, closing = words[a - 1].after[-1:] if a else "^", words[b - 1].after[-1:]
        shared = [
            f"c={own}", f"c-={last}{opening}", f"c+={closing}{following}", f"c++={second}",
            f"cl={b - a == longest}{has_had_prose}", f"cf={words[a].kind}",
            *{f"ck={word.kind}" for word in words[a:b] if "_" in word.kind or word.form == "year"},
        ]  # fmt: skip
        yield [*shared, f"C={opening}{own}{closing}", f"C-={last}>{own}", f"C+={own}>{following}"]
        for place in range(a + 1, b):
            is_new_look = looks[place] != looks[place - 1]
            yield [*shared, f"inside={is_new_look}"]
        has_had_prose |= own.startswith(("prose", "Headline"))


def _clause_starts(words: Sequence[Word], gaps: Sequence[str]) -> list[int]:
    starts: list[int] = []
    for n, word in enumerate(words):
        last = words[n - 1]
        is_end = bool(last.after)
        if n and (last.form, last.after) == ("initials", "."):
            # The stop of an initial ends "Okafor, A.", and does not end "Wen, L., A.".
            family = words[starts[-2] : starts[-1]] if len(starts) > 1 else []
            is_inverted = 0 < len(family) < 3 and all(each.form != "initials" for each in family)
            is_inverted &= (
                words[starts[-1]].form == "initials" and words[starts[-1] - 1].after == ","
            )
            is_end = is_inverted and word.form != "initials"
        if is_end or word.before or gaps[n] not in (" ", ""):
            starts.append(n)
    return starts


def _shape(words: Sequence[Word], has_owner: bool) -> str:
    """Sum up a run of words as names, figures, a venue, a sentence or a headline."""
    kinds = {word.kind[:-2] for word in words if "_" in word.kind}
    size = "1" if len(words) == 1 else "2" if len(words) < 4 else "4" if len(words) < 7 else "7"
    forms = [word.form for word in words]
    if has_owner:
        return "owner"
    if all(form in ("year", "number", "range", "figures", "sign") for form in forms):
        return "year" if "year" in forms else "figures"
    if named := kinds & {"meeting", "periodical", "publisher", "institution", "editor", "month"}:
        return min(named) + size
    letters = "".join(
        "&" if word.kind.startswith(("and_", "with_")) else "p" if word.kind == "particle_l"
        else "x" if word.kind.startswith(("small_", "in_")) else word.form[0].replace("i", "I")
        for word in words
    )  # fmt: skip
    names = ["".join(run) for is_joint, run in groupby(letters, "&".__eq__) if not is_joint]
    if all(len(name) < 5 and _NAME.fullmatch(name.lstrip("p")) for name in names):
        return ("initialled" if "I" in letters else "Capitals") + size + "&" * ("&" in letters)
    return ("prose" if "l" in letters else "Headline") + size
