"""A site's own templates redefine the components' macros."""

import pytest
from samples import LAB

OWN = "_templates/components/papers.html"
PAGE = "people/li-wen/index.html"


def test_one_macro_is_replaced_everywhere_and_the_others_stay(make_site):
    macro = '{% macro venue(v, paper) %}<p class="mine">{{ paper.title.plain }}</p>{% endmacro %}'
    bib = "@book{k, author={Li Wen}, title={a < b}}"
    site = make_site({**LAB, "refs.bib": bib, OWN: macro}, templates_path=["_templates"])
    assert site.problems == []
    for page in (PAGE, "papers/k/index.html"):
        assert site.texts(page, ".mine, .sf-authors") == ["Li Wen", "a < b"]


@pytest.mark.parametrize("body", ["{{ paper.colour }}", "{% if %}"])
def test_a_faulty_template_is_one_problem_at_its_line(make_site, body):
    macro = f"{{% macro venue(v, paper) %}}\n{body}\n{{% endmacro %}}"
    site = make_site({**LAB, OWN: macro}, templates_path=["_templates"])
    [problem] = site.problems
    assert problem.startswith(f"{OWN}:2: ")
    assert site.texts(PAGE, ".sf-venue")[0].startswith("Tide Notes")


def test_a_macro_that_replaces_none_of_ours_is_noted(make_site):
    macros = (
        "{% macro helper() %}!{% endmacro %}{% macro badge(paper) %}{{ helper() }}{% endmacro %}\n"
        "{% macro gone(v) %}{% endmacro %}"
    )
    site = make_site({**LAB, OWN: macros}, templates_path=["_templates"])
    [note] = (line for line in site.log.splitlines() if "has no macro" in line)
    assert f"{OWN}:2: " in note
    assert 'has no macro "gone"' in note
