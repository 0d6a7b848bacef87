"""Reading ``with``: a list of names as in a .bib file, or as in a sentence."""

import re

from scholarfolio.bibliography.fields.names import Names, read_names
from scholarfolio.model.paper import Author

MAX_LENGTH = 2000

_REMARK = re.compile(r"\s?[(（]((?:[^()（）]|\([^()]*\))*)[)）]")
#: Stands for a remark's number, in a form that the reader keeps with its name.
_PLACE = re.compile(r"<(\d+)>")
_TITLES = re.compile(
    r"^(?:(?:Prof(?:essor)?s?|Drs?(?:\.-Ing|\.h\.c)?|Mrs?|Ms|Mx|Sir|Dame)(?:\. ?| |$))+"
)
#: A role before a name, and a degree after a whole name. Both become remarks.
_ROLE = re.compile(
    r"(?:^|(?<=[,;&] )|(?<= and ))((?:(?! and )[^,;:&{}()]){1,30}:) "
    r"([^,;()]+?)(?=[,;(]| and | & |$)"
)
_DEGREE = re.compile(r"([^\s,;](?<! and) [^\s,;]+), (M\.?D|Ph\.?D|D\.?Phil|MPH|MSc)(\.?)(?![\w.])")
#: Other words for "and", between two whole names: "Ortega y Gasset" is one.
_AND = re.compile(r"(\S \S+) (?:und|et|y|e|/|\+)(?= [^\s,;a-z][^\s,;]* [^\sa-z])(?![^{]*\})")
_BETWEEN = re.compile(r";| and | & ")


def read_others(typed: str) -> Names:
    """Read names. A title, or a remark in brackets, is shown but is no part of a given name."""
    remarks: list[str] = []
    typed = " ".join(typed.split())  # as pasted from Word, the spaces may be of any kind

    def set_aside(found: re.Match[str]) -> str:
        remarks.append(found[1].strip())
        return rf"\textsuperscript{{<{len(remarks) - 1}>}}"

    typed = _DEGREE.sub(r"\1 (\2\3)", _ROLE.sub(r"\2 (\1)", typed.replace("Dr. h.c.", "Dr.h.c.")))
    source = _REMARK.sub(set_aside, re.sub(r"(?<!\\)([%_$])", r"\\\1", typed))
    source = _AND.sub(r"\1 and", source)
    parts = [part.strip() for part in re.split(f",|{_BETWEEN.pattern}", source) if part.strip()]
    if len(parts) % 2 and all(part.isalpha() and not part.isupper() for part in parts):
        source = " and ".join(parts)  # family names alone, as in "Okafor, Wen and Moss"
    # In "García Márquez, Ana María and Wen, Li", each comma is inside a name.
    commas = [part.strip(" ,").count(",") for part in _BETWEEN.split(source)]
    names = read_names(source, cited=len(commas) == 1 or {*commas} != {1})
    plain = [re.sub(r"\\([%_$])", r"\1", remark) for remark in remarks]
    return names._replace(people=tuple(_finished(name, plain) for name in names.people))


def _finished(name: Author, remarks: list[str]) -> Author:
    numbers = (int(number) for number in _PLACE.findall(name.symbols))
    display = name.display + _PLACE.sub("", name.symbols)
    for remark in (remarks[number] for number in numbers if number < len(remarks)):
        display = f"{remark} {display}" if remark.endswith(":") else f"{display} ({remark})"
    return name._replace(display=display, given=_TITLES.sub("", name.given), symbols="")
