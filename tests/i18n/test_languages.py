"""Every label is in every catalogue, and the site follows its language."""

import re
import tomllib

import pytest
from samples import LAB
from support import REPO

from scholarfolio.content import link_kinds, navigation
from scholarfolio.i18n.catalogues import CATALOGUES
from scholarfolio.model.dates import TERMS
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.paper import PAPER_NAMES, PAPER_TYPES
from scholarfolio.outputs.search import records

LANGUAGES = ["de", "es", "fr", "ja", "zh"]


def labels_in_use():
    source = REPO / "src" / "scholarfolio"
    call = re.compile(r"""(?:\blabels|\bt)\(\s*(?:"([^"]+)"|'([^']+)')""")
    files = [*source.rglob("*.py"), *source.rglob("*.html")]
    texts = (path.read_text("utf-8") for path in files if path.parts[-2:] != ("model", "labels.py"))
    tables = (
        PAPER_TYPES,
        PAPER_NAMES,
        link_kinds.LINK_LABELS,
        navigation._FOLDER_LABELS,
        records._PAGE_KINDS,
    )
    return {
        *("".join(found) for text in texts for found in call.findall(text)),
        *(label for table in tables for label in table.values()),
        *(label for pair in ENTRY_KINDS.values() for label in pair),
        *TERMS,
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_holds_exactly_the_labels_in_use(language):
    catalogue = tomllib.loads((CATALOGUES / f"{language}.toml").read_text("utf-8"))
    assert catalogue.keys() == labels_in_use()
    for label, translation in catalogue.items():
        assert sorted(re.findall(r"\{\w+\}", translation)) == sorted(re.findall(r"\{\w+\}", label))


def test_a_site_in_german_with_a_label_of_its_own(make_site):
    cv = "# CV\n:::{position} Dozentin\n:when: März 2020 - heute\n:::\n:::{publications}\n:group-by: type\n:::"
    site = make_site(
        {**LAB, "people/ada-okafor/cv.md": cv},
        language="de",
        scholarfolio_labels={"Conference papers": "Tagungen"},
    )
    assert site.problems == []
    page = "people/ada-okafor/cv.html"
    assert site.texts(page, ".sf-when, h2") == [
        "März 2020 – heute",
        "Zeitschriftenartikel#",
        "Tagungen#",
    ]
    assert site.texts(page, ".sf-top a") == ["Personen"]
    assert site.texts("404.html", "h1") == ["Seite nicht gefunden"]
