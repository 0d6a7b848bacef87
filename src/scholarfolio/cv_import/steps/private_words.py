"""The words that state a private fact, in English, German, French, Spanish and Italian."""

import re
from typing import NamedTuple

#: A number with a country's code, an American one, or one that starts with a national 0.
PHONE = re.compile(
    r"(?<![\w/.=:–-])(?:(?:\(?\+ ?"
    r"|\(00)\d{1,3}\)?[ ./–-]{0,3}(?:\(\d{1,4}\)[ .-]?)?\d(?:[ ./–-]{0,3}\d){5,11}"
    r"|(?:1[ .-])?(?:\(\d{3}\)[ .-]?|\d{3}[ .–-])\d{3}[ .–-]\d{4}"
    r"|\(?0[1-9]\d{0,3}\)?[ /-]{1,3}\d{3,4}[ -]?\d{3,5}|0[1-9](?:[ .]\d\d){4}|0[1-9]\d{8,10})"
    r"(?: ?(?:x|ext\.? ?)\d[\d-]*)?(?![\w/-]|\.\d)"
)
EMAIL = re.compile(
    r"(?<![\w.+'/-])(?:[\w.+'-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}"
    r"|[\w.+-]+ ?[\[({]at[\])}] ?[\w-]+(?:(?:\.| ?[\[({]dot[\])}] ?| dot )[\w-]+)+)",
    re.IGNORECASE,
)
_STREET = (
    r"(?-i:(?<![\w.-])\d{1,5}[a-zA-Z]?,? (?:[A-Z\d][\w.'’-]* ){1,3}(?:Street|St|Road|Rd|Avenue"
    r"|Ave|Drive"
    r"|Lane|Ln|Court|Ct|Place|Terrace|Crescent|Close|Gardens|Boulevard|Blvd"
    r"|Way)\b(?! [A-Z][a-z]+ [A-Z]))"
    r"|\b\d{1,4},? (?:bis )?(?:rue|allée|chemin|impasse|avenue de|boulevard)\b"
    r"|\w(?:stra(?:ß|ss)e|str\.|weg|gasse|straat|laan|gatan|vej) \d"
    r"|(?-i:\b(?:Calle|Avenida|Via|Viale|Rua) (?:[\w'’.-]+,? ){1,4}\d)|\b(?:apt|apartment"
    r"|flat)\.? #?\d"
)
_LEAVES = (
    r"parental|maternity|paternity|medical|sick|family|adoption|compassionate|child-?care|carer'?s?"
)


class _Fact(NamedTuple):
    labels: str  #: words that stand before the fact and a colon, or alone in a column
    statement: str = ""  #: words that state the fact, unless they are in the title of a work
    form: str = ""  #: what is private wherever it stands


