"""Every PDF is PDF/UA-1, or a note says why it is not."""

import os
import shutil
import subprocess

import pytest
import typst
from blog_samples import picture
from support import CONF, QUICK_JAVA, REPO, build, write_files

from scholarfolio.model.design import DESIGN_NAMES

PAGE = r"""
    # CV

    Words, [a link](https://example.org), $\boxed{x}$ and ![A square](a.png).[^n]

    [^n]: A note.

    #### Skips two levels

    :::{award} Cup
    :when: 2020

    - Shared.
    :::

    | Course | Size |
    |---|---|
    | Logic | 40 |
"""
FILES = {
    "a.png": picture(9, 9),
    "refs.bib": "@book{b, author={Okafor, Ada}, title={Brine}, year=2019}",
}


def tags(node, path=()):
    """The path of tags to each element of a PDF's structure."""
    node = node.get_object()
    if isinstance(node, list):
        return [each for child in node for each in tags(child, path)]
    if not isinstance(node, dict) or "/S" not in node:
        return []
    path = (*path, node["/S"][1:])
    return ["/".join(path[1:]), *(tags(node["/K"], path) if "/K" in node else ())]


def claims_ua(pdf):
    return b"<pdfuaid:part>1<" in pdf.root_object["/Metadata"].get_data()


def test_headings_entries_and_references_are_marked_as_such(make_cv):
    site, pdf = make_cv(PAGE, FILES, suppress_warnings=["myst.header"])
    assert claims_ua(pdf) and "accessible" not in site.log
    assert pdf.root_object["/ViewerPreferences"]["/DisplayDocTitle"].value
    found = tags(pdf.root_object["/StructTreeRoot"]["/K"])
    assert [tag for tag in found if tag in ("H1", "H2", "H3", "H4", "L", "Table")] == [
        "H1", "H2", "L", "Table", "H2", "H3", "L",
    ]  # fmt: skip
    assert {"L/LI/Lbl", "L/L/LI", "Table/THead/TR/TH"} <= {*found}


def test_a_picture_with_no_description_is_noted_at_its_line_on_every_build(make_cv):
    page = "# CV\n\n![Fine](a.png)\n\n![](a.png)\n\n:::{entries} talk\n:::\n"
    talks = "# Talks\n\n:::{talk} Tides\n\n```{image} a.png\n```\n:::\n"
    site, pdf = make_cv(page, FILES | {"talks.md": talks})
    assert "Tides" in pdf.text and not claims_ua(pdf)
    for log in (site.log, build(site.root).log):
        notes = [line for line in log.splitlines() if "this picture has no description" in line]
        assert [note.split()[1] for note in notes] == ["cv.md:5:", "talks.md:5:"]


def test_a_template_is_accessible_or_is_noted_at_its_line(make_cv):
    own = {"scholarfolio_cv_template": "cv.typ"}
    layout = '#import "/_scholarfolio/body.typ": cv, render\n#render(cv.body)\n'
    assert claims_ua(make_cv("# CV\n\n## Tides\n", {"cv.typ": layout}, **own)[1])
    site, pdf = make_cv("# CV\n", FILES | {"cv.typ": layout + '#image("a.png")'}, **own)
    assert not claims_ua(pdf)
    assert (
        "cv.typ:3: the PDF is not fully accessible (PDF/UA-1), since Typst says: missing alt"
        in site.log
    )


@pytest.mark.skipif(not shutil.which("verapdf"), reason="install verapdf, from conda-forge")
@pytest.mark.skipif(
    "Noto Serif CJK SC" not in typst.Fonts().families(), reason="install fonts-noto-cjk"
)
def test_verapdf_passes_the_example_cvs_in_every_design(tmp_path):
    root = tmp_path / "site"
    shutil.copytree(REPO / "people", root / "people")
    files = {name: (REPO / name).read_bytes() for name in ("refs.bib", "cv.typ")}
    conf = CONF + 'scholarfolio_cv_template = "cv.typ"\nhtml_baseurl = "https://example.org/"\n'
    matter = "\n    ---\n    downloads: pdf\n    ---"
    files |= {
        "conf.py": conf,
        "index.md": "# Lab",
        "all.md": matter + PAGE,
        "a.png": FILES["a.png"],
    }
    write_files(root, files)
    made = []
    for name in DESIGN_NAMES:
        out = build(root, scholarfolio_design=name).out
        for pdf in (*out.glob("people/*/cv.pdf"), out / "all.pdf"):
            made.append(shutil.copy(pdf, tmp_path / f"{name}-{pdf.parent.name}.pdf"))
    command = [shutil.which("verapdf"), "--flavour", "ua1", "--format", "text", "--verbose", *made]
    env = os.environ | {"JAVA_OPTS": " ".join(QUICK_JAVA)}
    said = subprocess.run(command, env=env, capture_output=True, text=True, check=False).stdout
    assert [line.split()[0] for line in said.splitlines()] == ["PASS"] * 16, said
    assert len({pdf.read_bytes() for pdf in made}) == 16
