"""Lists of names, in BibTeX's forms and in those that people paste instead."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scholarfolio.bibliography.latex.exporter_escapes import has_markup, undo_escapes
from scholarfolio.bibliography.latex.reading import read_latex
from scholarfolio.bibliography.syntax.braces import group_end
from scholarfolio.model.paper import Author
from scholarfolio.model.text import Span

# Inside braces, separators are swapped for private-use characters until the name is split.
_HIDE = str.maketrans(" ,;&=", "\ue001\ue002\ue003\ue004\ue005")
_SHOW = str.maketrans("\ue001\ue002\ue003\ue004\ue005", " ,;&=")
_FONT = r"\\(?:text(?:bf|it|sc|rm|sf)|emph|underline|uline|mbox|mkbib\w+|bf|it|em|sc)\b ?"
_GROUPING = re.compile(rf"{_FONT}\{{|\{{(?={_FONT})|\\[A-Za-z]+ |\\[^{{}}]|[{{}}]|[ ,;&=]")
_SEPARATOR = re.compile(r"(?<![^ ,])(?:and|AND|And|\\?&)(?![^ ])|(?<!\\);|[；、]")
ELLIPSIS = r"\.\.\.|…|\. \. \.|\\(?:l?dots|textellipsis)\b(?:\{\})?"
_OTHERS = re.compile(rf"(?:^|[ ,])\{{?(?:others|et[ .~\ue001]+al\.?|{ELLIPSIS})\}}?$", re.I)
_MARK = re.compile(
    r"\ue010([^\ue011]*)\ue011|\(?([*∗⁎⋆★†‡§¶#✉♯¹²³⁰⁴-⁹]+)\)?|(?<=\w)(\+)(?!\w)|\^"
    r"| (\([a-z][a-z. -]{5,40}\))$"  # "(equal contribution)"
)
#: Markdown's bold or italics. Asterisks on one side only are marks.
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,2})(?=[^\W_]|\{|\\\W)([^*_]{2,200})(?<=[\w.}])\1")
_NOT_A_NAME = re.compile(r"Ph\.?D\.?|MSc|MPH|\d{4}-(?:\d{4})?|\.\.\.|…")
_DEGREE = r"(?:Ph\.? ?D|PHD|[BMD]\.?Sc|[DM]\.?Phil|(?:Pharm|Psy)\.?D|EdD|DrPH)\.?"
#: Degrees that may be initials, unless another degree stands beside them.
_DEGREE_OR_INITIALS = r"(?:M\.?D\.?|MPH|MBA|RN)"
_DEGREES = re.compile(
    rf"(?:,? {_DEGREE_OR_INITIALS}){{0,3}}(?:,? |/)\(?{_DEGREE}"
    rf"(?:,? (?:{_DEGREE}|{_DEGREE_OR_INITIALS})){{0,5}}\)?(?=[^\w .]|$)"
)
_SUFFIX = re.compile(r"[JS]n?r\.?|II|III|IV|2nd|3rd|4th")
_CJK = re.compile(
    r"[\u1100-\u11ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"
    r"\U00020000-\U0003ffff \ue001]+"
)
_TEAM = re.compile(
    r"\b(?:Collaborat(?:ion|ors)|Consortium|Team|Group|Committee|Network|Project|Initiative"
    r"|Investigators|Organi[sz]ation|Institute|University|Society|Association|Council|Commission"
    r"|Agency|Foundation|Contributors|Developers|Inc|LLC|Ltd|GmbH)\b|(?<=Meta )AI$"
)
_TEAM_IF_ONE_NAME = re.compile(
    r"\b(?i:and|for|of|collaboration|consortium|team|group|project|university)\b(?!-)|^The |&"
)
_PARTICLES = {"van", "von", "de", "del", "della", "di", "da", "dos", "du", "la", "le", "ter", "ten"}
#: Family names that are often typed in capitals, and are not PubMed's initials.
_SHORT_FAMILIES = {
    "BI", "DO", "DU", "FU", "GE", "GU", "HA", "HE", "HO", "HU", "JI", "KO", "LE", "LI", "LO", "LU",
    "LV", "MA", "NG", "NI", "OH", "QI", "QU", "SU", "VO", "VU", "WU", "XI", "XU", "YE", "YI", "YU",
}  # fmt: skip


class Names(NamedTuple):
    people: tuple[Author, ...] = ()
    more: bool = False  #: "and others"
    regular: bool = True  #: BibTeX would read the field as we do
    doubtful: str = ""  #: a stretch whose commas can be read in several ways


def read_names(raw: str, *, cited: bool = False, pubmed: bool = False) -> Names:
    """Read a list of names.

    ``cited`` is for a typed citation, in which "Ada Okafor, Li Wen" is two people. ``pubmed`` is
    for an entry from PubMed, in which the "NG" of "Okafor NG" is initials.
    """
    if not raw:
        return Names()
    source = _protect(_unwrap(undo_escapes(raw).replace("\n\n", " ")))
    chunks = [chunk.strip(" ,") for chunk in _SEPARATOR.split(source)]
    regular = all(chunks) and len(chunks) == source.count(" and ") + 1 and not has_markup(raw)
    regular &= source[:1] == raw[:1]
    more = ", ...," in source or ", …," in source
    for index, chunk in enumerate(chunks):
        if others := _OTHERS.search(chunk[-20:]):
            chunks[index], more = chunk[: -len(others[0])].strip(" ,"), True
            regular &= chunk == "others"
    chunks = list(filter(None, chunks))
    # "Ada Okafor, Li Wen and Jo Park": the last name shows which way round the others are.
    prose = len(chunks) == 2 and "," not in chunks[1] and " " in chunks[1]
    pubmed = pubmed or _is_pubmed_list(chunks)
    parts = [_read_chunk(chunk, prose, cited, pubmed) for chunk in chunks]
    return Names(
        tuple(person for part in parts for person in part.people),
        more,
        regular and all(part.regular for part in parts),
        next((part.doubtful for part in parts if part.doubtful), ""),
    )


def is_team(name: str) -> bool:
    """Tell whether one name is a team's. Since it is one name, an "and" in it suggests a team."""
    return bool(_TEAM.search(name) or _TEAM_IF_ONE_NAME.search(name))


