"""Formulas, as Chromium draws them."""

import pytest
from playwright.sync_api import expect
from support import CONF, build, write_files

PAGE = r"""
    # Notes

    $$
    \begin{aligned}
    h(t) &= a \cos t + b \sin t + c + d + e + f + g + h + i + j + k + l + m \\
     &= \left( \frac{\frac{a}{b}}{c} \right)
    \end{aligned} \tag{7}
    $$
"""
FONTS = "document.fonts.ready.then(() => [...document.fonts].filter(font => /STIX/.test(font.family)).map(font => font.status))"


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
    assert home.evaluate(FONTS) == ["loaded"]
    assert visit(site, "search.html").evaluate(FONTS) == ["unloaded"]
    page = visit(site, "notes.html", viewport={"width": 360, "height": 700})
    assert page.evaluate(FONTS) == ["loaded"]

    def boxes(selector):
        return [each.bounding_box() for each in page.locator(selector).all()]

    first, second = boxes("mo:text-is('=')")
    assert first["x"] == pytest.approx(second["x"], abs=2)
    small, tall = boxes("mo:text-is('(')")
    assert tall["height"] > 2 * small["height"]
    (box,), (number,) = boxes("div.math .math-wrapper"), boxes(".eqno")
    assert box["x"] + box["width"] <= number["x"] < 360 - number["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


SUM = " + ".join("abcdefghijklmnopqrstuvwxyzABCDEF")
PHONE = {"width": 360, "height": 700}
DRAWN = rf"""
    # On ${SUM}$

    See \eqref{{bare}}, \eqref{{row}} and \eqref{{group}}.

    Long: ${SUM}$, wide: $\frac{{{SUM}}}{{2}}$ and $\text{{{"word " * 20}}}$.

    $\Bigl[1+x\Bigr]^n$ $\Big|_a^b$ $f\colon A$ $\color{{blue}}u$ $\textcolor{{black}}{{v}}$
    $\color{{green}}g$ $\color{{yellow}}y$ $\color{{cyan}}c$ $\color{{magenta}}m$ $\color{{pink}}p$

    $a\xrightarrow{{\text{{a long label}}}}b$ $\widetilde{{ABCD}}$ $\ce{{A <=>[heating] B}}$

    <div style="height: 1500px"></div>

    \begin{{equation}} a = b \label{{bare}} \end{{equation}}

    <div style="height: 1500px"></div>

    \begin{{align}} a &= {SUM} \label{{row}} \\ c &= d \end{{align}}

    <div style="height: 1500px"></div>

    \begin{{subequations}} \label{{group}} \begin{{align}} a &= b \\ c &= d \end{{align}} \end{{subequations}}

    <div style="height: 1500px"></div>
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("drawn")
    bib = rf"@article{{a, title={{Sorting ${SUM}$ in $O(n \log n^2)$}}, author={{Wen, Li}}, year=2020}}"
    home = "# Home\n:::{publications}\n:::"
    write_files(root, {"conf.py": CONF, "index.md": home, "notes.md": DRAWN, "refs.bib": bib})
    return build(root)


def opened(visit, site, path="notes.html", **options):
    page = visit(site, path, **{"viewport": PHONE, **options})
    page.evaluate(FONTS)
    return page


@pytest.mark.parametrize("path", ["notes.html", "index.html", "papers/a/"])
def test_no_formula_widens_a_phones_page(site, visit, path):
    page = opened(visit, site, path)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    ends = page.locator("math:not([display]) mi:text-is('F'):visible").first.bounding_box()
    assert ends["x"] + ends["width"] <= 360  # the sum has been broken into lines


def test_a_wide_display_keeps_the_numbers_of_its_rows_in_view(site, visit):
    page = opened(visit, site)
    page.wait_for_selector("div.math .math-wrapper[tabindex]")
    for number in ("(2)", "(3)", "(4a)"):
        box = page.locator(f"mtext:text-is('{number}')").bounding_box()
        assert 280 < box["x"] <= 340 - box["width"]


@pytest.mark.parametrize("label", ["bare", "row", "group"])
def test_a_reference_scrolls_to_its_equation(site, visit, label):
    page = opened(visit, site, reduced_motion="reduce")
    page.click(f"article a[href='#equation-{label}']")
    equation = page.locator(f"div.math#equation-{label}, div.math:has(#equation-{label})")
    expect(equation).to_be_in_viewport(ratio=1)


def test_signs_stretch_and_a_colon_has_its_space(site, visit):
    page = opened(visit, site)

    def box(selector):
        return page.locator(selector).first.bounding_box()

    opening = box("mo:text-is('[')")["height"]
    assert opening > 25
    assert box("mo:text-is(']')")["height"] == pytest.approx(opening, abs=1)
    assert box("mo:text-is('|')")["height"] == pytest.approx(opening, abs=3)
    for sign, beside in (("→", "mtext"), ("~", "mrow"), ("⇌", "mi:text-is('heating')")):
        holder = f":is(mover, munderover):has(mo:text-is('{sign}'))"
        assert box(f"{holder} .sf-drawing")["width"] >= box(f"{holder} {beside}")["width"] > 35
    formula = "math:has(mo:text-is(':'))"
    before, after = box(f"{formula} mi:text-is('f')"), box(f"{formula} mi:text-is('A')")
    assert after["x"] - before["x"] - before["width"] > 8


def test_a_typed_colour_is_readable_in_the_light_and_in_the_dark(site, visit):
    painted = """letter => {
        const canvas = document.createElement("canvas").getContext("2d");
        canvas.fillStyle = getComputedStyle(letter).color;
        canvas.fillRect(0, 0, 1, 1);
        return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    }"""
    light, dark = (
        [each.evaluate(painted) for each in page.locator("mrow[style] > mi").all()]
        for page in (opened(visit, site, color_scheme=scheme) for scheme in ("light", "dark"))
    )
    assert light[:2] == [[0, 0, 255], [0, 0, 0]] and light[2][1] > light[2][0] + 80
    linear = [[((value / 255 + 0.055) / 1.055) ** 2.4 for value in colour] for colour in light]
    contrasts = [1.05 / (0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05) for r, g, b in linear]
    assert len(contrasts) == 7 and min(contrasts) >= 4.5
    assert all(min(colour) > 100 for colour in dark[:2]) and dark[0][2] > dark[0][0] + 80


def test_a_copied_reference_has_its_formula_in_plain_text(site, visit):
    page = visit(site, "papers/a/", permissions=["clipboard-read", "clipboard-write"])
    page.click(".sf-citation .sf-copy")
    expect(page.locator(".sf-citation .sf-copy")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "in O(n log n²)" in copied and copied.isprintable()
