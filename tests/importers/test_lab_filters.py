"""The filters of Lab Website Template's lists, and the Liquid that labs write themselves."""

import contextlib
import random
import re
import time

import pytest

from scholarfolio.importers.jekyll.lab_template.conditions import holds
from scholarfolio.importers.jekyll.lab_template.filters import read_filter
from scholarfolio.importers.jekyll.lab_template.patterns import FilterError, matches

ITEM = {"role": "phd", "group": "", "tags": ["tea", "cups"], "date": "2021-05-01", "in-lab": "true"}


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("role == 'phd' and group != 'alum'", True),
        ("!group && absent.nil?", True),
        ("role == pi", False),
        ("role = 'pi'", True),
        ("true or false and false", False),
        ("true || false && false", True),
        ("not role =~ /^P/i", False),
        ("tags.include? 'tea'", True),
        ("absent&.include?('tea')", False),
        ("%w[pi phd].include?(role) and ['x'].include?(role) == false", True),
        ("date.between?('2020', '2022') && date.year >= 2021", True),
        ("in_lab == true and item['in-lab']", True),
    ],
)
def test_a_condition_means_what_it_does_in_ruby(condition, expected):
    assert holds(condition, ITEM) is expected


@pytest.mark.parametrize(
    ("parameters", "source", "expected"),
    [
        ({"filters": "role: ^(?!pi$), group: "}, "data_filter: include.filters", True),
        ({"filters": "role: ^((?!ph).)*$"}, "data_filter: include.filters", False),
        ({"filters": "role: ph, tags: tea"}, "data_filter: include.filters", True),
        ({"filters": "role: ph"}, "include.filters", False),
        ({"filters": "role: ~ph, tags: ~tea"}, "include.filters", True),
        ({"filter": "false"}, "data_filter: include.filters", True),
        ({"filters": "role: pi"}, "data_filter: include.filter ", True),
    ],
)
def test_the_sites_own_list_says_how_a_filter_is_read(parameters, source, expected):
    assert read_filter(parameters, source)[1](ITEM) is expected


def test_any_condition_gives_an_answer_or_is_refused():
    pieces = [
        "role",
        "tags",
        "(",
        ")",
        "[",
        "]",
        ".",
        "&.",
        ",",
        "!",
        "not",
        "and",
        "||",
        "==",
        "=~",
        "<",
        "=",
        "'a'",
        "/p/",
        "1",
        "nil",
        "include?",
        "to_i",
        "'",
        "/",
    ]
    chance, answers = random.Random(1), set()
    for _ in range(5000):
        with contextlib.suppress(FilterError):
            answers.add(holds(" ".join(chance.choices(pieces, k=chance.randint(1, 7))), ITEM))
    assert answers == {True, False}


def test_a_pattern_agrees_with_python_or_is_refused_and_never_takes_long():
    pieces = ["a", "a", ".", "(", ")", ")", "(?!", "*", "+", "?", "|", "{2,}", "$", "[ab]", "(a|a)"]
    chance, text, answered, start = random.Random(1), "a" * 40 + "!", 0, time.process_time()
    for _ in range(3000):
        pattern = "".join(chance.choices(pieces, k=chance.randint(1, 9)))
        with contextlib.suppress(FilterError):
            assert matches(pattern, text) == bool(re.search(pattern, text))
            answered += 1
    for pattern in ("(a+)+$", "(a|a)*$", "a?" * 40 + "a" * 40, ".*" * 9 + "b", "(?x)(a +) +$"):
        with pytest.raises(FilterError):
            matches(pattern, text)
    assert answered > 300
    assert time.process_time() - start < 20


def home_of(move_in, text):
    files = {"_config.yaml": "title: Lab", "_includes/portrait.html": ""}
    return move_in(files | {"index.md": f"---\n---\n## Text\n\n{text}"})


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "{% for n in (1..9) offset: 1 %}{% if n > 3 %}{% break %}{% endif %}{{ n }}{% endfor %}",
            "23",
        ),
        ("{% for n in nothing %}a{% else %}b{% endfor %}", "b"),
        ('{% case "b" %}{% when "a" %}1{% when "c", "b" %}2{% else %}3{% endcase %}', "2"),
        ('{{ "b a b" | split: " " | uniq | sort | join: " and " | upcase }}', "A AND B"),
        ('{% assign l = "x,y" | split: "," %}{% assign i = 1 %}{{ l[i] }}{{ l.size }}', "y2"),
        ('a {%- if "x or y" contains " or " -%} b {%- endif %}', "ab"),
    ],
)
def test_liquid_gives_the_text_that_jekyll_gave(move_in, typed, expected):
    assert home_of(move_in, typed).read("index.md").endswith(f"## Text\n\n{expected}\n")


@pytest.mark.parametrize(
    "typed",
    [
        "{% for a in (1..9999) %}{% for b in (1..9999) %}{% endfor %}{% endfor %}",
        '{% assign t = "x" %}{% for a in (1..99) %}{% assign t = t | append: t %}{% endfor %}{{ t }}',
        "{% for page in site.pages %}{{ page.title }}{% endfor %}",
    ],
)
def test_liquid_that_costs_too_much_or_needs_jekyll_is_reported(move_in, typed):
    assert "needs Jekyll" in home_of(move_in, typed).reported("LOST")[0]
