"""Telling the language of a CV by its commonest words."""

import re
from collections import Counter

from scholarfolio.content.heading_topics import topics_of
from scholarfolio.cv_import.blocks import Source

#: Words of each language's headings. Other lines do not count, since papers are often in English.
_WORDS = {
    "en": "and education experience teaching awards publications research skills employment talks "
    "languages positions grants service appointments presentations honors",
    "de": "und ausbildung berufserfahrung lehre publikationen veröffentlichungen vorträge sprachen "
    "werdegang studium preise auszeichnungen stipendien kenntnisse drittmittel mitgliedschaften "
    "lehrveranstaltungen akademische wissenschaftliche forschung beruflicher",
    "fr": "et formation expérience expériences enseignement enseignements recherche compétences "
    "langues prix parcours encadrement bourses cursus professionnelle scientifiques activités",
    "es": "y formación educación publicaciones docencia investigación idiomas premios becas "
    "experiencia congresos proyectos académica",
    "pt": "formação educação publicações ensino pesquisa prêmios experiência bolsas projetos",
    "it": "formazione istruzione pubblicazioni didattica ricerca lingue premi esperienza",
}


def language_of(source: Source) -> str:
    """Return the code of the language that a CV's headings are in."""
    lines = (block.cells[0].text.plain for block in source.blocks if block.cells)
    headings = (line for line in lines if len(line) < 60 and topics_of(line).clear)
    words = Counter(word for line in headings for word in re.findall(r"\w+", line.lower()))
    counts = {code: sum(words[word] for word in line.split()) for code, line in _WORDS.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else source.language or "en"
