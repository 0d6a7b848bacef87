"""Formulas, as Chromium draws them."""

import pytest

PAGE = r"""
    # Notes

    $$
    \begin{aligned}
    h(t) &= a \cos t + b \sin t + c + d + e + f + g + h + i + j + k + l + m \\
     &= \left( \frac{\frac{a}{b}}{c} \right)
    \end{aligned} \tag{7}
    $$
"""
FONTS = "document.fonts.ready.then(() => [...document.fonts].map(font => font.status))"


def test_rows_line_up_brackets_stretch_and_the_font_loads_only_where_used(make_site, visit):
    site = make_site(
        {
            "index.md": "# Home\n:::{publications}\n:::\n:::{projects}\n:::",
            "projects/root.md": "---\nsummary: In $O(n)$ time\n---\n# Root",
            "refs.bib": "@article{a, title={Sorting in $O(n)$}, author={Wen, Li}, year=2020}",
            "notes.md": PAGE,
        }
    )
    home = visit(site)
    assert home.locator("math").count() == 2
    assert home.evaluate(FONTS) == ["unloaded"]
    page = visit(site, "notes.html", viewport={"width": 360, "height": 700})
    assert page.evaluate(FONTS) == ["loaded"]

    def boxes(selector):
        return [each.bounding_box() for each in page.locator(selector).all()]

    first, second = boxes("mo:text-is('=')")
    assert first["x"] == pytest.approx(second["x"], abs=2)
    small, tall = boxes("mo:text-is('(')")
    assert tall["height"] > 2 * small["height"]
    (table,), (number,) = boxes("mtable"), boxes(".eqno")
    assert number["x"] >= table["x"] + table["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
