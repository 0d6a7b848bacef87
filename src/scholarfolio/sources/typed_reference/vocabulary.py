"""The words that references use in English, German, French, Spanish, Italian and Portuguese."""

import re

from scholarfolio.bibliography.fields.statuses import STATUS_WORDS

YEAR = r"(?<![\d/])(?:1[5-9]|20)\d\d(?!\d)"
#: Each month's names and abbreviations, whole, since "Marine" and "Decision" only start like one.
MONTHS = (
    "jan(?:uary?|vier|v|eiro)?|jänner|enero|gennaio",
    "feb(?:ruary?|rero|braio)?|f[eé]v(?:rier|r|ereiro)?",
    "mar(?:ch|s|zo|ço)?|märz",
    "apr(?:ile?)?|avr(?:il)?|abr(?:il)?",
    "mayo?|maio?|maggio",
    "jun(?:e|io?|ho)?|juin|giugno",
    "jul(?:y|io?|ho)?|juil(?:let)?|luglio",
    "aug(?:ust)?|ao[uû]t|agosto",
    "sep(?:t|tember|tembre|tiembre)?|sett?embr[eo]",
    "o[ck]t(?:ober|obre|ubre)?|ottobre|outubro",
    "nov(?:ember|i?embr[eo])?",
    "d[eé][cz](?:ember|embr[eo])?|dici?embre",
)
MONTH = "|".join(MONTHS)
AND = "and|und|et|y|e|&"
WITH = (
    r"(?:(?:joint(?:ly)?(?: work)?|co-?authored|co-?written|together|zusammen|gemeinsam|junto"
    r"|(?:in|en) collaboration) )?(?:with|mit|avec|con|com|w/)|co-?aut(?:hor|eur|ore?)s?:"
)
EDITORS = (
    r"(?:co-?)?edited by|edited|herausgegeben von|sous la direction de|a cura di|(?:co-?)?editors?"
    r"|[eé]ds?|hr?s?gg?|dirs?|coords?|orgs?|editor[ei]s?"
)
#: Stages in other words than those that a .bib file may use, under their labels.
STAGES = {
    "in press": "im druck|sous presse|en prensa|no prelo|in (?:corso di )?stampa|in production",
    "forthcoming": "im erscheinen|erscheint|[àa] para[iî]tre|de pr[oó]xima (?:aparici|publicaci)ón"
    "|di prossima pubblicazione|in corso di pubblicazione|a publicar",
    "accepted": "angenommen|accept[ée]{2,3}s?|acceptés?|aceptad[oa]s?|accettat[oaie]|aceit[oa]s?",
    "under review": "(?:in|unter) begutachtung|en (?:cours d['’])?[ée]valuation|en revisión"
    "|en evaluación|in revisione|em (?:avaliação|revisão)",
    "in revision": "in überarbeitung|en (?:cours de )?révision|revised? (?:and|&) resubmits?"
    "(?= ?:)|(?:1st|2nd|3rd|first|second|third)[ -]round(?: (?:of )?re\\w+)?"
    "|invited (?:revision|resubmission)|revision invited",
    "submitted": "on submission|eingereicht(?:e)?|soumise?s?|enviad[oa]s?|sometid[oa]s?"
    "|sottomess[oaie]|inviat[oaie]|submetid[oa]s?",
    "in preparation": "in vorbereitung|en pr[ée]para[tc]i[oó]n|in preparazione|em preparação"
    r"|in (?:\w+ ){1,3}of preparation|target(?:ed)?(?: journal| outlet| venue| for):?|to submit",
    "work in progress": "(?:works? |research )?in[ -]progress|in arbeit|(?:travaux )?en cours"
    "|en (?:curso|progreso|proceso)|(?:lavori )?in corso|em andamento",
    "under contract": "under (?:advance )?contract",
    "unpublished": "unpublished(?! (?:doctoral|ph|master|diss|thes))(?: manuscript| paper)?"
    "|unveröffentlicht|non publié|in[ée]dito|mimeo",
}
STATUS = re.compile(
    r"(?i)\b(?:(?:manus[ck]rip?to?|paper|currently) ){0,2}"
    rf"(?P<status>{'|'.join(STAGES.values())}|{STATUS_WORDS})(?!\w)"
    r"(?: (?:for|pour|para) publica\w+| article\b)?"
    r"(?:,? (?:to|at|in|by|for|with|bei|dans|à|en|a)\b(?!\.):?(?-i: the\b)?)?"
)
MEETING = (
    r"proc(?:eedings|s)?|conf(?:[eé]ren[czs]\w*)?|workshops?|symp(?:osi\w+)?|simposio|congr[eè]s\w*"
    r"|meetings?|colloq\w+|\w*tagung|\w*konferenz|kongress|convegno|actes|actas|atti|anais|jornadas"
    r"|journées|assembly|convention|summit|findings"
)
PERIODICAL = (
    r"journal|j|trans(?:actions)?|letters|lett|rev(?:iews?|ue|ista)?|rivista|zeitschrift|quarterly"
    r"|annals|ann|annales|bulletin|bull|magazine|acta|archives?|cahiers|nature|science|plos|ieee"
    r"|acm|frontiers|communications|advances|\w*rxiv|ssrn|corr"
)
PUBLISHER = (
    r"press|\w*verlag|publish\w+|books|[ée]ditions?|editorial|editora|ediciones|edizioni|presses"
    r"|springer|wiley|routledge|elsevier|palgrave|macmillan|sage|blackwell|gruyter|brill|bloomsbury"
)
INSTITUTION = r"univ\w*|institut\w*|college|school|department|dept|cent(?:er|re)|hochschule|école"
THESIS = (
    r"thesis|theses|dissertations?|thèses?|tesis?|teses?|dissertação|habilitation\w*"
    r"|(?:doktor|master|bachelor|diplom|magister|abschluss)arbeit(?:en)?"
)
PRESENTATION = (
    r"posters?|póster|talks?|keynote|present(?:ed|ations?|ated)|lecture(?! notes)|seminar|webinar"
    r"|vortrag|présent(?:ée?|ation)|communication orale|ponencia|presentad[oa]|presentazione"
    r"|apresenta\w+|palestra"
)
AWARD = (
    r"awards?|prize|winner|best (?:\w+ ){0,2}(?:paper|poster|demo|article)|honou?rable mention"
    r"|(?:outstanding|distinguished) paper|spotlight|editor['’]?s['’]? (?:choice|pick|suggestion)"
    r"|preis|prix|premio|prêmio"
)
