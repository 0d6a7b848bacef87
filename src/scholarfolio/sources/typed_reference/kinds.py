"""What kind of work a reference is, by its own words and by the headings above it."""

import re
from collections.abc import Mapping, Sequence

from scholarfolio.model.paper import ACCEPTED
from scholarfolio.sources.typed_reference import vocabulary
from scholarfolio.sources.typed_reference.details import status_label


def _whole(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{words})(?!\w)", re.I)


_WORKING_PAPER = (
    r"(?:working|discussion|job market) papers?|arbeitspapiere?|documents? de travail"
    r"|documentos? de traba(?:j|lh)o"
)
#: Each kind, with the words of a heading that name it. Those of an earlier kind are not read again.
_HEADINGS = {
    "": _whole(r"(?:non[- ]?)?(?:peer|editor)[- ]review\w*|review (?:articles|papers)"),
    "review": _whole(
        r"(?:book )?reviews|\w*rezensionen|comptes? rendus?|reseñas|recensioni|resenhas"
    ),
    "incollection": _whole(
        r"(?:book )?chapters?(?: in (?:edited )?(?:books|volumes))?|\w*kapitel|buchbeiträge"
        r"|(?:beiträge in )?sammelb\w+|chapitres?(?: d\w* ?['’]?(?:ouvrage|livre)s?)?"
        r"|cap[ií]t[uo]l[oi]s?(?: (?:de|di|en|em|in) li[bv]r[oi]s?)?|encyclopedia \w+"
    ),
    "working": _whole(_WORKING_PAPER),
    "preprint": _whole(r"pre-?prints?|prépublications?|vorabdrucke?"),
    "thesis": _whole(vocabulary.THESIS),
    "patent": _whole(r"patente?s?|brevets?|brevetti"),
    "software": _whole(r"software|logiciels?|packages?"),
    "dataset": _whole(r"data ?sets?|data|datensätze|données|datos|dati|dados"),
    "techreport": _whole(r"reports?|\w*berichte?|rapports?|informes?|rapporti|relatórios?|briefs?"),
    "book": _whole(
        r"(?:text)?books?|monogra\w+|edited (?:volumes?|collections?)|bücher|herausgeberschaften"
        r"|livres?|ouvrages?|li[bv]r[oi]s?"
    ),
    "inproceedings": _whole(rf"{vocabulary.MEETING}|konferenz\w+|abstracts"),
    "article": _whole(
        r"journals?|articles?|essays?|zeitschrift\w+|aufsätze|artikel|revues?|art[ií]culos?|revistas?"
        r"|articoli|riviste|artigos?"
    ),
}
#: The words with which a reference names its own kind.
GENRES = {
    "thesis": _whole(
        r"(?:unpublished )?(?:(?:ph\.? ?d|[mbd]\.? ?(?:sc?|a|phil|eng|d)|doctoral|master['’]?s?"
        r"|bachelor['’]?s?|honou?rs|senior|undergraduate|diploma)\.? ){0,2}"
        rf"(?!theses|dissertations)(?:{vocabulary.THESIS})"
        r"(?: (?:de|di) (?:do[cut]+orat?d?o?|laurea)| doctoral)?"
        r"|ph\.?d\.? diss"
    ),
    "patent": _whole(r"patent(?: application)?|brevet|patente|brevetto"),
    "software": _whole(r"computer (?:software|program)|(?:R|python) package|(?<=\[)software"),
    "dataset": _whole(r"(?<=\[)data ?set|dryad|pangaea|dataverse|data (?:repository|initiative)"),
    "working": _whole(_WORKING_PAPER),
    "techreport": _whole(
        r"tech(?:nical|\.)? rep(?:ort)?|(?:research|policy) (?:report|brief)|white paper"
    ),
    "preprint": _whole(r"pre-?print|\w*[ra]xiv|ssrn|research square|corr"),
}
JOURNAL_TAG = _whole(rf"{vocabulary.PERIODICAL}|pnas|(?-i:[TJ][A-Z]{{2,5}})")
MEETING = _whole(vocabulary.MEETING)
_JOURNAL_OF_MEETINGS = re.compile(
    r"(?i)\bproc\w*\.? (?:of )?(?:the )?(?:natl?\.? acad|national acad|r(?:oyal|\.)? soc|ieee$)"
    r"|papers (?:and|&) proceedings"
)
_ACRONYM = re.compile(r"\b(?:[A-Z][a-z]*){2,12}\b")
_PUBLISHED = _whole(
    r"publi(?:shed|cations?|ées?|cad\w+|ziert\w*|kationen|caciones)|veröffentlich\w+"
)
_AND = _whole(f"{vocabulary.AND}|or|incl(?:uding)?")
UNPUBLISHED = re.compile(
    rf"{vocabulary.STATUS.pattern}|{_WORKING_PAPER}|\b(?:manus[ck]ri[pt]|draft|pending|ongoing)"
)
_PROJECTS = _whole(r"proje[ck]t[es]?|projets?|proyectos?|^(?:current )?research$")
_PRESENTED = re.compile(
    rf"(?i)(?<!\w)(?:{vocabulary.PRESENTATION})(?!\w)(?! (?:award|prize|track|series|in \w+$))"
)


