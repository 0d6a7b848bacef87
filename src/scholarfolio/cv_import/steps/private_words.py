"""The words that state a private fact, in English and five other European languages.

The labels of a form are known in some more. Each repeat in a pattern is bounded or starts only at
a word's start, so that a search takes linear time.
"""

import re
from functools import lru_cache
from typing import NamedTuple


def any_pattern(lines: str) -> str:
    """Join patterns that are typed one on each line. A line that starts with "+" goes on."""
    choices = re.sub(r"\n *\+", "", lines).strip().splitlines()
    return f"(?:{'|'.join(map(str.strip, choices))})"


_NUMBERS = any_pattern(r"""
    (?:\(?\+ ?|\(00)\d{1,3}\)?[ ./–-]{0,3}(?:\(\d{1,4}\)[ .-]?)?\d(?:[ ./–-]{0,3}\d){5,11}
    (?:1[ .-])?(?:\(\d{3}\)[ .-]?|\d{3}[ .–-])\d{3}[ .–-]\d{4}
    \(?0[1-9]\d{0,3}\)?[ /-]{1,3}\d{3,4}[ -]?\d{3,5}|0[1-9](?:[ .]\d\d){4}|0[1-9]\d{8,10}
    \(\d\d\) ?\d{4,5}-\d{4}|(?<!\d )\d{3} \d\d (?:\d{3}|\d\d \d\d)(?! \d)
""")
#: A number with a country's code, an American one, one with a national 0, or another usual shape.
PHONE = re.compile(rf"(?<![\w/.=:–-]){_NUMBERS}(?: ?(?:x|ext\.? ?)\d[\d-]*)?(?![\w/-]|\.\d)")
_MAILBOXES = any_pattern(r"""
    [\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+){0,8}\.[a-z]{2,}
    [\w.+-]{1,64} ?[\[({]at[\])}] ?[\w-]+(?:(?:\.| ?[\[({]dot[\])}] ?| dot )[\w-]+)+
""")
EMAIL = re.compile(rf"(?<![\w.+'/@-]){_MAILBOXES}", re.IGNORECASE)

_LEAVES = any_pattern(r"""
    parental|maternity|paternity|mat|medical|sick|family|adoption|compassionate|bereavement
    child-?care|carer['’]?s?|caregiv\w+|pregnancy|disability|personal|FMLA
""")
_KIN = any_pattern(r"""
    wife|husband|spouse|sons?|daughters?|child(?:ren)?|kids|twins|baby|mother|father|parents
""")
#: "Resident in" would be a doctor's job.
RESIDENCE = r"(?:resident of|residing (?:in|at)|residente a|wohnhaft(?: in)?) "
_FEW = "(?:[1-5]|one|two|three|four|ein|zwei|drei|un|deux|trois|dos|tres|due|dois|duas|três)"


class _Fact(NamedTuple):
    labels: str  #: words that stand before the fact and a colon, or alone in a column
    statements: str = "(?!)"  #: words that state the fact, unless they are in the title of a work
    forms: str = "(?!)"  #: what is private wherever it stands


