"""The kind of entry that an import guesses from a heading."""

import pytest

from scholarfolio.content.heading_topics import kind_for


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Professional Memberships", "membership"),
        ("Mitgliedschaften", "membership"),
        ("Committee Memberships", "service"),
        ("Editorial Board Memberships", "service"),
        ("Service and Outreach", "service"),
        ("Public Engagement", "outreach"),
        ("In the Press", "media"),
        ("Press Coverage", "media"),
        ("Papers in Press", "entry"),
        ("Social Media", "entry"),
    ],
)
def test_a_heading_gives_its_kind(heading, kind):
    assert kind_for(heading) == kind