def _unwrap(raw: str) -> str:
    """Remove braces around a whole list of people, but not around "Rivers and Lakes"."""
    if not raw.startswith("{") or group_end(raw, 0) != len(raw) or _TEAM.search(raw):
        return raw
    names = raw[1:-1].split(" and ")
    all_inverted = len(names) > 1 and all(name.count(",") == 1 for name in names)
    all_whole = len(names) > 2 and all(" " in name for name in names)
    return raw[1:-1] if all_inverted or all_whole else raw


def _protect(raw: str) -> str:
    """Hide the separators inside braces, unless the braces only belong to a font command."""
    if "{" not in raw:
        return raw
    protecting = [False]

    def hide(token: re.Match[str]) -> str:
        if token[0].endswith("{"):
            is_font = token[0] != "{" or re.match(_FONT, raw[token.end() : token.end() + 20])
            protecting.append(protecting[-1] or not is_font)
        elif token[0] == "}" and len(protecting) > 1:
            protecting.pop()
        elif protecting[-1] and (len(token[0]) == 1 or token[0] in (r"\&", "\\ ")):
            return token[0][-1].translate(_HIDE)
        return token[0]

    return _GROUPING.sub(hide, raw)


@lru_cache(maxsize=65536)
def _read_chunk(chunk: str, prose: bool, cited: bool, pubmed: bool) -> Names:
    """Read the text between two "and"s: one name, or several with only commas between them."""
    if (bare := _DEGREES.sub("", _EMPHASIS.sub(r"\2", chunk))) != chunk:
        return _read_chunk(bare, prose, cited, pubmed)._replace(regular=False)
    text = _decode(chunk)
    parts = _parts(text)
    if parts and all("=" in part for part in parts) and (extended := _extended(parts)):
        return Names((extended,), regular=False)
    suffix = ""
    if len(parts) in (2, 3) and (found := [p for p in parts[1:] if _SUFFIX.fullmatch(p)]):
        suffix = found[0]
        parts.remove(suffix)
    if len(parts) > 2 or (len(parts) == 2 and _are_two_people(parts[0], parts[1], prose, cited)):
        people, doubtful = _comma_list(parts, cited)
        return Names(people, regular=False, doubtful=text.translate(_SHOW) if doubtful else "")
    person = _person(parts, suffix, pubmed) if parts else None
    if person is None:
        return Names(regular=False)
    # With one comma, or as "Given Family", it is what BibTeX expects.
    standard = (
        not suffix
        and text.count(",") < len(parts)
        and (len(parts) == 2 or person.display == text.translate(_SHOW))
    )
    unbraced_team = not person.given and " " in text
    regular = standard and not (
        person.symbols or person.suffix or unbraced_team or re.search(_FONT, chunk)
    )
    return Names((person,), regular=regular)


