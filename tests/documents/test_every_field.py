"""Each row of the table of fields, on each kind of entry that has it, reaches every output."""

import html
import re
from zipfile import ZipFile

import pytest
from pypdf import PdfReader
from support import CONF, build, run_cli, write_files

from scholarfolio.content.statuses import STATUSES
from scholarfolio.i18n.labels import catalogue, load_labels
from scholarfolio.model.entry import ENTRY_KINDS, FIELDS, PROPOSALS

KINDS = list(ENTRY_KINDS)
#: A field's value names its kind and itself, so that no other can be taken for it.
CASES = [(kind, field) for kind in KINDS for field in ENTRY_KINDS[kind].fields.values()]
TEMPLATE = """
#import "/_scholarfolio/body.typ": cv, render
#render(cv.body, entry: (it, render) => it.fields.values().map(render).join(" ") + parbreak())
"""


def word(kind, field):
    return f"{kind}0{field.name}0"


def typed_and_shown(kind, field):
    """What to type for a field, and the word or address by which to find it."""
    name, year = word(kind, field), str(1901 + KINDS.index(kind))
    return {
        "markdown": (f"*{name}*", name),
        "text": (name, name),
        "date": (year, year),
        "status": ("", ""),  # with one, a grant is in no list unasked
        "people": (name, name),
        "names": (f"Kit {name}", f"Kit {name}"),
        "papers": (name, f"papers/{name}/"),
        "projects": (name, name),
        "link": (f"https://example.org/{name}", f"https://example.org/{name}"),
        "links": (f"[More](https://example.org/{name})", f"https://example.org/{name}"),
        "tags": ("chosen", ""),
        "image": ("dot.svg", ""),  # no document has it
    }[field.type]


def directive(kind):
    lines = []
    for field in ENTRY_KINDS[kind].fields.values():
        opening = f":::{{{kind}}}" if field.name == "title" else f":{field.name}:"
        lines.append(f"{opening} {typed_and_shown(kind, field)[0]}")
        if field.translated:
            lines.append(f":{field.name}-de: {word(kind, field).upper()}")
    return "\n".join([*lines, ":::\n"])


def named(field_type):
    return [word(kind, field) for kind, field in CASES if field.type == field_type]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("fields")
    settings = (
        'html_baseurl = "https://example.org/"\nscholarfolio_languages = ["en", "de"]\n'
        'scholarfolio_cv_template = "cv.typ"\n'
    )
    bib = (
        f"@misc{{{k}, title={{{k}}}, author={{Okafor, Ada}}, year=2020}}" for k in named("papers")
    )
    files = {
        "conf.py": CONF + settings,
        "index.md": "---\nname: Ada Okafor\n---\n",
        "cv.md": "# CV\n\n" + "".join(map(directive, KINDS)),
        "cv.typ": TEMPLATE,
        "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        "all.md": "---\ndownloads: pdf, docx\n---\n# All\n\n:::{entries} all\n:tags: chosen\n:::\n",
        "refs.bib": "\n".join(bib),
        **{f"people/{name}.md": f"---\nname: {name}\n---\n" for name in named("people")},
        **{f"projects/{name}.md": f"# {name}\n" for name in named("projects")},
    }
    write_files(root, files)
    built = build(root)
    assert built.problems == []
    for name in ("all.md", "all.html"):
        result = run_cli("export", "all.md", built.out / f"exported-{name}", cwd=root)
        assert result.returncode == 0, result.stderr
    return built


def contents(site, name):
    """A file's words and the addresses of its links."""
    if name.endswith(".pdf"):
        pages = PdfReader(site.out / name).pages
        notes = (note.get_object() for page in pages for note in page.get("/Annots", []))
        addresses = [note.get("/A", {}).get("/URI", "") for note in notes]
        return " ".join(
            [*(word for page in pages for word in page.extract_text().split()), *addresses]
        )
    if name.endswith(".docx"):
        with ZipFile(site.out / name) as file:
            text = re.sub("<[^>]*>", "", file.read("word/document.xml").decode())
            return html.unescape(text) + file.read("word/_rels/document.xml.rels").decode()
    return html.unescape(site.read(name))


@pytest.mark.parametrize(
    "name", ["cv.html", "all.html", "all.pdf", "all.docx", "exported-all.md", "exported-all.html"]
)
def test_pages_and_documents_show_every_value(site, name):
    text = contents(site, name)
    assert [shown for case in CASES if (shown := typed_and_shown(*case)[1]) not in text] == []


@pytest.mark.parametrize("name", ["de/cv.html", "de/all.html", "de/all.pdf", "de/all.docx"])
def test_a_translation_has_its_own_values_and_labels(site, name):
    text, labels = contents(site, name), load_labels("de", {})
    for kind, field in CASES:
        value = word(kind, field).upper() if field.translated else typed_and_shown(kind, field)[1]
        assert value in text
        assert all(part.strip() in text for part in re.split(r"\{\w+\}", labels(field.label)))


def test_templates_search_and_the_resume_get_every_text(site):
    search = "".join(path.read_text("utf-8") for path in site.out.glob("_search/**/*.json"))
    resume = site.read("resume.json")
    for kind, field in CASES:
        if field.type in ("markdown", "text", "names"):
            assert field.type == "names" or word(kind, field) in contents(site, "cv.pdf")
            assert word(kind, field) in search
            # JSON Resume has no key for a place on some kinds.
            if ENTRY_KINDS[kind].cv_rank and field.name not in ("at", "where"):
                assert word(kind, field) in resume


def test_every_label_is_in_the_catalogue():
    labels = [field.label for field in FIELDS if field.label]
    labels += [*(field.heading for field in FIELDS), *STATUSES.values()]
    for kind in (*ENTRY_KINDS.values(), *PROPOSALS.values()):
        labels += [kind.name, kind.heading]
    for kind in ENTRY_KINDS.values():
        labels += [*kind.others, *(kind.others_alone or ()), *dict(kind.columns).values()]
    assert set(labels) <= set(catalogue("en"))
