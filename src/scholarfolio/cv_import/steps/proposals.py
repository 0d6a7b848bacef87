"""Telling which of a CV's grants are only proposals, which are private."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scholarfolio.content.clock import today
from scholarfolio.cv_import.blocks import Block
from scholarfolio.cv_import.steps.items import Item
from scholarfolio.cv_import.steps.phrases import QUOTED
from scholarfolio.cv_import.steps.private_words import any_pattern
from scholarfolio.model.dates import When

#: By status, the words that state it. The empty status is that of a funded grant.
_WORDS = {
    "unfunded": r"""
        (?:not|non|un)[ -]?(?:funded|awarded|granted|successful|selected|discussed|scored|supported)
            +(?! (?:\w+ )?projects)
        declined|rejected|denied|withdrawn|turned down|triaged|(?<=\t)no$
        abgelehnte?|nicht (?:bewilligt|gefördert)e?|non (?:retenu|financé)e?s?|refusée?s?
        denegad[oa]s?|n(?:o|on|ão) (?:finan[cz]ia[dt]|concedid|aprovad)[oaie]s?
    """,
    "pending": r"""
        pending|(?:re)?submi(?:tted|ssions?)|awaiting|awaited|planned|applied for|requested
        (?:under|in) (?:review|revision|consideration|evaluation|prep(?:aration)?|assessment
            +|submission)
        (?:decision|outcome|results?) (?:expected|due)
        shortlisted|communicated|lodged|stage of review
        (?:(?<=[\t(])|(?<=: ))(?:applied|proposed)(?=[\t)]|$)
        beantragte?|eingereichte?|in (?:begutachtung|vorbereitung)
        soumise?s?|déposée?s?|en (?:cours d.)?évaluation|en attente
        solicitad[oa]s?|en (?:evaluación|revisión)|pendientes?
        submetid[oa]s?|em (?:análise|avaliação)|sottomess[oaie]|in (?:corso di )?valutazione
    """,
    "": r"""
        current|active|awarded|funded|completed|ongoing|past|previous|prior|granted|successful
        bewilligte?|laufende?|abgeschlossene?
    """,
}
_STATUS = re.compile("|".join(rf"\b({any_pattern(each)})\b" for each in _WORDS.values()), re.I)
#: The other words of a line that only heads some grants.
_OF_A_LABEL = any_pattern(r"""
    grants?|proposals?|applications?|projects?|support|funding|fellowships?|awards?|research
    outcome|decision|external|internal|extramural|federal|other|recent(?:ly)?|currently
    and|or|but|for|to|be|as|co|pi|proyectos|projets|projetos|progetti|projekte|anträge|drittmittel
""")
#: Here a word of status is a part of a title, as in "Errors in submitted manuscripts".
_IN_A_TITLE = any_pattern(rf"""
    (?i:submitted|planned|rejected|denied|requested|withdrawn) (?!{_OF_A_LABEL}\b|with|from
        +|under|after|through|during|jointly|last|this|amount|budget|total|fund|start|\w+ly\b
        +|\w*submi|twice|again|early|late|spring|summer|fall|autumn|winter)[a-z]{{4}}
    (?i:(?:are|get) (?:rejected|denied)|planned (?:parenthood|behaviou?r)|patents? pending)