def _decode(chunk: str) -> str:
    """Turn a name's LaTeX into plain text, with superscripts fenced off as marks."""
    text = _fenced(read_latex(chunk).text.spans)
    return re.sub(r"\\ ?", "", text)  # what an exporter left of an accent


def _fenced(spans: Iterable[Span]) -> str:
    return "".join(
        f"\ue010{span.plain.translate(_HIDE)}\ue011"
        if span.kind == "sup"
        else span.text + _fenced(span.children)
        for span in spans
    )


def _parts(text: str) -> list[str]:
    parts: list[str] = []
    for part in re.split("[,，]", text):
        # In "Okafor,* Li" the mark belongs to the name before the comma.
        if parts and (mark := _MARK.match(part)):
            parts[-1], part = parts[-1] + mark[0], part[mark.end() :]
        if (part := part.strip()) and not _NOT_A_NAME.fullmatch(part):
            parts.append(part)
    # After a degree, or after "Family, Given", "MD" is one too. Elsewhere it is initials.
    if len(parts) > 2 and ("PhD" in text or len(parts) == 3):
        return [part for part in parts if part != "MD"]
    return parts


def _is_initials(word: str) -> bool:
    letters = re.sub(r"[. -]", "", word)
    return (
        letters.isalpha()
        and letters.isupper()
        and (len(letters) <= 3 or ("." in word and len(letters) <= 5))
    )


def _words(part: str) -> list[str]:
    return _MARK.sub("", part).split()


def _is_pubmed(part: str) -> bool:
    """Tell whether a name ends in initials, as PubMed's "Van Tolle CP" does."""
    words = _words(part)
    if len(words) > 2 and _SUFFIX.fullmatch(words[-1]):
        words.pop()
    if len(words) < 2 or (_is_initials(words[0]) and ("." in words[0] or len(words[0]) == 1)):
        return False
    return _is_initials(words[-1]) or (
        len(words[-1]) == 4 and words[-1].isupper() and not re.search("[AEIOU]", words[-1])
    )


def _is_pubmed_list(chunks: list[str]) -> bool:
    """Tell whether more names are surely in PubMed's form, as "Li W" is, than surely are not."""
    if not any(chunk[-1].isupper() for chunk in chunks):
        return False
    names = [_decode(chunk) for chunk in chunks if not _TEAM.search(chunk)]
    like = [name for name in names if "," not in name and _is_pubmed(name)]
    return sum(not _could_be_family(_words(name)[-1]) for name in like) > len(names) - len(like)


def _could_be_family(capitals: str) -> bool:
    return capitals in _SHORT_FAMILIES or bool(re.fullmatch(r"(?=.*[AEIOU])\w{3,}", capitals))


def _are_two_people(first: str, second: str, prose: bool, cited: bool) -> bool:
    if _CJK.fullmatch(first) and _CJK.fullmatch(second):
        return min(len(first), len(second)) > (1 if cited else 2)
    left, right = _words(first), _words(second)
    if len(left) < 2 or len(right) < 2 or _is_initials("".join(right)):
        return False
    if _is_pubmed(first) and _is_pubmed(second):
        return True
    if _is_initials(right[-1]) or left[0].lower() in _PARTICLES:
        return False
    return prose or cited or any(re.fullmatch(r"(?:\w\.-?)+", word) for word in left[:-1])


