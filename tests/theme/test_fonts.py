"""The fonts as a browser uses them."""

import shutil

import pytest
from samples import MANY_ALPHABETS
from support import CONF

from scholarfolio.model.presets import PRESETS
from scholarfolio.outputs.fonts.maths import whole_font

HOME = f"""---
name: Ada Okafor
cv: false
---

{MANY_ALPHABETS} *{MANY_ALPHABETS}* **{MANY_ALPHABETS}**

## Tides

{"I study the tides in teacups, and what they tell of larger seas. " * 20}
"""
NOTES = "---\ndownloads: embed\n---\n# Notes\n\nTides."
TEXT = "article section > p"
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
WORDS = """() => {
  const range = document.createRange();
  range.selectNodeContents(document.body);
  return [...range.getClientRects()].map(box => [box.x, box.y, box.width, box.height]);
}"""
SHIFT = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({type: "layout-shift", buffered: true});
  return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""
TALL = r"\frac{\frac{a}{\frac{c}{d}}}{\frac{\frac{c}{d}}{b}}"
FORMULAS = [
    rf"\left( \left\{{ \left\lfloor \left\| {TALL} \right\| \right\rceil \right\}} \right) \sqrt[3]{{{TALL}}}",
    r"\sum_{i=1}^n \prod_j \int_0^\infty \oint \bigcup_k x^{y^{z^\alpha}} f' f''",
    r"h \hbar \ell \imath \partial \nabla \epsilon \varepsilon \vartheta \phi \varphi \varpi \Gamma \varGamma",
    r"\hat{i} \tilde{A} \vec{v} \bar{x} \widehat{abcdef} \overline{abc} \underbrace{a+b+c+d}_n \xleftarrow{abc}",
    r"\mathbb{R} \mathcal{L} \mathscr{L} \mathfrak{g} \boldsymbol{\mu} \not\in \not\perp \text{café Привет}",
]


def drawn_with(page, selector):
    """The fonts in which an element's own text is drawn, each with whether it is the site's."""
    page.evaluate(f"document.fonts.ready.then(() => {PAINTED})")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    return {(font["familyName"].split()[0], font["isCustomFont"]) for font in fonts}


def with_fonts_at_hand(page):
    """Use the fonts however late they came, as they may on a busy machine."""
    page.evaluate("""() => { for (const style of document.querySelectorAll("style"))
      style.textContent = style.textContent.replaceAll(":optional", ":block") }""")
    page.evaluate("Promise.all([...document.fonts].map(font => font.load()))")
    return page


@pytest.mark.parametrize("preset", PRESETS)
def test_no_text_moves_when_the_fonts_come_late(make_site, visit, preset):
    site = make_site({"index.md": HOME}, scholarfolio_preset=preset)
    page, held = visit(site, "publications.json", viewport={"width": 390, "height": 800}), []
    page.route("**/*.woff2", lambda route: held.append(route))
    page.goto(page.url.replace("publications.json", ""), wait_until="domcontentloaded")
    page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length")
    page.evaluate(PAINTED)
    before = page.evaluate(WORDS), page.evaluate(SHIFT)
    assert len(held) == len(list(site.out.rglob("*.woff2")))  # each was asked for at once
    for route in held:
        route.continue_()
    page.wait_for_load_state("load")
    page.evaluate(f"document.fonts.ready.then(() => {PAINTED})")
    assert (page.evaluate(WORDS), page.evaluate(SHIFT)) == before
    page.unroute("**/*.woff2")
    assert with_fonts_at_hand(page).evaluate(WORDS) != before[0]


def test_the_faces_are_used_from_disk_and_in_an_embed(make_site, visit):
    site = make_site({"index.md": HOME, "notes.md": NOTES}, "dirhtml")
    page = with_fonts_at_hand(visit(site, "notes.embed.html"))
    assert drawn_with(page, TEXT) == {("Inter", True)}
    page.goto((site.out / "notes/index.html").as_uri())
    assert drawn_with(page, TEXT) == {("Inter", True)}
    assert drawn_with(page, "article h1") == {("Manrope", True)}


def test_a_heading_falls_back_to_the_text_face_and_then_to_the_system(make_site, visit):
    notes = "# Tides Ξένη\n\nمرحبا你好。नमस्तेสวัสดีx\u0304"
    site = make_site({"index.md": notes}, scholarfolio_preset="editorial")
    page = with_fonts_at_hand(visit(site))
    assert drawn_with(page, "article h1") == {("Newsreader", True), ("Literata", True)}
    assert {is_ours for _, is_ours in drawn_with(page, TEXT)} == {False}


@pytest.mark.parametrize(
    "files",
    [
        {"_static/custom.css": "body { --font-stack: monospace }"},
        {"_static/custom.css": ":root { --sf-font-text: monospace }"},
        {"conf.py": f'{CONF}html_theme_options = {{"light_css_variables": {{"font-stack": "monospace"}}}}'},
    ],
)  # fmt: skip
def test_a_sites_own_font_wins(make_site, visit, files):
    page = visit(make_site({"index.md": "# Tides\n\nIn teacups."} | files))
    assert page.locator(TEXT).evaluate("p => getComputedStyle(p).fontFamily") == "monospace"


def test_formulas_look_the_same_as_in_the_whole_font(make_site, visit):
    site = make_site({"index.md": "# Notes\n\n" + "\n\n".join(f"$${f}$$" for f in FORMULAS)})
    assert site.problems == []

    def pictures():
        page = visit(site)
        page.evaluate("document.fonts.ready")
        assert drawn_with(page, "mi") == {("STIX", True)}
        return [each.screenshot() for each in page.locator("math").all()]

    cut = pictures()
    shutil.copy(whole_font(), next(site.out.rglob("STIX*.woff2")))
    assert [
        f for f, one, other in zip(FORMULAS, cut, pictures(), strict=True) if one != other
    ] == []
