"""What people list under a heading of a CV, in English and five other European languages."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from scholarfolio.i18n.labels import catalogues
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.slugs import without_accents

#: A topic is a kind of entry, or "paper", "biography", "interests", "contact", "personal" or
#: "referees". The first pattern that fits the start of a word wins, so "Teaching awards" are
#: awards. The patterns are for text in lower case and without accents.
_CLEAR = (
    ("referees", r"referees$|referenzen|referencias (?!bibl)|references? (?:upon|on|available)"
     r"|(?:professional|academic|personal|teaching|character|list of) refere[en]|letter writers"
     r"|letters? of (?:rec|ref)|recommenders|referents|personnes de reference|referenze"),
    ("personal", r"personal(?: (?:information|info|details|data|particulars|background)|ia)?$"
     r"|biographical (?:information|data|details)|personliche|zur person|etat civil"
     r"|informations? personnelle|dat(?:os|i) personal|dados pessoais|informacion personal"
     r"|citizenship$|nationality$|(?:visa|immigration) status|visa$|family(?: status)?$"
     r"|career (?:breaks?|interruptions?|disruptions?|gaps?)|(?:parental|maternity|paternity) leave"
     r"|leaves? of absence|leaves?$|elternzeit|familie$|conge|interruptions? de carriere"),
    ("contact", r"contact(?:s|o|os)?(?: (?:information|info|details|me))?$|kontakt|coordonnees"
     r"|contatti|contato|address(?:es)?$|(?:tele)?phone$|e-?mail$|fax$"),
    ("biography", r"about(?: me)?$|(?:short |brief )?bio(?:graph(?:y|ie|ia))?$|uber mich|a propos"
     r"|(?:(?:research|professional|personal|career|executive) )?(?:profile?|summary)$|perfil"
     r"|sobre mi|kurzprofil|biosketch$|(?:personal|research) statement"),
    ("interests", r"(?:research|teaching|academic|scientific|current) (?:interests?|areas?|fields?)"
     r"|(?:areas?|fields?) of (?:interest|research|speciali|expertise|competence|concentration)"
     r"|fields$|research (?:focus|topics|themes)|forschungs(?:interessen|schwerpunkte|gebiete)"
     r"|(?:interets|themes|thematiques|domaines|axes) de recherche"
     r"|(?:lineas|campos|areas) de investigacion"),
    ("news", r"news$|announcements?|updates$|whats new|aktuelles|actualites|noticias"),
    ("service", r"(?<!book )(?<!under )(?<!in )reviewing|reviewer|refereeing|referee(?!d)"
     r"|(?:peer|grant|journal|manuscript|proposal|hoc)[ -]reviews?(?: \w+)?$(?<!tions)(?<!ticles)"
     r"(?<!papers)(?<!nals)|review (?:activit|service|panel|experience|work)|editorial (?!art|pie)"
     r"|editor(?:ships?|s)?\b|(?<!thesis )(?<!dissertation )(?<!doctoral )committees?\b"
     r"|(?:manuscripts|papers|journals|grants) (?:reviewed|refereed)"
     r"|(?<!in )(?:co-?)?organi[sz](?:ed|ing|er|ation of)|gutacht|herausgeberschaft"
     r"|(?:conference|workshop|event|seminar|session|symposium) organi[sz]ation|d organisation"),
    ("grant", r"(?:funding|grant) awards|awarded (?:grants|funding)"),
    ("award", r"award|hono(?:u?rs?\b|res)|prize|distinction|distincion|recognition|accolade"
     r"|accomplishment|achievements|auszeichnung|preise?\b|ehrung|prix\b|premi(?:os?)?\b"),
    ("grant", r"grant|funding|(?<!un)funded|(?:research|financial|current|pending|past|completed"
     r"|external|other|active|ongoing) support|sponsored|drittmittel|forderung|financement"
     r"|subvention|financia(?:cion|mento)|finanziament|proposals|fundrais"),
    ("award", r"fellowships?\b|scholarships|bursar|stipendi|bourses?\b|becas?\b|bolsas?\b|borse"),
    ("mentoring", r"mentor|mentee|supervis|advis(?:ing|ees?|ed|ement)|trainees|alumni|betreu"
     r"|(?:thesis|dissertation|doctoral) committee|(?:ph ?d|doctoral|masters?|msc|graduate"
     r"|undergraduate|current|former|past|research) students|students (?:trained|directed)"
     r"|encadrement|direction de|direccion de|tesis dirigidas|orientac"),
    ("talk", r"talks?\b|presentation|presented|posters?\b|keynote|plenary|colloqui|speaking|speaker"
     r"|(?:invited|public|named|special) (?:lectures|seminars)|vortr[a]g|exposes|ponencia|charla"
     r"|palestra"
     r"|presentacion|apresentac|presentazion|communications? (?:orale|affichee)|comunicaciones"
     r"|conference (?:contribution|participation|activit|abstract)|conferences? invitee"),
    ("media", r"(?<!social )(?<!other )media\b|(?<!in )press\b|in the news|interviews|podcasts"
     r"|medien\b|presse\b|prensa|medias\b|news coverage"),
    ("outreach", r"outreach|(?:public|community) engagement|science communication|vulgarisation"
     r"|wissenschaftskommunikation|divulga|mediation scientifique|broader impacts"),
    ("paper", r"publi[ck]a|pubblicazion|veroffentlichung|schriften|bibliograph|articles?\b|articul"
     r"|artigos|articoli|papers?\b|preprints?|pre-prints?|manuscripts?|books?\b|chapters?\b"
     r"|monogra|edited (?:vol|coll)|proceedings|peer[ -]review|refereed|under review|in press"
     r"|works? in progress|research in progress|in prep|patents?\b|aufsatz|bucher|ouvrages|livres"
     r"|chapitres?|libros|capitulos|rezension|sammelband|zeitschriften|essays|technical reports"
     r"|documentos (?:de trabajo|en progreso)|documents de travail|travaux en cours"
     r"|scholarship$|scholarly works?|published|writings?$|research outputs?|brevets"),
    ("course", r"teach|taught|courses(?! (?:taken|attended))\b|lectur(?:es|ing)|instruct|lehr"
     r"|enseignement|docen(?:cia|te|za)|didattic|ensino|tutoring"),
    ("entry", r"certific|licens|(?:additional|further|other|professional|specialized|continuing)"
     r" (?:training|education|development|courses)|(?:workshops?|courses|conferences) (?:attended"
     r"|taken)|summer schools|weiterbildung|fortbildung|field ?(?:work|experience|surveys?"
     r"|campaigns?)|cruises|observing"
     r"|unfunded \w* ?projects|formations? complementaires?"),
    ("education", r"educa(?:tion\b(?! of)|tional (?:back|hist|qual)|c[ia])|degrees?\b"
     r"|(?:academic )?qualifications|academic (?:background"
     r"|training|preparation)|professional preparation|ausbildung|bildung|studium|formation|cursus"
     r"|formacion|formacao|formazione|istruzione|diplomes|etudes|estudios|studies$"),
    ("membership", r"membership|societies|(?:professional|society|scientific) (?:affiliation"
     r"|association|organi[sz]ation|bodies)|mitgliedschaft|societes|membresia|sociedades"),
    ("service", r"services?\b(?<!military service)|volunt|leadership|administrati|(?:board|panel) "
     r"member|boards?$|(?:professional|synergistic|editorial) (?:activit|contribution|duties"
     r"|roles)|responsabilit"
     r"|responsibilities"
     r"|ehrenamt|selbstverwaltung|gremien|engagement|servicio|gestion"),
    ("position", r"employ|positions?\b|appointment|internship|work (?:experience|history)|career"
     r"|(?:professional|research|academic|industry|industrial|clinical) (?:experience|history)"
     r"|research assistan(?:ce|tship)|postdoctoral training|beruf|werdegang|anstellung"
     r"|parcours|emplois?\b|postes?\b|cargos"
     r"|experiences? (?:professionnelle|de recherche)|experiencia|esperienz|research (?:visits"
     r"|stays)"),
    ("skills", r"skill|languages?\b|programming|computing$|sprach|kenntnisse|competenc|langues"
     r"|idiomas|habilidades|lingue|hobbies|(?:personal|other) interests|interets$|loisirs"),
)  # fmt: skip
#: These words count only if no heading above has a topic: talks have "Conferences" too.
_VAGUE = (
    ("position", r"experiences?\b|work$|affiliations?$|interns?\b"),
    ("service", r"organi[sz]ations$|involvement|extra-?curricular"),
    ("mentoring", r"students|postdocs|dissertation reader|examin"),
    ("entry", r"projects?\b|\w*proje[tk]|proyectos|progetti|software|logiciels|training|activities"
     r"|coursework|packages|repositor|open source|paquets|code\b"),
    ("talk", r"conferenc|seminar|seminaires|workshops|meetings|symposi|congres|tagungen"
     r"|konferenz|communications$|abstracts|panels"),
    ("paper", r"journals?\b|research$|reports$|reviews$|thes[ei]s$|dissertations?$|data ?sets"
     r"|contributions scientifiques|references$|forschung$|recherche$"),
    ("interests", r"interests$"),
)  # fmt: skip
#: The words with no topic of their own that headings often have.
_FILLERS = (
    r"selected|since|recent|other|further|additional|academic|professional|scientific|research|invited"
    r"|contributed|oral|international|national|regional|local|university|department(?:al)?|college"
    r"|institutional|external|internal|current|previous|past|former|ongoing|completed|pending"
    r"|active|working|technical|relevant|major|full|list|history|record|information|experience"
    r"|activities|to|the|of|in|for|at|on|as|profession(?:nel(?:le)?s?)?|community|public|guest"
    r"|student|graduate|undergraduate|postdoctoral|doctoral|first|co|author(?:ed)?|non|ad|hoc"
    r"|submitted|accepted|forthcoming|discipline|computer|de|des|du|d|en|a|scientifiques?"
    r"|academiques?|universitaires?|akademische|wissenschaftliche|ausgewahlte|auswahl|academic[ao]"
)
_BETWEEN_TOPICS = re.compile(r" (?:and|und|et|y|e|or) |[&,;/+|]")
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*\]")


class Topics(NamedTuple):
    """The topics that a heading names, in its own order."""

    clear: tuple[str, ...] = ()
    vague: tuple[str, ...] = ()
    is_whole: bool = False  #: the heading has no other words than those that headings often have

    @property
    def has_any(self) -> bool:
        return bool(self.clear or self.vague)


@lru_cache(maxsize=4096)
def topics_of(heading: str) -> Topics:
    if kind := kind_labelled(heading.strip(" :")):
        return Topics((kind,), is_whole=True)
    folded = without_accents(_REMARK.sub(" ", heading).casefold()).replace("\xad", "")
    if folded.strip(" :") in _labels_of_papers():
        return Topics(("paper",), is_whole=True)
    parts = [" ".join(re.findall(r"[^\W\d_]+(?:-\w+)*", p)) for p in _BETWEEN_TOPICS.split(folded)]
    clear, vague = ([_topic(part, table) for part in parts] for table in (_CLEAR, _VAGUE))
    unknown = re.sub(r"[\s-]+", "", _known_words().sub("", "\n".join(parts)))
    found = (tuple(dict.fromkeys(filter(None, topics))) for topics in (clear, vague))
    return Topics(next(found), next(found), not unknown and any((*clear, *vague)))


def is_qualifier(heading: str) -> bool:
    """Tell whether a heading only narrows the heading above, as "International" or "Past" do."""
    words = re.sub(
        rf"\b(?:{_FILLERS}|and|level|school|faculty)\b", "", without_accents(heading.casefold())
    )
    is_rest = re.match(r"(?i)(?:other|additional|further)\b", heading)
    return not (re.search(r"\w", words) or topics_of(heading).has_any or is_rest)


def kind_for(heading: str, otherwise: str = "entry") -> str:
    """Guess the kind of entry that people list under a heading."""
    topics = topics_of(heading)
    kinds = (topic for topic in (*topics.clear, *topics.vague) if topic in ENTRY_KINDS)
    return next((kind for kind in kinds if kind != "entry"), otherwise)


def kind_labelled(heading: str) -> str:
    """Return the kind of entry whose label a heading is, in any language, or ""."""
    return _kinds_by_label().get(heading.lower(), "")


@cache
def _kinds_by_label() -> dict[str, str]:
    kinds = [kind for kind in ENTRY_KINDS.values() if kind.directive != "entry"]
    labels = ((each[k.heading], k.directive) for each in catalogues().values() for k in kinds)
    return {label.lower(): kind for label, kind in labels}


@cache
def _labels_of_papers() -> set[str]:
    return {without_accents(each["Publications"].casefold()) for each in catalogues().values()}


def _topic(words: str, table: tuple[tuple[str, str], ...]) -> str:
    return next((topic for topic, start in table if re.search(rf"\b(?:{start})", words)), "")


@cache
def _known_words() -> re.Pattern[str]:
    starts = "|".join(start for _, start in (*_CLEAR, *_VAGUE))
    return re.compile(rf"\b(?:{starts})\w*|\b(?:{_FILLERS})\b", re.MULTILINE)
