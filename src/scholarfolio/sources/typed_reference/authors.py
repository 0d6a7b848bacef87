"""A typed list of names, with its marks, its gaps and the words round it."""

import re
from itertools import filterfalse
from typing import NamedTuple

from scholarfolio.bibliography.fields.name_writing import join_names, marked_name
from scholarfolio.bibliography.fields.names import is_team, read_names
from scholarfolio.bibliography.latex.writing import from_plain
from scholarfolio.model.paper import Author
from scholarfolio.model.styled_text import StyledText
from scholarfolio.sources.typed_reference.remainder import trimmed
from scholarfolio.sources.typed_reference.vocabulary import EDITORS, INSTITUTION, WITH

_WITH = re.compile(rf"(?i)\W{{0,3}}(?:{WITH}):?\s")
_LEAD = re.compile(r"(?:[Ii]n|[Ee][nm]|[Dd]ans|[Bb]y|[Aa]uthors?)(?: ?: ?|\s)")
_EDITORS = re.compile(
    rf"(?i:[(\[](?:{EDITORS})\.?[)\]]|(?:^|(?<=[,.] ))(?:{EDITORS})(?:\.|,|$))"
    r"|(?i:(?:co-?)?edited by|herausgegeben von|sous la direction de|a cura di)"
    r"|\b(?:[eé]ds?|Eds|[Ee]ditors?)\b\.?"
)
_OTHERS = r"(?:others?|more|further|additional|co-?)[ -]?(?:co-?)?(?:authors?)?"
#: Where names are left out. A count is group "count", since no field can hold it.
_GAP = re.compile(
    rf"(?i)(?P<count>(?:(?:…|\.\.\.) ?)?[(\[]?\+? ?\b\d+ {_OTHERS})|\[?(?:…|\.\.\.|\. \. \.)\]?"
    r"|\bet\.? ?al(?:ii)?\b\.?|\band others\b|\bu\. ?a\."
)
_ASIDE = re.compile(r"[(\[][^()\[\]]{0,200}[)\]]")
_AFFILIATION = re.compile(rf"(?i)\b(?:{INSTITUTION}|bank)\b|(?-i:^[A-Z]{{3,6}}$)")
_HONORIFIC = re.compile(r"\b(?:Prof(?:essor)?|Dr)\b\.? (?=[A-ZÀ-Þ])")
_BETWEEN_NAMES = re.compile(r"[,;] ?(?:and |& )?| and | & ")
_SUPERSCRIPT = "\ue020{}\ue021"


class NameList(NamedTuple):
    people: tuple[Author, ...] = ()
    has_more: bool = False
    follows_with: bool = False  #: the owner is left out, as in "with Li Wen"
    are_editors: bool = False
    after_gap: str = ""  #: the typed words from a gap on, since BibTeX has only a gap at the end
    asides: tuple[str, ...] = ()  #: other words among the names, such as "equal contribution"
    affiliations: tuple[str, ...] = ()

    @property
    def field(self) -> str:
        return join_names([*map(marked_name, self.people), "others" if self.has_more else ""])


def read_name_list(text: StyledText) -> NameList:
    typed = "".join(
        _SUPERSCRIPT.format(run.replace(" ", "").strip(","))
        if style.superscript and run.strip(" ,")
        else _formula_as_mark(run) if style.math
        else run
        for run, style in text.runs()
    )  # fmt: skip
    typed = " ".join(typed.split())
    if follows_with := _WITH.match(typed):
        typed = typed[follows_with.end() :]
    typed = _plain(typed)
    typed = typed[lead.end() :] if (lead := _LEAD.match(typed)) else typed
    typed, editors = _EDITORS.subn(",", typed)
    after_gap = ""
    if gap := _GAP.search(typed):
        if gap["count"] or re.search(r"\w", typed[gap.end() :]):
            after_gap = re.sub("[\ue020\ue021]", "", typed[gap.start() :]).strip(" ,;:")
        typed = typed[: gap.start()]
    typed = re.sub(r"[(\[]([*†‡§¶#+]+)[)\]]", r"\1", typed)
    asides = [_plain(aside) for aside in _ASIDE.findall(typed)]
    typed = _HONORIFIC.sub("", _ASIDE.sub("", typed))
    people = people_in(typed)
    kept = " ".join(f"{each.display} {each.symbols}" for each in people).casefold()
    unread = re.findall(r"[^\W_]{2,}|\d", typed)
    asides += [word for word in unread if not _is_kept(word, kept)]
    asides = [re.sub("[\ue020\ue021]", "", aside) for aside in asides if aside]
    return NameList(
        people,
        bool(gap and people),
        bool(follows_with),
        bool(editors),
        after_gap,
        tuple(filterfalse(_AFFILIATION.search, asides)),
        tuple(filter(_AFFILIATION.search, asides)),
    )


