"""Front matter and directive options, as people save and type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.content.reading.directives import read_options
from scholarfolio.content.reading.frontmatter import read_front_matter
from scholarfolio.content.reading.tree import read_people
from scholarfolio.model.problems import Location

PROFILE = "---\nname: Zoë Okafor\nrole: Reader\ninterests:\n  - tides\n---\nText\n"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + PROFILE.replace("\n", "\r\n"),
        PROFILE.replace("\n", "\r"),
        PROFILE.replace("\n", "  \n"),
        "\n\n" + PROFILE,
        PROFILE.replace("  - ", "\t- ").replace(": ", ":\u00a0"),
        PROFILE.replace("ë", "e\u0308").replace("role", "Role"),
        PROFILE.replace("Reader", "Reader  # a comment"),
    ],
)
def test_the_same_profile_however_it_is_saved(tmp_path, saved):
    (tmp_path / "index.md").write_bytes(saved.encode())
    [person], problems = read_people(tmp_path)
    assert problems == []
    assert (person.id, person.name, person.role, person.interests) == (
        "zoe-okafor",
        "Zoë Okafor",
        "Reader",
        ("tides",),
    )


def test_a_broken_line_costs_only_its_key(tmp_path):
    (tmp_path / "index.md").write_text(PROFILE.replace("Reader", "Reader: Tides"))
    [person], [problem] = read_people(tmp_path)
    assert (person.name, person.interests, problem.location.line) == ("Zoë Okafor", ("tides",), 3)


YAML = st.lists(
    st.sampled_from([*":-#&*![]{}\"'|>?%@\n \t\0", "a", "name", "links", ": ", "\n  ", "---", "<<"])
).map("".join)


@given(YAML | st.text())
def test_front_matter_never_raises_and_keeps_the_body(text):
    matter = read_front_matter(f"---\n{text}\n---\nBody", "index.md")
    assert matter.body.endswith("Body")
    assert all(1 <= problem.location.line <= text.count("\n") + 3 for problem in matter.problems)


@given(st.text(st.characters(exclude_categories=("Cc", "Zl", "Zp", "Cs"))))
def test_an_option_is_the_rest_of_its_line(value):
    options = read_options([f":at: {value}", ":when: 2020"], ["at", "when"], Location("a.md"), "a")
    assert (options.text("at"), options.text("when"), options.problems) == (
        value.strip(),
        "2020",
        [],
    )
