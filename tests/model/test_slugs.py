"""Accents in addresses, which must never move."""

import pytest

from scholarfolio.bibliography.keys import slug_for
from scholarfolio.model.slugs import slugify


@pytest.mark.parametrize(
    ("text", "slug"),
    [
        ("Łukasz Müller-Sørensen’s ﬁeld", "lukasz-muller-sorensens-field"),
        ("Þórður", "þorður"),
        ("ガイド 한국어", "ガイド-한국어"),
    ],
)
def test_slug_of_a_name(text, slug):
    assert slugify(text) == slug


@pytest.mark.parametrize(("key", "stem"), [("Müller:20", "muller-20"), ("Sørﬁn²", "s-r-n")])
def test_slug_of_a_key(key, stem):
    assert slug_for(key).rpartition("-")[0] == stem