def _comma_list(parts: list[str], cited: bool) -> tuple[tuple[Author, ...], bool]:
    """Read whole names, "Family, Given" pairs or both. Also tell whether a word is left over."""
    pubmed = sum(_is_pubmed(part) and not _is_initials(part) for part in parts) * 2 > len(parts)
    lone = [
        sum(not (cited and word.lower() in _PARTICLES) for word in _words(part)) == 1
        and not _CJK.fullmatch(part)
        and "\ue001" not in part
        for part in parts
    ]
    paired = not (pubmed or cited) and len(parts) % 2 == 0 and sum(lone) * 2 >= len(parts)
    groups: list[list[str]] = []
    suffixes: dict[int, str] = {}
    for index, part in enumerate(parts):
        waiting = bool(groups) and len(groups[-1]) == 1
        if groups and _SUFFIX.fullmatch(part):
            suffixes[len(groups) - 1] = part
        elif (
            waiting
            and not pubmed
            and (paired or lone[index - 1] or _is_initials("".join(_words(part))))
        ):
            groups[-1].append(part)
        else:
            groups.append([part])
    people = [_person(group, suffixes.get(n, ""), pubmed) for n, group in enumerate(groups)]
    doubtful = not pubmed and lone[-1] and len(groups[-1]) == 1 and not suffixes
    return tuple(filter(None, people)), doubtful


def _extended(parts: list[str]) -> Author | None:
    """Read a name in biblatex's form ``family=Vreeland, given=Maarten, prefix=van``."""
    named = {k.strip().lower(): v.strip(' "') for k, _, v in (p.partition("=") for p in parts)}
    family = f"{named.get('prefix', '')} {named.get('family', '')}".strip()
    return _person([family, named.get("given", "")], named.get("suffix", "")) if family else None


def _person(parts: list[str], suffix: str, pubmed: bool = False) -> Author | None:
    marks = "".join("".join(mark) for part in parts for mark in _MARK.findall(part))
    parts = [re.sub(r" \d{4}$", "", " ".join(_words(part))) for part in parts]  # DBLP's "0002"
    if len(parts) == 2 and parts[0]:
        family, given = parts
    else:
        family, given, own_suffix = _split(parts[-1], pubmed)
        suffix = suffix or own_suffix
    family, given, suffix = (part.translate(_SHOW).strip() for part in (family, given, suffix))
    if not any(map(str.isalnum, family + given)):
        return None
    if given and _CJK.fullmatch(family + given):
        display = family + given
    else:
        display = " ".join(filter(None, (given, family, suffix)))
    return Author(display, family, given, suffix, re.sub("[∗⁎]", "*", marks.translate(_SHOW)))


def _split(name: str, pubmed: bool) -> tuple[str, str, str]:
    """Split a name that has no comma into its family name, given names and suffix."""
    words = name.split()
    if len(words) < 2 or _TEAM.search(name) or _CJK.fullmatch(name):
        return name, "", ""
    suffix = words.pop() if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else ""
    last = words[-1] = re.sub(r"(?<=[a-z]{2})\.$", "", words[-1])  # the stop that ends a list
    if _is_pubmed(" ".join(words)) and (pubmed or not _could_be_family(last)):
        start = len(words) - 1
        while (
            start > 1 and _is_initials(word := words[start - 1]) and (len(word) == 1 or "." in word)
        ):
            start -= 1
        initials = re.sub(r"(\w)\.?", r"\1. ", "".join(words[start:])).replace(" -", "-")
        return " ".join(words[:start]), initials, suffix
    # BibTeX's rule: the family name starts at the first word in lower case, or is the last word.
    start = next((n for n, word in enumerate(words) if word[0].islower()), len(words) - 1)
    start = len(words) - 1 if name.islower() else start
    return " ".join(words[start:]), " ".join(words[:start]), suffix
