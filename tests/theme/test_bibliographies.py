"""A {bibliography} in a browser, in each kind of style and list."""

import pytest
from audits import faults
from support import CONF, build, write_files

LISTS = {
    "house": "",
    "apa": ":style: apa",
    "ieee": ":style: ieee",
    "alpha": ":style: alpha",
    "bullets": ":list: bullet",
    "numbers": ":list: enumerated",
}
#: How far the reference's leftmost words are from the heading's left edge.
INDENT = """(heading) => {
  const range = document.createRange();
  range.selectNodeContents(document.querySelector("article a[href*='example.org']").closest("p"));
  return range.getBoundingClientRect().left - heading.getBoundingClientRect().left;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("bibliographies")
    files = {"conf.py": f'{CONF}\nbibtex_bibfiles = ["cited.bib"]', "index.md": "# Home"}
    files["cited.bib"] = "".join(
        f"@book{{{name}, author={{Marsh, Edda}}, title={{The moon and all that floats in {name}}},"
        f" publisher={{Press}}, year=1990, url={{https://example.org/{'long' * 20}}}}}\n"
        for name in LISTS
    )
    for name, option in LISTS.items():
        files[f"{name}.md"] = (
            f"# Notes\n\n```{{bibliography}}\n:filter: False\n{option}\n{name}\n```"
        )
    write_files(root, files)
    built = build(root)
    assert built.problems == []
    return built


@pytest.mark.parametrize("name", LISTS)
def test_a_reference_stays_inside_a_phones_margins(visit, site, name):
    page = visit(site, f"{name}.html", viewport={"width": 360, "height": 800})
    assert page.locator("h1").evaluate(INDENT) >= 0
    assert faults(page) == []