""")
_PROPOSAL = re.compile(r"(?i)\b(?:proposal|application)s?\b")
_UNDECIDED = re.compile(
    r"(?i)\b(?:pending|submitted|under (?:review|consideration)|awaiting|beantragt|eingereicht"
    r"|soumise?|solicitad[oa]|submetid[oa]|sottomess[oa])\b"
)
_MONEY = re.compile(
    r"\b(?:(?i:grant|fellowship|scholarship)|ERC|NSF|NIH|DFG|ANR|CNPq|FAPESP|R01|R21)\b"
    r"|[$€£] ?\d"
)


class Proposals:
    """The statuses of one section's grants, which are given to it in order."""

    def __init__(self, titles: Sequence[str]) -> None:
        self._titles = titles
        #: What the nearest heading or label above says.
        self._above = next(filter(None, map(_statuses, reversed(titles))), [])

    def may_hold(self, text: str, kind: str) -> bool:
        """Tell whether an item that does not stand among grants may be a proposal all the same."""
        is_under_label = any(any(_label(title)) for title in self._titles)
        if kind not in ("", "award", "entry"):
            return bool(is_under_label and _MONEY.search(text))
        is_named = any(map(_PROPOSAL.search, (text, *self._titles)))
        return is_under_label or is_named or bool(_UNDECIDED.search(text) and _MONEY.search(text))

    def status(self, text: str, when: When | None) -> tuple[str, str]:
        """Return "pending", "unfunded" or "" for a grant's words, and any doubt."""
        first, *others = text.split("\n")
        self._above = _label(first) or _label(first.partition(":")[0]) or self._above
        below = _label(others[-1]) if others and others[-1].endswith(":") else []
        found = self._status(text.rpartition("\n")[0] if below else text, when)
        self._above = below or self._above  # the next grants' label, which joined this item
        return found

    def _status(self, text: str, when: When | None) -> tuple[str, str]:
        own = _statuses(re.sub(_IN_A_TITLE, "", QUOTED.sub("", text)))
        if proposed := next(filter(None, own), ""):
            is_doubtful = "" in own or self._above == [""]
            return proposed, "Its words call it a proposal, so it is kept private." * is_doubtful
        if not any(self._above) or "" not in self._above:
            return next(iter(self._above), ""), ""
        has_begun = when and when.start and when.start.year < today().year
        if has_begun or re.search(r"(?i)status[a-z ]{0,12}\W+(?:current|active|award|fund)", text):
            return "", ""
        return "pending", "Its heading has funded and pending grants, so it is kept private."


def is_turned_down_by_owner(award: str) -> bool:
    """Tell whether an award was won and not taken up, as in "Rhodes Scholarship (declined)"."""
    rest, count = re.subn(r"(?i)\bdeclined\)", "", award)
    return bool(count and not any(_statuses(rest)) and not _PROPOSAL.search(rest))


def tells_of_proposal(sentence: str) -> bool:
    """Tell whether a sentence about other things, such as a job, tells of an undecided proposal."""
    is_undecided = _UNDECIDED.search(sentence) and "" not in _statuses(sentence)
    return bool(is_undecided and _PROPOSAL.search(sentence) and _MONEY.search(sentence))


def forms_with_status(blocks: Sequence[Block]) -> list[Item]:
    """Group the lines of forms such as NIH's "Other Support", where one line gives the status."""
    labels = [re.match(r"\W{0,3}([A-Za-z ]{1,30}):|", block.text.plain) for block in blocks]
    names = [found[1].lower() if found and found[1] else "" for found in labels]
    opening = next((name for name in names if "title" in name or "status" in name), "")
    starts = [number for number, name in enumerate(names) if name == opening]
    is_form = "title" in opening and any(name.startswith("status") for name in names)
    if not is_form or (starts[0] and names[starts[0] - 1]):  # a form opens with its title
        return []
    ends = {n for n, block in enumerate(blocks) if _label(block.text.plain)}
    bounds = sorted({*range(starts[0]), *starts, *ends, len(blocks)})
    return [Item(list(blocks[start:end])) for start, end in pairwise(bounds)]


def _label(line: str) -> list[str]:
    """Return the statuses of a line that only heads some grants, such as "Pending support"."""
    others = rf"(?i)\b{_OF_A_LABEL}\b|\([^()]*\)|^\w[.)] |(?-i:\b[A-Z]{{3}}\b)"
    rest = re.sub(others, "", _STATUS.sub("", line[:200]))
    is_lead_in = line.endswith(":") and len(line) < 60 and not re.search(r"\d", line)
    return (
        []
        if re.search(r"\w", rest) and not is_lead_in
        else _statuses(re.sub(r"\(.*", "", line[:200]))
    )


def _statuses(text: str) -> list[str]:
    found = (list(_WORDS)[(each.lastindex or 1) - 1] for each in _STATUS.finditer(text))
    return list(dict.fromkeys(found))
