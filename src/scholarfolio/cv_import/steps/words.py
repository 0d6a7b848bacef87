"""Words that tell what a part of an item is: an institution, a place, a job or a degree."""

import re
from functools import cache

from scholarfolio.i18n.labels import locale_of

ORGANIZATION = re.compile(
    r"\b(?:univers|college|collège|institu|istitut|school|école|ecole|escuela|escola|scuola"
    r"|hochschule|academy|akademie|académie|facult[yéa]|fakultät|department|départe?ment"
    r"|departamento|dipartimento|laborator|labs?\b|cent(?:er|re|ro)\b|zentrum|hospital|hôpital"
    r"|klinik|foundation|fondation|fundaci|stiftung|society|société|sociedad|gesellschaft"
    r"|association|organi[sz]ation\b|council|ministry|ministère|agency|museum|observator|polytechni|politecnico"
    r"|library|bank\b|corporation|company|trust\b|commission|consortium|dept\b|univ\b)"
    r"|\b(?-i:Inc|Ltd|LLC|GmbH|MIT|ETH|EPFL|CNRS|INRIA|Inria|NASA|NSF|NIH|ERC|DFG|CERN|UC[A-Z]{0,2}"
    r"|NYU|TU|KU|Caltech|Harvard|Stanford|Princeton|Yale|Google|Microsoft|IBM|Max Planck)\b",
    re.IGNORECASE,
)
EVENT = re.compile(
    r"\b(?:conferen|congr[eè]s|meeting|workshop|symposi|seminar|séminaire|colloqui|colloque|forum"
    r"|summit|tagung|konferenz|journées|jornadas|assembly|convention|festival)",
    re.IGNORECASE,
)
JOB = re.compile(
    r"\b(?:profess?[oe]u?r|lecturer|post-?do[ck]|fellow\b|researcher|scientist|engineer\b|president|trainee|intern(?:ship)?\b"
    r"|assistant|assistent|associate\b|director|directeur|directrice|head\b|chair\b|dean\b|reader\b"
    r"|instructor|scholar\b|consultant|analyst|manager|developer|economist|physician|resident\b"
    r"|tutor|teacher|leader|officer|founder|coordinator|specialist|technician|curator|candidate"
    r"|student\b|mitarbeiter|hilfskraft|doktorand|chercheu|ingénieur|maître|doctorant|stagiaire"
    r"|chargée? de|investigador|pesquisador|ricercat|statistician|visitor|affiliate\b)",
    re.IGNORECASE,
)
DEGREE = re.compile(
    r"\b(?:ph\.? ?d|d\.? ?phil|doctor(?:ate|at|ado)?\b|doutorado|dottorato|promotion|habilitation"
    r"|master|bachelor|magister|studium|dipl\b|diplom|licen[cs]|laurea|maestr[ií]a|mestrado|abitur|baccalaur)"
    r"|\b(?-i:[BM]\.? ?(?:S[Cc]?|A|Eng|Phil|Res|Tech|Ed|Math|B\.?A|P\.?H|F\.?A)|[MJ]\.?D|A\.?[BM]"
    r"|S\.?[BM]|Sc\.?[BMD]|Ed\.?[DM]|LL\.?[BMD]|MBBS|Dr\.? ?(?:rer|phil|med|sc|-Ing))\b",
    re.IGNORECASE,
)
#: By kind and field, the whole phrases that are values of that field.
FACTS = {
    "membership": {
        "role": r"(?:(?:student|full|life|senior|associate|founding) )?(?:member|fellow)"
    },
    "grant": {
        "role": r"(?:(?:co|lead|sole|joint|site|multiple)[- ]?)?"
        r"(?:P\.?I\.?|(?<=-)I|(?:principal )?investigator|applicant)|collaborator|senior personnel",
    },
    "course": {
        "role": r"(?:(?:head|lead|co|guest|graduate|undergraduate|main|primary|course"
        r"|lab)[- ]?){0,3}"
        r"(?:teaching (?:assistant|fellow|associate)|instructor(?: of record)?|lecturer|tutor|TA"
        r"|student instructor|grader|demonstrator|coordinator|convenor)",
        "number": r"(?-i:[A-Z]{2,5}) ?\d{3,5}[A-Z]?",
    },
    "talk": {
        "type": r"(?:(?:invited|contributed|oral|poster|keynote|plenary|lightning) ?){1,3}"
        r"(?:talk|presentation|lecture|speaker)?|talk",
    },
    "mentoring": {
        "degree": r"(?:ph\.?d|m\.?sc?|b\.?sc?|m\.?a|master'?s)\.?|postdoc(?:toral fellow)?",
    },
}
#: By kind, the words that settle which an item is where its heading allows several or none.
CUES = {
    "mentoring": r"\b(?:mentees?|mentored|mentor\b|supervis|advisees?|co-advis)",
    "grant": r"\b(?:foundation|council|fund)\b(?!.*(?:fellow|award|prize|scholarship))"
    r"|\b(?:grant|funding|investigator|subvention|financement|drittmittel|projektleit"
    r"|ministry"
    r"|ministerio"
    r"|(?-i:PI|NSF|NIH|ERC|DFG|ANR|BMBF|BMW[IiK]|SNSF|[A-Z]{2,3}SRC|NERC|H2020)\b(?!.{0,40}(?:fellow|panel|review)))"
    r"|[$€£] ?\d{2,3}[,.]\d{3}(?!.*fellow)",
    "award": r"\b(?:award|prize|medal|scholarship|fellowship|honou?r|winner|best |dean.s list"
    r"|laureate|elected"
    r"|preis|prix|premio"
    r"|stipendium|bourse|beca\b)",
    "service": r"\b(?:committee|reviewer|referee|editor|organi[sz]er|board\b|panel(?:ist)?\b)",
    "course": r"\b(?:teaching|instructor|course\b|taught)",
    "talk": r"\b(?:talk|keynote|plenary|lectures?|poster|presentation|presented)\b",
    "position": r"\b(?:professor|lecturer|post-?doc|research (?:fellow|scientist|assistant)"
    r"|intern\b)",
    "education": DEGREE.pattern,
    "membership": r"\bmember\b",
}