#: By what the import calls each. The patterns are for `any_pattern`, and start at a word's start.
_FACTS = {
    "phone number": _Fact(
        r"""
        (?:(?:cell|mobile|home|work|office|tele|contact) ?)?(?:phone|mobile)(?: number| no)?
        t[eé]l|mobil|mob|cell|fax|contact (?:number|no)|whatsapp|wechat|skype
        telefon[eo]?|téléphone|teléfono|handy|portable|móvil|celular|cellulare|电话|手机
        """,
        forms=PHONE.pattern + r"|(?:phone|t[eé]l|mob|mobile|cell|fax)(?: \(\w+\))?"
        r"\W{1,3}\d[\d ().-]{6}",
    ),
    "address": _Fact(
        r"""
        (?:(?:home|private|personal|permanent|current|present|mailing|postal|residential
            +|physical|contact|correspondence) )?address
        home(?: ?town)?|(?:place of )?residence|(?:privat|wohn)?(?:anschrift|adresse)|wohnort
        adresse personnelle|domicil[ei]o?|dirección|indirizzo|residenza|endereço|adres|住址
        """,
        r"""
        (?-i:(?<![.-])\d{1,5}[a-zA-Z]?,? (?:[A-Z\d][\w.'’-]{0,30} ){1,3}(?:Street|St|Road|Rd
            +|Avenue|Ave|Drive|Lane|Ln|Court|Ct|Place|Terrace|Crescent|Close|Gardens|Grove
            +|Boulevard|Blvd|Way)\b(?! [A-Z][a-z]+ [A-Z]))
        \d{1,4},? (?:bis )?(?:rue|allée|chemin|impasse|avenue de|boulevard)\b
        \w{1,30}(?:straße|strasse|str\.|weg|gasse|straat|laan|gatan|vej|veien) \d{1,3}(?!\d)
        (?-i:(?:Calle|Avenida|Via|Viale|Rua) (?:[\w'’.-]{1,30},? ){1,4}\d{1,3}\b)
        (?:apt|apartment|flat)\.? #?\d|home address\b|I live (?:at|on)\b
        """
        + f"^{RESIDENCE}",
    ),
    "date of birth": _Fact(
        r"""
        (?:(?:date|place|year|country)(?: ?(?:and|&|/) ?(?:date|place))? of )?birth
        birth ?(?:date|place|day|year)|d\.?o\.?b|born|age|âge|edad|idade
        geburts(?:datum|ort|tag|jahr)(?: ?(?:und|/|,) ?-?ort)?|geboren|geboorte(?:datum|plaats)
        (?:date|lieu|fecha|lugar|data|luogo|local)(?: (?:et|y|e) \w+)?
            + d[ei] (?:naissance|nacimiento|nascita|nascimento)
        data urodzenia|födelsedatum|дата рождения|出生(?:日期|年月)|生年月日
        """,
        r"""
        date of birth|d\.?o\.?b\.? \d|born(?: on| in)? (?:\d|(?-i:[A-Z]))|b\. 19\d\d|\d\d years old
        née? (?:le|en) \d|geb(?:\.|oren) (?:am|in|\d)|nas?cid[oa] (?:el|en|em)|nat[oa] (?:il|a)\b
        """,
    ),
    "nationality or visa": _Fact(
        r"""
        nationalit(?:y|ies|é|ät|eit)|(?:country of )?citizenships?|state of origin|passport
        (?:visa|immigration)(?: status| type)?|residency status|work (?:authori[sz]ation|permit)
        staats(?:angehörigkeit|bürgerschaft)|aufenthalts\w+|nacionalidade?|naturalidade
        nazionalità|cittadinanza|obywatelstwo|гражданство|国籍
        """,
        r"""
        (?<!global )(?<!good )citizen(?: of\b|(?= ?(?:$|[\t,;.)(]|and\b|with\b)))
        (?-i:(?:U\.?S\.?|UK|EU|[Dd]ual|[A-Z][a-z]+(?:an|ish|ese|ch|ss|i))
            + (?:[Cc]itizenship|[Nn]ationality|passport\b|national(?= ?(?:$|[,;.)]))))
        (?:green|blue) card\b|permanent residen(?:t|cy|ce)\b
        (?:a|was|became) naturali[sz]ed\b
        visa (?:holder|status|sponsorship|issues?|problems?|delays?)
        (?-i:[FJO]-?1|H-?1B|Tier \d) (?:visa|status|OPT)|(?:student|work|talent|worker) visa\b
        (?:work|residence|(?-i:[BCL])) permit\b|settled status
        leave to remain|refugee status\b(?! \w)
        (?:authori[sz]ed|eligible|right) to work in\b
        """,
    ),
    "family": _Fact(
        rf"""
        (?:marital|civil|family) status|family|(?:\w+ (?:and \w+ )?of )?children|dependa?e?nts
        spouse|wife|husband|kids
        (?:name of (?:the )?)?{_KIN}(?:['’]?s)? name|name of {_KIN}|next of kin
        familienstand|kinder|situation (?:familiale|de famille)|état civil|enfants
        estado civil|hijos|filhos|filiação|stato civile|figli|burgerlijke staat|婚姻状况
        """,
        rf"""
        (?:married|divorced|widowed|verheiratet|ledig|mariée|(?-i:[Mm]arié)|pacsée?|célibataire
            +|(?-i:casad[oa])|sposat[oa]|coniugat[oa])\b(?! (?:wom[ae]n|m[ae]n|couples|people))
        (?:mother|father|parent|mum|mom|dad) (?:of|to) (?:{_FEW}\b|twin|an? )
        (?:my|our) (?:(?:first|second|third|young|newborn|ill|elderly|late) )?{_KIN}\b
        my partner\b|new baby\b|birth of (?:my|our|a|first|second|twins)\b|(?-i:[SDW]/[Oo] [A-Z])
        {_FEW} (?:young )?(?:child|children|kids|sons?|daughters?|kind(?:er)?|enfants?
            +|hij[oa]s|filh[oa]s|figli)\b(?![-'’])
        """,
    ),
    "leave": _Fact(
        rf"(?:{_LEAVES} )?leaves?|career (?:breaks?|interruptions?)|elternzeit|[mp]aternity",
        rf"""
        {_LEAVES}[ -](?:leaves?|breaks?)\b(?! (?:polic|committee|task|working|reform|act\b|law))
        leave of absence|career (?:break|interruption|disruption|gap|pause)|time (?:off|out) for
        (?:caring|childcare|caregiving|family) (?:responsibilities|duties|reasons|commitments)
        (?:full-time|stay-at-home|primary) (?:parent|mother|father|mum|mom|dad|carer|caregiver)
        (?:due to|because of|(?:delayed|interrupted|reduced) by) (?:\w+ ){{0,2}}(?:illness
            +|pregnancy|ill health|health reasons|child(?:birth|care)|bereavement|cancer|surgery)
        (?:leave|break) (?:for|to) (?:family|child|car[ei]|health|raise)
        child-?rearing\b(?! prac)|[mp]aternity \(\d
        (?:tenure|probationary) (?:clock|period) (?:was )?(?:exten|stop|paus)
        elternzeit|mutterschutz|familien(?:phase|pause|zeit)|erziehungs(?:zeit|urlaub)|karenz\b
        wegen (?:kinder|krankheit|pflege)|föräldraledig|(?:ouderschaps|zwangerschaps)verlof
        congés? (?:de )?(?:[mp]aternité|parental|maladie)|interruption de carrière
        raisons (?:familiales|de santé)|congedo\b|(?:excedencia|baja) (?:por|médica|maternal)
        (?:permiso|licencia|licença)[ -](?:por |de )?(?:[mp]aternidad|médica|parental)
        """,
    ),
    "personal detail": _Fact(
        r"""
        sex|gender|religion|ethnicity|caste|disability|health|blood (?:group|type)|aadhaa?r
        geschlecht|konfession|sex[eo]|sesso|性别|(?:military|veteran) status|driving licen[cs]e
        (?:current |expected |annual )?salary|emergency contact
        social security|national id|id (?:number|no)|dni|cpf|rg|n\.?i\.?[fe]|rut|curp|bsn
        """,
        forms=r"""
        (?:(?:passport|social security|national insurance|DEA|tax|identity card|student
            +|(?:driving|driver['’]?s|medical) licen[cs]e) ?(?:number|no\b|id\b|#)
            +|(?-i:SSN|DNI|CPF|RG(?= \d\d?\.)|RUT|IBAN|PESEL)
            +|aadhaa?r|codice fiscale|personnummer|matrikelnummer)
            +[ .:#\t]{0,4}(?:[A-Z]{1,6} ?)?\d[\w .-]{3}
        """,
    ),
    "referees": _Fact(
        r"references?|referees|referee \d|referenzen|références?|referencias?",
        r"""
        ^Reference (?-i:[A-Z][a-z.]+ [A-Z])|write (?:\w+ ){0,3}on my behalf
        (?:letters of (?:recommendation|reference)|references) (?:\w+ ){1,4}from\b
        """,
    ),
    "email address": _Fact("e-?mail", forms=EMAIL.pattern),
}


