"""al-folio's address of a paper in its list still arrives at that paper."""

import pytest
from browser_fixtures import browser, visit  # noqa: F401
from playwright.sync_api import expect


@pytest.mark.parametrize("permalink", ["/publications/", "/papers/"])
def test_an_old_anchor_arrives_at_its_paper(move_in, visit, permalink):  # noqa: F811
    bib = "".join(
        f"@misc{{Okafor:{n}, author={{Okafor, Ada}}, title={{Tide {n}x}}, year={2024 - n}}}\n"
        for n in range(40)
    )
    site = move_in(
        {
            "_config.yml": "first_name: Ada\nlast_name: Okafor",
            "_pages/publications.md": f"---\npermalink: {permalink}\n---\n{{% bibliography %}}",
            "_bibliography/papers.bib": bib,
        }
    )
    page = visit(site.built, f"{permalink[1:]}#Okafor:30")
    expect(page.locator(".sf-paper", has_text="Tide 30x")).to_be_in_viewport()