def kinds_in_headings(headings: Sequence[str]) -> list[str]:
    """List the kinds that the innermost heading with any names."""
    for heading in reversed(headings):
        kinds = ["article"] if _is_mixed(heading) else []
        heading = vocabulary.STATUS.sub("", heading)
        for kind, words in _HEADINGS.items():
            heading, count = words.subn("", heading)
            kinds += [kind] if kind and count else []
        if kinds:
            return list(dict.fromkeys(kinds))
    return []


def status_in_headings(headings: Sequence[str], *, has_venue: bool) -> str:
    """Read the stage that a heading gives its works.

    "Published and submitted" gives it only to those with no venue, and "In press" to none of them.
    """
    for heading in reversed(headings):
        found = vocabulary.STATUS.search(heading)
        if found and found["status"].lower() != "in print":  # "Scholarship in print"
            label = status_label(found["status"])
            is_accepted = label in ACCEPTED
            return "" if _is_mixed(heading) and (has_venue or is_accepted) else label
        if _PUBLISHED.search(heading):
            break
    return ""


def names_projects(headings: Sequence[str]) -> bool:
    """Tell whether the innermost heading is one under which works have no venue yet."""
    return bool(headings and (_PROJECTS.search(headings[-1]) or UNPUBLISHED.search(headings[-1])))


def unpublished_heading(headings: Sequence[str]) -> str:
    """Find a heading under which some works may be unpublished."""
    return next(filter(UNPUBLISHED.search, headings), "")


def _is_mixed(heading: str) -> bool:
    """Tell whether a heading names published work and something else."""
    is_a_list = re.search("[,/&]", heading) or _AND.search(heading)
    return bool(is_a_list and _PUBLISHED.search(vocabulary.STATUS.sub("", heading)))


def is_presentation(said: Mapping[str, str], *, is_printed: bool) -> bool:
    """Tell whether the words beside a title call the work a talk or a poster.

    A paper in print may have been presented too, and "ICML 2024 (poster)" is a paper.
    """
    venue, words = said.get("journal") or said.get("book", ""), " ".join(said.values())
    if is_printed or re.search(r"(?i)(?:^|\bin )proc(?:\b|eed)|^advances in", venue):
        return False
    if "published in" in words:
        return False
    is_remark = _ACRONYM.search(venue) and not re.search(
        r"(?i)presented|invited|keynote| at ", words
    )
    return bool(_PRESENTED.search(venue if is_remark else words))


def choose_kind(said: Mapping[str, str], headed: Sequence[str], fields: Mapping[str, str]) -> str:
    """Choose a kind from the words of each part, the kinds in the heading and the fields so far."""
    venue = said.get("journal") or said.get("book", "")
    has_numbers = "volume" in fields and "pages" in fields
    is_meeting = MEETING.search(venue) and not _JOURNAL_OF_MEETINGS.search(venue)
    is_posted = GENRES["preprint"].match(venue)
    # "An earlier version was a working paper" may follow an article.
    about = venue if venue and (has_numbers or is_meeting) else " ".join(said.values())
    for kind, words in GENRES.items():
        if words.search(about) and (kind != "preprint" or is_posted or not venue):
            return kind
    only = headed[0] if len(headed) == 1 else ""
    if only in ("thesis", "patent", "software", "dataset", "techreport") and not has_numbers:
        return only
    if not venue:
        is_book = "publisher" in said and only not in ("article", "inproceedings", "working")
        return only if only in ("book", "working", "preprint") or not is_book else "book"
    if only in ("review", "incollection") or (only in ("book", "working") and not has_numbers):
        return "incollection" if only == "book" and "editor" in said else only
    if is_meeting or (only == "inproceedings" and not has_numbers):
        return "inproceedings"
    is_dated = _ACRONYM.match(venue) and re.search(r"\d\d$", venue)
    is_in_book = "book" in said and "publisher" in said and only != "article"
    if "editor" in said or (is_in_book and not (is_dated or _ACRONYM.fullmatch(venue))):
        return "incollection"
    if only == "article" or "volume" in fields:
        return "article"
    return "inproceedings" if is_dated or "journal" not in said else "article"