def _any_of(part: str, pattern: str) -> re.Pattern[str]:
    choices = "|".join(f"({any_pattern(getattr(fact, part))})" for fact in _FACTS.values())
    return re.compile(pattern.replace("WORDS", choices), re.IGNORECASE | re.MULTILINE)


_LABEL = _any_of(
    "labels", r"(?:^|(?<=[\t(|•·])|(?<=[,;.] ))[ *]{0,4}(?:WORDS)\.? ?(?:\t?[:：]|[–—-] |\t|$)"
)
_STATEMENT, _FORM = (_any_of(part, r"(?<!\w)(?:WORDS)") for part in ("statements", "forms"))
#: In a work's title, only these words make a statement one about the owner.
_ABOUT_THE_OWNER = re.compile(
    r"(?i)\b(?:due to|because of|during|while on|incl\w*\.?|by|after) (?:\w+ ){0,3}$"
)
#: These labels are also the subjects of courses and talks.
_COMMON_LABEL = re.compile(
    r"(?i)\W*(?:gender|sex|health|religion|family|age|home|cell|mobile|children|birth|caste"
    r"|citizenship|immigration|disability|ethnicity|leaves?|visa|kinder|kids|rg|rut"
    r"|[mp]aternity)\W*"
)


@lru_cache(maxsize=256)  # several steps ask about one line
def private_fact_in(text: str, *, is_title: bool = False) -> str:
    """Name the kind of private fact that a text states, or return "".

    A text that may be a title states fewer, since people give talks on parental leave.
    """
    labels = (found for found in _LABEL.finditer(text) if _is_label(found, is_title))
    may_be_subject = is_title and len(text.split()) > 3
    statements = (
        found
        for found in _STATEMENT.finditer(text)
        if not may_be_subject
        or _ABOUT_THE_OWNER.search(text, max(0, found.start() - 60), found.start())
    )
    found = next(labels, None) or next(statements, None) or _FORM.search(text)
    return list(_FACTS)[(found.lastindex or 1) - 1] if found else ""


def is_bare_label(text: str) -> bool:
    """Tell whether a text only announces a private fact, which then follows."""
    found = _LABEL.match(text)
    return bool(found and not text[found.end() :].strip(" :\t"))


def still_announced(fact: str, line: str) -> str:
    """Return a private line's fact if the next line belongs to that fact too, or else ""."""
    is_all_said = re.search(r"(?i)^\W*r[eé]f[eé]rence\b|\brequest", line)
    return fact if (fact == "referees" and not is_all_said) or is_bare_label(line) else ""


def _is_label(found: re.Match[str], is_title: bool) -> bool:
    """Tell "Family: two children" from a course on "Gender" or "Work, Family: A History"."""
    is_set_apart = found[0][-1] in ":： " or not found.start()
    return not _COMMON_LABEL.fullmatch(found[0]) or (is_set_apart and not is_title)