#: By what the import calls each.
_FACTS = {
    "phone number": _Fact(
        r"(?:(?:cell|mobile|home|work|office|tele) ?)?phone(?: number| no)?|t[eé]l|mobile?|cell|fax"
        r"|telefono?|téléphone|teléfono|handy|portable|móvil|celular|whatsapp|wechat|skype",
        form=PHONE.pattern + r"|\b(?:phone|t[eé]l|mobile|cell|fax)\b\W{1,3}\d[\d ().-]{6}",
    ),
    "address": _Fact(
        r"(?:(?:home|private|personal|permanent|current|mailing|postal) )?address"
        r"|home(?: ?town)?|residence"
        r"|(?:privat)?(?:anschrift|adresse)|wohnort|adresse personnelle|domicil[ei]o?|dirección"
        r"|indirizzo|residenza",
        _STREET + r"|\bhome address\b|\bI live (?:at|on)\b",
    ),
    "date of birth": _Fact(
        r"(?:(?:date|place|year|country) (?:(?:and|&) (?:date|place) )?of )?birth|birth ?(?:date"
        r"|place|day)"
        r"|d\.?o\.?b|born|age|geburts(?:datum|ort|tag)|geboren|(?:date|lieu) de naissance|âge"
        r"|(?:fecha|lugar) de nacimiento|(?:data|luogo) di nascita|data de nascimento",
        r"\b(?:date of birth|born(?: on| in)? (?:\d|(?-i:[A-Z]))|b\. 19\d\d|\d\d years old"
        r"|née? (?:le|en) \d"
        r"|geb(?:\.|oren) (?:am|in|\d)|nacid[oa] (?:el|en)|nat[oa] (?:il|a) )",
    ),
    "nationality or visa": _Fact(
        r"nationalit(?:y|ies|é|ät)|citizenships?|country of citizenship|residency status"
        r"|passport(?: no)?"
        r"|(?:visa|immigration)(?: status| type)?|work (?:authori[sz]ation|permit)|nacionalidade?"
        r"|staats(?:angehörigkeit|bürgerschaft)|nazionalità|cittadinanza",
        r"(?<!global )(?<!good )\bcitizen(?: of\b|(?=[ \t]*(?:$|[\n,;.)]|and\b|with\b)))"
        r"|\bgreen card\b"
        r"|(?-i:\b(?:U\.?S\.?|UK|EU|[Dd]ual|[A-Z][a-z]+(?:an|ish|ese|ch|ss|i))) (?:citizenship"
        r"|nationality)"
        r"|\bpermanent residen(?:t|cy|ce)\b|\bvisa (?:holder|status|sponsorship|issues?"
        r"|problems?|delays?)"
        r"|(?-i:\b(?:[FJO]-?1|H-?1B|Tier \d)\b) (?:visa|status|OPT)|\bwork permit\b"
        r"|\bsettled status",
    ),
    "family": _Fact(
        r"(?:marital|civil|family) status|family|children|dependa?e?nts|spouse|familienstand|kinder"
        r"|situation (?:familiale|de famille)|état civil|enfants|estado civil|hijos|stato civile",
        r"\b(?:married|divorced|widowed|verheiratet|ledig|mariée?|pacsée?|célibataire|casad[oa])\b"
        r"(?! (?:wom[ae]n|m[ae]n|couples|people))|\b(?:mother|father|parent|mum|mom|dad) (?:of|to) "
        r"(?:\d|one|two|three|four|twin|an? )|\bmy (?:wife|husband|partner|spouse|sons?"
        r"|daughters?|children|kids)\b"
        r"|\b(?:[1-5]|one|two|three|four|ein|zwei|drei|un|deux|trois) (?:young )?"
        r"(?:child|children|kids|sons?|daughters?|kind(?:er)?|enfants?)\b(?![-'’])"
        r"|\bbirth of (?:my|our|a|first|second)\b",
    ),
    "leave": _Fact(
        rf"(?:(?:{_LEAVES}) )?leaves?|career (?:breaks?|interruptions?)|elternzeit",
        rf"\b(?:{_LEAVES})[ -](?:leaves?|breaks?)\b|\bleave of absence|\bcareer (?:break"
        rf"|interruption|gap)"
        r"|\b(?:caring|childcare|caregiving) (?:responsibilities|duties)|\belternzeit"
        r"|\bmutterschutz"
        r"|\bcongés? (?:de )?(?:maternité|paternité|parental|maladie)|\b(?:baja|permiso) (?:por"
        r"|de) [mp]aternidad"
        r"|\bcongedo |\b(?:due to|because of) (?:illness|pregnancy|ill health|childbirth"
        r"|bereavement)",
    ),
    "personal detail": _Fact(
        r"sex|gender|religion|ethnicity|disability|health|geschlecht|konfession|sexe|ssn|dni|cpf"
        r"|social security(?: number| no)?|national id|id (?:number|no)|codice fiscale"
        r"|driving licen[cs]e"
        r"|salary|emergency contact",
    ),
    "referees": _Fact(
        r"references?|referees|referenzen|références?|referencias?",
        r"^\W*Reference (?-i:[A-Z][a-z.]+ [A-Z])",
    ),
    "email address": _Fact("e-?mail", form=EMAIL.pattern),
}


def _any_of(part: str, pattern: str) -> re.Pattern[str]:
    choices = (f"({getattr(fact, part) or '(?!)'})" for fact in _FACTS.values())
    return re.compile(pattern.format("|".join(choices)), re.IGNORECASE | re.MULTILINE)


_LABEL = _any_of("labels", r"(?:^|(?<=[\t(|•·])|(?<=[,;.] ))[ *]*(?:{})\.? ?(?:[:：\t]|$)")
_STATEMENT, _FORM = _any_of("statement", "{}"), _any_of("form", "{}")
#: In a work's title, only these words make a statement one about the owner.
_ABOUT_THE_OWNER = re.compile(
    r"(?i)\b(?:due to|because of|during|while on|incl\w*\.?|by|after) (?:\w+ ){0,3}$"
)


def private_fact_in(text: str, *, is_title: bool = False) -> str:
    """Name the kind of private fact that a text states, or return "".

    A text that may be a title states fewer, since people give talks on parental leave.
    """
    label, statement = _LABEL.search(text), _STATEMENT.search(text)
    if label and not _is_label(label, is_title):
        label = None
    if statement and is_title and not _ABOUT_THE_OWNER.search(text[: statement.start()][-60:]):
        statement = statement if len(text.split()) < 4 else None
    found = label or statement or _FORM.search(text)
    return list(_FACTS)[(found.lastindex or 1) - 1] if found else ""


def is_bare_label(text: str) -> bool:
    """Tell whether a text only announces a private fact, which then follows."""
    found = _LABEL.match(text)
    return bool(found and not text[found.end() :].strip(" :\t"))


def still_announced(fact: str, line: str) -> str:
    """Return a private line's fact if the next line belongs to that fact too, or else ""."""
    lists_referees = fact == "referees" and not re.match(r"(?i)\W*r[eé]f[eé]rence\b", line)
    return fact if lists_referees or is_bare_label(line) else ""


def _is_label(found: re.Match[str], is_title: bool) -> bool:
    """Tell "Family: two children" from a course on "Gender" or "Work, Family: A History"."""
    has_colon = found[0][-1] in ":："
    is_common = re.fullmatch(
        r"(?i)\W*(?:gender|sex|health|religion|family|age|home|cell|mobile|children|birth"
        r"|citizenship|disability|ethnicity|leaves?|visa|kinder)\W*",
        found[0],
    )
    return not is_common or (not is_title and (has_colon or not found.start()))