def people_in(typed: str) -> tuple[Author, ...]:
    """Read names in any order and with any separators, as a citation has them."""
    typed = re.sub(r"\s(?:und|et|·|•|/|\|)\s|(?<=\w\w)/(?=\w\w)", " and ", typed)
    # In "Ortega y Gasset", as against "Ana Ruiz y Eva Sanz", one word follows.
    typed = re.sub(r" [ye] (?=[^\s,;]+,? [^\s,;])", " and ", typed)
    typed = re.sub(r"(?:^|(?<=[ ,;]))([*†‡§#+]+) ?([^\W\d][\w'’-]+)(?=,| [A-Z])", r"\2\1", typed)
    typed = re.sub(r"(?<=[^\W\d_]{2})\.(?= ?(?:[A-Z]\. ?){1,3},)", ",", typed)  # "Okafor. A.,"
    typed = re.sub(r"(?<=[a-z]{3})\.(?= [A-Z]\.)", ",", typed)  # "A. Okafor. L. Wen"
    typed = re.sub(r"(?:[ ,;]|\band\b|&){1,12}$", "", typed.strip(" ,:;\"“‘'("))
    typed = re.sub(r"(?<=\w\w)\.$|(?<=[.*†\ue021])\.$", "", typed)
    typed = _unambiguous(re.sub(r"(?<=[^\W\d][.])\+", _SUPERSCRIPT.format("+"), typed))
    latex = from_plain(typed.replace("\ue020", "⟦").replace("\ue021", "⟧"))
    latex = re.sub("⟦([^⟦⟧]*)⟧", r"\\textsuperscript{\1}", latex)
    # Asterisks on two names in a row are marks, and no Markdown.
    latex = re.sub(r"\*+", r"\\textsuperscript{\g<0>}", latex)
    people = read_names(latex, cited=";" not in typed).people
    is_shouted = any(len(p.family) > 3 and p.family.isupper() and p.given for p in people)
    return tuple(map(_in_lower_case, people)) if is_shouted else people


def with_initials_spelt(people: tuple[Author, ...], owner: Author) -> tuple[Author, ...]:
    """Put the owner in the place of an "AO" among the names."""
    letters = [word[0] for word in re.split("[ -]", owner.display) if word[:1].isupper()]
    initials = {"".join(letters), "".join(letters[:1] + letters[-1:])}
    return tuple(
        owner._replace(symbols=p.symbols) if re.sub(r"\W", "", p.display) in initials else p
        for p in people
    )


def _unambiguous(typed: str) -> str:
    """Rewrite two lists that commas leave unclear: family names alone, and those in capitals."""
    names = [name.split() for name in _BETWEEN_NAMES.split(typed) if name.strip()]
    has_initials = any(re.match(r"[^\W\d]\b|.*\.", word) for name in names for word in name)
    # Names that are typed "Family, Given" come in pairs.
    is_unpaired = len(names) % 2 or re.search(r" (?:and|&) [^\s,]+$", typed)
    if len(names) > 2 and is_unpaired and not has_initials and all(len(n) == 1 for n in names):
        return " and ".join(name[0] for name in names)
    if turned := [_family_first(name) for name in names]:
        has_long = any(word.isupper() for word in re.findall(r"[^\W\d]{4,}", typed))
        return " and ".join(turned) if has_long and all(turned) else typed
    return typed


def _family_first(words: list[str]) -> str:
    """Write "OKAFOR Ada", "Ada OKAFOR" or "OKAFOR AB" with a comma, or return ""."""
    family = [word for word in words if word.isupper() and re.match(r"\w['’]?\w", word)]
    given = [word for word in words if word not in family]
    if not given and len(words) > 1 and len(words[-1]) < 3:
        family, given = words[:-1], [f"{letter}." for letter in words[-1]]
    is_person = family and given and not is_team(" ".join(words))
    return f"{' '.join(family)}, {' '.join(given)}" if is_person else ""


def _in_lower_case(person: Author) -> Author:
    if not (person.given and person.family.isupper()):
        return person
    family = person.family.title()
    given = re.sub(r"[^\W\d]{3,}", lambda word: word[0].title(), person.given)
    display = person.display.replace(person.family, family).replace(person.given, given)
    return person._replace(display=display, family=family, given=given)


def is_name(name: str) -> bool:
    words = name.replace(",", " ").split()
    if re.search(r"[\d:()/]|\b(with|by|eds?|the|of)\b", name, re.I):
        return False
    return 2 <= len(words) <= 5 or bool(re.search("[\u3040-\u9fff\uac00-\ud7af]", name))


def _plain(typed: str) -> str:
    kept = trimmed(StyledText.of(typed)).plain
    dots = re.search(r"\.\.\.\W*$|(?<=\b\w)\.\W*$", typed[-12:])
    return (
        kept + ("…" if dots[0].startswith("...") else ".") if dots and kept[-1:].isalnum() else kept
    )


def _is_kept(word: str, kept: str) -> bool:
    is_initials = word.isupper() and all(f"{letter}." in kept for letter in word.casefold())
    return is_initials or word.casefold() in kept or word.lower() in ("and", "und", "et")


def _formula_as_mark(latex: str) -> str:
    signs = {"ast": "*", "star": "*", "dagger": "†", "dag": "†", "ddagger": "‡", "S": "§"}
    mark = re.sub(r"\\([A-Za-z]+)", lambda command: signs.get(command[1], command[1]), latex)
    return _SUPERSCRIPT.format(re.sub(r"[\\^{}\s]", "", mark))