_STATES = (
    "AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ "
    "NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY BC ON QC AB NSW VIC QLD UK US USA"
)
_REGIONS = (
    "Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida, "
    "Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky, Louisiana, Maine, Maryland, "
    "Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada, "
    "New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, "
    "Oklahoma, Oregon, Pennsylvania, Rhode Island, South Carolina, South Dakota, Tennessee, Texas, "
    "Utah, Vermont, Virginia, Washington, West Virginia, Wisconsin, Wyoming, Ontario, Quebec, "
    "England, Scotland, Wales, The Netherlands, Korea, Hong Kong, Czech Republic, Turkey, "
    "virtual, Virtual, online, Online, remote, Remote"
)


def names_institution(text: str) -> bool:
    return bool(ORGANIZATION.search(text) or EVENT.search(text))


def is_name(text: str) -> bool:
    """Tell a name, whose longer words mostly have capitals, from a sentence or a remark."""
    if re.match(
        r"(?i:\(|(?:co-?)?(?:supervis|advis|mentor)|winner|recipient|awarded)|[a-z]+ |.*://", text
    ):
        return False
    longer = re.findall(r"[^\W\d]{4,}", re.sub(r"\([^()]*\)", "", text))
    allowed = 0.7 if names_institution(text[:40]) else 0.4
    return sum(word.islower() for word in longer) <= allowed * len(longer)


def is_region(words: str, language: str) -> bool:
    """Tell whether some words are a country or a state, with which a place's name ends."""
    return words.replace(".", "") in _regions(language)


def may_be_town(words: str) -> bool:
    is_named = any(pattern.search(words) for pattern in (ORGANIZATION, EVENT, JOB, DEGREE))
    is_short = re.fullmatch(r"[^\W\d][^\W\d]*(?:[ .'’-]+[^\W\d]+){0,2}", words)
    return bool(is_short) and words[0].isupper() and not (is_named or re.search("[A-Z]{2}", words))


@cache
def _regions(language: str) -> frozenset[str]:
    countries = (name for code in {"en", language} for name in locale_of(code).territories.values())
    return frozenset((*_STATES.split(), *_REGIONS.split(", "), *countries))
